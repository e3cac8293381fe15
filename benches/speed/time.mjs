// Reads JSON Lines of `url` and `html`, and prints the CPU seconds that each named contender took over them.

import { readFileSync } from "node:fs";

import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { JSDOM, VirtualConsole } from "jsdom";

import * as wasm from "../../crates/wasm/dist/wasm/node.js";
import * as addon from "../../dist/node/esm.mjs";

const PAGES_PER_TURN = 20;
// V8 compiles hot code in the background. These pages are read once before the clock starts.
const WARM_UP_PAGES = 20;

// jsdom loads nothing unless asked, and Defuddle fetches only with `useAsync`. This makes sure of it.
globalThis.fetch = () => Promise.reject(new Error("the benchmark runs with the network off"));

const parse = (html, url) => new JSDOM(html, { url, virtualConsole: new VirtualConsole() }).window.document;
const contenders = {
  node: (html, url) => addon.extract(html, { url }),
  wasm: (html, url) => wasm.extract(html, { url }),
  readability: (html, url) => new Readability(parse(html, url)).parse(),
  defuddle: (html, url) => Defuddle(parse(html, url), url, { markdown: true, useAsync: false }),
};

async function time(name, pages) {
  const start = process.cpuUsage();
  for (const { html, url } of pages) await contenders[name](html, url);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

const [file, ...names] = process.argv.slice(2);
const pages = readFileSync(file, "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));
const seconds = Object.fromEntries(names.map((name) => [name, 0]));
for (const name of names) await time(name, pages.slice(0, WARM_UP_PAGES));
for (let at = 0; at < pages.length; at += PAGES_PER_TURN) {
  for (const name of names) {
    // The process's clock counts the collector's threads, so one contender's garbage must not be left to the next.
    await new Promise(setImmediate);
    globalThis.gc();
    seconds[name] += await time(name, pages.slice(at, at + PAGES_PER_TURN));
  }
  names.push(names.shift());
}
console.log(JSON.stringify(seconds));
