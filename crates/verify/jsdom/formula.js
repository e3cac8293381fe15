// Formulas, and MathML as TeX.

import { children, descendants, is, isElement, isText } from "./dom.js";
import { allText, asciiLower, hasClass, hasKeyword, isLastIn, label, trim, value, withoutInvisible } from "./terms.js";

/** @typedef {{ tex: string, isDisplay: boolean }} Formula */

/** @type {[RegExp, string][]} */
const ACCENTS = [
  [/^[\^ˆ]$/, "hat"],
  [/^[~˜]$/, "tilde"],
  [/^[¯‾―]$/, "overline"],
  [/^(→|\u20D7)$/, "vec"],
  [/^˙$/, "dot"],
];
const PICTURES = ["latex", "tex", "math", "mathcode", "ee_img", "ql-img-inline-formula"];
const DELIMITED = ["math", "arithmatex", "math-container", "math-tex", "mathjax-tex"];
const BARE = ["math-inline", "math-display", "ztext-math", "wp-katex-eq"];

/** @param {Element} element */
export const isTexScript = (element) =>
  is(element, "script") && asciiLower(value(element, "type")).startsWith("math/tex");

/**
 * @param {Element} element
 * @param {boolean} isHidden
 * @returns {Formula | null}
 */
export function formula(element, isHidden) {
  const found = script(element) ?? (isHidden ? null : unhidden(element));
  return found && { ...found, tex: tidy(found.tex) };
}

/** @param {Element} element */
const unhidden = (element) => marked(element) ?? pictured(element) ?? delimited(element) ?? broken(element);

/** @param {Element} element */
function script(element) {
  if (!isTexScript(element)) return null;
  return { tex: allText(element), isDisplay: asciiLower(value(element, "type")).includes("mode=display") };
}

/** @param {Element} math */
function mathMl(math) {
  const annotation = descendants(math)
    .filter(isElement)
    .find((inner) => inner.localName === "annotation" && hasKeyword(inner, "encoding", "application/x-tex"));
  const tex = annotation ? allText(annotation) : (math.getAttribute("alttext") ?? convert(math, 0));
  return { tex, isDisplay: hasKeyword(math, "display", "block") };
}

/** @param {Element} element */
function marked(element) {
  if (is(element, "math")) return mathMl(element);
  if (!is(element, "mjx-container") && !hasClass(element, "katex", "mwe-math-element")) return null;
  const inner = descendants(element).filter(isElement);
  const math = inner.find((node) => is(node, "math"));
  const found = math && mathMl(math);
  const tex =
    found?.tex ??
    afterStrippedMathMl(element) ??
    inner.find((node) => node.hasAttribute("data-latex"))?.getAttribute("data-latex") ??
    inner.find((node) => is(node, "img"))?.getAttribute("alt");
  if (typeof tex !== "string") return null;
  const isSetOut = isLastIn(element, "katex-display");
  return { tex, isDisplay: found?.isDisplay || isSetOut || hasKeyword(element, "display", "true") };
}

/** @param {Element} element */
function afterStrippedMathMl(element) {
  const first = element.firstElementChild;
  if (!first || !hasClass(first, "katex-mathml")) return null;
  if (children(first).length !== 1 || first.firstElementChild) return null;
  return /^.*\n *\n(.*)$/s.exec(allText(first).replace(/^[ \t\n\f\r]+|[ \t\n\f\r]+$/g, ""))?.[1];
}

/** @param {Element} element */
function pictured(element) {
  const isPicture = is(element, "img") && hasClass(element, ...PICTURES) && element.hasAttribute("alt");
  return isPicture ? { tex: value(element, "alt"), isDisplay: false } : null;
}

/** @param {Element} element */
function delimited(element) {
  const isMarked = is(element, "span", "div", "p") && hasClass(element, ...DELIMITED, ...BARE);
  if (!isMarked && !is(element, "math-renderer")) return null;
  const nodes = children(element);
  if (nodes.length !== 1 || !isText(nodes[0])) return null;
  const match = /^(?:\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$)$/s.exec(trim(allText(element)));
  if (!match) {
    const isDisplay = hasClass(element, "display", "math-display") || hasKeyword(element, "data-display", "true");
    return hasClass(element, "inline", "display", ...BARE) ? { tex: allText(element), isDisplay } : null;
  }
  const display = match[2] ?? match[3];
  return { tex: display ?? match[1] ?? match[4], isDisplay: display !== undefined };
}

/** @param {Element} element */
function broken(element) {
  if (!is(element, "p") || hasClass(element, "katex", "mwe-math-element", ...DELIMITED, ...BARE)) return null;
  const nodes = children(element);
  if (!nodes.some((node) => is(node, "br")) || !nodes.every((node) => is(node, "br") || isText(node))) return null;
  const text = nodes.map((node) => node.nodeValue ?? "\n").join("");
  const [, dollars, brackets] = /^(?:\$\$(.*)\$\$|\\\[(.*)\\\])[ \t\n\f\r]*$/s.exec(text) ?? [];
  const tex = dollars ?? brackets;
  return tex === undefined || dollars?.includes("$$") || brackets?.includes("\\]") ? null : { tex, isDisplay: true };
}

/** @param {string} source */
export function tidy(source) {
  const kept = source.replace(/\\.|%[^\n]*|[$`]/gsu, (found) => (found[0] === "\\" ? found : found === "`" ? "'" : ""));
  const spaced = trim(withoutInvisible(kept).replace(/\p{White_Space}+/gu, " "));
  const whole = trim(spaced.replace(/\\+$/, (run) => run.slice(run.length % 2)));
  const bare = isWrapped(whole) ? trim(whole.replace(/^\{\\(?:displaystyle|textstyle) (.*)\}$/s, "$1")) : whole;
  let braces = bare.replace(/\\.|[^{}]/gsu, "");
  while (braces.includes("{}")) braces = braces.replace("{}", "");
  const before = braces.replaceAll("{", "").replaceAll("}", "{");
  const after = braces.replaceAll("}", "").replaceAll("{", "}");
  return before + bare.replace(/<(?=[^ ])|\](?=\()/g, "$& ") + after;
}

/**
 * Whether the first brace stays open up to the last character, which is a brace that counts.
 * @param {string} tex
 */
function isWrapped(tex) {
  const chars = [...tex.replace(/\\./gsu, ".")];
  let depth = 0;
  for (const char of chars.slice(0, -1)) {
    depth += Number(char === "{") - Number(char === "}");
    if (depth <= 0) return false;
  }
  return chars.at(-1) === "}";
}

/** @param {string} text */
const escaped = (text) => text.replace(/[\\{}%#&_$]/g, (sign) => (sign === "\\" ? "\\backslash " : `\\${sign}`));

/** @param {string} tex */
const braced = (tex) => ([...tex].length === 1 ? tex : `{${tex}}`);

/**
 * @param {Element} element
 * @param {number} level
 * @returns {string}
 */
function convert(element, level) {
  const token = () => escaped(label(element).replace(/[\u2061-\u2064]/g, ""));
  if (element.localName === "mi" || level > 32) return token().replace(/^[A-Za-z]{2,}$/, "\\mathrm{$&}");
  const all = children(element)
    .filter(isElement)
    .map((child) => convert(child, level + 1));
  const [a = "", b = "", c = ""] = all;
  switch (element.localName) {
    case "mn":
    case "mo":
      return token();
    case "mtext":
    case "ms":
      return `\\text{${escaped(allText(element))}}`;
    case "mfrac":
      return `\\frac{${a}}{${b}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "msqrt":
      return `\\sqrt{${all.join("")}}`;
    case "msup":
      return `${a}^${braced(b)}`;
    case "msub":
      return `${a}_${braced(b)}`;
    case "msubsup":
    case "munderover":
      return `${a}_${braced(b)}^${braced(c)}`;
    case "mover":
      return `\\${ACCENTS.find(([signs]) => signs.test(b))?.[1] ?? `overset{${b}}`}{${a}}`;
    case "munder":
      return `\\underset{${b}}{${a}}`;
    case "mfenced":
      return escaped(element.getAttribute("open") ?? "(") + all.join(",") + escaped(element.getAttribute("close") ?? ")");
    case "mtable":
      return `\\begin{matrix}${all.join("\\\\")}\\end{matrix}`;
    case "mtr":
      return all.join("&");
    case "mspace":
      return "\\,";
    case "semantics":
    case "maction":
      return a;
    case "annotation":
    case "annotation-xml":
    case "mphantom":
      return "";
    default:
      return all.length > 0 ? all.join("") : token();
  }
}
