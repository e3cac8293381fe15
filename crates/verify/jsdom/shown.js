// What is never content, hidden or furniture (section 2 of the rules).

import { ancestors, children, is, isText } from "./dom.js";
import { isTexScript } from "./formula.js";
import {
  asciiLower,
  classMentions,
  hasClass,
  hasKeyword,
  HEADINGS,
  isLastIn,
  label,
  style,
  tokens,
  value,
} from "./terms.js";

const NEVER_CONTENT = tokens(`head title script style template svg canvas iframe object embed audio video noembed
  noframes datalist select option optgroup textarea rp`);
const PERMALINK_WORDING = /^(permalink|permanentlink|sectiontitled|linktothis|anchorlink|directlinkto)/i;
const LINE_NUMBERS = tokens(`linenos lineno linenodiv linenumber line-number line-numbers line-numbers-wrapper line-num
  gutter rouge-gutter ln lnt hljs-ln-numbers blob-num CodeMirror-linenumber line_numbers pre-numbering crayon-nums
  urvanov-syntax-highlighter-nums`);
const ICON_FONTS = tokens(`material-icons material-icons-outlined material-symbols-outlined material-symbols-rounded
  google-symbols`);
const FRAME_NAME = /^(Terminalwindow|Pressenterorclicktoviewimageinfullsize)$/;
const COPY_LABEL = /^(copy|copied!?|copycode|copytoclipboard|复制|复制代码|已复制|コピー)$/;
const RESPONSIVE_CLASS = /^(?:d-(sm|md|lg|xl|2xl|xxl)-|(sm|md|lg|xl|2xl|xxl):)(.*)$/s;
/** @type {Record<string, number>} */
const RANKS = { sm: 1, md: 2, lg: 3, xl: 4, "2xl": 5, xxl: 5 };

/** @param {Element} element */
export const hasPopup = (element) =>
  element.hasAttribute("aria-haspopup") && !hasKeyword(element, "aria-haspopup", "false");

/**
 * @param {Element} element
 * @param {boolean} scripting
 */
export function isNeverContent(element, scripting) {
  if (is(element, "noscript")) return scripting;
  if (is(element, "dialog")) return !element.hasAttribute("open");
  if (is(element, "button")) return hasPopup(element) || !isAccordionHeading(element);
  return is(element, ...NEVER_CONTENT);
}

/** @param {Element} button */
function isAccordionHeading(button) {
  const parent = button.parentElement;
  const expands = button.hasAttribute("aria-expanded");
  if (parent && (is(parent, "dt", ...HEADINGS) || hasKeyword(parent, "role", "heading"))) {
    if (expands || children(parent).every((node) => node === button || label(node) === "")) return true;
  }
  return (
    children(button).some((child) => is(child, ...HEADINGS)) ||
    classMentions(button, "accordion", "faq") ||
    (expands && button.hasAttribute("aria-controls") && !ancestors(button).some((outer) => is(outer, "nav", "header")))
  );
}

/** @param {Element} element */
export function isMarkedHidden(element) {
  return (
    (element.hasAttribute("hidden") && !hasKeyword(element, "hidden", "until-found")) ||
    (hasKeyword(element, "aria-hidden", "true") && !hasClass(element, "katex-html")) ||
    style(element, "display") === "none" ||
    style(element, "visibility") === "hidden" ||
    isHiddenOnDesktop(element)
  );
}

/** @param {Element} element */
function isHiddenOnDesktop(element) {
  /** @type {boolean[]} */
  const hidesAtRank = [];
  for (const name of tokens(value(element, "class"))) {
    if (name === "hidden" || name === "d-none") hidesAtRank[0] = true;
    const [, bootstrap, tailwind, display = ""] = RESPONSIVE_CLASS.exec(name) ?? [];
    if (/^(hidden|none)$/.test(display)) hidesAtRank[RANKS[bootstrap ?? tailwind]] = true;
    if (/^(block|flex|grid|contents)$|^(inline|table)/.test(display)) hidesAtRank[RANKS[bootstrap ?? tailwind]] = false;
  }
  return hidesAtRank.at(-1) ?? false;
}

/**
 * @param {Element} element
 * @param {Set<string>} controlledIds
 */
export function isPanel(element, controlledIds) {
  const isMenu = is(element, "nav") || hasKeyword(element, "role", "menu", "dialog", "listbox", "navigation");
  return (
    hasKeyword(element, "role", "tabpanel") ||
    (hasKeyword(element, "role", "region") && element.hasAttribute("aria-labelledby")) ||
    tokens(asciiLower(value(element, "class"))).some(
      (name) =>
        /accordion|collapsible|expander|spoiler|faq|tab-|tabs|tabpanel|tabbed/.test(name) &&
        /pane|content|body|answer|collapse/.test(name),
    ) ||
    (controlledIds.has(value(element, "id")) && !isMenu)
  );
}

/** @param {Element} element */
export function isFurniture(element) {
  const lineNumbers = is(element, "pre", "code") ? ["lineno"] : LINE_NUMBERS;
  return (
    (hasClass(element, ...lineNumbers) && /^[0-9]*$/.test(label(element))) ||
    (classMentions(element, "copy", "clipboard") && COPY_LABEL.test(label(element).toLowerCase())) ||
    (is(element, "em") && element.hasAttribute("onclick") && COPY_LABEL.test(label(element).toLowerCase())) ||
    (hasClass(element, "lang", "example-header") && is(element.nextElementSibling, "pre")) ||
    (is(element, "a") && value(element, "href").includes("#") && /^[#¶§🔗\uE000-\uF8FF]$/u.test(label(element))) ||
    hasClass(element, "mw-editsection", "crayon-toolbar", "ltx_tag_note", "viewcode-link", "sortkey", "jammer") ||
    (hasClass(element, ...ICON_FONTS) && !is(element.parentElement, "td")) ||
    (hasClass(element, "ltx_note_mark", "ltx_tag_item") &&
      (label(element) === "•" ||
        (!element.previousElementSibling && hasClass(element.parentNode ?? element, "ltx_note_content")))) ||
    (is(element, "a") && value(element, "href").startsWith("#") && PERMALINK_WORDING.test(label(element))) ||
    (hasClass(element, "toolbar") && isLastIn(element, "code-toolbar")) ||
    (hasClass(element, "sr-only", "speechify-ignore") && FRAME_NAME.test(label(element))) ||
    isUnselectableNumber(element)
  );
}

/** @param {Element} element */
function isUnselectableNumber(element) {
  if (!is(element, "span") || style(element, "user-select") !== "none") return false;
  const [only, ...others] = children(element);
  if (!only || others.length > 0 || !isText(only)) return false;
  const isNumber = /^[ \t\n\f\r]*[0-9]+[ \t\n\f\r]*$/.test(only.nodeValue ?? "");
  return isNumber && ancestors(element).some((outer) => is(outer, "pre"));
}

/** @param {Element} element */
export function isMathJax2Output(element) {
  if (!/^(MathJax|mjx-chtml)/.test(value(element, "class"))) return false;
  const next = element.nextElementSibling;
  return [next, next?.nextElementSibling].some((sibling) => sibling && isTexScript(sibling));
}
