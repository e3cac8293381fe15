// Elements that would run into each other.

import { isElement } from "./dom.js";
import { hasClass, ink, tokens, value } from "./terms.js";

/** @import { Shown } from "./view.js" */

const PHRASES = tokens("span a label time small cite b strong i em");

/** @param {Shown} shown */
export const isInlineCode = (shown) =>
  shown.is("code", "kbd", "samp", "tt") || (shown.is("dt") && hasClass(shown.node, "sig"));

/** @param {Shown} shown */
const texts = (shown) => shown.descendants().filter((inner) => inner.text !== null && inner.size > 0);

/** @param {Shown} shown */
function isField(shown) {
  if (!shown.is("span", "a")) return shown.is("small", "cite");
  const hasStyle = isElement(shown.node) && shown.node.hasAttribute("style");
  return !hasStyle && (value(shown.node, "class") !== "" || !shown.parent?.is("p"));
}

/** @param {Shown} second */
export function runsIntoPrevious(second) {
  const first = second.previous;
  if (!first?.is(...PHRASES) || !second.is(...PHRASES) || first.size === 0 || second.size < 2) return false;
  const [text] = texts(second);
  if (second.ancestors().some(isInlineCode)) return false;
  if (text.ancestors().some((outer) => outer.is("sup", "sub"))) return false;
  const seam = `${[...ink(texts(first).at(-1)?.text ?? "")].at(-1)}${[...ink(text.text ?? "")][0]}`;
  if (first.is("label", "time") || second.is("label", "time")) return /^[\p{Alphabetic}\p{N}]{2}$/u.test(seam);
  return (isField(first) || isField(second)) && /^[\p{Lowercase}0-9][\p{Uppercase}0-9]$/u.test(seam);
}
