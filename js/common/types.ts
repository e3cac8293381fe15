// Every type that both packages export.

import type { Options } from "./schema.js";

export type * from "./schema.js";

/** A page: text, or bytes in any encoding. */
export type Html = string | Uint8Array | ArrayBuffer;

/** One page of many, with an address and an encoding that replace the call's own. */
export interface Page {
  html: Html;
  url?: string | null | undefined;
  encoding?: string | null | undefined;
}

export interface ManyOptions extends Options {
  /** The most threads to use. 0, the default, is one for each core. WebAssembly always uses the calling thread. */
  jobs?: number | null | undefined;
}
