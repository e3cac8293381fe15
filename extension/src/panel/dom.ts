// The few ways in which the panel touches its document. Text only ever becomes text nodes.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(label: string, action: () => unknown): HTMLElement {
  const made = element("button", "small", label);
  on(made, "click", action);
  return made;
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

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

/** An error has to be read, not just noticed. */
const TOAST_MS = { done: 2500, error: 12_000 };
let toastTimer: ReturnType<typeof setTimeout> | undefined;

export function toast(message: string, kind: keyof typeof TOAST_MS = "done"): void {
  byId("toast").replaceChildren(element("p", kind, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS[kind]);
}

export function showView(name: string): void {
  for (const tab of document.querySelectorAll<HTMLElement>("nav button")) {
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    byId(`${tab.dataset.view}-view`).hidden = tab.dataset.view !== name;
  }
}

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  toast("Copied");
}

/** A link needs no `downloads` permission. Its address lasts until the panel closes, as a save dialog may need. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/markdown;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function count(amount: number, unit: string): string {
  return `${amount.toLocaleString("en")} ${unit}${amount === 1 ? "" : "s"}`;
}
