// What wasm-bindgen writes for crates/wasm-decoders.

export function decode(name: string, bytes: Uint8Array, isStrict: boolean): string | undefined;
export function initSync(from: { module: unknown }): unknown;
