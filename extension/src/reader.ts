// The content script. It runs in the page on request, adds nothing to it, and carries no WebAssembly.

import { type Snapshot, snapshot } from "pagelens-wasm/snapshot";

/** How long lazy content gets at the bottom of the page. */
const BOTTOM_MS = 800;
/** Content that loads as it comes into view needs each screen shown; this many keep the trip under a second. */
const MAX_SCROLL_STEPS = 30;
/** A hidden tab draws no frames. */
const MAX_FRAME_MS = 1000;
/** A page has settled when it is this long without a change. */
const QUIET_MS = 300;
/** A page with a clock or a ticker never settles. */
const MAX_SETTLE_MS = 3000;

export interface Capture extends Snapshot {
  /** Tells pages apart: the address, without a fragment that only names a place on the page. */
  identity: string;
  contentType: string;
  scrolled: boolean;
  serial: number;
}

export interface Reader {
  capture(scroll: boolean, watchMs: number): Promise<Capture>;
  /** Whether the page changes within `watchMs` of each capture, by its `serial`, since reads can overlap. */
  changed: Promise<boolean>[];
}

declare global {
  /** In the extension's own world, which the page's scripts cannot see. */
  var pagelensReader: Reader;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

function nextChange(withinMs: number): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const observer = new MutationObserver(() => resolve(true));
  // Not `style`, which animations set in every frame.
  const attributeFilter = ["class", "hidden", "aria-busy"];
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter });
  setTimeout(resolve, withinMs, false);
  return promise.finally(() => observer.disconnect());
}

async function settle(): Promise<void> {
  const deadline = performance.now() + MAX_SETTLE_MS;
  while (performance.now() < deadline) {
    if (!(await nextChange(QUIET_MS)) && !document.querySelector('[aria-busy="true"]')) return;
  }
}

/** The document, or in an application whose frame stands still, the largest box that scrolls. */
function scroller(): Element {
  const root = document.scrollingElement ?? document.documentElement;
  const overflows = (box: Element): boolean => box.scrollHeight > box.clientHeight + 1;
  if (overflows(root)) return root;
  const area = (box: Element): number => box.clientWidth * box.clientHeight;
  const boxes = [...document.querySelectorAll("*")].filter(
    (box) => overflows(box) && /auto|scroll/.test(getComputedStyle(box).overflowY),
  );
  return boxes.toSorted((a, b) => area(b) - area(a))[0] ?? root;
}

/** The page learns of a scroll as the frame is drawn, which is after the frame's own callbacks. */
async function drawn(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), sleep(MAX_FRAME_MS)]);
  await sleep(0);
}

async function scrollThrough(): Promise<void> {
  const box = scroller();
  const [start, height] = [box.scrollTop, box.scrollHeight];
  const go = (top: number): void => box.scrollTo({ top, behavior: "instant" });
  const step = Math.max(box.clientHeight, height / MAX_SCROLL_STEPS);
  for (let top = 0; top < height && !document.hidden; top += step) {
    go(top);
    await drawn();
  }
  go(box.scrollHeight);
  await drawn();
  await sleep(BOTTOM_MS);
  go(start);
}

function identity(): string {
  const fragment = location.hash.slice(1);
  const isPlace = !fragment || document.getElementById(fragment) || document.querySelector(":target");
  return location.origin + location.pathname + location.search + (isPlace ? "" : location.hash);
}

function createReader(): Reader {
  let scrolling: Promise<void> | undefined;
  let scrolledPage: string | undefined;
  return {
    changed: [],
    async capture(scroll, watchMs) {
      // A second trip would take the first one's position for the reader's own.
      if (scroll) {
        scrolling ??= scrollThrough().finally(() => ([scrolling, scrolledPage] = [undefined, identity()]));
      }
      await scrolling;
      await settle();
      const serial = this.changed.push(nextChange(watchMs)) - 1;
      const scrolled = scrolledPage === identity();
      return { ...snapshot(document), identity: identity(), contentType: document.contentType, scrolled, serial };
    },
  };
}

// An element whose id is the same would be a property of the window too, though not one of its own.
if (!Object.hasOwn(globalThis, "pagelensReader")) globalThis.pagelensReader = createReader();
