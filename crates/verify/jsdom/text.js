// From elements to text (section 4 of the rules).

import { code } from "./code.js";
import { children, isElement, isText } from "./dom.js";
import { isInlineCode, runsIntoPrevious } from "./fields.js";
import { Notes } from "./notes.js";
import { grid } from "./table.js";
import { HEADINGS, hasClass, hasKeyword, label, style, value, withoutInvisible } from "./terms.js";
import { split } from "./tex.js";

/** @import { Formula } from "./formula.js" */
/** @import { Shown } from "./view.js" */

const SEPARATORS = ["", " ", "\n", "\n\n"];
const [NOTHING, SPACE, LINE_FEED, BLANK_LINE] = SEPARATORS.keys();
const SPACED = ["block", "d-block", "ltx_bibblock"];
const SIDE_NOTES = ["sidenote", "marginnote", "tooltiptext", "ltx_note_content"];
const EMOJI = ["emoji", "wp-smiley", "twemoji", "emojione", "smilie", "smilies"];
const CJK = "[\\u3001-\\u30FF\\u3400-\\u9FFF\\uFF00-\\uFFEF]";
const SPACE_BETWEEN_CJK = new RegExp(`(?<=${CJK})\\p{White_Space}+(?=${CJK})`, "gu");

/** @param {Shown} shown */
const blockBreak = (shown) =>
  shown.ancestors().some((outer) => outer.is("ul", "ol", "menu", "dir")) ? LINE_FEED : BLANK_LINE;

/**
 * @param {Shown} shown
 * @param {string} name
 */
const attribute = (shown, name) => (isElement(shown.node) ? shown.node.getAttribute(name) : null);

/** @param {Shown} q */
function lacksQuotationMarks(q) {
  const before = q.node.previousSibling;
  const edges = `${label(q.node).slice(0, 1)}${before && isText(before) ? before.nodeValue?.slice(-1) : ""}`;
  return q.size > 0 && !/["'“”‘„«»「『]/.test(edges) && !q.descendants().some((inner) => inner.isBlock);
}

class Writer {
  out = "";
  asked = NOTHING;
  /** @type {{ hasText: boolean, checkbox: string }[]} The open `li` elements, innermost last. */
  items = [];
  /** What waits for a first piece of text: a note's `[n]`, and the `^` of a `sup`. */
  noteMark = "";
  caret = "";
  noteBreak = NOTHING;
  followsFormula = false;
  followsReference = false;

  /**
   * @param {Notes} notes
   * @param {boolean} hasTypesetter
   * @param {boolean} isSingleLine
   */
  constructor(notes, hasTypesetter, isSingleLine) {
    this.hasTypesetter = hasTypesetter;
    this.notes = notes;
    this.isSingleLine = isSingleLine;
  }

  /** @param {Shown} shown */
  walk(shown) {
    if (this.notes.leavesOut(shown)) return;
    if (shown.text !== null) return this.textNode(shown, this.notes.withoutNumber(shown, shown.text));
    const isSpaced =
      shown.is("button") ||
      (shown.is("cite") && children(shown.node).findLast(isText)?.nodeValue?.endsWith(":")) ||
      hasClass(shown.node, ...SPACED) ||
      ["block", "flex", "grid"].includes(style(shown.node, "display")) ||
      (shown.parent && ["flex", "inline-flex", "grid"].includes(style(shown.parent.node, "display"))) ||
      (shown.parent && hasClass(shown.parent.node, "flex", "inline-flex", "grid", "d-flex"));
    const around = shown.isBlock || shown.isOutermostMatch ? blockBreak(shown) : isSpaced ? SPACE : NOTHING;
    this.ask(around);
    const { previous } = shown;
    if (shown.is("a") && previous?.is("a") && attribute(previous, "href") !== attribute(shown, "href")) this.ask(SPACE);
    if (runsIntoPrevious(shown)) this.ask(SPACE);
    const number = this.notes.notes.get(shown);
    if (number) [this.noteMark, this.noteBreak] = [`[${number}]`, around];
    this.element(shown);
    if (number) this.noteMark = "";
    this.ask(around);
  }

  /**
   * @param {Shown} shown
   * @param {string} text
   */
  textNode(shown, text) {
    const ancestors = shown.ancestors();
    const keepsLines = ancestors
      .slice(0, shown.parent?.is("span") ? 2 : 1)
      .some(
        ({ node }) =>
          style(node, "white-space").startsWith("pre") || hasClass(node, "whitespace-pre-wrap", "whitespace-pre-line"),
      );
    const isLiteral = ancestors.some((outer) => outer.is("sup", "sub") || isInlineCode(outer));
    for (const part of isLiteral ? [text] : split(text, this.hasTypesetter)) {
      if (typeof part === "string") {
        for (const [index, line] of (keepsLines ? part.split("\n") : [part]).entries()) {
          if (index > 0) this.lineBreak(shown);
          this.text(line);
        }
      } else {
        const around = part.isDisplay ? blockBreak(shown) : NOTHING;
        this.ask(around);
        this.formula(part);
        this.ask(around);
      }
    }
  }

  /** @param {Shown} shown */
  lineBreak(shown) {
    this.ask(this.asked >= LINE_FEED ? blockBreak(shown) : LINE_FEED);
  }

  /** @param {Shown} shown */
  element(shown) {
    const { node, formula } = shown;
    const reference = this.notes.references.get(shown);
    if (formula) return this.formula(formula);
    if (shown.isCodeBlock && this.isSingleLine) return this.text(code(shown).replaceAll("\n", " "));
    if (shown.isCodeBlock) return this.whole(code(shown));
    if (reference) {
      this.piece(`[${reference}]`);
      this.followsReference = true;
      return;
    }
    if (shown.is("a") && this.followsReference) this.ask(SPACE);
    if (shown.is("br")) return this.lineBreak(shown);
    if (shown.is("img") && hasClass(node, ...EMOJI)) return this.text(value(node, "alt"));
    if (shown.is("table") && !this.isSingleLine) return this.table(shown);

    const item = this.items.at(-1);
    if (item && shown.is("input") && hasKeyword(node, "type", "checkbox")) {
      item.checkbox ||= attribute(shown, "checked") === null ? "[ ] " : "[x] ";
    }
    const wasSingleLine = this.isSingleLine;
    const isSideNote = shown.is("span") && (hasClass(node, ...SIDE_NOTES) || hasKeyword(node, "role", "tooltip"));
    const isReading = (shown.is("rt") || isSideNote) && shown.size > 0;
    if (isReading && isSideNote) this.ask(SPACE);
    const isQuotation = shown.is("q") && lacksQuotationMarks(shown);
    const isRaised = shown.is("sup") && this.isRaised(shown);
    if (shown.is(...HEADINGS) && shown.size <= 300) this.isSingleLine = true;
    if (shown.is("li")) this.items.push({ hasText: false, checkbox: "" });
    if (isReading) this.piece("(");
    if (isQuotation) this.piece('"');
    if (isRaised) this.caret = "^";
    for (const child of shown.children) this.walk(child);
    if (isRaised) this.caret = "";
    if (isReading) this.piece(")");
    if (isQuotation) this.piece('"');
    if (shown.is("li")) this.items.pop();
    this.isSingleLine = wasSingleLine;
  }

  /** @param {Formula} formula */
  formula({ tex, isDisplay }) {
    if (this.followsFormula && !this.caret) this.ask(SPACE);
    if (isDisplay) this.whole(tex);
    else this.piece(tex);
    this.followsFormula = true;
  }

  /** @param {Shown} sup */
  isRaised(sup) {
    const text = label(sup.node);
    const isBreak = (/** @type {Shown} */ inner) => inner.isBlock || inner.isOutermostMatch || inner.is("br");
    return (
      /^[\p{Alphabetic}\p{N}+−-]/u.test(text) &&
      !/^(st|nd|rd|th|er|re|e|ème|tm)$/.test(text.toLowerCase()) &&
      !sup.descendants().some((inner) => isBreak(inner) || this.notes.references.has(inner)) &&
      !sup.ancestors().some((outer) => outer.is("sup", "sub"))
    );
  }

  /** @param {Shown} table */
  table(table) {
    const rows = grid(table);
    for (const child of table.children) if (!rows || child.is("caption")) this.walk(child);
    if (!rows) return;
    const cellText = (/** @type {Shown} */ cell) =>
      written(cell.children, new Writer(this.notes, this.hasTypesetter, true));
    const lines = rows.map((row) => row.map((cell) => (cell ? cellText(cell) : "")).join("\t"));
    const trimmed = lines.map((line) => line.replace(/\t+$/, "")).filter((line) => line !== "");
    this.whole(trimmed.join("\n"));
  }

  /** @param {string} text */
  text(text) {
    const joined = withoutInvisible(text).replace(SPACE_BETWEEN_CJK, (run) => (run.includes("\n") ? "" : run));
    for (const [index, word] of joined.split(/\p{White_Space}+/u).entries()) {
      if (index > 0) this.ask(SPACE);
      if (word !== "") this.piece(word);
    }
  }

  /** @param {number} separator */
  ask(separator) {
    this.asked = Math.max(this.asked, this.isSingleLine ? Math.min(separator, SPACE) : separator);
  }

  /**
   * Writes a code block, a data table or a display formula.
   * @param {string} text
   */
  whole(text) {
    if (text === "") return;
    for (const item of this.items) item.hasText = true;
    const { noteMark } = this;
    this.noteMark = "";
    if (noteMark) {
      this.piece(noteMark);
      this.ask(this.noteBreak);
    }
    this.piece(text);
  }

  /** @param {string} text */
  piece(text) {
    const item = this.items.at(-1);
    const checkbox = item && !item.hasText && !this.isSingleLine ? item.checkbox : "";
    const separator = this.out === "" ? "" : SEPARATORS[this.asked];
    this.out += separator + (this.noteMark && `${this.noteMark} `) + checkbox + this.caret + text;
    this.asked = NOTHING;
    this.followsFormula = this.followsReference = false;
    this.noteMark = this.caret = "";
    for (const open of this.items) open.hasText = true;
  }
}

/**
 * @param {Shown[]} nodes
 * @param {Writer} writer
 * @returns {string}
 */
function written(nodes, writer) {
  for (const shown of nodes) writer.walk(shown);
  return writer.out;
}

/**
 * @param {Shown} root
 * @param {boolean} hasTypesetter
 */
export const write = (root, hasTypesetter) => written([root], new Writer(new Notes(root), hasTypesetter, false));
