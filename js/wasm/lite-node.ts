// The entry point of `pagelens-wasm/lite` in Node.

import { loader } from "./lite-engine.js";
import { loadInNode } from "./load-in-node.js";

loadInNode(loader);

export * from "./lite.js";
