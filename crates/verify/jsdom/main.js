// The jsdom reference. Answers each line of JSON on standard input with one on standard output:
// `{html, readings}` with `{texts}`, and `{html}` with the parsed `{nodes, scripting}`.

import { createInterface } from "node:readline";
import { describe, descendants, is, parse } from "./dom.js";
import { allText } from "./terms.js";
import { isTypesetter } from "./tex.js";
import { write } from "./text.js";
import { view } from "./view.js";

/** @import { Page } from "./dom.js" */
/** @typedef {{ selector: string | null, exclude: string | null }} Reading */

/**
 * Section 1 of the rules.
 * @param {string} html
 */
function parseForReading(html) {
  /** @param {Page} page */
  const size = (page) => view(page, null, null)?.size ?? 0;
  const first = parse(html, true);
  const hasSubstantialNoscript = first.elements
    .filter((element) => is(element, "body"))
    .flatMap(descendants)
    .filter((node) => is(node, "noscript"))
    .map(allText)
    .some((text) => Buffer.byteLength(text) >= 400 || !/javascript/i.test(text));
  if (!hasSubstantialNoscript || size(first) >= 1000) return first;
  const second = parse(html, false);
  return size(second) >= 2 * size(first) + 80 ? second : first;
}

/**
 * @param {Page} page
 * @param {Reading} reading
 * @returns {string | null} Null if the selector matches nothing.
 */
function read(page, { selector, exclude }) {
  const matches = selector === null ? null : page.select(selector);
  if (matches?.size === 0) return null;
  const root = view(page, matches, exclude === null ? null : page.select(exclude));
  return root ? write(root, page.elements.some(isTypesetter)) : "";
}

/** @param {{ html: string, readings?: Reading[] }} request */
function answer({ html, readings }) {
  try {
    const page = parseForReading(html);
    if (readings) return { texts: readings.map((reading) => read(page, reading)) };
    return { nodes: describe(page.document), scripting: page.scripting };
  } catch (error) {
    return { error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(answer(JSON.parse(line)))}\n`);
}
