// The entry point of `pagelens-wasm/snapshot`. It is built into one module that imports nothing and loads no
// WebAssembly, so that a content script can carry it alone.

export { elementOf } from "../page/references.js";
export { type Snapshot, type SnapshotOptions, secretElements, snapshot } from "../page/snapshot.js";
