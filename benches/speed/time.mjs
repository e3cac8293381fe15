// Reads JSON Lines of `url` and `html`, and prints the milliseconds of CPU that each named contender took over each.

import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { JSDOM, VirtualConsole } from "jsdom";

import * as wasm from "../../crates/wasm/dist/wasm/node.js";
import * as addon from "../../dist/node/esm.mjs";

const PAGES_PER_TURN = 20;
// V8 compiles hot code in the background. Each contender reads pages for this long before the clock starts.
const WARM_UP_MS = 2000;
// The collector's threads have finished once the process uses less than a tenth of a pause.
const PAUSE_MS = 20;

// jsdom loads nothing unless asked, and Defuddle fetches only with `useAsync`. This makes sure of it.
globalThis.fetch = () => Promise.reject(new Error("the benchmark runs with the network off"));

const parse = (html, url) => new JSDOM(html, { url, virtualConsole: new VirtualConsole() }).window.document;
const contenders = {
  node: (html, url) => addon.extract(html, { url }),
  wasm: (html, url) => wasm.extract(html, { url }),
  readability: (html, url) => new Readability(parse(html, url)).parse(),
  defuddle: (html, url) => Defuddle(parse(html, url), url, { markdown: true, useAsync: false }),
};

async function time(name, { html, url }) {
  const start = process.cpuUsage();
  await contenders[name](html, url);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** The process's clock counts every thread, so one contender's garbage must not be left to the next. */
async function collectGarbage() {
  await setTimeout();
  globalThis.gc();
  for (let busy = true; busy; ) {
    const start = process.cpuUsage();
    await setTimeout(PAUSE_MS);
    const { user, system } = process.cpuUsage(start);
    busy = (user + system) / 1000 > PAUSE_MS / 10;
  }
}

const [file, ...names] = process.argv.slice(2);
const pages = readFileSync(file, "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));
const times = Object.fromEntries(names.map((name) => [name, []]));
for (const name of names) {
  for (let at = 0, spent = 0; spent < WARM_UP_MS; at++) spent += await time(name, pages[at % pages.length]);
}
for (let at = 0; at < pages.length; at += PAGES_PER_TURN) {
  for (const name of names) {
    await collectGarbage();
    for (const page of pages.slice(at, at + PAGES_PER_TURN)) times[name].push(await time(name, page));
  }
  names.push(names.shift());
}
console.log(JSON.stringify(times));
