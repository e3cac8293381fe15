// What is remembered of a page from one snapshot to the next, even if this script is loaded anew for each.

interface Memory {
  nextRef: number;
  refs: WeakMap<Element, string>;
  elements: Map<string, WeakRef<Element>>;
  /** A field that was once a password stays secret when it is revealed. */
  passwords: WeakSet<Element>;
}

const KEY = Symbol.for("pagelens.memory.1");

export function memory(): Memory {
  const world = globalThis as { [KEY]?: Memory };
  return (world[KEY] ??= { nextRef: 1, refs: new WeakMap(), elements: new Map(), passwords: new WeakSet() });
}
