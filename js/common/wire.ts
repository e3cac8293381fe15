// What passes between the public functions and the Rust code: checked arguments one way, replies the other.

import { PagelensError } from "./error.js";
import type { ErrorCode, Html, Options, Page } from "./types.js";

export interface WirePage {
  html: string | Uint8Array;
  url: string | undefined;
  encoding: string | undefined;
}

/** Gives the count, or why there is none. It never throws, since it is called from Rust. */
export type Counter = (text: string) => number | string;

export type Reply = { value: unknown } | { error: { code: ErrorCode; message: string } };

/** The Node addon or the WebAssembly module. */
export interface Engine {
  /** Checks and compiles an extractor's options, for the calls whose `base` they are. */
  compile(settings: Settings): Reply;
  call(name: string, pages: WirePage[], settings: Settings): Reply;
  callAsync(name: string, pages: WirePage[], settings: Settings): Promise<Reply>;
  /** The outcome of checking the options, then that of each page. */
  batch(pages: AsyncIterator<WirePage>, jobs: number, settings: Settings): AsyncIterable<Reply>;
}

const MAX_COUNT = 2 ** 32 - 1;
const PLAIN_TAGS = ["Undefined", "Null", "Boolean", "Array", "Object"];

/** The options of an extractor or of one call, as the core takes them. */
export class Settings {
  readonly json: string;
  readonly counter: Counter | undefined;
  /** Those of the extractor that the call is made through. */
  readonly base: Settings | undefined;
  private readonly countTokens: Options["countTokens"];
  private thrown: { cause: unknown } | undefined;

  constructor(options: Options | undefined, base?: Settings) {
    const { countTokens: own, ...rest } = plainObject(options);
    const countTokens = own ?? base?.countTokens;
    [this.base, this.countTokens] = [base, countTokens];
    this.json = JSON.stringify(rest, strictly);
    if (countTokens === undefined || countTokens === null) return;
    if (typeof countTokens !== "function") {
      throw invalid("`countTokens` must be a function from a text to its number of tokens");
    }
    this.counter = (text) => {
      try {
        const count = countTokens(text);
        return isCount(count) ? count : `it must return a whole number at once, not ${kindOf(count)}`;
      } catch (cause) {
        this.thrown = { cause };
        return cause instanceof Error ? cause.message : `it threw ${kindOf(cause)}`;
      }
    };
  }

  outcome<T>(reply: Reply): T | PagelensError {
    if ("value" in reply) return reply.value as T;
    const { code, message } = reply.error;
    return new PagelensError(code, message, code === "counter_failed" ? this.thrown : undefined);
  }

  result<T>(reply: Reply): T {
    const outcome = this.outcome<T>(reply);
    if (outcome instanceof PagelensError) throw outcome;
    return outcome;
  }
}

export function plainObject<T extends object>(options: T | undefined): Partial<T> {
  if (options === undefined || options === null || tagOf(options) === "Object") return options ?? {};
  throw invalid(`the options must be an object, such as { url }, not ${kindOf(options)}`);
}

export function invalid(message: string): PagelensError {
  return new PagelensError("invalid_option", message);
}

export function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_COUNT;
}

export function wireHtml(html: Html): WirePage {
  const page = { url: undefined, encoding: undefined };
  if (typeof html === "string") return { ...page, html };
  // By tag, since `instanceof` fails for an array from another realm, as in Jest or an iframe.
  if (tagOf(html) === "Uint8Array") return { ...page, html: html as Uint8Array };
  if (tagOf(html) === "ArrayBuffer") return { ...page, html: new Uint8Array(html) };
  throw new TypeError(`a page must be a string or a Uint8Array, not ${kindOf(html)}`);
}

export function wirePage(page: Html | Page): WirePage {
  if (tagOf(page) !== "Object") return wireHtml(page as Html);
  const { html, url, encoding } = page as Page;
  return { html: wireHtml(html).html, url: optionalText("url", url), encoding: optionalText("encoding", encoding) };
}

export function wirePages(pages: Iterable<Html | Page>): WirePage[] {
  checkIsMany(pages);
  return [...pages].map(wirePage);
}

/** Refuses a single page, whose characters would each be read as a page. */
export function checkIsMany(pages: unknown): void {
  const iterable = Symbol.iterator in Object(pages) || Symbol.asyncIterator in Object(pages);
  if (!iterable || typeof pages === "string" || tagOf(pages) === "Uint8Array") {
    throw new TypeError("`pages` must be an iterable of pages, not one page; put it in an array");
  }
}

function optionalText(name: string, value: unknown): string | undefined {
  if (value === undefined || value === null || typeof value === "string") return value ?? undefined;
  throw new TypeError(`a page's \`${name}\` must be a string, not ${kindOf(value)}`);
}

/** Refuses what `JSON.stringify` would silently drop or change, and mends lone surrogates as in a page. */
function strictly(name: string, value: unknown): unknown {
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\uFFFD");
  if (Number.isFinite(value) || PLAIN_TAGS.includes(tagOf(value))) return value;
  throw invalid(`\`${name}\` cannot be ${kindOf(value)}`);
}

function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function kindOf(value: unknown): string {
  return typeof value === "number" || value === null || value === undefined ? String(value) : `a ${tagOf(value)}`;
}
