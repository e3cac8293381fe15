// Footnotes and the links that refer to them.

import { classMentions, HEADINGS, hasClass, hasKeyword, label, value } from "./terms.js";

/** @import { Shown } from "./view.js" */

/** @param {string} text */
const isMarker = (text) => /^([0-9]{1,3}|[a-z*†‡])$/.test(text.replace(/^\[(.*)\]$|^\((.*)\)$|^(.*)\.$/, "$1$2$3"));

export class Notes {
  /** @type {Map<Shown, number>} */
  references = new Map();
  /** @type {Map<Shown, number>} */
  notes = new Map();
  /** @type {Set<Shown>} The `dt` elements that number notes. */
  terms = new Set();

  /** @param {Shown} root */
  constructor(root) {
    const order = [root, ...root.descendants()];
    for (const [index, link] of order.entries()) {
      const fragment = link.is("a") && /#(.+)/s.exec(value(link.node, "href"))?.[1];
      if (!fragment || !looksLikeReference(link)) continue;
      const end = index + link.descendants().length;
      const target = order.find(
        (shown) => value(shown.node, "id") === fragment || (shown.is("a") && value(shown.node, "name") === fragment),
      );
      if (!target || order.indexOf(target) <= end) continue;
      const note = noteAt(definitionOf(target) ?? target);
      if (!note || order.indexOf(note) <= end || note.size <= link.size) continue;
      if ([...note.ancestors(), ...note.descendants()].some((other) => this.notes.has(other))) continue;
      const number = this.notes.get(note) ?? this.notes.size + 1;
      this.notes.set(note, number);
      this.references.set(link, number);
      if (target.is("dt")) this.terms.add(target);
    }
  }

  /**
   * Whether this is a note's own number, or its link back to the text.
   * @param {Shown} shown
   */
  leavesOut(shown) {
    if (this.terms.has(shown)) return true;
    const note = this.notes.size > 0 && shown.ancestors().find((outer) => this.notes.has(outer));
    if (!note || !this.isApparatus(shown, note)) return false;
    const texts = note.descendants().filter((inner) => inner.text !== null && inner.size > 0);
    return texts.some((text) => !text.ancestors().some((outer) => this.isApparatus(outer, note)));
  }

  /**
   * @param {Shown} shown
   * @param {Shown} note
   */
  isApparatus(shown, note) {
    if (this.references.has(shown) || shown.size >= note.size) return false;
    const { node } = shown;
    const isLink = shown.is("a") && value(node, "href").includes("#");
    return (
      hasKeyword(node, "role", "doc-backlink") ||
      hasClass(node, "label", "footnote-number") ||
      classMentions(node, "backlink", "backref") ||
      (isLink && (isMarker(label(node)) || /^(?:[↩↑⤴^]|\uFE0E|\uFE0F)+$/.test(label(node))))
    );
  }
}

/** @param {Shown} link */
function looksLikeReference(link) {
  const text = label(link.node);
  if (!isMarker(text) || [link, ...link.ancestors()].some((shown) => shown.isCodeBlock)) return false;
  return (
    link.parent?.is("sup") ||
    link.descendants().some((inner) => inner.is("sup")) ||
    hasKeyword(link.node, "role", "doc-noteref") ||
    classMentions(link.node, "footnote") ||
    text.startsWith("[")
  );
}

/** @param {Shown} term */
function definitionOf(term) {
  if (!term.is("dt") || !isMarker(label(term.node))) return null;
  const siblings = term.parent?.children.filter((sibling) => sibling.text === null) ?? [];
  const next = siblings[siblings.indexOf(term) + 1];
  return next?.is("dd") ? next : null;
}

/** @param {Shown} target */
function noteAt(target) {
  const note = [target, ...target.ancestors()].find((shown) => shown.isBlock);
  if (!note?.is("li", "p", "div", "aside", "dd")) return null;
  const inner = note.descendants();
  const before = inner.slice(0, Math.max(0, inner.indexOf(target)));
  if (before.some((shown) => shown.text !== null && shown.size > 0)) return null;
  if (inner.some((shown) => shown.is(...HEADINGS))) return null;
  return note.ancestors().some((outer) => outer.isCodeBlock || outer.is("table", ...HEADINGS)) ? null : note;
}
