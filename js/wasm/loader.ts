// Loads a WebAssembly module, and keeps a sound instance of it.

import { PagelensError } from "../common/error.js";
import type { Reply, Settings } from "../common/wire.js";
import { withCounter } from "./counter.js";
import { type Table, unpackTables } from "./tables.js";

/** The package's `.wasm` file: its address, a response with it, its bytes, or the compiled module. */
export type WasmSource = string | URL | Response | Promise<Response> | ArrayBuffer | Uint8Array | object;

/** What wasm-bindgen writes for either module. */
interface Glue {
  default(from: { module_or_path: unknown }): Promise<unknown>;
  initSync(from: { module: unknown }): unknown;
  linear_memory(): { buffer: ArrayBuffer };
  __wbg_reset_state(): void;
}

interface Build {
  /** The names that users import the entry point and the module by. */
  entry: string;
  file: string;
  /** Where the module is unless the caller gives it. */
  address(): URL;
  glue: Glue;
  tables: readonly Table[];
}

export class Loader {
  /** Counts the instances, each of which leaves the objects of the one before it dangling. */
  generation = 0;
  #loading: Promise<void> | undefined;

  constructor(readonly build: Build) {}

  init(source: WasmSource | undefined): Promise<void> {
    if (this.generation > 0) return Promise.resolve();
    this.#loading ??= this.#load(source).finally(() => (this.#loading = undefined));
    return this.#loading;
  }

  initSync(bytes: Uint8Array): void {
    this.build.glue.initSync({ module: bytes });
    this.#prepare();
  }

  /** A panic or a failed allocation traps and leaves the instance's memory in doubt, so it is replaced. */
  enter(settings: Settings, work: () => string): Reply {
    const { entry, glue } = this.build;
    if (this.generation === 0) {
      throw new PagelensError("not_loaded", `${entry} is not loaded yet; \`await init()\` first`);
    }
    try {
      return JSON.parse(withCounter(settings.counter, work));
    } catch (cause) {
      glue.__wbg_reset_state();
      this.#prepare();
      const message = `WebAssembly ran out of memory, or this is a bug in pagelens: ${String(cause)}`;
      return { error: { code: "internal", message } };
    }
  }

  async #load(source: WasmSource | undefined): Promise<void> {
    const { file, address, glue } = this.build;
    try {
      await glue.default({ module_or_path: source ?? address() });
    } catch (cause) {
      const message = `${file} did not load; pass init() its address, bytes or compiled module`;
      throw new PagelensError("not_loaded", message, { cause });
    }
    this.#prepare();
  }

  /** Once for each instance, before any of its code reads a constant. */
  #prepare(): void {
    unpackTables(this.build.glue.linear_memory().buffer, this.build.tables);
    this.generation += 1;
  }
}
