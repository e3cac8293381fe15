// Scrolls through a page, so that it loads what it holds back.

import { identity } from "./route.js";
import { Rows, watchLists } from "./rows.js";
import { changesUntil, drawn, isBusy, settle } from "./settle.js";
import { scrollers } from "./tree.js";

/** A trip from top to bottom ends at either limit, since some pages have no bottom. */
const MAX_SCREENS = 300;
const MAX_TRIP_MS = 15_000;
/** Of a screen. The overlap shows how two screens of a list fit together. */
const STEP = 0.8;
/** How long the next batch gets at the bottom. */
const BOTTOM_MS = 1500;
/** How long a list must be still before its rows are taken, and how long that is waited for. */
const [ROWS_QUIET_MS, MAX_ROWS_MS] = [20, 500];

export type Scrolled = "no" | "partly" | "whole";

let last: { page: string; isWhole: boolean; rows: Rows | undefined } | undefined;
let scrolling: Promise<void> | undefined;

/** With `starts` false, it only waits for a trip that is under way. */
export async function scrollThrough(starts: boolean): Promise<void> {
  // A second trip would take the first one's position for the user's own.
  if (starts) scrolling ??= visitAll().finally(() => (scrolling = undefined));
  await scrolling;
}

export function scrolled(): Scrolled {
  // A list that shows other rows than it did has been filtered or sorted.
  if (last?.page !== identity() || last.rows?.isOutdated()) return "no";
  return last.isWhole ? "whole" : "partly";
}

/** The rows that a list gave up as it was scrolled. */
export const gathered = (): Rows | undefined => (scrolled() === "no" ? undefined : last?.rows);

async function go(box: Element, top: number): Promise<void> {
  box.scrollTo({ top, behavior: "instant" });
  await drawn();
}

async function visitAll(): Promise<void> {
  let [isWhole, rows] = [true, undefined as Rows | undefined];
  // The boxes share the time of two trips: one to load the page, and one to gather its rows.
  const end = performance.now() + 2 * MAX_TRIP_MS;
  for (const box of scrollers()) {
    const start = box.scrollTop;
    await go(box, 0);
    await settle(ROWS_QUIET_MS, MAX_ROWS_MS);
    const recycler = watchLists(box);
    isWhole = (await trip(box, end)) && isWhole;
    const list = recycler();
    if (list) {
      const gathering = new Rows(list, box);
      const take = (): Promise<void> => settle(ROWS_QUIET_MS, MAX_ROWS_MS).then(() => gathering.take());
      isWhole = (await trip(box, end, take)) && isWhole;
      if (gathering.exceedsList()) rows = gathering;
    }
    await go(box, start);
  }
  // Some sites change their address as the page scrolls.
  last = { page: identity(), isWhole, rows };
}

/** Whether it reached the end. */
async function trip(box: Element, end: number, atScreen?: () => Promise<void>): Promise<boolean> {
  const deadline = Math.min(end, performance.now() + MAX_TRIP_MS);
  const hasMore = (): boolean => box.scrollTop + box.clientHeight < box.scrollHeight - 1;
  await go(box, 0);
  for (let steps = 0; steps * STEP < MAX_SCREENS && performance.now() < deadline && !document.hidden; steps++) {
    await atScreen?.();
    if (hasMore()) await go(box, box.scrollTop + box.clientHeight * STEP);
    else if (!(await changesUntil(hasMore, BOTTOM_MS)) && !isBusy()) {
      await atScreen?.();
      return true;
    }
  }
  return false;
}

/** For the agent, which reads a list that recycles its rows a screen at a time. Gives how many screens there are. */
export async function scrollToScreen(screen: number): Promise<number> {
  const [box] = scrollers().toSorted((a, b) => b.scrollHeight - a.scrollHeight);
  if (!box) return 1;
  await go(box, (screen - 1) * box.clientHeight);
  return Math.ceil(box.scrollHeight / box.clientHeight);
}
