// A JavaScript package's side of scripts/parity: reads one request a line, and writes its outcome as a line of JSON.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const pagelens = await import(pathToFileURL(process.argv[2]).href);

/** @param {string} name */
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
/** @param {string} name */
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/**
 * @param {any} value
 * @returns {unknown}
 */
function plain(value) {
  if (value instanceof pagelens.PagelensError) return { error: { code: value.code, message: value.message } };
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(fields.map(([name, field]) => [snake(name), name === "linkedData" ? field : plain(field)]));
}

/** @typedef {{ path: string, text: boolean, url?: string }} Page */

/** @param {{ call: string, options: object, counts?: true, pages: Page[] }} request */
async function answer({ call, options, counts, pages }) {
  const given = Object.fromEntries(Object.entries(options).map(([name, value]) => [camel(name), value]));
  if (counts) given.countTokens = (/** @type {string} */ text) => text.split(" ").length;
  const read = pages.map(({ path, text, url }) => ({ html: readFileSync(path, text ? "utf16le" : null), url }));
  if (call === "digest") return pagelens.digest(read, given);
  if (call !== "extract_many") return pagelens[camel(call)](...read.map((page) => page.html), given);
  const outcomes = [];
  for await (const outcome of pagelens.extractMany(read, given)) outcomes.push(outcome);
  return outcomes;
}

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  const outcome = await answer(JSON.parse(line)).catch((error) => {
    if (error instanceof pagelens.PagelensError) return error;
    throw error;
  });
  if (!process.stdout.write(`${JSON.stringify(plain(outcome))}\n`)) await once(process.stdout, "drain");
}
