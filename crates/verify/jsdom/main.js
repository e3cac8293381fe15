// The jsdom reference. Answers each line of JSON on standard input with one on standard output:
// `{html, readings}` with `{texts}`, and `{html}` with the parsed `{nodes}`.

import { createInterface } from "node:readline";
import { describe, parse } from "./dom.js";
import { show, start } from "./shown.js";
import { write } from "./text.js";

/** @typedef {{ selector: string | null, exclude: string | null, imageCaption: string | null }} Reading */

/**
 * @param {import("./dom.js").Page} page
 * @param {import("./shown.js").Shown} html
 * @param {Reading} reading
 * @returns {string | null} Null if the selector matches nothing.
 */
function read(page, html, { selector, exclude, imageCaption }) {
  const matches = selector === null ? null : page.select(selector);
  if (matches?.size === 0) return null;
  const root = start(html, matches, exclude === null ? new Set() : page.select(exclude));
  return root ? write(root, imageCaption) : "";
}

/** @param {{ html: string, readings?: Reading[] }} request */
function answer({ html, readings }) {
  try {
    const page = parse(html);
    if (!readings) return { nodes: describe(page.document) };
    const shown = show(page.document.documentElement);
    return { texts: readings.map((reading) => read(page, shown, reading)) };
  } catch (error) {
    return { error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(answer(JSON.parse(line)))}\n`);
}
