// The few ways in which the panel touches its document. Text only ever becomes text nodes.

import { messageOf } from "../base.js";
import { host } from "../host.js";

/** Twice the width that it is shown at. */
const PICTURE_WIDTH = 400;

let root: Document | ShadowRoot;

export function useRoot(chosen: Document | ShadowRoot): void {
  root = chosen;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return root.getElementById(id) as T;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** For words in any language, which may run from right to left. */
export function worded(tag: string, className: string, text: string): HTMLElement {
  return Object.assign(element(tag, className, text), { dir: "auto" });
}

/** Spells out the characters that could hide or reorder a part of what the user is asked to judge. */
export function revealed(text: string): string {
  const unseen = /[^\P{Cc}\n\t]|[\p{Default_Ignorable_Code_Point}\p{Cf}\u2028\u2029]/gu;
  return text.replaceAll("\r\n", "\n").replace(unseen, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

/** A canvas, since a content security policy may forbid every address that an image could have. */
export async function picture(image: Blob, label: string): Promise<HTMLElement> {
  const bitmap = await createImageBitmap(image, { resizeWidth: PICTURE_WIDTH, resizeQuality: "high" });
  const { width, height } = bitmap;
  const canvas = Object.assign(document.createElement("canvas"), { width, height, role: "img", ariaLabel: label });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  return canvas;
}

export function button(label: string, action: () => unknown, className = ""): HTMLElement {
  const made = Object.assign(element("button", `small ${className}`.trim(), label), { type: "button" });
  on(made, "click", action);
  return made;
}

/** It takes two presses. */
export function deleteButton(action: () => unknown): HTMLElement {
  const ask = (armed: boolean): void => {
    made.classList.toggle("danger", armed);
    made.textContent = armed ? "Really delete" : "Delete";
  };
  const made = button("Delete", () => (made.classList.contains("danger") ? action() : ask(true)));
  made.addEventListener("blur", () => ask(false));
  return made;
}

/** The second half of a double click, or a key held down, would press whatever the first press has put in its place. */
function ignoreRepeats(): void {
  const ignore = (event: Event): void => {
    const repeats =
      event instanceof KeyboardEvent ? event.repeat && event.key === "Enter" : (event as UIEvent).detail > 1;
    if (!repeats || !(event.target as Element).closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["click", "keydown"]) root.addEventListener(type, ignore, true);
}

/** A failure of the action is shown to the user. */
export function on(target: HTMLElement, type: "click" | "change" | "submit", action: () => unknown): void {
  target.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    void attempt(action);
  });
}

export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (cause) {
    toast(messageOf(cause), "error");
  }
}

/** An error has to be read, not just noticed. */
const TOAST_MS = { done: 2500, error: 12_000 };
let toastTimer: ReturnType<typeof setTimeout> | undefined;

export function toast(message: string, kind: keyof typeof TOAST_MS = "done"): void {
  byId("toast").replaceChildren(element("p", kind, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS[kind]);
}

const viewTabs = (): Iterable<HTMLElement> => root.querySelectorAll<HTMLElement>("nav button");

/** What works before the core has loaded. */
export function startNavigation(): void {
  ignoreRepeats();
  for (const tab of viewTabs()) on(tab, "click", () => showView(tab.dataset.view ?? ""));
}

export function showView(name: string): void {
  for (const tab of viewTabs()) {
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    byId(`${tab.dataset.view}-view`).hidden = tab.dataset.view !== name;
  }
}

export async function copy(text: string): Promise<void> {
  await host.copy(text);
  toast("Copied");
}

/** A link needs no `downloads` permission. Its address lasts until the panel closes, as a save dialog may need. */
export function download(name: string, content: Blob | string): void {
  const file = typeof content === "string" ? new Blob([content], { type: "text/markdown;charset=utf-8" }) : content;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
