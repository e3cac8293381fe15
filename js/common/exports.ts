// What both packages export.

export { extract, extractAsync, extractMany } from "./api.js";
export { PagelensError } from "./error.js";
export type * from "./types.js";
