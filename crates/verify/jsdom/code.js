// Code blocks.

import { hasClass, trim, trimEnd, withoutInvisible } from "./terms.js";

/** @import { Shown } from "./view.js" */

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
      return withoutInvisible(shown.text.replaceAll("\r", "")).replace(/(?![\t\n])\p{White_Space}/gu, " ");
    }
    const end = (shown.isBlock || shown.isOutermostMatch) && !shown.is("td", "th") ? WISH : "";
    const wish = hasClass(shown.node, "line", "code-line", "token-line") ? WISH : "";
    const start = end ? BLOCK_START : wish;
    return start + (shown.formula?.tex ?? (shown.is("br") ? "\n" : shown.children.map(walk).join(""))) + end;
  };
  const written = block.children.map(walk).join("");
  const settled = written.replace(/[\r\n\f]+/g, (run) => run.replace(/^\r*\f/, "\n").replace(/[\r\f]/g, "") || "\n");
  return trimEnd(settled).replace(/^[ \t\n]*\n/, "");
}
