// What is shown and kept, in reading order (sections 2 and 3 of the rules).

import { children, is, isElement, isText } from "./dom.js";
import { formula } from "./formula.js";
import {
  hasPopup,
  isFurniture,
  isMarkedHidden,
  isMathJax2Output,
  isNeverContent,
  isPanel,
} from "./shown.js";
import { allText, hasClass, hasKeyword, ink, style, tokens, value } from "./terms.js";

/** @import { Page } from "./dom.js" */
/** @import { Formula } from "./formula.js" */

const BLOCKS = tokens(`address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav noscript ol p
  plaintext pre search section summary table tbody td tfoot th thead tr ul xmp`);

/** A node of the view. */
export class Shown {
  /** @type {Shown | null} */
  parent = null;
  /** @type {Shown | null} */
  previous = null;
  isOutermostMatch = false;

  /**
   * @param {Node} node
   * @param {Shown[]} shownChildren
   * @param {Formula | null} itsFormula
   */
  constructor(node, shownChildren, itsFormula = null) {
    this.source = node;
    /** A formula is only that. The document stands for its element, having no name or attributes. */
    this.node = (itsFormula && node.ownerDocument) ?? node;
    this.children = shownChildren;
    this.formula = itsFormula;
    this.text = isText(node) ? node.nodeValue : null;
    /** @type {string} */
    this.name = isElement(node) && !itsFormula && is(node, node.localName) ? node.localName : "";
    /** @type {number} */
    this.size = [...ink(this.text ?? "")].length;
    shownChildren.forEach((child, index) => {
      child.parent = this;
      child.previous = shownChildren[index - 1] ?? null;
      this.size += child.size;
    });
    this.isCodeBlock = isElement(node) && !itsFormula && isCodeBlock(node);
    this.isBlock = this.is(...BLOCKS) || this.isCodeBlock || itsFormula?.isDisplay === true;
  }

  /** @param {...string} names */
  is(...names) {
    return names.includes(this.name);
  }

  /** Nearest first. */
  ancestors() {
    const found = [];
    for (let outer = this.parent; outer; outer = outer.parent) found.push(outer);
    return found;
  }

  /** @param {Shown[]} found */
  descendants(found = []) {
    for (const child of this.children) {
      found.push(child);
      child.descendants(found);
    }
    return found;
  }
}

/** @param {Element} element */
function isCodeBlock(element) {
  return (
    is(element, "pre", "listing", "xmp", "plaintext") ||
    (is(element, "code") && style(element, "white-space").startsWith("pre") && style(element, "display") === "block") ||
    (is(element, "div") && style(element, "white-space") === "pre" && style(element, "font-family").includes("mono")) ||
    hasClass(element, "js-file-line-container", "syntaxhighlighter", "cm-content", "CodeMirror-code") ||
    hasClass(element, "ql-code-block-container", "blockcode", "crayon-pre", "urvanov-syntax-highlighter-pre") ||
    (is(element, "code") && isListing(element))
  );
}

/** @param {Element} code */
function isListing(code) {
  const parent = code.parentElement;
  if (!parent || !is(parent, "p", "div", "blockquote", "section", "article", "main", "body")) return false;
  const hasLines = (/** @type {Node} */ node) =>
    isText(node) && /[^ \t\n\f\r].*\n.*[^ \t\n\f\r]/s.test(allText(node));
  if (!children(code).some((child) => is(child, "br") || hasLines(child))) return false;
  const siblings = children(parent).filter((node) => !isText(node) || tokens(allText(node)).length > 0);
  const at = siblings.indexOf(code);
  return [siblings[at - 1], siblings[at + 1]].every((node) => !node || is(node, ...BLOCKS));
}

/**
 * A shadow root being read.
 * @typedef {object} Scope
 * @property {Node[]} waiting The host's children that no slot has taken yet.
 * @property {Scope | null} outer The one around the host.
 */

class Reader {
  /** @type {Set<string>} */
  controlledIds = new Set();
  /** @type {Map<string, Element>} React's segments, by id. */
  segments = new Map();
  /** @type {Set<Element>} The segments that reading has met. */
  moved = new Set();

  /**
   * @param {Page} page
   * @param {Set<Node> | null} excluded
   */
  constructor(page, excluded) {
    this.scripting = page.scripting;
    this.excluded = excluded;
    for (const element of page.elements) {
      if ((element.hasAttribute("aria-expanded") || hasKeyword(element, "role", "tab")) && !hasPopup(element)) {
        for (const id of tokens(value(element, "aria-controls"))) this.controlledIds.add(id);
      }
      const id = value(element, "id");
      if (id.startsWith("S:") && element.hasAttribute("hidden") && !this.segments.has(id)) this.segments.set(id, element);
    }
  }

  /**
   * @param {Node} node
   * @param {Scope | null} scope
   * @returns {Shown | null}
   */
  read(node, scope) {
    if (!isElement(node)) return isText(node) ? new Shown(node, []) : null;
    if (!is(node, "html", "body")) {
      if (this.excluded?.has(node) || isMathJax2Output(node)) return null;
      const isHidden = isMarkedHidden(node) && !this.moved.has(node) && !isPanel(node, this.controlledIds);
      const found = formula(node, isHidden);
      if (found) return found.tex === "" ? null : new Shown(node, [], found);
      if (isHidden || isNeverContent(node, this.scripting) || isFurniture(node)) return null;
    }
    return new Shown(node, this.contents(node, scope));
  }

  /**
   * @param {Element} element
   * @param {Scope | null} scope
   */
  contents(element, scope) {
    const own = children(element);
    const root = own.find((child) => is(child, "template") && hasKeyword(child, "shadowrootmode", "open"));
    if (root) {
      const waiting = own.filter((node) => node !== root && (isText(node) || isElement(node)));
      return this.readAll(children(root), { waiting, outer: scope });
    }
    const isAssigned = (/** @type {Node} */ node) => value(node, "slot") === value(element, "name");
    if (!is(element, "slot") || !scope?.waiting.some(isAssigned)) return this.readAll(own, scope);
    const assigned = scope.waiting.filter(isAssigned);
    scope.waiting = scope.waiting.filter((node) => !isAssigned(node));
    // One at a time, so that none is taken for the fallback of another.
    return assigned.flatMap((node) => this.readAll([node], scope.outer));
  }

  /**
   * @param {Node[]} nodes
   * @param {Scope | null} scope
   */
  readAll(nodes, scope) {
    const found = [];
    let openBoundaries = 0;
    for (const node of nodes) {
      if (openBoundaries > 0) {
        const comment = node.nodeType === node.COMMENT_NODE ? (node.nodeValue ?? "") : "";
        openBoundaries += Number(["$", "$?", "$!"].includes(comment)) - Number(comment === "/$");
        continue;
      }
      const id = value(node, "id");
      const isPlaceholder = /^[BP]:/.test(id) && is(node, "template") && !this.excluded?.has(node);
      const segment = (isPlaceholder || this.segments.get(id) === node) && this.segments.get(`S${id.slice(1)}`);
      if (segment) {
        if (this.moved.has(segment)) continue;
        this.moved.add(segment);
        openBoundaries = Number(id.startsWith("B"));
      }
      const shown = this.read(segment || node, scope);
      if (shown) found.push(shown);
    }
    return found;
  }
}

/**
 * @param {Shown} shown
 * @param {Set<Node>} matches
 * @returns {Shown[]} What is kept of it, if anything.
 */
function keep(shown, matches) {
  shown.isOutermostMatch = matches.has(shown.source);
  if (shown.isOutermostMatch) return [shown];
  const kept = shown.children.flatMap((child) => keep(child, matches));
  return kept.length > 0 ? [new Shown(shown.node, kept)] : [];
}

/**
 * @param {Page} page
 * @param {Set<Node> | null} matches
 * @param {Set<Node> | null} excluded
 * @returns {Shown | null} Where reading starts; null if no match is shown.
 */
export function view(page, matches, excluded) {
  const [whole] = new Reader(page, excluded).readAll([page.document.documentElement], null);
  if (!whole || !matches) return whole;
  let [start] = keep(whole, matches);
  if (!start) return null;
  while (!start.isOutermostMatch && start.children.length === 1) start = start.children[0];
  if (start.is("thead", "tbody", "tfoot", "tr")) start = start.ancestors().find((outer) => outer.is("table")) ?? start;
  start = start.ancestors().findLast((outer) => outer.isCodeBlock) ?? start;
  start.parent = null;
  return start;
}
