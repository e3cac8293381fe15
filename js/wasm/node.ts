// The entry point of `pagelens-wasm` in Node.

import { loader } from "./engine.js";
import { loadInNode } from "./load-in-node.js";

loadInNode(loader);

export * from "./index.js";
