// Reads the tree that a browser draws, in which a shadow root replaces its host's children and slots are filled.

const ELEMENT_NODE = 1;
const TEXT_NODES = new Set([3, 4]);

export const names = (list: string): Set<string> => new Set(list.split(" "));

/** Their contents are not text of the page. */
const OPAQUE = names("script style template noscript textarea");

/** Reads past the properties that a form gets from its controls' names, and a document from its images'. */
export function read<T extends Node, K extends keyof T>(node: T, key: K): T[K] {
  return Reflect.get(Object.getPrototypeOf(node), key, node);
}

export function attribute(element: Element, name: string): string | null {
  return read(element, "getAttribute").call(element, name);
}

export function matches(element: Element, selector: string): boolean {
  return read(element, "matches").call(element, selector);
}

export function isElement(node: Node): node is Element {
  return read(node, "nodeType") === ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return TEXT_NODES.has(read(node, "nodeType"));
}

export function shownChildren(parent: Element | Document): Node[] | NodeListOf<ChildNode> {
  if (!isElement(parent)) return read(parent, "childNodes");
  const assigned = read(parent, "localName") === "slot" ? (parent as HTMLSlotElement).assignedNodes?.() : undefined;
  return assigned?.length ? assigned : read(read(parent, "shadowRoot") ?? parent, "childNodes");
}

/** From the parent outwards, and on through the host of each shadow root. */
export function* ancestors(node: Node): Generator<Element> {
  const up = (inner: Node): Element | undefined =>
    read(inner, "parentElement") ?? (read(inner, "parentNode") as ShadowRoot | null)?.host;
  for (let outer = up(node); outer && isElement(outer); outer = up(outer)) yield outer;
}

/** The nodes below `root`, in the order in which they are drawn. */
export function descendants(root: Element | Document): Node[] {
  const [found, stack] = [[] as Node[], [shownChildren(root).values()]];
  for (let children = stack.at(-1); children; children = stack.at(-1)) {
    const next = children.next();
    if (next.done) stack.pop();
    else {
      found.push(next.value);
      if (isElement(next.value) && !OPAQUE.has(read(next.value, "localName"))) {
        stack.push(shownChildren(next.value).values());
      }
    }
  }
  return found;
}

export function textOf(element: Element): string {
  return descendants(element).filter(isText).map((text) => text.data).join("");
}

export function isEditable(element: Element): boolean {
  return !/^(?:false|inherit)$/i.test(attribute(element, "contenteditable") ?? "false");
}
