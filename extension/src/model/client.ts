// Posts messages to an OpenAI-compatible endpoint. It offers the model no tools, and only reads text from the reply.

import prompts from "../../../crates/cli/src/model/prompts.json";
import type { Settings } from "../store/settings.js";
import { type Body, Complaint } from "./complaint.js";
import { completionsUrl, permissionFor } from "./endpoint.js";
import type { Message } from "./prompt.js";
import { type Reply, parse, readReply } from "./reply.js";

/** Far more than the longest reply takes. An endpoint that is really a download is refused rather than held. */
const MAX_BODY_CHARS = 8 << 20;

/** `onWait` hears of each pause before a retry. */
export async function complete(
  messages: Message[],
  settings: Settings,
  stop: AbortSignal,
  onWait: (seconds: number) => void,
): Promise<Reply> {
  if (!(await chrome.permissions.contains(permissionFor(settings.endpoint)))) {
    throw new Error("pagelens may not reach the endpoint's host. Press Save in Settings, and allow it.");
  }
  const { model, maxReplyTokens, apiKey } = settings;
  let body: Body = { model, messages, temperature: prompts.temperature, max_tokens: maxReplyTokens };
  for (let retries = 0; ;) {
    const [response, text] = await post(JSON.stringify(body), settings, stop);
    const json = parse(text);
    if (response.ok && json?.choices?.[0]) return readReply(json, messages, maxReplyTokens, apiKey);
    const complaint = new Complaint(response.status, text);
    const amended = complaint.amended(body);
    if (amended) {
      body = amended;
      continue;
    }
    if (!complaint.mayPass || retries === prompts.retry.max_retries) throw complaint.error(apiKey);
    const seconds = retryAfter(response) ?? complaint.retryDelay ?? prompts.retry.first_wait_seconds * 2 ** retries;
    retries += 1;
    if (seconds > prompts.retry.max_wait_seconds) {
      throw new Error(`The endpoint is busy, and asks for a wait of ${seconds} s. Try again after that.`);
    }
    onWait(seconds);
    await new Promise((resolve) => {
      setTimeout(resolve, seconds * 1000);
      stop.addEventListener("abort", resolve);
    });
    stop.throwIfAborted();
  }
}

async function post(body: string, settings: Settings, stop: AbortSignal): Promise<[Response, string]> {
  const { endpoint, apiKey, timeoutSeconds } = settings;
  const url = completionsUrl(endpoint);
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body,
      credentials: "omit",
      // The page's text goes to the address that the user named, and no further.
      redirect: "manual",
      signal: AbortSignal.any([stop, timeout]),
    });
    if (response.type === "opaqueredirect") throw new Error("The endpoint redirects. Set it to the final address.");
    return [response, await boundedText(response)];
  } catch (cause) {
    stop.throwIfAborted();
    if (timeout.aborted) {
      const advice = "Raise the time-out, or lower the input budget.";
      throw new Error(`No reply came in ${timeoutSeconds} s. ${advice}`, { cause });
    }
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error(`${url.host} could not be reached. Check the endpoint, and that its server is running.`, { cause });
  }
}

async function boundedText(response: Response): Promise<string> {
  let text = "";
  for await (const part of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += part;
    if (text.length > MAX_BODY_CHARS) {
      throw new Error("The endpoint sent far more than a reply. Check that it is an OpenAI-compatible one.");
    }
  }
  return text;
}

/** In seconds. The header holds either those or a date. */
function retryAfter(response: Response): number | undefined {
  const value = response.headers.get("retry-after") ?? "";
  const seconds = /^\d+(?:\.\d+)?$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(Math.ceil(seconds), 0);
}
