// Requests go through the manager, so the page can neither see nor forbid them. It asks about hosts itself.

import { unlessAborted } from "../base.js";
import type { Network } from "../host.js";
import { MAX_BODY_BYTES } from "../request.js";

const WITHOUT_BODY = [204, 205, 304];

export const network: Network = {
  mayReach: async () => true,
  askToReach: async () => true,
  giveUp: async () => {},
  async fetch(url, { method, headers, body, credentials, signal }) {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<() => Response>();
    const request = GM_xmlhttpRequest({
      url: url.href,
      method,
      headers,
      ...(body !== null && { data: body }),
      anonymous: credentials === "omit",
      redirect: "manual",
      responseType: "arraybuffer",
      onprogress({ loaded }) {
        // The manager hands over no body before its end, so one of the same size stands in.
        if (loaded > MAX_BODY_BYTES) resolve(() => new Response(new Uint8Array(loaded)));
      },
      onload({ status, responseHeaders, response, finalUrl = url.href }) {
        // Not every manager heeds `redirect`. Some give the status 0 for one that they do not follow.
        if (!status || URL.parse(finalUrl)?.origin !== url.origin) resolve(() => Response.redirect(url));
        const fields = [...responseHeaders.matchAll(/^([\w-]+):([ -~]*)/gm)];
        const init = { status, headers: fields.map(([, name, value]): [string, string] => [name, value]) };
        resolve(() => new Response(WITHOUT_BODY.includes(status) ? null : response, init));
      },
      onerror: () => reject(new TypeError("no answer")),
    });
    return (await unlessAborted(signal, promise).finally(() => request.abort()))();
  },
};
