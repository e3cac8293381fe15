// One HTTP request, with bounds on its time and size. It goes to the address given, and no further.

import { type Outgoing, host } from "./host.js";

/** Far more than a reply or a page takes. An address that is really a download is refused rather than held. */
export const MAX_BODY_BYTES = 8 << 20;

export interface Received {
  status: number;
  headers: Headers;
  body: Uint8Array;
}

export type Failure = "redirect" | "timeout" | "unreachable" | "too large";

/** Throws only if the request's own signal aborts. */
export async function send(url: URL, request: Outgoing, seconds: number): Promise<Received | Failure> {
  const timeout = AbortSignal.timeout(seconds * 1000);
  try {
    const response = await host.network.fetch(url, { ...request, signal: AbortSignal.any([request.signal, timeout]) });
    const { type, status, headers } = response;
    if (type === "opaqueredirect" || [301, 302, 303, 307, 308].includes(status)) return "redirect";
    const parts = [];
    let size = 0;
    for await (const part of response.body ?? []) {
      size += part.length;
      if (size > MAX_BODY_BYTES) return "too large";
      parts.push(part);
    }
    return { status, headers, body: new Uint8Array(await new Blob(parts).arrayBuffer()) };
  } catch (cause) {
    request.signal.throwIfAborted();
    if (timeout.aborted) return "timeout";
    if (cause instanceof TypeError) return "unreachable";
    throw cause;
  }
}
