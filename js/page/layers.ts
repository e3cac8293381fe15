// What is open in front of a page, and what that has shut off.

import { ancestors, attribute, isElement, matches, read } from "./dom.js";

const DIALOG = "dialog,[role=dialog],[role=alertdialog]";
const POPUP = `${DIALOG},[role=menu],[role=listbox]`;
const CONTROL = "a,button,input,select,textarea,[role=button]";
/** A backdrop covers at least this much of the window's width and height. */
const COVER = 0.9;
/** Less hidden text than this, with no control, is a decoration. */
const MIN_PAGE_TEXT = 40;

export class Layers {
  /** The elements around each open dialog, menu and list. */
  private readonly aroundPopups = new Set<Element>();
  /** A box that lies over the middle of the page, and does not say that it is a dialog. */
  readonly front: { element: Element; isModal: boolean } | undefined;

  constructor(
    private readonly view: Window,
    nodes: Node[],
  ) {
    for (const popup of nodes.filter(isElement).filter((element) => matches(element, POPUP))) {
      const around = [popup, ...ancestors(popup)];
      if (!around.some(isShutOff) && this.isOnScreen(popup)) around.forEach((outer) => this.aroundPopups.add(outer));
    }
    this.front = this.findFront();
  }

  /** Whether it is `aria-hidden` or `inert` only because something is open in front of it. */
  isBehind(element: Element): boolean {
    const [parent] = isShutOff(element) ? ancestors(element) : [];
    if (!parent || !this.aroundPopups.has(parent) || matches(element, POPUP)) return false;
    const isPage = (read(element, "textContent") ?? "").trim().length >= MIN_PAGE_TEXT || has(element, CONTROL);
    // A wrapper has no height of its own if all that is in it is positioned.
    return isPage && [element, ...read(element, "children")].some((part) => this.isOnScreen(part));
  }

  /** Whether it is a dialog that has been closed by fading it out or sliding it away. */
  isPutAway(element: Element, style: CSSStyleDeclaration): boolean {
    if (!matches(element, DIALOG) || read(element, "getAnimations").call(element).length > 0) return false;
    return style.opacity === "0" || (style.position === "fixed" && box(element).width > 0 && !this.isOnScreen(element));
  }

  private isOnScreen(element: Element): boolean {
    const { left, top, right, bottom, width } = box(element);
    const isDrawn = width > 0 && this.view.getComputedStyle(element).visibility === "visible";
    return isDrawn && right > 0 && bottom > 0 && left < this.view.innerWidth && top < this.view.innerHeight;
  }

  private findFront(): Layers["front"] {
    const { document, innerWidth, innerHeight } = this.view;
    const at = (x: number): Element[] => read(document, "elementsFromPoint")?.call(document, x, innerHeight / 2) ?? [];
    const fixed = ([top]: Element[]): Element | undefined =>
      top && [top, ...ancestors(top)].find((outer) => this.view.getComputedStyle(outer).position === "fixed");
    const stack = at(innerWidth / 2);
    const element = fixed(stack);
    if (!element || !has(element, CONTROL) || has(element, `${POPUP},main,nav`)) return undefined;
    if ([element, ...ancestors(element)].some((outer) => matches(outer, `${POPUP},main`))) return undefined;
    const holds = (outer: Element, inner: Element): boolean => read(outer, "contains").call(outer, inner);
    const isBeneath = (other: Element): boolean =>
      !holds(element, other) && !holds(other, element) && !!read(other, "textContent")?.trim();
    const backdrop = fixed(at(1));
    const { width = 0, height = 0 } = backdrop ? box(backdrop) : {};
    const isModal = width >= COVER * innerWidth && height >= COVER * innerHeight;
    const length = (of: Element | null): number => (of && read(of as HTMLElement, "innerText")?.length) ?? 0;
    const coversPage = stack.some(isBeneath) || (isModal && 2 * length(element) < length(read(document, "body")));
    return coversPage ? { element, isModal } : undefined;
  }
}

function isShutOff(element: Element): boolean {
  return attribute(element, "aria-hidden") === "true" || attribute(element, "inert") !== null;
}

function box(element: Element): DOMRect {
  return read(element, "getBoundingClientRect").call(element);
}

function has(element: Element, selector: string): boolean {
  return read(element, "querySelector").call(element, selector) !== null;
}
