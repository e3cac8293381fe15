// The entry point of `pagelens-wasm` in Node, where the module can be read at once.

import { readFileSync } from "node:fs";

import { useDecoder } from "./decoder.js";
import * as decoders from "./decoders.js";
import { initSync } from "./engine.js";

initSync(readFileSync(new URL("./pagelens_bg.wasm", import.meta.url)));

// Node's own TextDecoder departs from the standard for Chinese, Japanese and Korean.
let isLoaded = false;
useDecoder((...given) => {
  if (!isLoaded) decoders.initSync({ module: readFileSync(new URL("./decoders_bg.wasm", import.meta.url)) });
  isLoaded = true;
  return decoders.decode(...given);
});

export * from "./index.js";
