// Loads the native code of crates/node.

import { PagelensError } from "../common/error.js";
import type { WirePage } from "../common/wire.js";

export interface Dialogue {
  hear(): string;
  hearAsync(): Promise<string>;
  answer(answer?: number | string | WirePage): void;
  hangUp(): void;
}

export interface Base {
  compile(options: string): string;
  call(name: string, pages: WirePage[], options: string): string;
  callAsync(name: string, pages: WirePage[], options: string): Promise<string>;
}

interface Addon {
  Base: new () => Base;
  Dialogue: {
    call(base: Base, name: string, pages: WirePage[], options: string): Dialogue;
    batch(base: Base, options: string, jobs: number, counts: boolean): Dialogue;
  };
}

function load(): Addon {
  const platform = `${process.platform}-${process.arch}`;
  try {
    return require(`./pagelens.${platform}.node`);
  } catch (cause) {
    const message =
      `pagelens has no binary that loads on ${platform}. To build one, install Rust and run \`npm install\` and ` +
      "`npm pack` in a checkout of pagelens, then install that tarball. Or use pagelens-wasm, which runs anywhere.";
    throw new PagelensError("not_loaded", message, { cause });
  }
}

export const addon: Addon = load();
