// From elements to text (section 2 of the rules).

import { CODE_BLOCKS } from "./shown.js";

/** @import { Shown } from "./shown.js" */
/**
 * A piece of text, a separator that is asked for, or a `br` with its block break.
 * @typedef {string | number | { br: number }} Part
 */

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const BLOCKS = `address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption
  figure footer form header hgroup hr legend li main menu nav ol p search section summary table tbody td tfoot th thead
  tr ul`
  .split(/\s+/)
  .concat(HEADINGS, CODE_BLOCKS);
const MAX_SHORT = 300;

const [NOTHING, SPACE, LINE_FEED, BLANK_LINE] = [0, 1, 2, 3];
const SEPARATORS = ["", " ", "\n", "\n\n"];
const WHITE = /\p{White_Space}+/gu;
const CJK = /^[\u3001-\u30FF\u3400-\u9FFF\uFF00-\uFFEF]/;

/** @param {string} text */
const visible = (text) => text.replace(/[\u00AD\u200B\uFEFF]|(?!\p{White_Space})\p{Cc}/gu, "");
/** @param {Shown} shown */
const ownText = (shown) => visible(shown.text ?? "");
/** @type {(shown: Shown) => Shown[]} */
const descendants = (shown) => shown.children.flatMap((child) => [child].concat(descendants(child)));
/** @type {(shown: Shown, ...names: string[]) => Shown[]} */
const childrenNamed = (shown, ...names) => shown.children.filter((child) => names.includes(child.name));
/** @param {Shown} shown */
const isBlock = (shown) => shown.isOutermostMatch || BLOCKS.includes(shown.name);
/** @param {Shown} shown */
const isShort = (shown) => [...descendants(shown).map(ownText).join("").replace(WHITE, "")].length <= MAX_SHORT;

/**
 * @param {Shown} root
 * @param {string | null} imageCaption
 */
export function write(root, imageCaption) {
  /** @type {(shown: Shown, blockBreak: number, out: Part[]) => Part[]} `blockBreak` is a space within one line. */
  function walk(shown, blockBreak, out) {
    const around = isBlock(shown) ? blockBreak : NOTHING;
    out.push(around);
    inside(shown, blockBreak, out).push(around);
    return out;
  }

  /** @type {typeof walk} */
  function inside(shown, blockBreak, out) {
    const { name, node } = shown;
    const isOneLine = blockBreak === SPACE;
    /** @param {Part[]} parts */
    const add = (parts) => {
      for (const part of parts) out.push(part);
      return out;
    };
    if (shown.text) return add(words(ownText(shown)));
    if (CODE_BLOCKS.includes(name)) return add(isOneLine ? words(code(shown).replaceAll("\n", " ")) : [code(shown)]);
    if (name === "br") return add([isOneLine ? SPACE : { br: blockBreak }]);
    if (name === "img") return add(caption(/** @type {Element} */ (node).getAttribute("alt") ?? "", imageCaption));
    if (name === "table" && !isOneLine && isGrid(shown)) {
      for (const child of childrenNamed(shown, "caption")) walk(child, blockBreak, out);
      const lines = rows(shown).map((cells) => cells.map((cell) => join(inside(cell, SPACE, []))).join("\t"));
      const grid = lines.map((line) => line.replace(/\t+$/, "")).filter(Boolean);
      return add([grid.join("\n")]);
    }
    if (["ul", "ol", "menu", "dir"].includes(name)) blockBreak = Math.min(blockBreak, LINE_FEED);
    if (HEADINGS.includes(name) && isShort(shown)) blockBreak = SPACE;
    for (const child of shown.children) walk(child, blockBreak, out);
    return out;
  }

  return join(walk(root, BLANK_LINE, []));
}

/** @param {Part[]} parts */
function join(parts) {
  let [out, asked] = ["", NOTHING];
  for (const part of parts) {
    if (typeof part === "number") asked = Math.max(asked, part);
    else if (typeof part === "object") asked = Math.max(asked, asked >= LINE_FEED ? part.br : LINE_FEED);
    else if (part) {
      out += out ? SEPARATORS[asked] + part : part;
      asked = NOTHING;
    }
  }
  return out;
}

/** @param {string} text Without invisible characters. */
function words(text) {
  return text.split(/(\p{White_Space}+)/u).map((run, index, runs) => {
    if (index % 2 === 0) return run;
    return run.includes("\n") && CJK.test(runs[index - 1].slice(-1)) && CJK.test(runs[index + 1]) ? NOTHING : SPACE;
  });
}

/**
 * @param {string} alt
 * @param {string | null} template
 */
function caption(alt, template) {
  const tidy = visible(alt).split(WHITE).filter(Boolean).join(" ");
  if (template === null || !tidy) return [];
  const text = template.replace("{}", () => tidy);
  const around = CJK.test(text) ? NOTHING : SPACE;
  return [around, ...words(visible(text)), around];
}

/** @param {Shown} block */
function code(block) {
  let [out, mustEndLine] = ["", false];
  const isMidLine = () => out !== "" && !out.endsWith("\n");
  /** @param {string} text */
  const add = (text) => {
    if (!text) return;
    out += mustEndLine && !text.startsWith("\n") ? `\n${text}` : text;
    mustEndLine = false;
  };
  /** @param {Shown} shown */
  const walk = (shown) => {
    const hasOwnLines = isBlock(shown) && !["td", "th"].includes(shown.name);
    if (hasOwnLines && isMidLine()) add("\n");
    const text = shown.name === "br" ? "\n" : ownText(shown).replaceAll("\r", "");
    add(text.replace(/(?![\t\n])\p{White_Space}/gu, " "));
    shown.children.forEach(walk);
    if (hasOwnLines && isMidLine()) mustEndLine = true;
  };
  block.children.forEach(walk);
  return out.trimEnd().replace(/^[ \t\n]*\n/, "");
}

/**
 * The cells of each row.
 * @param {Shown} table
 */
function rows(table) {
  return childrenNamed(table, "thead", "tbody", "tfoot")
    .flatMap((group) => childrenNamed(group, "tr"))
    .map((row) => childrenNamed(row, "td", "th"));
}

/** @param {Shown} table */
function isGrid(table) {
  const isPlain = descendants(table).every(({ name }) => name !== "table" && !CODE_BLOCKS.includes(name));
  return isPlain && rows(table).flat().every(isShort);
}
