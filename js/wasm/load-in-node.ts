// In Node a module can be read at once.

import { readFileSync } from "node:fs";

import { useDecoder } from "./decoder.js";
import * as decoders from "./decoders.js";
import type { Loader } from "./loader.js";

let hasDecoders = false;

export function loadInNode(loader: Loader): void {
  loader.initSync(readFileSync(loader.build.address()));
  // Node's own TextDecoder departs from the standard for Chinese, Japanese and Korean.
  useDecoder((...given) => {
    if (!hasDecoders) decoders.initSync({ module: readFileSync(new URL("./decoders_bg.wasm", import.meta.url)) });
    hasDecoders = true;
    return decoders.decode(...given);
  });
}
