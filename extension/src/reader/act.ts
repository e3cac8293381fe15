// Does what the agent asks, but holds back whatever would send a form or leave for a new site, until the user agrees.
// What can be foreseen is held before the click. What a page's scripts make of it is caught as it happens.

import { elementOf } from "pagelens-wasm/snapshot";

import { choose, click, fill, pressEnter } from "./input.js";
import { identity } from "./route.js";
import { withoutSecrets } from "./secrets.js";
import { settle } from "./settle.js";
import { lineage } from "./tree.js";

export type Deed = { ref: string } & (
  { verb: "click" } | { verb: "type"; text: string } | { verb: "enter" } | { verb: "select"; options: string[] }
);

/** A submission has no address if only the page's scripts know where it goes. */
export type Effect = { kind: "submit"; method: string; url: string | null } | { kind: "leave"; url: string };

interface Plan {
  /** As things stand now. Null needs no approval. */
  effect(): Effect | null;
  go(): void;
}

const SUBMITS = "button:not([type=button i], [type=reset i]), input:is([type=submit i], [type=image i])";
const LINK = ':is(a, area)[href]:not([href="#"], [href^="javascript:" i])';
/** What takes an entry, or opens or switches something on the page. Anything else that is clicked is a button. */
const WIDGET =
  "input:not([type=button i], [type=submit i], [type=image i]), textarea, select, option, label, summary, " +
  "[contenteditable], [aria-haspopup], [aria-expanded], [aria-pressed], [role]:not([role=button])";
const BY_SCRIPT: Effect = { kind: "submit", method: "", url: null };

let held: { plan: Plan; effect: Effect; element: HTMLElement } | undefined;
/** The page on which the agent has filled something in. Applications often have no `form` around their fields. */
let filledOn: string | undefined;

/** Gives what was held back, if anything was. The agent may go to `origins`. */
export async function act(deed: Deed, origins: string[]): Promise<Effect | null> {
  const element = usable(deed.ref);
  const plan = planOf(deed, element, origins);
  const effect = plan.effect();
  held = effect ? { plan, effect, element } : undefined;
  return effect ?? guarded(plan, element, null, origins);
}

/** The user has agreed to what was held back. It may lead to something else that is. */
export async function proceed(origins: string[]): Promise<Effect | null> {
  const approved = held;
  held = undefined;
  if (!approved?.element.isConnected || JSON.stringify(approved.plan.effect()) !== JSON.stringify(approved.effect)) {
    throw new Error("The page changed while the user was being asked, so nothing was done. Read it again.");
  }
  return guarded(approved.plan, approved.element, approved.effect, origins);
}

function usable(ref: string): HTMLElement {
  const element = elementOf(ref) as HTMLElement | undefined;
  if (!element) throw new Error("Nothing on the page has that reference now. Read the page again.");
  const around = [...lineage(element)];
  if (element.matches(":disabled, [aria-disabled=true]")) throw new Error("That control is disabled.");
  const modals = [...element.ownerDocument.querySelectorAll("dialog:modal")];
  const isBehind = modals.length > 0 && !modals.some((dialog) => around.includes(dialog));
  if (isBehind || around.some((each) => each.matches("[inert]"))) throw new Error("A dialog is in the way of that.");
  return element;
}

function planOf(deed: Deed, element: HTMLElement, origins: string[]): Plan {
  if (deed.verb === "click") return { effect: () => effectOfClick(element, origins), go: () => click(element) };
  if (deed.verb === "enter") {
    const form = formOf(element);
    const all = (element.getRootNode() as ParentNode).querySelectorAll<HTMLButtonElement>(SUBMITS);
    const button = form && [...all].find((each) => each.form === form);
    return { effect: () => (form ? submission(form, button) : BY_SCRIPT), go: () => pressEnter(element, form, button) };
  }
  const go = (): void => {
    if (deed.verb === "type") fill(element, deed.text);
    else choose(element, deed.options);
    filledOn = identity();
  };
  return { effect: () => null, go };
}

function formOf(element: Element): HTMLFormElement | undefined {
  const form = (element as HTMLInputElement).form ?? [...lineage(element)].find((each) => each.matches("form"));
  return form ?? undefined;
}

function effectOfClick(element: Element, origins: string[]): Effect | null {
  const around = [...lineage(element)];
  const control = around.find((each) => each.matches(`${LINK}, ${SUBMITS}`)) ?? element;
  const form = formOf(control);
  if (form && control.matches(SUBMITS)) return submission(form, control);
  // A link that stays on the page may be a script's button.
  if (control.matches(LINK) && leadsAway(control)) return effectOfLink(control, origins);
  const isInForm = form || around.some((each) => each.matches("[role=form]")) || filledOn === identity();
  return isInForm && !control.matches(WIDGET) ? BY_SCRIPT : null;
}

const targetOf = (link: Element): URL | null => URL.parse(link.getAttribute("href") ?? "", link.baseURI);
const leadsAway = (link: Element): boolean => targetOf(link)?.href.split("#")[0] !== location.href.split("#")[0];

function effectOfLink(link: Element, origins: string[]): Effect | null {
  const url = targetOf(link);
  if (!url || !leadsAway(link)) return null;
  if (!/^https?:$/.test(url.protocol) || link.hasAttribute("download")) {
    throw new Error("That link leads to no web page. Leave it to the user.");
  }
  // The browser would block the window, since no user has clicked.
  if (link.matches("[target=_blank i]")) {
    throw new Error(`That link opens a new tab. Its address is ${withoutSecrets(url.href)}`);
  }
  return origins.includes(url.origin) ? null : { kind: "leave", url: url.href };
}

/** By attributes, since a field named `action` or `method` hides the form's own property. */
function submission(form: HTMLFormElement, button: Element | null | undefined): Effect {
  const setting = (name: string): string | null =>
    button?.getAttribute(`form${name}`) ?? Element.prototype.getAttribute.call(form, name);
  const method = setting("method")?.toUpperCase();
  const url = URL.parse(setting("action") || form.ownerDocument.URL, form.baseURI);
  if (method === "DIALOG" || !url || !/^https?:$/.test(url.protocol)) return BY_SCRIPT;
  return { kind: "submit", method: method === "POST" ? method : "GET", url: url.href };
}

/** Carries out the plan, and stands guard until the page has settled. */
async function guarded(
  plan: Plan,
  element: HTMLElement,
  approved: Effect | null,
  origins: string[],
): Promise<Effect | null> {
  let caught: Effect | null = null;
  const hold = (event: Event, other: Plan): void => {
    const effect = other.effect();
    if (!effect || JSON.stringify(effect) === JSON.stringify(approved)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    [caught, held] = [effect, { plan: other, effect, element: element.ownerDocument.documentElement }];
  };
  const { requestSubmit, submit } = HTMLFormElement.prototype;
  const onSubmit = (event: Event): void => {
    const [form, { submitter }] = [event.target as HTMLFormElement, event as SubmitEvent];
    hold(event, { effect: () => submission(form, submitter), go: () => requestSubmit.call(form, submitter) });
  };
  const onNavigate = (event: Event): void => {
    const { destination, sourceElement: source, target } = event as NavigateEvent;
    const form = source?.matches(`form, ${SUBMITS}`) ? formOf(source) : undefined;
    // A script's `form.submit()` fires no `submit` event.
    if (form) hold(event, { effect: () => submission(form, source), go: () => submit.call(form) });
    else if (!destination.sameDocument && !origins.includes(new URL(destination.url).origin)) {
      const { url } = destination;
      hold(event, { effect: () => ({ kind: "leave", url }), go: () => (target as Navigation).navigate(url) });
    }
  };

  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  const views = new Set([window, element.ownerDocument.defaultView ?? window]);
  // `submit` does not leave a shadow root.
  for (const target of [...views, ...Array.from(lineage(element), (each) => each.getRootNode())]) {
    target.addEventListener("submit", onSubmit, options);
  }
  for (const view of views) view.navigation?.addEventListener("navigate", onNavigate, options);
  try {
    plan.go();
    await settle();
  } finally {
    done.abort();
  }
  return caught;
}
