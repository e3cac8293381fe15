// Waits for a page to change, or to stop changing.

import { sleep } from "../base.js";
import { elementsIn } from "./tree.js";

/** A hidden tab draws no frames. */
const MAX_FRAME_MS = 1000;
/** A page has settled when it is this long without a change. */
const QUIET_MS = 300;
/** A page with a clock or a ticker never settles. */
const MAX_SETTLE_MS = 3000;

/** Calls `listener` until the observer is disconnected. */
export function observe(listener: MutationCallback): MutationObserver {
  const observer = new MutationObserver(listener);
  const attributeFilter = ["class", "hidden", "open", "style", "aria-busy", "aria-hidden"];
  const options = { subtree: true, childList: true, characterData: true, attributeFilter, attributeOldValue: true };
  observer.observe(document, options);
  for (const { shadowRoot } of elementsIn(document)) if (shadowRoot) observer.observe(shadowRoot, options);
  return observer;
}

/** Animations set `style` in every frame, so it counts only when it shows or hides something. */
function matters({ attributeName, oldValue, target }: MutationRecord): boolean {
  const hides = (style: string | null): boolean => /display:\s*none|visibility:\s*hidden/.test(style ?? "");
  return attributeName !== "style" || hides(oldValue) !== hides((target as Element).getAttribute("style"));
}

/** False if none comes in time, or if the page is left. */
export function nextChange(withinMs: number): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const observer = observe((records) => records.some(matters) && resolve(true));
  const giveUp = (): void => resolve(false);
  setTimeout(giveUp, withinMs);
  addEventListener("pagehide", giveUp);
  return promise.finally(() => {
    observer.disconnect();
    removeEventListener("pagehide", giveUp);
  });
}

export const isBusy = (): boolean => document.querySelector('[aria-busy="true"]') !== null;

export async function settle(quietMs = QUIET_MS, maxMs = MAX_SETTLE_MS): Promise<void> {
  const deadline = performance.now() + maxMs;
  while (performance.now() < deadline) {
    if (!(await nextChange(quietMs)) && !isBusy()) return;
  }
}

/** Whether the condition comes true in time. It is tried again at each change. */
export async function changesUntil(condition: () => boolean, withinMs: number): Promise<boolean> {
  const deadline = performance.now() + withinMs;
  while (!condition()) {
    const left = deadline - performance.now();
    if (left <= 0 || !(await nextChange(left))) return condition();
  }
  return true;
}

/** The page learns of a scroll as the frame is drawn, which is after the frame's own callbacks. */
export async function drawn(): Promise<void> {
  await Promise.race([new Promise((resolve) => requestAnimationFrame(resolve)), sleep(MAX_FRAME_MS)]);
  await sleep(0);
}
