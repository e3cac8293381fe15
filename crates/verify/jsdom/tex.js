// TeX in ordinary text.

import { is } from "./dom.js";
import { tidy } from "./formula.js";
import { allText, asciiLower, value } from "./terms.js";

/** @import { Formula } from "./formula.js" */

const ENVIRONMENT = "(?:equation|align|aligned|alignat|gather|multline|eqnarray|split|cases|array|[pb]?matrix)[*]?";
const ESCAPED = String.raw`\\[\\$]`;
const PAIRED = String.raw`(\\begin\{(${ENVIRONMENT})\}.*?\\end\{\2\})|\\\((.*?)\\\)|\\\[(.*?)\\\]|\$\$(.*?)\$\$`;
const UNCLOSED = String.raw`(?:\\begin\{${ENVIRONMENT}\}|\\[(\[]|\$\$).*`;
const DOLLARS = String.raw`\$(?!\p{White_Space})([^$]+)(?<![\p{White_Space}\\])\$(?![0-9A-Z])`;
const SIGN = /\\[A-Za-z]{2}|[A-Za-z0-9)}]\^.|._[{0-9]/su;

/** @param {Element} element */
export function isTypesetter(element) {
  if (!is(element, "script", "link")) return false;
  const address = asciiLower(value(element, is(element, "link") ? "href" : "src"));
  return /mathjax|katex/.test(address) || /MathJax|renderMathInElement/.test(allText(element));
}

/**
 * @param {string} text
 * @param {boolean} hasTypesetter
 */
export function split(text, hasTypesetter) {
  /** @type {(string | Formula)[]} */
  const parts = [];
  let written = 0;
  const pattern = new RegExp([ESCAPED, PAIRED, UNCLOSED, ...(hasTypesetter ? [DOLLARS] : [])].join("|"), "gsu");
  for (const match of text.matchAll(pattern)) {
    const inline = match[3] ?? match[6];
    const source = inline ?? match[1] ?? match[4] ?? match[5] ?? "";
    if (!/[\p{Alphabetic}\p{N}]/u.test(source) || !(hasTypesetter || SIGN.test(source)) || !tidy(source)) continue;
    parts.push(text.slice(written, match.index), { tex: tidy(source), isDisplay: inline === undefined });
    written = match.index + match[0].length;
  }
  return [...parts, text.slice(written)];
}
