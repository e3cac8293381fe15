import { extract } from "pagelens-wasm";

import { type Failure, MAX_BODY_BYTES, type Received, send } from "../../request.js";
import { inParts, tool, webAddress } from "./tool.js";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];
const TIMEOUT_SECONDS = 30;
const FAILURES: Record<Failure, string> = {
  redirect: "The address redirects, perhaps to another site, so it was not followed. Open it in a tab instead.",
  timeout: `No answer came in ${TIMEOUT_SECONDS} s.`,
  unreachable: "The server could not be reached.",
  "too large": `The answer is over ${MAX_BODY_BYTES >> 20} MiB.`,
};

export const httpRequest = tool(
  "Send an HTTP request, by default a GET without the user's cookies. HTML comes back as Markdown.",
  { url: "string", method: "string?", headers: "object of strings?", body: "string?", cookies: "boolean?" },
  async ({ url: address, method: spelled = "GET", headers: named, body = null, cookies }, context) => {
    const { consent, signal } = context;
    const [url, method] = [webAddress(address, context), spelled.toUpperCase()];
    if (!METHODS.includes(method)) throw new Error(`The method must be one of: ${METHODS.join(", ")}.`);
    if (body !== null && (method === "GET" || method === "HEAD")) throw new Error(`A ${method} request has no body.`);
    const fields = [...new Headers(named)];
    // A header can make a GET count as another method, or carry credentials.
    if (method === "GET" && !cookies && fields.every(([name]) => name === "accept")) await consent.fetch(url);
    else {
      const head = [`${method} ${url.href}`, ...fields.map((field) => field.join(": "))].join("\n");
      await consent.each({
        question: `Send this ${method} request to ${url.origin}${cookies ? ", with your cookies" : ""}?`,
        warning: cookies ? "The site will take it as coming from you." : "It carries none of your cookies.",
        detail: body === null ? head : `${head}\n\n${body}`,
        reach: url,
      });
    }
    const headers = Object.fromEntries(fields);
    const credentials = cookies ? "include" : "omit";
    const response = await send(url, { method, headers, body, credentials, signal }, TIMEOUT_SECONDS);
    if (typeof response === "string") throw new Error(FAILURES[response]);
    return inParts(`The status is ${response.status}.`, { ...readable(response, url), source: url.href }, context);
  },
);

function readable({ headers, body }: Received, url: URL): { title: string | null; text: string } {
  const type = headers.get("content-type")?.toLowerCase() ?? "text/plain";
  const encoding = /charset="?([\w-]+)/.exec(type)?.[1];
  if (body.length && type.includes("html")) {
    const { title, content } = extract(body, { url: url.href, encoding, controls: true });
    return { title, text: content };
  }
  const isText = /^text\/|json|xml|javascript|yaml|urlencoded/.test(type);
  return { title: null, text: isText ? new TextDecoder(encoding).decode(body) : `(${body.length} bytes of ${type})` };
}
