// What both packages export.

export { Extractor, chunks, commentContext, digest, extract, extractMany, readPage, remember } from "./api.js";
export { chunksAsync, commentContextAsync, digestAsync, extractAsync, readPageAsync } from "./api.js";
export { explain, explainAsync, explainHtml, explainHtmlAsync } from "./api.js";
export { PagelensError } from "./error.js";
export { type ReadabilityArticle, toReadability } from "./readability.js";
export type * from "./types.js";
