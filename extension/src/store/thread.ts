// A tab's conversation. It is kept in memory until the tab closes, so it outlasts the panel and never reaches the disk.

export interface Turn {
  /** The `identity` of the page that it is about. */
  page: string;
  title: string;
  /** Null asks for a summary. */
  question: string | null;
  answer: string;
  /** What the model did not see. */
  notes: string[];
  /** Why the answer is missing or incomplete. */
  problem: string | null;
}

const keyOf = (tabId: number): string => `thread/${tabId}`;

export async function loadThread(tabId: number): Promise<Turn[]> {
  const found = await chrome.storage.session.get<Record<string, Turn[] | undefined>>(keyOf(tabId));
  return found[keyOf(tabId)] ?? [];
}

export async function saveThread(tabId: number, turns: Turn[]): Promise<void> {
  await chrome.storage.session.set({ [keyOf(tabId)]: turns }).catch((cause: unknown) => {
    throw new Error("There is no room to keep this conversation once the panel closes. Clear some others.", { cause });
  });
}

export function forgetThread(tabId: number): Promise<void> {
  return chrome.storage.session.remove(keyOf(tabId));
}
