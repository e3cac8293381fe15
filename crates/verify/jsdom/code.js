// Code blocks.

import { isElement } from "./dom.js";
import { classMentions, hasClass, style, trim, trimEnd, withoutInvisible } from "./terms.js";

/** @import { Shown } from "./view.js" */

/** @param {Shown | null} shown */
const isPart = (shown) =>
  shown?.parent?.is("pre") &&
  (shown.is("code") || (shown.is("span") && isElement(shown.node) && shown.node.hasAttribute("id")));

/** @param {Shown} shown */
const isLine = (shown) =>
  hasClass(shown.node, "line", "code-line", "token-line") ||
  style(shown.node, "display") === "block" ||
  (shown.is("span") && shown.parent?.is("code") && isElement(shown.node) && shown.node.hasAttribute("data-line"));

/** @param {Shown} block */
export function code(block) {
  const isMadeOfTables = hasClass(block.node, "js-file-line-container", "syntaxhighlighter");
  // A wish for a new line is written as a carriage return, which the code itself cannot hold, and settled at the end.
  const WISH = "\r";
  // Likewise, a form feed stands for the start of a block.
  const BLOCK_START = "\f";
  /**
   * @param {Shown} shown
   * @returns {string}
   */
  const walk = (shown) => {
    if (shown.text !== null) {
      if (isMadeOfTables && shown.parent?.is("table", "tbody", "tr") && trim(shown.text) === "") return "";
      const text = block.is("code") && shown.previous?.is("br") ? shown.text.replace(/^\n/, "") : shown.text;
      return withoutInvisible(text.replaceAll("\r", "")).replace(/(?![\t\n])\p{White_Space}/gu, " ");
    }
    const end = (shown.isBlock || shown.isOutermostMatch) && !shown.is("td", "th") ? WISH : "";
    const isNextPart = isPart(shown) && isPart(shown.previous);
    const wish = isNextPart || isLine(shown) ? WISH : "";
    const start = end ? BLOCK_START : wish;
    return start + (shown.formula?.tex ?? (shown.is("br") ? "\n" : shown.children.map(walk).join(""))) + end;
  };
  const [only, other] = block.descendants().filter((inner) => inner.is("code"));
  const isFramed = only && !other && only.parent?.is("div") && classMentions(only.node, "language-");
  const written = (isFramed ? only : block).children.map(walk).join("");
  const settled = written.replace(/[\r\n\f]+/g, (run) => run.replace(/^\r*\f/, "\n").replace(/[\r\f]/g, "") || "\n");
  return trimEnd(settled).replace(/^[ \t\n]*\n/, "");
}
