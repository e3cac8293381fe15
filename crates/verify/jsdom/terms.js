// The terms that open the rules: white space, labels, classes and styles.

import { descendants, isElement, isText } from "./dom.js";

export const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

/** @param {string} text */
export const withoutInvisible = (text) => text.replace(/[\u00AD\u200B\uFEFF]|(?!\p{White_Space})\p{Cc}/gu, "");

/**
 * What counts for a label or a size.
 * @param {string} text
 */
export const ink = (text) => withoutInvisible(text).replace(/\p{White_Space}+/gu, "");

/**
 * JavaScript's own `trim` has another idea of white space.
 * @param {string} text
 */
export const trimEnd = (text) => text.replace(/(?<!\p{White_Space})\p{White_Space}+$/u, "");

/** @param {string} text */
export const trim = (text) => trimEnd(text).replace(/^\p{White_Space}+/u, "");

/** @param {string} text */
export const asciiLower = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** @param {string} text */
export const tokens = (text) => text.match(/[^ \t\n\f\r]+/g) ?? [];

/** @param {Node} node */
export const allText = (node) =>
  [node, ...descendants(node)]
    .filter(isText)
    .map((text) => text.nodeValue)
    .join("");

/** @param {Node} node */
export const label = (node) => ink(allText(node));

/**
 * An attribute's value, empty if it is missing.
 * @param {Node} node
 * @param {string} name
 */
export const value = (node, name) => (isElement(node) && node.getAttribute(name)) || "";

/**
 * @param {Node} node
 * @param {string} name
 * @param {...string} keywords
 */
export const hasKeyword = (node, name, ...keywords) => keywords.includes(asciiLower(value(node, name)));

/**
 * @param {Node} node
 * @param {...string} classes
 */
export const hasClass = (node, ...classes) => tokens(value(node, "class")).some((name) => classes.includes(name));

/**
 * @param {Node} node
 * @param {...string} words
 */
export const classMentions = (node, ...words) => words.some((word) => asciiLower(value(node, "class")).includes(word));

/**
 * @param {Node} node
 * @param {string} property
 */
export function style(node, property) {
  const declaration = asciiLower(value(node, "style"))
    .split(";")
    .map((text) => text.split(":"))
    .findLast((parts) => parts.length > 1 && trim(parts[0]) === property);
  return declaration ? trim(trim(declaration.slice(1).join(":")).replace(/!important$/, "")) : "";
}

/**
 * Whether this is the last child element of an element with the class.
 * @param {Element} element
 * @param {string} name
 */
export const isLastIn = (element, name) =>
  element.nextElementSibling === null && element.parentElement !== null && hasClass(element.parentElement, name);
