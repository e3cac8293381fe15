// Keeps the secrets that the snapshot knows of out of what does not pass through it: screenshots and scripts' results.

import { secretElements } from "pagelens-wasm/snapshot";

import { elementsIn } from "./tree.js";
import type { Box } from "./view.js";

/** A shorter value would blank half of any text. */
const MIN_SECRET_CHARS = 3;

const framesIn = (page: Document): HTMLIFrameElement[] =>
  [...elementsIn(page)].filter((element) => element.matches("iframe, frame, object, embed")) as HTMLIFrameElement[];

/** In the viewport's pixels. A frame that cannot be looked into is covered whole: card forms come in such frames. */
export function secretBoxes(page = document): Box[] {
  const own = secretElements(page).flatMap((element) => {
    // Text can overflow its element.
    const contents = page.createRange();
    contents.selectNodeContents(element);
    return [element.getBoundingClientRect(), contents.getBoundingClientRect()];
  });
  const boxes = [...own, ...framesIn(page).flatMap(boxesInFrame)].filter(({ width, height }) => width && height);
  return boxes.map(({ x, y, width, height }) => ({ x, y, width, height }));
}

function boxesInFrame(frame: HTMLIFrameElement): Box[] {
  const whole = frame.getBoundingClientRect();
  if (!frame.contentDocument) return [whole];
  const inner = secretBoxes(frame.contentDocument);
  const isScaled = Math.abs(whole.width - frame.offsetWidth) > 1 || Math.abs(whole.height - frame.offsetHeight) > 1;
  if (isScaled) return inner.length ? [whole] : [];
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const [left, top] = [
    frame.clientLeft + Number.parseFloat(paddingLeft),
    frame.clientTop + Number.parseFloat(paddingTop),
  ];
  return inner.map((box) => ({ ...box, x: whole.x + left + box.x, y: whole.y + top + box.y }));
}

function secretValues(page: Document): string[] {
  const fields = secretElements(page).filter((element) => element.matches("input, textarea")) as HTMLInputElement[];
  const framed = framesIn(page).flatMap(({ contentDocument }) =>
    contentDocument ? secretValues(contentDocument) : [],
  );
  return [...fields.map(({ value }) => value), ...framed];
}

/** This stops an accident, such as a script that lists every field. One that means to can disguise a value. */
export function withoutSecrets(text: string): string {
  const values = secretValues(document).filter(({ length }) => length >= MIN_SECRET_CHARS);
  const forms = values.flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)]);
  return forms
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, form) => rest.replaceAll(form, "(not shown)"), text);
}
