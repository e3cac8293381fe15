import type { ErrorCode } from "./schema.js";

/** Why a page could not be read. The message names the cause and the remedy. */
export class PagelensError extends Error {
  override readonly name = "PagelensError";

  constructor(
    /** A stable name for the kind of error, the same in every language. */
    readonly code: ErrorCode | "not_loaded",
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
