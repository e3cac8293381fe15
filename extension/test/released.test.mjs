// What a release left in chrome.storage.local. The file in released/ was written by that release's own code: never edit it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import { load } from "./load.mjs";

const RELEASED = JSON.parse(readFileSync(new URL("released/5e9cb97.json", import.meta.url), "utf8"));
const { version: _, ...SETTINGS } = RELEASED.settings;
const entry = (title) => `Title: ${title}\nSource: https://example.com/\n\n# ${title}`;

let stored;
beforeEach(() => (stored = structuredClone(RELEASED)));

const local = {
  get: async (keys) => Object.fromEntries(Object.entries(stored).filter(([key]) => keys.includes(key))),
  getKeys: async () => Object.keys(stored),
  set: async (records) => Object.assign(stored, records),
};
globalThis.chrome = { storage: { local } };
// The extension's browsers have these two, and Node 20 has neither.
Object.defineProperty(globalThis, "navigator", { value: { locks: { request: (_name, work) => work() } } });
Map.groupBy ??= (items, keyOf) =>
  items.reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map());

const stores = ["settings", "rules", "log", "conversations", "library"].map((name) => `store/${name}.ts`);
const { changeSettings, loadSettings, rememberedSelector, loggedDays, logText, ...rest } = await load(
  ...stores,
  "extension/storage.ts",
  "host.ts",
);
rest.useHost({ storage: rest.storage });

test("released settings open whole, and a change to one keeps the others", async () => {
  const loaded = async () => {
    const settings = await loadSettings();
    return Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, settings[name]]));
  };
  assert.deepEqual(await loaded(), SETTINGS);
  await changeSettings(() => ({ model: "another" }));
  assert.deepEqual(await loaded(), { ...SETTINGS, model: "another" });
});

test("a released rule is still its site's", async () => {
  assert.equal(rememberedSelector((await loadSettings()).rules, "example.com"), ".post");
});

test("a released log has all its days, and their entries in order", async () => {
  const days = await Promise.all((await loggedDays()).map(logText));
  assert.deepEqual(
    days.map((day) => day.split("\n---\n\n")),
    [
      ["# Reading log, 2026-12-01\n", `Saved: 08:05\n${entry("Tides")}\n`, `Saved: 17:40\n${entry("潮汐")}\n`],
      ["# Reading log, 2026-11-30\n", `Saved: 23:59\n${entry("Ferry")}\n`],
    ],
  );
});

test("new kinds of record leave the released ones as they are, and each has a version", async () => {
  await rest.saveConversation(rest.newConversation());
  await rest.SHELVES.skill.write("Tides", new Blob(["Give heights in metres."]));
  const added = Object.entries(stored).filter(([key]) => !(key in RELEASED));
  assert.deepEqual(stored, { ...RELEASED, ...Object.fromEntries(added) });
  assert.deepEqual(
    added.map(([key, { version }]) => `${key.split("/")[0]} ${version}`),
    ["conversation 1", "transcript 1", "skill 1"],
  );
});

test("two panels that go on with one conversation both keep their turns", async () => {
  const first = rest.newConversation();
  await rest.saveConversation(first);
  const second = await rest.loadConversation(first.id);
  for (const [place, conversation] of [first, second, first].entries()) {
    conversation.turns = [...conversation.turns, place];
    await rest.saveConversation(conversation);
  }
  const all = await Promise.all((await rest.savedConversations()).map(({ id }) => rest.loadConversation(id)));
  assert.deepEqual(all.map(({ turns }) => turns).toSorted(), [[0, 2], [1]]);
});

test("a store that fails says so", async (t) => {
  t.mock.method(local, "set", () => Promise.reject(new Error("FILE_ERROR_NO_SPACE")));
  await assert.rejects(rest.appendToLog("Tides"), /not saved \(FILE_ERROR_NO_SPACE\)\. If the disk is full/);
});
