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

test("released settings open whole, and a change to one keeps the others", async () => {
  const { changeSettings, loadSettings } = await load("store/settings.ts");
  const loaded = async () => {
    const settings = await loadSettings();
    return Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, settings[name]]));
  };
  assert.deepEqual(await loaded(), SETTINGS);
  await changeSettings(() => ({ model: "another" }));
  assert.deepEqual(await loaded(), { ...SETTINGS, model: "another" });
});

test("a released rule is still its site's", async () => {
  const [{ loadSettings }, { rememberedSelector }] = await Promise.all(["store/settings.ts", "store/rules.ts"].map(load));
  assert.equal(rememberedSelector((await loadSettings()).rules, "example.com"), ".post");
});

test("a released log has all its days, and their entries in order", async () => {
  const { loggedDays, logText } = await load("store/log.ts");
  const days = await Promise.all((await loggedDays()).map(logText));
  assert.deepEqual(
    days.map((day) => day.split("\n---\n\n")),
    [
      ["# Reading log, 2026-12-01\n", `Saved: 08:05\n${entry("Tides")}\n`, `Saved: 17:40\n${entry("潮汐")}\n`],
      ["# Reading log, 2026-11-30\n", `Saved: 23:59\n${entry("Ferry")}\n`],
    ],
  );
});
