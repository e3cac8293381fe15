// The entry point of `pagelens-wasm/lite`: a whole page or a selection, from a module of half the size.

import type { Extraction, Html, Options } from "../common/types.js";
import { Settings, invalid, wireHtml } from "../common/wire.js";
import { loader, read } from "./lite-engine.js";
import type { WasmSource } from "./loader.js";

export { PagelensError } from "../common/error.js";
export type { ErrorCode, Html, Warning, WarningCode } from "../common/types.js";
export type { WasmSource } from "./loader.js";

type Reading = "url" | "scope" | "selector" | "exclude" | "literal" | "encoding";
type Writing = "format" | "links" | "images" | "imageCaption";
type Budget = "maxChars" | "maxTokens" | "countTokens" | "keep" | "cursor" | "query";

/** The options that this build takes. It cannot detect the main content, so it must be told what to read. */
export type LiteOptions = Pick<Options, Reading | Writing | Budget> & ({ scope: "page" } | { selector: string });

/** The fields that this build gives, each with the value that the full build gives it. */
export type LiteExtraction = Pick<
  Extraction,
  "content" | "url" | "chars" | "totalChars" | "truncated" | "nextCursor" | "warnings" | "confidence"
>;

/**
 * Loads the WebAssembly module, by default from beside this script. Await it once before any other call. In Node the
 * module is loaded on import, and this does nothing.
 */
export function init(source?: WasmSource): Promise<void> {
  return loader.init(source);
}

/** Reads a whole page, or what `selector` matches, as Markdown. Throws a `PagelensError`. */
export function extract(html: Html, options: LiteOptions): LiteExtraction {
  const settings = new Settings(options);
  return settings.result(read(wireHtml(html), settings));
}

/** {@link extract} as a promise. */
export async function extractAsync(html: Html, options: LiteOptions): Promise<LiteExtraction> {
  return extract(html, options);
}

/** Stands for a call of the full build. Its type cannot be called, and in JavaScript it says what to do. */
function leftOut(name: string): "only in pagelens-wasm" {
  return function () {
    throw invalid(`\`${name}\` needs code that the lite build leaves out; import it from pagelens-wasm`);
  } as never;
}

export const Extractor = leftOut("Extractor");
export const chunks = leftOut("chunks");
export const chunksAsync = leftOut("chunksAsync");
export const commentContext = leftOut("commentContext");
export const commentContextAsync = leftOut("commentContextAsync");
export const digest = leftOut("digest");
export const digestAsync = leftOut("digestAsync");
export const explain = leftOut("explain");
export const explainAsync = leftOut("explainAsync");
export const explainHtml = leftOut("explainHtml");
export const explainHtmlAsync = leftOut("explainHtmlAsync");
export const extractDocument = leftOut("extractDocument");
export const extractMany = leftOut("extractMany");
export const readPage = leftOut("readPage");
export const readPageAsync = leftOut("readPageAsync");
export const remember = leftOut("remember");
export const toReadability = leftOut("toReadability");
