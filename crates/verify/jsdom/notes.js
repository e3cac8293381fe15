// Footnotes and the links that refer to them.

import { classMentions, HEADINGS, hasClass, hasKeyword, ink, label, value } from "./terms.js";

/** @import { Shown } from "./view.js" */

/** @param {string} text */
const bare = (text) => text.replace(/^\[(.*)\]$|^\((.*)\)$|^(.*)\.$/, "$1$2$3");

/** @param {string} text */
const isMarker = (text) => /^(([Nn]ote|nb|注)?[0-9]{1,3}|[a-z*†‡]|[ivx]{2,5})$/.test(bare(text));

export class Notes {
  /** @type {Map<Shown, number>} */
  references = new Map();
  /** @type {Map<Shown, number>} */
  notes = new Map();
  /** @type {Set<Shown>} The `dt` elements that number notes, and the brackets around references. */
  terms = new Set();
  /** @type {Map<Shown, string>} For each note, the label of its first reference. */
  labels = new Map();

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
      if (!this.labels.has(note)) this.labels.set(note, label(link.node));
      const [before, , after, more] = link.parent?.is("sup") ? link.parent.children : [];
      if (before?.text === "[" && after?.text === "]" && !more) this.terms.add(before).add(after);
    }
  }

  /**
   * A text without the number that it starts a note with.
   * @param {Shown} shown
   * @param {string} text
   */
  withoutNumber(shown, text) {
    const note = this.notes.size > 0 && shown.ancestors().find((outer) => this.notes.has(outer));
    const [, word, rest] = /^\p{White_Space}*(\P{White_Space}+)\p{White_Space}(.*)$/su.exec(text) ?? [];
    if (!note || !word || ink(rest) === "") return text;
    const number = bare(this.labels.get(note) ?? "");
    if (![`[${number}]`, `(${number})`, `${number}.`, "."].includes(word)) return text;
    /** @type {(outer: Shown) => Shown[]} */
    const written = (outer) => outer.children.flatMap((it) => (this.leavesOut(it) ? [] : [it, ...written(it)]));
    return written(note).find((inner) => inner.text !== null && inner.size > 0) === shown ? rest : text;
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
    const inner = note.descendants();
    const isOwnNumber =
      shown.is("sup", "span") &&
      inner.includes(shown) &&
      bare(label(node)) === bare(this.labels.get(note) ?? "") &&
      inner.slice(0, inner.indexOf(shown)).every((other) => other.text === null || other.size === 0);
    return (
      isOwnNumber ||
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
  if (!note?.is("li", "p", "div", "aside", "dd", ...(hasClass(note.node, "footnote") ? ["table"] : []))) return null;
  const inner = note.descendants();
  const before = inner.slice(0, Math.max(0, inner.indexOf(target)));
  if (before.some((shown) => shown.text !== null && shown.size > 0)) return null;
  if (inner.some((shown) => shown.is(...HEADINGS))) return null;
  return note.ancestors().some((outer) => outer.isCodeBlock || outer.is("table", ...HEADINGS)) ? null : note;
}
