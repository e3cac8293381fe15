// What wasm-bindgen writes for crates/wasm-lite.

export function extract(
  text: string | undefined,
  bytes: Uint8Array | undefined,
  options: string,
  counts: boolean,
): string;

export function linear_memory(): { buffer: ArrayBuffer };
export function __wbg_reset_state(): void;
export function initSync(from: { module: unknown }): unknown;
export default function init(from: { module_or_path: unknown }): Promise<unknown>;
