// Shows the subject of a screenshot, a screenful at a time, and puts the page back afterwards.

import { secretBoxes } from "./secrets.js";
import { drawn } from "./settle.js";
import { elementsIn, lineage, pageScroller, scrollers, scrolls, windowOf } from "./tree.js";

/** If the panel closes halfway, the page is put back after this long. */
const MAX_IDLE_MS = 10_000;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** With no selector and without `fullPage`, it is the viewport. */
export interface Subject {
  /** Empty for none: the browser drops a null on its way to a content script. */
  selector: string;
  fullPage: boolean;
  maxHeight: number;
}

interface Pose {
  /** Where all of the subject is now, in the viewport's pixels. */
  measure(): DOMRect;
  height: number;
  /** What scrolls it. The viewport as a subject has nothing. */
  box: Element | undefined;
  /** Keeps bars that float over the page from covering the subject, or from being on every screen. */
  clearView(offset: number): void;
  undo: (() => void)[];
  timer?: ReturnType<typeof setTimeout>;
}

let current: Pose | undefined;

function chosen(selector: string): Element {
  const all = [...elementsIn(document)].filter((element) => element.matches(selector));
  const shown = all.find((element) => {
    const { width, height } = element.getBoundingClientRect();
    return width >= 1 && height >= 1 && element.checkVisibility();
  });
  if (!shown) throw new Error("The selector matches nothing that is drawn.");
  return shown;
}

function contentOf(box: Element): DOMRect {
  const { x, y, width } = windowOf(box);
  return new DOMRect(x, y - box.scrollTop, width, box.scrollHeight);
}

export function pose({ selector, fullPage, maxHeight }: Subject): {
  width: number;
  height: number;
  wholeHeight: number;
} {
  endPose();
  const element = selector ? chosen(selector) : undefined;
  const around = [...lineage(element)];
  const box = element ? (around.slice(1).find(scrolls) ?? pageScroller()) : fullPage ? scrollers()[0] : undefined;
  const undo = [pageScroller(), ...around, ...lineage(box)].map((each) => {
    const { scrollTop: top, scrollLeft: left } = each;
    return (): void => each.scrollTo({ top, left, behavior: "instant" });
  });
  element?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const measure = (): DOMRect => element?.getBoundingClientRect() ?? (box ? contentOf(box) : windowOf(pageScroller()));
  let isClear = false;
  const clearView = (offset: number): void => {
    if (isClear || !(element || offset)) return;
    isClear = true;
    undo.push(...moveAside([...around, ...lineage(box)], element));
  };
  const wholeHeight = Math.floor(measure().height);
  current = { measure, height: Math.min(wholeHeight, Math.floor(maxHeight)), box, clearView, undo };
  return { width: Math.max(visiblePart(current, 0).width, 1), height: current.height, wholeHeight };
}

/** By animations, which change nothing in the DOM. Gives what undoes them. */
function moveAside(frames: Element[], subject: Element | undefined): (() => void)[] {
  return [...elementsIn(document)].flatMap((element) => {
    const { position } = getComputedStyle(element);
    if (position !== "fixed" && position !== "sticky") return [];
    if (frames.includes(element) || (position === "fixed" && subject?.contains(element))) return [];
    const style = position === "fixed" ? { opacity: 0 } : { position: "relative", inset: "auto" };
    const animation = element.animate([style, style], { fill: "forwards" });
    return [(): void => animation.cancel()];
  });
}

/** What can be seen of the subject, from `offset` down. */
function visiblePart({ measure, height, box }: Pose, offset: number): Box {
  const [subject, views] = [measure(), [windowOf(pageScroller()), ...(box ? [windowOf(box)] : [])]];
  const x = Math.round(Math.max(subject.left, ...views.map(({ left }) => left)));
  const y = Math.round(Math.max(subject.top + offset, ...views.map(({ top }) => top)));
  const right = Math.round(Math.min(subject.right, ...views.map((view) => view.right)));
  const bottom = Math.round(Math.min(subject.top + height, ...views.map((view) => view.bottom)));
  return { x, y, width: right - x, height: bottom - y };
}

export async function showPart(offset: number): Promise<{ part: Box; viewportWidth: number; secrets: Box[] }> {
  const posed = current;
  if (!posed) throw new Error("The screenshot took too long. Try again.");
  clearTimeout(posed.timer);
  posed.timer = setTimeout(endPose, MAX_IDLE_MS);
  posed.clearView(offset);
  const [{ box }, subject] = [posed, posed.measure()];
  if (box && visiblePart(posed, offset).height < posed.height - offset) {
    box.scrollBy({ top: Math.floor(subject.top + offset - Math.max(windowOf(box).top, 0)), behavior: "instant" });
  }
  await drawn();
  return { part: visiblePart(posed, offset), viewportWidth: innerWidth, secrets: secretBoxes() };
}

export function endPose(): void {
  clearTimeout(current?.timer);
  for (const undo of current?.undo ?? []) undo();
  current = undefined;
}

/** For drawing, which needs no scrolling: the subject in the document's pixels, and the secrets from its corner. */
export function region({ selector, fullPage, maxHeight }: Subject): {
  region: Box;
  wholeHeight: number;
  secrets: Box[];
} {
  const page = pageScroller();
  const whole = selector ? chosen(selector).getBoundingClientRect() : (fullPage ? contentOf : windowOf)(page);
  const [x, y, width, wholeHeight] = [whole.x, whole.y, Math.min(whole.width, page.clientWidth), whole.height].map(
    Math.round,
  );
  const secrets = secretBoxes().map((box) => ({ ...box, x: box.x - x, y: box.y - y }));
  const height = Math.min(wholeHeight, Math.floor(maxHeight));
  return { region: { x: x + scrollX, y: y + scrollY, width, height }, wholeHeight, secrets };
}
