// Numbers what can be acted on. An element keeps its reference for as long as it exists.

import { attribute, descendants, isEditable, isElement, matches, names, read } from "./dom.js";
import { memory } from "./memory.js";

export const REF = "data-pagelens-ref";

const NATIVE = "a:is([href],:not([name])),button,input:not([type=hidden i]),select,textarea,summary,iframe,canvas";
const ROLES = names(
  "button link tab menuitem option treeitem checkbox radio switch menuitemcheckbox menuitemradio textbox searchbox " +
    "combobox slider spinbutton listbox",
);
const CELL =
  ":is(td,th,tr,[role=gridcell],[role=columnheader],[role=row])" +
  ":is([aria-selected],[aria-sort],[aria-expanded],[tabindex])";
/** In pixels. Nothing is moved this far in order to be seen. */
const FAR = 999;

/** The element that a reference names, if it is still in the page. */
export function elementOf(ref: string): Element | undefined {
  const element = memory().elements.get(ref)?.deref();
  // An element of a frame that has gone is still connected to its own document.
  return element && read(element, "isConnected") && read(element, "ownerDocument").defaultView ? element : undefined;
}

export function isControl(element: Element): boolean {
  const roles = (attribute(element, "role") ?? "").toLowerCase().split(" ");
  return matches(element, NATIVE) || roles.some((role) => ROLES.has(role)) || isEditable(element);
}

/** Whether the core may give it a reference, though it is no control. */
export function mayBeTarget(element: Element): boolean {
  const input = read(element, "localName") === "label" ? (element as HTMLLabelElement).control : null;
  return matches(element, `${CELL},[onclick]`) || (input !== null && isDrawnByLabel(input));
}

/** Whether a click must go to the input's label, since the input itself is out of sight or out of reach. */
export function isDrawnByLabel(element: Element): boolean {
  const view = read(element, "ownerDocument").defaultView;
  if (!view || !matches(element, "input:is([type=checkbox i],[type=radio i],[type=file i])")) return false;
  const isSpeck = (box: DOMRect): boolean => box.width <= 1 || box.height <= 1 || box.right + view.scrollX < -FAR;
  const style = view.getComputedStyle(element);
  const isOutOfReach =
    isSpeck(element.getBoundingClientRect()) ||
    style.visibility !== "visible" ||
    style.pointerEvents === "none" ||
    style.clip.startsWith("rect") ||
    Number(style.zIndex) < 0;
  const labels = Array.from((element as HTMLInputElement).labels ?? []);
  return isOutOfReach && labels.some((label) => !isSpeck(label.getBoundingClientRect()));
}

/** The element's reference, which is a new one if it `isTarget` and has none. The attribute is made to agree. */
export function referenceFor(element: Element, isTarget: boolean): string | undefined {
  const known = memory();
  let ref = known.refs.get(element);
  if (!ref && isTarget) {
    ref = `e${known.nextRef++}`;
    known.refs.set(element, ref);
    known.elements.set(ref, new WeakRef(element));
  }
  // A script may have copied the attribute with its element, or dropped it.
  if (attribute(element, REF) !== (ref ?? null)) {
    if (ref) read(element, "setAttribute").call(element, REF, ref);
    else read(element, "removeAttribute").call(element, REF);
  }
  return ref;
}

/** Makes the selector of a reference match its element and no other. False if the element has gone. */
export function pin(ref: string): boolean {
  const element = elementOf(ref);
  if (!element) return false;
  const all = descendants(read(element, "ownerDocument")).filter(isElement);
  for (const other of [element, ...all.filter((it) => attribute(it, REF) === ref)]) referenceFor(other, false);
  return true;
}

export function forgetCollected(): void {
  const { elements } = memory();
  for (const [ref, element] of elements) if (!element.deref()) elements.delete(ref);
}
