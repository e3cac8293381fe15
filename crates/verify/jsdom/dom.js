// Parsing with jsdom, and the few ways in which the rules move about its tree.

import { createRequire } from "node:module";
import { JSDOM, VirtualConsole } from "jsdom";

const load = createRequire(import.meta.url);
/** @type {{ implForWrapper(document: Document): { _parseOptions: object } }} */
const internals = load("jsdom/lib/generated/idl/utils.js");
/** @type {{ parseIntoDocument(html: string, document: object): void }} */
const parser = load("jsdom/lib/jsdom/browser/parser/html.js");
/** @type {{ implementation: { prototype: object } }} */
const styles = load("jsdom/lib/jsdom/living/css/CSSStyleDeclaration-impl.js");
// The rules read `style` as text. jsdom would parse it too, and throws on some values of `background`.
Object.defineProperty(styles.implementation.prototype, "cssText", { value: "", writable: true });

/** A comma that is not inside brackets. */
const OUTER_COMMA = /,(?![^([]*[)\]])/;

const SPACES = new Map([
  ["http://www.w3.org/2000/svg", "svg"],
  ["http://www.w3.org/1998/Math/MathML", "math"],
]);

/**
 * @typedef {object} Page
 * @property {Document} document
 * @property {(css: string) => Set<Node>} select
 */

/**
 * The document has no window, so jsdom runs, fetches and styles nothing.
 * @param {string} html
 * @returns {Page}
 */
export function parse(html) {
  // A window keeps every document that it has parsed, so each page gets its own.
  const { DOMParser } = new JSDOM("", { virtualConsole: new VirtualConsole() }).window;
  const document = new DOMParser().parseFromString("", "text/html");
  document.replaceChildren();
  const inner = internals.implForWrapper(document);
  // The parser's scripting flag only decides how `noscript` is read. jsdom's public way to set it runs scripts.
  inner._parseOptions = { scriptingEnabled: true };
  parser.parseIntoDocument(html.replace(/^\uFEFF/, ""), inner);
  // The rules take a template's contents for its children.
  for (const template of descendants(document).filter((node) => nameOf(node) === "template")) {
    template.appendChild(/** @type {HTMLTemplateElement} */ (template).content);
  }
  // The rules keep class names case-sensitive in quirks mode too.
  Object.defineProperty(inner, "compatMode", { value: "CSS1Compat" });
  // A selector at a time, since in some lists jsdom matches `[class*=e]` in any case.
  const select = (/** @type {string} */ css) =>
    new Set(css.split(OUTER_COMMA).flatMap((one) => [...document.querySelectorAll(one)]));
  return { document, select };
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
export function isElement(node) {
  return node.nodeType === node.ELEMENT_NODE;
}

/** @param {Node} node */
export function isText(node) {
  return node.nodeType === node.TEXT_NODE;
}

/**
 * An element's name, if the rules mean this element by it. Otherwise empty.
 * @param {Node} node
 */
export function nameOf(node) {
  if (!isElement(node)) return "";
  const name = node.localName;
  const meant = name === "annotation" || name === "annotation-xml" ? "math" : undefined;
  return name === "svg" || SPACES.get(node.namespaceURI ?? "") === meant ? name : "";
}

/** @param {Node} node */
export function children(node) {
  const content = nameOf(node) === "template" ? /** @type {HTMLTemplateElement} */ (node).content : null;
  /** @type {Node[]} */
  const found = [];
  for (let child = node.firstChild ?? content?.firstChild; child; child = child.nextSibling) found.push(child);
  return found;
}

/** @param {Node} root */
function descendants(root) {
  /** @type {Node[]} */
  const found = [];
  /** @param {Node} node */
  const visit = (node) => {
    found.push(node);
    children(node).forEach(visit);
  };
  children(root).forEach(visit);
  return found;
}

/**
 * The tree as a list, the document first, in which a node names its children by their indexes.
 * @param {Document} document
 */
export function describe(document) {
  const nodes = [document, ...descendants(document)];
  const indexes = new Map(nodes.map((node, index) => [node, index]));
  return nodes.map((node) => ({ ...fields(node), children: children(node).map((child) => indexes.get(child)) }));
}

/** @param {Node} node */
function fields(node) {
  if (isElement(node)) {
    const attributes = [...node.attributes].map(({ name, value }) => [name, value]);
    return { kind: "element", space: SPACES.get(node.namespaceURI ?? ""), name: node.localName, attributes };
  }
  if (node.nodeType === node.DOCUMENT_TYPE_NODE) {
    const { name, publicId, systemId } = /** @type {DocumentType} */ (node);
    return { kind: "doctype", name, public: publicId, system: systemId };
  }
  return { kind: node.nodeName.slice(1), text: node.nodeValue };
}
