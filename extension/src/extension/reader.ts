// The content script. It runs in the page on request, adds nothing to it, and carries no WebAssembly.

import { messageOf } from "../base.js";
import { type Reader, reader } from "../reader/index.js";

declare global {
  /** In the extension's own world, which the page's scripts cannot see. The browser would lose an exception. */
  var pagelensCall: (method: keyof Reader, given: unknown[]) => Promise<{ value?: unknown; error?: string }>;
}

// An element whose id is the same would be a property of the window too, though not one of its own.
if (!Object.hasOwn(globalThis, "pagelensCall")) {
  globalThis.pagelensCall = async (method, given) => {
    try {
      return { value: await Reflect.apply(reader[method], reader, given) };
    } catch (cause) {
      return { error: messageOf(cause) };
    }
  };
}
