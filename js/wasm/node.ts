// The entry point of `pagelens-wasm` in Node, where the module can be read at once.

import { readFileSync } from "node:fs";

import { initSync } from "./engine.js";

initSync(readFileSync(new URL("./pagelens_bg.wasm", import.meta.url)));

export * from "./index.js";
