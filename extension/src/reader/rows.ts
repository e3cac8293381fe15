// A list that holds only the rows near the screen. Its rows are gathered by their places, so that two with the same
// text are both kept, and one that is seen twice is not.

import { snapshot } from "pagelens-wasm/snapshot";

import { type Mark, withMarks } from "./marks.js";
import { inertCopy } from "./markup.js";
import { elementsIn, windowOf } from "./tree.js";

const [LIST, ROW] = ["data-assistant-list", "data-assistant-row"];
/** One child that changes may be a clock, or the box that holds the list. */
const MIN_LOST_ROWS = 2;

interface Row {
  text: string;
  /** In the scrolled content. */
  top: number;
  bottom: number;
  copy: Element;
}

const textsOf = (list: Element): string[] => Array.from(list.children, (row) => row.textContent.trim()).filter(Boolean);

/** Notes the rows of whatever may be a list. The function that it gives names the one that has since lost the most. */
export function watchLists(box: Element): () => Element | undefined {
  const lists = [box, ...elementsIn(box)].filter((list) => list.childElementCount >= MIN_LOST_ROWS);
  const before = lists.map(textsOf);
  return () => {
    let [recycler, most] = [undefined as Element | undefined, MIN_LOST_ROWS - 1];
    for (const [place, list] of lists.entries()) {
      const now = new Set(textsOf(list));
      const lost = list.isConnected ? before[place].filter((text) => !now.has(text)).length : 0;
      if (lost > most) [recycler, most] = [list, lost];
    }
    return recycler;
  };
}

export class Rows {
  private rows: Row[] = [];
  /** The last screen's. */
  private latest: Row[] = [];
  /** Owns the copies, so that no snapshot is kept for the sake of one row. */
  private readonly shelf = document.implementation.createHTMLDocument();

  constructor(
    private readonly list: Element,
    private readonly box: Element,
  ) {}

  /** The rows on the screen take the place of any that were seen there before, which may have been placeholders. */
  take(): void {
    const shown = this.onScreen();
    if (!shown.length) return;
    const marks = shown.map(({ element }, place): Mark => [element, ROW, String(place)]);
    const copy = inertCopy(withMarks(marks, () => snapshot(document)).html);
    const fresh = shown.flatMap(({ text, top, bottom }, place) => {
      const found = copy.querySelector(`[${ROW}="${place}"]`);
      return found ? [{ text, top, bottom, copy: this.shelf.importNode(found, true) }] : [];
    });
    const shift = drift(this.latest, fresh);
    for (const row of this.rows) [row.top, row.bottom] = [row.top + shift, row.bottom + shift];
    // A list may already have let go of a row that still reaches into the screen.
    const isAbove = ({ top, bottom }: Row): boolean =>
      bottom <= this.box.scrollTop + 1 || (top + bottom) / 2 < shown[0].top;
    this.rows = [...this.rows.filter(isAbove), ...fresh];
    this.latest = fresh;
  }

  /** False for a list that only changed, as a ticker does. */
  exceedsList(): boolean {
    return this.rows.length > textsOf(this.list).length;
  }

  isOutdated(): boolean {
    const known = new Set(this.rows.map(({ text }) => text));
    const shown = this.onScreen();
    return !this.list.isConnected || shown.filter(({ text }) => known.has(text)).length < shown.length / 2;
  }

  get mark(): Mark {
    return [this.list, LIST];
  }

  /** Puts all the rows into a copy of the page that was made with the `mark`. */
  restore(copy: Document): void {
    const list = copy.querySelector(`[${LIST}]`);
    list?.replaceChildren();
    for (const row of this.rows) list?.append(copy.importNode(row.copy, true));
  }

  /** From the top down, whatever their order in the list. A row that stays in view counts on the first screen only. */
  private onScreen(): (Omit<Row, "copy"> & { element: Element })[] {
    const view = windowOf(this.box);
    const offset = this.box.scrollTop - view.top;
    const rows = [...this.list.children].flatMap((element) => {
      const [text, { top, bottom, left }] = [element.textContent.trim(), element.getBoundingClientRect()];
      const staysInView = this.box.scrollTop > 0 && /sticky|fixed/.test(getComputedStyle(element).position);
      const isShown = bottom > view.top + 1 && top < view.bottom && bottom > top && !staysInView;
      const isSpacer = !text && !element.querySelector("img");
      return isShown && !isSpacer ? [{ element, text, top: top + offset, bottom: bottom + offset, left }] : [];
    });
    return rows.toSorted((a, b) => a.top - b.top || a.left - b.left);
  }
}

/** How far the rows have moved between two screens, as they do when a list measures what it had estimated. */
function drift(before: Row[], after: Row[]): number {
  const alike = (rows: Row[], { text }: Row): Row[] => rows.filter((row) => row.text === text);
  const anchor = after.find((row) => alike(after, row).length === 1 && alike(before, row).length === 1);
  const shift = anchor ? anchor.top - alike(before, anchor)[0].top : 0;
  // A row a screen away with the same text is another row.
  return Math.abs(shift) < ((after.at(-1)?.top ?? 0) - (after[0]?.top ?? 0)) / 2 ? shift : 0;
}
