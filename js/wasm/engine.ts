// Drives the full WebAssembly module.

import type { Engine, Settings, WirePage } from "../common/wire.js";
import { Loader, type WasmSource } from "./loader.js";
import * as glue from "./pagelens.js";
import { TABLES } from "./pagelens_tables.js";

export const loader = new Loader({
  entry: "pagelens-wasm",
  file: "pagelens-wasm/pagelens.wasm",
  address: () => new URL("./pagelens_bg.wasm", import.meta.url),
  glue,
  tables: TABLES,
});

/** What an instance holds for each extractor's settings, and for the defaults. */
const bases = new WeakMap<object, { base: glue.Base; born: number }>();
const DEFAULTS = {};

/**
 * Loads the WebAssembly module, by default from beside this script. Await it once before any other call. In Node the
 * module is loaded on import, and this does nothing.
 */
export function init(source?: WasmSource): Promise<void> {
  return loader.init(source);
}

function copyIn({ html, url, encoding }: WirePage): glue.GivenPage {
  if (typeof html === "string") return new glue.GivenPage(html, undefined, url, encoding);
  return new glue.GivenPage(undefined, html, url, encoding);
}

function newBase(owner: object): glue.Base {
  const base = new glue.Base();
  bases.set(owner, { base, born: loader.generation });
  return base;
}

function compile(base: glue.Base, settings: Settings): string {
  return base.compile(settings.json, settings.counter !== undefined);
}

/** An extractor outlives a trap by being compiled again. */
function baseOf({ base: extractor }: Settings): glue.Base {
  const known = bases.get(extractor ?? DEFAULTS);
  if (known?.born === loader.generation) return known.base;
  const base = newBase(extractor ?? DEFAULTS);
  if (extractor) compile(base, extractor);
  return base;
}

export const engine: Engine = {
  compile(settings) {
    return loader.enter(settings, () => compile(newBase(settings), settings));
  },

  call(name, pages, settings) {
    const { json, counter } = settings;
    return loader.enter(settings, () => baseOf(settings).call(name, pages.map(copyIn), json, counter !== undefined));
  },

  async callAsync(name, pages, settings) {
    return engine.call(name, pages, settings);
  },

  async *batch(pages, _jobs, settings) {
    let batch!: glue.Batch;
    let born: number | undefined;
    const start = (): string => {
      [batch, born] = [new glue.Batch(), loader.generation];
      return batch.start(baseOf(settings), settings.json, settings.counter !== undefined);
    };
    try {
      yield loader.enter(settings, start);
      for (let page = await pages.next(); !page.done; page = await pages.next()) {
        const { value } = page;
        if (born !== loader.generation) loader.enter(settings, start);
        yield loader.enter(settings, () => batch.read(copyIn(value)));
      }
    } finally {
      if (born === loader.generation) batch.free();
    }
  },
};
