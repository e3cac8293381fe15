// Walks the page as it is drawn, through open shadow roots.

export function* elementsIn(root: ParentNode): Generator<Element> {
  const roots = [root];
  for (const each of roots) {
    for (const element of each.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      yield element;
    }
  }
}

/** The element itself, and then each that it is drawn in. */
export function* lineage(element: Element | null | undefined): Generator<Element> {
  for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? (at.parentNode as ShadowRoot | null)?.host) {
    yield at;
  }
}

export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

export function scrolls(box: Element): boolean {
  if (box.scrollHeight <= box.clientHeight + 1) return false;
  return box === pageScroller() || /auto|scroll/.test(getComputedStyle(box).overflowY);
}

/** The document if it scrolls, and the largest other box that does. */
export function scrollers(): Element[] {
  const page = pageScroller();
  const area = (box: Element): number => box.clientWidth * box.clientHeight;
  const boxes = [...elementsIn(document)].filter(
    (box) => box !== page && !box.matches("html, textarea") && scrolls(box),
  );
  return [...(scrolls(page) ? [page] : []), ...boxes.toSorted((a, b) => area(b) - area(a)).slice(0, 1)];
}

/** Where a scrolling box shows its content, in the viewport's pixels. */
export function windowOf(box: Element): DOMRect {
  if (box === pageScroller()) return new DOMRect(0, 0, box.clientWidth, box.clientHeight);
  const { left, top } = box.getBoundingClientRect();
  return new DOMRect(left + box.clientLeft, top + box.clientTop, box.clientWidth, box.clientHeight);
}
