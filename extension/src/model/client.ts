// Posts messages to an OpenAI-compatible endpoint. It offers the model no tools, and only reads text from the reply.

import prompts from "../../../crates/cli/src/model/prompts.json";
import { sleep, unlessAborted } from "../base.js";
import { host } from "../host.js";
import { type Received, send } from "../request.js";
import type { Settings } from "../store/settings.js";
import { type Body, Complaint } from "./complaint.js";
import { completionsUrl } from "./endpoint.js";
import type { Message } from "./prompt.js";
import { type Reply, parse, readReply, withoutSecretKey } from "./reply.js";

/** The server would not take a request that has an image. */
export class ImageRefused extends Error {}

/** `onWait` hears of each pause before a retry. */
export async function complete(
  messages: Message[],
  settings: Settings,
  stop: AbortSignal,
  onWait: (seconds: number) => void,
): Promise<Reply> {
  if (!(await host.network.mayReach(completionsUrl(settings.endpoint)))) {
    throw new Error("pagelens may not reach the endpoint's host. Press Save in Settings, and allow it.");
  }
  const { model, maxReplyTokens, apiKey } = settings;
  const sent = messages.map((message) => onWire(message, apiKey));
  let body: Body = { model, messages: sent, temperature: prompts.temperature, max_tokens: maxReplyTokens };
  for (let retries = 0; ;) {
    const response = await post(JSON.stringify(body), settings, stop);
    const text = new TextDecoder().decode(response.body);
    const json = parse(text);
    if (response.status < 300 && json?.choices?.[0]) return readReply(json, messages, maxReplyTokens, apiKey);
    const complaint = new Complaint(response.status, text);
    const amended = complaint.amended(body);
    if (amended) {
      body = amended;
      continue;
    }
    if (messages.some(({ image }) => image) && complaint.refusesImage) throw new ImageRefused();
    if (!complaint.mayPass || retries === prompts.retry.max_retries) throw complaint.error(apiKey);
    const seconds = retryAfter(response) ?? complaint.retryDelay ?? prompts.retry.first_wait_seconds * 2 ** retries;
    retries += 1;
    if (seconds > prompts.retry.max_wait_seconds) {
      throw new Error(`The endpoint is busy, and asks for a wait of ${seconds} s. Try again after that.`);
    }
    onWait(seconds);
    await unlessAborted(stop, sleep(seconds * 1000));
  }
}

/** A page can show the key too, as its provider's own does. */
function onWire({ role, content, image }: Message, key: string): unknown {
  const text = withoutSecretKey(content, key);
  const parts = [
    { type: "text", text },
    { type: "image_url", image_url: { url: image } },
  ];
  return { role, content: image ? parts : text };
}

async function post(body: string, settings: Settings, stop: AbortSignal): Promise<Received> {
  const { endpoint, apiKey, timeoutSeconds } = settings;
  const url = completionsUrl(endpoint);
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const response = await send(
    url,
    { method: "POST", headers, body, credentials: "omit", signal: stop },
    timeoutSeconds,
  );
  switch (response) {
    case "redirect":
      throw new Error("The endpoint redirects. Set it to the final address.");
    case "timeout":
      throw new Error(`No reply came in ${timeoutSeconds} s. Raise the time-out, or lower the input budget.`);
    case "unreachable":
      throw new Error(`${url.host} could not be reached. Check the endpoint, and that its server is running.`);
    case "too large":
      throw new Error("The endpoint sent far more than a reply. Check that it is an OpenAI-compatible one.");
    default:
      return response;
  }
}

/** In seconds. The header holds either those or a date. */
function retryAfter(response: Received): number | undefined {
  const value = response.headers.get("retry-after") ?? "";
  const seconds = /^\d+(?:\.\d+)?$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(Math.ceil(seconds), 0);
}
