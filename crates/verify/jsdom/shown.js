// What is shown and kept (section 1 of the rules).

import { children, isElement, isText, nameOf } from "./dom.js";

const LEFT_OUT = `head title script style noscript template svg canvas iframe object embed audio video noembed noframes
  datalist select option optgroup textarea button rp annotation annotation-xml`.split(/\s+/);
export const CODE_BLOCKS = ["pre", "listing", "xmp", "plaintext"];

/**
 * An element or a text that is shown and kept.
 * @typedef {{ node: Node, name: string, text?: string, children: Shown[], isOutermostMatch?: boolean }} Shown
 */

/** @type {(node: Node) => Shown} */
export function show(node) {
  if (isText(node)) return { node, name: "", text: node.nodeValue ?? "", children: [] };
  /** @param {Node} child */
  const isShown = (child) => isText(child) || nameOf(child) === "body" || (isElement(child) && !isLeftOut(child));
  return { node, name: nameOf(node), children: children(node).filter(isShown).map(show) };
}

/**
 * Where reading starts, or null if no match is shown.
 * @param {Shown} html
 * @param {Set<Node> | null} matches
 * @param {Set<Node>} excluded
 */
export function start(html, matches, excluded) {
  /** @type {(shown: Shown) => Shown} */
  const exclude = (shown) => {
    const left = shown.children.filter(({ node, name }) => name === "body" || !excluded.has(node));
    return { ...shown, children: left.map(exclude) };
  };
  if (!matches) return exclude(html);

  /** @type {(shown: Shown) => Shown[]} */
  const keep = (shown) => {
    if (matches.has(shown.node)) return [{ ...shown, isOutermostMatch: true }];
    const kept = shown.children.flatMap(keep);
    return kept.length ? [{ ...shown, children: kept }] : [];
  };
  let [shown] = keep(exclude(html));
  if (!shown) return null;
  let table = shown;
  while (!shown.isOutermostMatch && !CODE_BLOCKS.includes(shown.name) && shown.children.length === 1) {
    if (shown.name === "table") table = shown;
    [shown] = shown.children;
  }
  return ["thead", "tbody", "tfoot", "tr"].includes(shown.name) ? table : shown;
}

/** @param {Element} element */
function isLeftOut(element) {
  return (
    LEFT_OUT.includes(nameOf(element)) ||
    (nameOf(element) === "dialog" && !element.hasAttribute("open")) ||
    element.hasAttribute("hidden") ||
    /^true$/i.test(element.getAttribute("aria-hidden") ?? "") ||
    (element.getAttribute("class") ?? "").split(/[ \t\n\f\r]/).includes("hidden") ||
    style(element, "display") === "none" ||
    style(element, "visibility") === "hidden"
  );
}

/**
 * @param {Element} element
 * @param {string} property
 */
function style(element, property) {
  const declaration = (element.getAttribute("style") ?? "")
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split(";")
    .map((part) => part.split(":"))
    .findLast((parts) => parts.length > 1 && trim(parts[0]) === property);
  return declaration && trim(trim(declaration.slice(1).join(":")).replace(/!important$/, ""));
}

/**
 * JavaScript's own `trim` has another idea of white space.
 * @param {string} text
 */
function trim(text) {
  return text.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "");
}
