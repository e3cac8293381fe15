// The public functions of both packages. They only convert; all behaviour is in the Rust core.

import type { PagelensError } from "./error.js";
import type { CallName, Chunk, Context, Digest, Explanation, Extraction, Options } from "./schema.js";
import type { Html, ManyOptions, Page } from "./types.js";
import { Settings, checkIsMany, invalid, isCount, plainObject, wireHtml, wirePage, wirePages } from "./wire.js";
import type { Engine, WirePage } from "./wire.js";

type Pages = Iterable<Html | Page> | AsyncIterable<Html | Page>;
type Outcomes = AsyncGenerator<Extraction | PagelensError, void, undefined>;

let engine: Engine;

/** Called once, by each package's entry point. */
export function useEngine(chosen: Engine): void {
  engine = chosen;
}

function call<T>(name: CallName, pages: WirePage[], options?: Options, base?: Settings): T {
  const settings = new Settings(options, base);
  return settings.result(engine.call(name, pages, settings));
}

async function callAsync<T>(name: CallName, pages: WirePage[], options?: Options, base?: Settings): Promise<T> {
  const settings = new Settings(options, base);
  return settings.result(await engine.callAsync(name, pages, settings));
}

/** Reads a page's main content as Markdown, with its metadata. Throws a {@link PagelensError}. */
export function extract(html: Html, options?: Options): Extraction {
  return call("extract", [wireHtml(html)], options);
}

/** {@link extract} as a promise. The Node addon works off the main thread. */
export async function extractAsync(html: Html, options?: Options): Promise<Extraction> {
  return callAsync("extract", [wireHtml(html)], options);
}

/** {@link extract} for an agent's tool: controls are described, and `maxChars` is 8000 unless set (500 to 50000). */
export function readPage(html: Html, options?: Options): Extraction {
  return call("read_page", [wireHtml(html)], options);
}

/** {@link readPage} as a promise. */
export async function readPageAsync(html: Html, options?: Options): Promise<Extraction> {
  return callAsync("read_page", [wireHtml(html)], options);
}

/** Divides a page into pieces for retrieval, each within `maxChars` (2000 by default) or `maxTokens`. */
export function chunks(html: Html, options?: Options): Chunk[] {
  return call("chunks", [wireHtml(html)], options);
}

/** {@link chunks} as a promise. */
export async function chunksAsync(html: Html, options?: Options): Promise<Chunk[]> {
  return callAsync("chunks", [wireHtml(html)], options);
}

/** Puts several pages under one budget (20000 characters by default), each with its title and source. */
export function digest(pages: Iterable<Html | Page>, options?: Options): Digest {
  return call("digest", wirePages(pages), options);
}

/** {@link digest} as a promise. */
export async function digestAsync(pages: Iterable<Html | Page>, options?: Options): Promise<Digest> {
  return callAsync("digest", wirePages(pages), options);
}

/** What a comment bot should know of a page. The result's `wants` names the documents that would complete it. */
export function commentContext(html: Html, options?: Options): Context {
  return call("comment_context", [wireHtml(html)], options);
}

/** {@link commentContext} as a promise. */
export async function commentContextAsync(html: Html, options?: Options): Promise<Context> {
  return callAsync("comment_context", [wireHtml(html)], options);
}

/** Shows what {@link extract} keeps and drops as main content, and why. */
export function explain(html: Html, options?: Options): Explanation {
  return call("explain", [wireHtml(html)], options);
}

/** {@link explain} as a promise. */
export async function explainAsync(html: Html, options?: Options): Promise<Explanation> {
  return callAsync("explain", [wireHtml(html)], options);
}

/** {@link explain} as a page to open in a browser. */
export function explainHtml(html: Html, options?: Options): string {
  return call("explain_html", [wireHtml(html)], options);
}

/** {@link explainHtml} as a promise. */
export async function explainHtmlAsync(html: Html, options?: Options): Promise<string> {
  return callAsync("explain_html", [wireHtml(html)], options);
}

/** Gives `rules` with `selector` and `exclude` stored for the site of `url`, as JSON to pass in later calls. */
export function remember(options: Options): string {
  return call("remember", [], options);
}

/**
 * Yields one result for each page, in input order. A page that cannot be read yields its error, which is not thrown.
 * `pages` is drawn on only a little ahead of the results, so it may be endless. The Node addon works on all cores.
 */
export function extractMany(pages: Pages, options?: ManyOptions): Outcomes {
  return many(pages, options);
}

/**
 * Options, selectors and site rules, checked and compiled once. Each method does what the function of its name does.
 * Its own options, such as `url` and `cursor`, replace the extractor's for that call. Following cursors parses a page
 * once.
 */
export class Extractor {
  readonly #settings: Settings;

  /** Throws a {@link PagelensError} if an option, a selector or a rule is wrong. */
  constructor(options?: Options) {
    this.#settings = new Settings(options);
    this.#settings.result(engine.compile(this.#settings));
  }

  /** See {@link extract}. */
  extract(html: Html, options?: Options): Extraction {
    return call("extract", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link extractAsync}. */
  async extractAsync(html: Html, options?: Options): Promise<Extraction> {
    return callAsync("extract", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link readPage}. */
  readPage(html: Html, options?: Options): Extraction {
    return call("read_page", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link readPageAsync}. */
  async readPageAsync(html: Html, options?: Options): Promise<Extraction> {
    return callAsync("read_page", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link chunks}. */
  chunks(html: Html, options?: Options): Chunk[] {
    return call("chunks", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link chunksAsync}. */
  async chunksAsync(html: Html, options?: Options): Promise<Chunk[]> {
    return callAsync("chunks", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link digest}. */
  digest(pages: Iterable<Html | Page>, options?: Options): Digest {
    return call("digest", wirePages(pages), options, this.#settings);
  }

  /** See {@link digestAsync}. */
  async digestAsync(pages: Iterable<Html | Page>, options?: Options): Promise<Digest> {
    return callAsync("digest", wirePages(pages), options, this.#settings);
  }

  /** See {@link commentContext}. */
  commentContext(html: Html, options?: Options): Context {
    return call("comment_context", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link commentContextAsync}. */
  async commentContextAsync(html: Html, options?: Options): Promise<Context> {
    return callAsync("comment_context", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link explain}. */
  explain(html: Html, options?: Options): Explanation {
    return call("explain", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link explainAsync}. */
  async explainAsync(html: Html, options?: Options): Promise<Explanation> {
    return callAsync("explain", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link explainHtml}. */
  explainHtml(html: Html, options?: Options): string {
    return call("explain_html", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link explainHtmlAsync}. */
  async explainHtmlAsync(html: Html, options?: Options): Promise<string> {
    return callAsync("explain_html", [wireHtml(html)], options, this.#settings);
  }

  /** See {@link extractMany}. */
  extractMany(pages: Pages, options?: ManyOptions): Outcomes {
    return many(pages, options, this.#settings);
  }
}

async function* many(pages: Pages, options?: ManyOptions, base?: Settings): Outcomes {
  checkIsMany(pages);
  const { jobs, ...rest } = plainObject(options);
  if (!isCount(jobs ?? 0)) throw invalid("`jobs` must be a whole number, zero or more");
  const settings = new Settings(rest, base);

  let thrown: { cause: unknown } | undefined;
  async function* draw(): AsyncGenerator<WirePage, void> {
    try {
      for await (const page of pages) yield wirePage(page);
    } catch (cause) {
      // Held back until the pages before it have had their results.
      thrown = { cause };
    }
  }

  const source = draw();
  let checked = false;
  try {
    for await (const reply of engine.batch(source, jobs ?? 0, settings)) {
      if (checked) yield settings.outcome<Extraction>(reply);
      else settings.result(reply);
      checked = true;
    }
  } finally {
    await source.return();
  }
  if (thrown) throw thrown.cause;
}
