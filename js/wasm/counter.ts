// The caller's counting function, where the WebAssembly module can import it.

import type { Counter } from "../common/wire.js";

let current: Counter | undefined;

export function count(text: string): number | string {
  return current?.(text) ?? "no function was given";
}

/** Restores the outer function afterwards, since a counting function may itself call this package. */
export function withCounter<T>(counter: Counter | undefined, work: () => T): T {
  const outer = current;
  current = counter;
  try {
    return work();
  } finally {
    current = outer;
  }
}
