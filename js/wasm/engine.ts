// Loads and drives the WebAssembly module.

import { PagelensError } from "../common/error.js";
import type { Engine, Reply, Settings, WirePage } from "../common/wire.js";
import { withCounter } from "./counter.js";
import { TABLES } from "./layout.js";
import instantiate, * as glue from "./pagelens.js";
import { unpackTables } from "./tables.js";

/** The file `pagelens.wasm`: its address, a response with it, its bytes, or the compiled module. */
export type WasmSource = string | URL | Response | Promise<Response> | ArrayBuffer | Uint8Array | object;

let ready = false;
let loading: Promise<void> | undefined;
/** Counts the fresh instances, each of which leaves the objects of the one before it dangling. */
let generation = 0;
/** What this instance holds for each extractor's settings, and for the defaults. */
let bases = new WeakMap<object, glue.Base>();
const DEFAULTS = {};

/**
 * Loads the WebAssembly module, by default from beside this script. Await it once before any other call. In Node the
 * module is loaded on import, and this does nothing.
 */
export function init(source?: WasmSource): Promise<void> {
  if (ready) return Promise.resolve();
  loading ??= load(source).finally(() => (loading = undefined));
  return loading;
}

async function load(source: WasmSource | undefined): Promise<void> {
  try {
    await instantiate({ module_or_path: source ?? new URL("./pagelens_bg.wasm", import.meta.url) });
  } catch (cause) {
    const message = "pagelens-wasm/pagelens.wasm did not load; pass init() its address, bytes or compiled module";
    throw new PagelensError("not_loaded", message, { cause });
  }
  prepare();
}

export function initSync(bytes: Uint8Array): void {
  glue.initSync({ module: bytes });
  prepare();
}

/** Once for each instance, before any of its code reads a constant. */
function prepare(): void {
  unpackTables(glue.linear_memory().buffer, TABLES);
  ready = true;
}

/** A panic or a failed allocation traps and leaves the instance's memory in doubt, so it is replaced. */
function enter(settings: Settings, work: () => string): Reply {
  if (!ready) throw new PagelensError("not_loaded", "pagelens-wasm is not loaded yet; `await init()` first");
  try {
    return JSON.parse(withCounter(settings.counter, work));
  } catch (cause) {
    glue.__wbg_reset_state();
    prepare();
    generation += 1;
    bases = new WeakMap();
    const message = `WebAssembly ran out of memory, or this is a bug in pagelens: ${String(cause)}`;
    return { error: { code: "internal", message } };
  }
}

function copyIn({ html, url, encoding }: WirePage): glue.GivenPage {
  if (typeof html === "string") return new glue.GivenPage(html, undefined, url, encoding);
  return new glue.GivenPage(undefined, html, url, encoding);
}

function compile(settings: Settings): string {
  const base = new glue.Base();
  bases.set(settings, base);
  return base.compile(settings.json, settings.counter !== undefined);
}

/** An extractor outlives a trap by being compiled again. */
function baseOf({ base }: Settings): glue.Base {
  if (base && !bases.has(base)) compile(base);
  const known = bases.get(base ?? DEFAULTS) ?? new glue.Base();
  bases.set(base ?? DEFAULTS, known);
  return known;
}

export const engine: Engine = {
  compile(settings) {
    return enter(settings, () => compile(settings));
  },

  call(name, pages, settings) {
    const { json, counter } = settings;
    return enter(settings, () => baseOf(settings).call(name, pages.map(copyIn), json, counter !== undefined));
  },

  async callAsync(name, pages, settings) {
    return engine.call(name, pages, settings);
  },

  async *batch(pages, _jobs, settings) {
    let batch!: glue.Batch;
    let born: number | undefined;
    const start = (): string => {
      [batch, born] = [new glue.Batch(), generation];
      return batch.start(baseOf(settings), settings.json, settings.counter !== undefined);
    };
    try {
      yield enter(settings, start);
      for (let page = await pages.next(); !page.done; page = await pages.next()) {
        const { value } = page;
        if (born !== generation) enter(settings, start);
        yield enter(settings, () => batch.read(copyIn(value)));
      }
    } finally {
      if (born === generation) batch.free();
    }
  },
};
