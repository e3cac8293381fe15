// Where the userscript keeps things. All of it is with the manager: any storage of the browser's would be the site's.

import { fromDataUrl, toDataUrl } from "../base.js";
import type { Files, Host, Storage } from "../host.js";
import { keysUnder, read, write } from "../store/local.js";

/** Set to the keys that have changed, since a manager reports changes only to a key that is named ahead. */
const CHANGES = "changes";
const FILE = "file/";

function announce(keys: string[]): void {
  GM_setValue(CHANGES, { keys, at: performance.timeOrigin + performance.now() });
}

let queue: Promise<unknown> = Promise.resolve();

export const storage: Storage = {
  get: async (keys) => Object.fromEntries(keys.map((key) => [key, GM_getValue(key)])),
  async set(records) {
    for (const [key, value] of Object.entries(records)) GM_setValue(key, value);
    announce(Object.keys(records));
  },
  async remove(keys) {
    for (const key of keys) GM_deleteValue(key);
    announce(keys);
  },
  keys: async () => GM_listValues(),
  onChanged(listener) {
    GM_addValueChangeListener(CHANGES, () => listener((GM_getValue(CHANGES) as { keys: string[] }).keys));
  },
  // Only within this page: a lock of the browser's would be the site's too.
  exclusively(_name, work) {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  },
};

/** The panel lasts as long as the page, so it has nothing to come back to. */
export const memory: Host["memory"] = { load: async () => undefined, save: async () => {} };

export const files: Files = {
  names: async () => (await keysUnder(FILE)).map((key) => key.slice(FILE.length)),
  read: async (name) => (await read<{ url: string }>([FILE + name])).map(({ url }) => fromDataUrl(url)).at(0),
  write: async (name, content) => write({ [FILE + name]: { url: await toDataUrl(content) } }),
  remove: (name) => storage.remove([FILE + name]),
};
