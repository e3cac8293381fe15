// What the WebAssembly module decodes bytes with, unless they are plain UTF-8.

/** Undefined if the encoding is unknown here, or if it is to be strict and some bytes are not valid. */
type Decoder = (name: string, bytes: Uint8Array, isStrict: boolean) => string | undefined;

export let decode: Decoder = (name, bytes, isStrict) => {
  try {
    return new TextDecoder(name, { fatal: isStrict, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
};

export function useDecoder(decoder: Decoder): void {
  decode = decoder;
}
