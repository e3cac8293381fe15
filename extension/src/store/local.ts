// What is common to every stored record.

import { messageOf } from "../base.js";
import { host } from "../host.js";

/** Every record carries this. A release that changes a record's meaning raises it, and still reads the older ones. */
const VERSION = 1;

export async function write(records: Record<string, object>): Promise<void> {
  const marked = Object.entries(records).map(([key, record]) => [key, { ...record, version: VERSION }]);
  await host.storage.set(Object.fromEntries(marked)).catch((cause: unknown) => {
    const advice = "If the disk is full, delete some files, conversations or days of the log.";
    throw new Error(`This was not saved (${messageOf(cause)}). ${advice}`, { cause });
  });
}

/** The records that exist, in the keys' order. */
export async function read<T>(keys: string[]): Promise<T[]> {
  const found = (await host.storage.get(keys)) as Record<string, (T & { version: number }) | undefined>;
  const records = keys.flatMap((key) => found[key] ?? []);
  if (records.some(({ version }) => version > VERSION)) {
    throw new Error("A later version of pagelens saved this data, which is left as it is. Update pagelens.");
  }
  return records;
}

export async function keysUnder(prefix: string): Promise<string[]> {
  return (await host.storage.keys()).filter((key) => key.startsWith(prefix)).toSorted();
}

export function onChangeUnder(prefix: string, listener: () => void): void {
  host.storage.onChanged((keys) => keys.some((key) => key.startsWith(prefix)) && listener());
}
