// What scripts/build-wasm.mjs writes.

export const TABLES: readonly import("./tables.js").Table[];
