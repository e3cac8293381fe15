// What wasm-bindgen writes for crates/wasm.

export class GivenPage {
  free(): void;
  constructor(text?: string, bytes?: Uint8Array, url?: string, encoding?: string);
}

export class Base {
  compile(options: string, counts: boolean): string;
  call(name: string, pages: GivenPage[], options: string, counts: boolean): string;
}

export class Batch {
  start(base: Base, options: string, counts: boolean): string;
  read(page: GivenPage): string;
  free(): void;
}

export function linear_memory(): { buffer: ArrayBuffer };
export function __wbg_reset_state(): void;
export function initSync(from: { module: unknown }): unknown;
export default function init(from: { module_or_path: unknown }): Promise<unknown>;
