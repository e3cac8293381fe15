// The floating button and the box around the panel, in a closed shadow root that neither page nor reader sees into.

import panelStyle from "../../static/panel.css";
import page from "../../static/panel.html";
import { withMarkup } from "../reader/markup.js";
import frameStyle from "./frame.css";
import markup from "./frame.html";

/** A page's shortcuts must not fire while the user types here, nor its menus close at a click. */
const OWN_EVENTS = "keydown keypress keyup input paste click mousedown pointerdown focusin focusout wheel".split(" ");

const box = document.createElement("pagelens-assistant");
export const root = box.attachShadow({ mode: "closed" });

function addStyle(text: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/** All that a page pays for until the button is pressed. */
export function showButton(onPress: () => void): void {
  withMarkup(markup, (html) => (root.innerHTML = html));
  addStyle(frameStyle);
  box.popover = "manual";
  box.setAttribute("data-html2canvas-ignore", "");
  for (const type of OWN_EVENTS) root.addEventListener(type, (event) => event.stopPropagation());
  root.getElementById("launcher")?.addEventListener("click", onPress);
  document.addEventListener("toggle", ({ target }) => target instanceof HTMLDialogElement && place(), true);
  place();
}

const removal = new MutationObserver(() => box.isConnected || place());

/** A modal dialog makes all else inert, which would leave Stop and the approvals out of reach. */
function place(): void {
  const dialog = [...document.querySelectorAll("dialog:modal")].at(-1);
  const parent = dialog ?? document.documentElement;
  if (box.parentNode === parent) return;
  parent.append(box);
  box.showPopover();
  removal.disconnect();
  removal.observe(document.documentElement, { childList: true, subtree: Boolean(dialog) });
}

export function buildPanel(frame: HTMLElement): void {
  withMarkup(page.slice(page.indexOf("<nav"), page.indexOf("</html>")), (html) => (frame.innerHTML = html));
  addStyle(panelStyle);
  for (const part of root.querySelectorAll<HTMLElement>("[data-extension]")) part.hidden = true;
  // The page hears every key that is pressed in it, but none in the browser's own dialog.
  const key = root.getElementById("apiKey") as HTMLInputElement;
  const ask = (): string => (key.value = prompt("The endpoint's key, for pagelens:") ?? key.value);
  key.readOnly = true;
  key.title = "Click to enter it where the page cannot see";
  key.addEventListener("click", ask);
  key.addEventListener("keydown", (event) => event.key === " " && ask());
}
