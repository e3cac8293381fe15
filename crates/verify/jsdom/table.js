// Layout tables, and the grids of data tables.

import { HEADINGS, hasKeyword, trim, value } from "./terms.js";

/** @import { Shown } from "./view.js" */
/** @typedef {(Shown | undefined)[][]} Grid */

/** @param {Shown} row */
const cells = (row) => row.children.filter((cell) => cell.is("td", "th"));

/** @param {Shown | undefined} cell */
const isFilled = (cell) =>
  cell && (cell.size > 0 || cell.descendants().some((it) => it.formula || it.is("img")));

/**
 * @param {Shown} table
 * @returns {Grid | null} Null for a layout table.
 */
export function grid(table) {
  const inner = table.descendants();
  if (hasKeyword(table.node, "role", "presentation", "none")) return null;
  if (inner.some((shown) => shown.is("table") && !shown.isCodeBlock)) return null;
  const footers = table.children.filter((child) => child.is("tfoot"));
  const rows = [...table.children.filter((child) => !child.is("tfoot")), ...footers]
    .flatMap((child) => (child.is("thead", "tbody", "tfoot") ? child.children : [child]))
    .filter((row) => row.is("tr"));
  const allCells = rows.flatMap(cells);
  if (!allCells.some((cell) => cell.is("th")) && !table.children.some((child) => child.is("thead", "caption"))) {
    if (inner.some((shown) => shown.isCodeBlock || shown.is("blockquote", "form", "hr", ...HEADINGS))) return null;
    if (allCells.some((cell) => cell.size > 600)) return null;
  }
  const filledRows = (withSpans(rows) ?? rows.map(cells)).filter((row) => row.some(isFilled));
  const filledColumns = new Set(filledRows.flatMap((row) => row.flatMap((cell, x) => (isFilled(cell) ? [x] : []))));
  const columns = [...filledColumns].sort((a, b) => a - b);
  if (filledRows.length < 2 || columns.length < 2) return null;
  return filledRows.map((row) => columns.map((x) => (isFilled(row[x]) ? row[x] : undefined)));
}

/**
 * @param {Shown[]} rows
 * @returns {Grid | null} Null if a cell reaches past column 128.
 */
function withSpans(rows) {
  /** @type {Grid} */
  const placed = rows.map(() => []);
  /** @type {number[]} For each column, the first row that no cell above spans. */
  let freeFrom = [];
  for (const [y, row] of rows.entries()) {
    if (row.parent !== rows[y - 1]?.parent) freeFrom = [];
    let x = 0;
    for (const cell of cells(row)) {
      const [width, height] = ["colspan", "rowspan"].map((name) => /^[0-9]+/.exec(trim(value(cell.node, name))) ?? 1);
      while (freeFrom[x] > y) x++;
      placed[y][x] = cell;
      const end = x + (Number(width) || 1);
      if (end > 128) return null;
      for (; x < end; x++) freeFrom[x] = Math.max(freeFrom[x] ?? 0, y + (Number(height) || Infinity));
    }
  }
  return placed;
}
