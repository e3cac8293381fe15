// Drives the WebAssembly module without the model.

import type { Reply, Settings, WirePage } from "../common/wire.js";
import { Loader } from "./loader.js";
import * as glue from "./pagelens_lite.js";
import { TABLES } from "./pagelens_lite_tables.js";

export const loader = new Loader({
  entry: "pagelens-wasm/lite",
  file: "pagelens-wasm/lite.wasm",
  address: () => new URL("./pagelens_lite_bg.wasm", import.meta.url),
  glue,
  tables: TABLES,
});

export function read({ html }: WirePage, settings: Settings): Reply {
  const [text, bytes] = typeof html === "string" ? [html, undefined] : [undefined, html];
  return loader.enter(settings, () => glue.extract(text, bytes, settings.json, settings.counter !== undefined));
}
