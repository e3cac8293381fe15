// What is common to everything kept in chrome.storage.local.

/** Every record carries this. A release that changes a record's meaning raises it, and still reads the older ones. */
const VERSION = 1;

export async function write(key: string, record: object): Promise<void> {
  try {
    await chrome.storage.local.set({ [key]: { ...record, version: VERSION } });
  } catch (cause) {
    if (!/quota/i.test(String(cause))) throw cause;
    const advice = "Download and delete some days of the log.";
    throw new Error(`The extension's storage is full, so this was not saved. ${advice}`, { cause });
  }
}

/** The records that exist, in the keys' order. */
export async function read<T>(keys: string[]): Promise<T[]> {
  const found = await chrome.storage.local.get<Record<string, T & { version: number }>>(keys);
  const records = keys.flatMap((key) => (key in found ? [found[key]] : []));
  if (records.some(({ version }) => version > VERSION)) {
    throw new Error("A later version of pagelens saved this data, which is left as it is. Update the extension.");
  }
  return records;
}
