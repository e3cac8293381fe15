// The entry point of `pagelens-wasm` in browsers, workers and edge runtimes.

import { extract, useEngine } from "../common/api.js";
import type { Extraction, Options } from "../common/types.js";
import { plainObject } from "../common/wire.js";
import { engine } from "./engine.js";
import { snapshot } from "./snapshot.js";

useEngine(engine);

export * from "../common/exports.js";
export { init } from "./engine.js";
export type { WasmSource } from "./loader.js";
export { type Snapshot, type SnapshotOptions, elementOf, secretElements, snapshot } from "./snapshot.js";

/**
 * {@link extract} for a live page, as the browser shows it now. `url` defaults to the page's own address. With `refs`,
 * frames of the same origin are read too, and `elementOf` gives the element of each reference.
 */
export function extractDocument(document: Document, options?: Options): Extraction {
  const given = plainObject(options);
  const { html, url } = snapshot(document, { refs: given.refs, frames: given.refs });
  return extract(html, { ...given, url: given.url ?? url });
}
