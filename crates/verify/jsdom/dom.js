// Parsing with jsdom, and the few ways in which the rules move about its tree.

import { createRequire } from "node:module";
import { JSDOM, VirtualConsole } from "jsdom";

/** @type {{ implForWrapper(document: Document): { _parseOptions: { scriptingEnabled: boolean } } }} */
const internals = createRequire(import.meta.url)("jsdom/lib/generated/idl/utils.js");

/** A comma that is not inside brackets. */
const OUTER_COMMA = /,(?![^([]*[)\]])/;

const SPACES = new Map([
  ["http://www.w3.org/2000/svg", "svg"],
  ["http://www.w3.org/1998/Math/MathML", "math"],
]);

/**
 * @typedef {object} Page
 * @property {Document} document
 * @property {boolean} scripting
 * @property {Element[]} elements In page order.
 * @property {(css: string) => Set<Node>} select
 */

/**
 * Without the options `runScripts` and `resources`, jsdom runs no script and fetches nothing.
 * @param {string} html
 * @param {boolean} scripting
 * @returns {Page}
 */
export function parse(html, scripting) {
  const { document } = new JSDOM(html.replace(/^\uFEFF/, ""), {
    virtualConsole: new VirtualConsole(),
    beforeParse(window) {
      // The parser's scripting flag only decides how `noscript` is read. jsdom's public way to set it runs scripts.
      internals.implForWrapper(window.document)._parseOptions.scriptingEnabled = scripting;
    },
  }).window;
  const elements = descendants(document).filter(isElement);
  // The rules take a template's contents for its children.
  for (const template of elements.filter((element) => is(element, "template"))) {
    template.append(/** @type {HTMLTemplateElement} */ (template).content);
  }
  // The rules keep class names case-sensitive in quirks mode too.
  Object.defineProperty(internals.implForWrapper(document), "compatMode", { value: "CSS1Compat" });
  // A selector at a time, since in some lists jsdom matches `[class*=e]` in any case.
  const select = (/** @type {string} */ css) =>
    new Set(css.split(OUTER_COMMA).flatMap((one) => [...document.querySelectorAll(one)]));
  return { document, scripting, elements, select };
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
 * Whether this is an HTML element, `svg` or `math`, with one of these names.
 * @param {Node | null | undefined} node
 * @param {...string} names
 */
export function is(node, ...names) {
  if (!node || !isElement(node) || !names.includes(node.localName)) return false;
  return (SPACES.get(node.namespaceURI ?? "") ?? node.localName) === node.localName;
}

/** @param {Node} node */
export function children(node) {
  const content = is(node, "template") ? /** @type {HTMLTemplateElement} */ (node).content : null;
  /** @type {Node[]} */
  const found = [];
  for (let child = node.firstChild ?? content?.firstChild; child; child = child.nextSibling) found.push(child);
  return found;
}

/** @param {Node} root */
export function descendants(root) {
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
 * Nearest first.
 * @param {Node} node
 */
export function ancestors(node) {
  const found = [];
  for (let parent = node.parentElement; parent; parent = parent.parentElement) found.push(parent);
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
