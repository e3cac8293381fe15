// Where the extension keeps things.

import type { Files, Host, Storage } from "../host.js";

export const storage: Storage = {
  get: (keys) => chrome.storage.local.get(keys),
  set: (records) => chrome.storage.local.set(records),
  remove: (keys) => chrome.storage.local.remove(keys),
  keys: () => chrome.storage.local.getKeys(),
  onChanged: (listener) => chrome.storage.local.onChanged.addListener((changes) => listener(Object.keys(changes))),
  exclusively: async (name, work) => navigator.locks.request(name, work),
};

/** It outlasts the panel, until the tab closes. */
export function memoryOf(tabId: number): Host["memory"] & { forget(): Promise<void> } {
  const key = `thread/${tabId}`;
  return {
    load: async () => (await chrome.storage.session.get(key))[key],
    save: (value) =>
      chrome.storage.session.set({ [key]: value }).catch((cause: unknown) => {
        throw new Error("There is no room to keep this conversation once the panel closes. Close some tabs.", {
          cause,
        });
      }),
    forget: () => chrome.storage.session.remove(key),
  };
}

/** In the extension's origin private file system. The name holds the version of its layout. */
async function workspace(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle("workspace-1", { create: true });
}

export const files: Files = {
  async names() {
    const names = [];
    for await (const name of (await workspace()).keys()) names.push(name);
    return names;
  },
  async read(name) {
    try {
      return await (await (await workspace()).getFileHandle(name)).getFile();
    } catch (cause) {
      if (cause instanceof DOMException && cause.name === "NotFoundError") return undefined;
      throw cause;
    }
  },
  async write(name, content) {
    const file = await (await workspace()).getFileHandle(name, { create: true });
    await content.stream().pipeTo(await file.createWritable());
  },
  remove: async (name) => (await workspace()).removeEntry(name),
};
