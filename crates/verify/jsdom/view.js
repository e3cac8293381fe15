// What is shown and kept, in reading order (sections 2 and 3 of the rules).

import { ancestors, children, is, isElement, isText } from "./dom.js";
import { formula } from "./formula.js";
import { hasPopup, isFurniture, isMarkedHidden, isMathJax2Output, isNeverContent, isPanel } from "./shown.js";
import { hasClass, hasKeyword, ink, style, tokens, value } from "./terms.js";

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
    this.node = node;
    this.children = shownChildren;
    this.formula = itsFormula;
    this.text = isText(node) ? node.nodeValue : null;
    /** @type {string} A formula is only that, whatever its element is called. */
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
    hasClass(element, "js-file-line-container", "syntaxhighlighter", "cm-content", "CodeMirror-code")
  );
}

/** @param {Node | null} host */
const shadowRoot = (host) =>
  host && children(host).find((child) => is(child, "template") && hasKeyword(child, "shadowrootmode", "open"));

class Reader {
  /** @type {Set<string>} */
  controlledIds = new Set();
  /** @type {Map<string, Element>} React's segments, by id. */
  segments = new Map();
  /** @type {Set<Element>} */
  shownSegments = new Set();
  /** @type {Map<Node, Set<string>>} The names of the slots met in each shadow root. */
  slotNames = new Map();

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
   * @returns {Shown | null}
   */
  read(node) {
    if (!isElement(node)) return isText(node) ? new Shown(node, []) : null;
    if (!is(node, "html", "body")) {
      if (this.shownSegments.has(node) || this.excluded?.has(node) || isMathJax2Output(node)) return null;
      const isSegment = this.segments.get(value(node, "id")) === node;
      if (isSegment) this.shownSegments.add(node);
      const isHidden = isMarkedHidden(node) && !isSegment && !isPanel(node, this.controlledIds);
      const found = formula(node, isHidden);
      if (found) return found.tex === "" ? null : new Shown(node, [], found);
      if (isHidden || isNeverContent(node, this.scripting) || isFurniture(node)) return null;
    }
    return new Shown(node, this.readAll(this.contents(node)));
  }

  /** @param {Element} element */
  contents(element) {
    const ownRoot = shadowRoot(element);
    if (ownRoot) return children(ownRoot);
    const root = is(element, "slot") && ancestors(element).find((outer) => shadowRoot(outer.parentElement) === outer);
    if (!root || !root.parentElement) return children(element);
    const name = value(element, "name");
    const met = this.slotNames.get(root) ?? new Set();
    const assigned = children(root.parentElement).filter(
      (node) => !met.has(name) && node !== root && (isText(node) || isElement(node)) && value(node, "slot") === name,
    );
    this.slotNames.set(root, met.add(name));
    return assigned.length > 0 ? assigned : children(element);
  }

  /** @param {Node[]} nodes */
  readAll(nodes) {
    const found = [];
    let openBoundaries = 0;
    for (const node of nodes) {
      if (openBoundaries > 0) {
        const comment = node.nodeType === node.COMMENT_NODE ? (node.nodeValue ?? "") : "";
        openBoundaries += Number(["$", "$?", "$!"].includes(comment)) - Number(comment === "/$");
        continue;
      }
      const id = is(node, "template") && !this.excluded?.has(node) ? value(node, "id") : "";
      const segment = /^[BP]:/.test(id) ? this.segments.get(`S${id.slice(1)}`) : null;
      const streamed = segment && this.read(segment);
      if (streamed && id.startsWith("B")) openBoundaries = 1;
      const shown = streamed ?? this.read(node);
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
  shown.isOutermostMatch = matches.has(shown.node);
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
  const whole = new Reader(page, excluded).read(page.document.documentElement);
  if (!whole || !matches) return whole;
  let [start] = keep(whole, matches);
  if (!start) return null;
  while (!start.isOutermostMatch && start.children.length === 1) start = start.children[0];
  if (start.is("thead", "tbody", "tfoot", "tr")) start = start.ancestors().find((outer) => outer.is("table")) ?? start;
  start = start.ancestors().findLast((outer) => outer.isCodeBlock) ?? start;
  start.parent = null;
  return start;
}
