// The reply in a chat completion. This follows crates/cli/src/model/reply.rs.

import dialects from "../../../crates/cli/src/model/dialects.json";
import { type Message, wasCut } from "./prompt.js";

/** Enough of a server's own words to show the cause. */
const MAX_QUOTED_CHARS = 300;
/** Local servers are given words such as `none` for a key, which a reply may well use as words. */
const MIN_SECRET_CHARS = 8;

export interface Reply {
  answer: string;
  /** Why the answer stops before its end. */
  problem: string | null;
  /** What the model did not see. */
  notes: string[];
  /** Tokens, if the server counts them. */
  usage: { input: number; output: number } | undefined;
}

/** A server may send any JSON at all, so each use checks what it finds. */
type Json = any;

/** JSON, bare or in a code fence. */
export function parse(text: string): Json {
  const fenced = /^(?:```|~~~)/.test(text.trimStart());
  try {
    return JSON.parse(fenced ? text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1) : text);
  } catch {
    return undefined;
  }
}

export const isText = (value: unknown): value is string => typeof value === "string";

/** A server may echo the request as it came, as JSON or in an address. */
function withoutKey(text: string, key: string): string {
  const inJson = JSON.stringify(key).slice(1, -1);
  const forms = key ? new Set([inJson.replaceAll("/", "\\/"), inJson, encodeURIComponent(key), key]) : [];
  return [...forms].reduce((rest, form) => rest.replaceAll(form, "[key]"), text);
}

export function withoutSecretKey(text: string, key: string): string {
  return key.length < MIN_SECRET_CHARS ? text : withoutKey(text, key);
}

/** The key is hidden before the words are cut, or its start could be left. */
export function quote(words: unknown, key: string): string {
  const shown = isText(words) ? withoutKey(words, key).replace(/\s+/g, " ").trim().slice(0, MAX_QUOTED_CHARS) : "";
  return shown && `\nThe server says: ${shown}`;
}

/** `cap` is the user's, even if the server accepted only a lower one. */
export function readReply(json: Json, messages: Message[], cap: number, key: string): Reply {
  const { message, finish_reason: reason } = json.choices[0];
  const parts: Json[] = Array.isArray(message?.content) ? message.content : [{ text: message?.content }];
  const text = parts
    .filter((part) => !dialects.thought_parts.includes(part?.type))
    .map((part) => part?.text)
    .filter(isText)
    .join("");
  const said = withoutThoughts(text.replaceAll("\r\n", "\n")).trim();
  const answer = withoutSecretKey(said, key);
  const { prompt_tokens: counted, completion_tokens: written } = json.usage ?? {};
  const cause = whyStopped(isText(reason) ? reason : "", written, cap, key);
  const isCounted = [counted, written].every((tokens) => Number.isInteger(tokens) && tokens > 0);
  const usage = isCounted ? { input: counted, output: written } : undefined;
  const notes = Number.isInteger(counted) && wasCut(messages, counted) ? [promptCut(counted)] : [];
  if (answer) return { answer, problem: cause && `The reply was cut off ${cause}`, notes, usage };
  if (cause) throw new Error(`The reply is empty, since the model was stopped ${cause}`);
  const advice = "Try again, with a lower input budget, or with another model.";
  throw new Error(`The reply is empty. ${advice}${quote(message?.refusal, key)}`);
}

const promptCut = (counted: number): string =>
  `The server counted only ${counted} tokens, so it seems to have cut the prompt, and this may be about a part of the ` +
  "page. Lower the input budget, or give the server a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH).";

/** Some servers leave reasoning at the start. If the chat template has opened the block, only its end is there. */
function withoutThoughts(text: string): string {
  const block = new RegExp(`^\\s*<(${dialects.thought_tags.join("|")})>.*?(?:</\\1>|$)|^(.*?)\n</think>\n`, "s");
  const [whole, , before] = block.exec(text) ?? [""];
  const isQuoted = before && (before.includes("<think>") || before.split("```").length % 2 === 0);
  return isQuoted ? text : text.slice(whole.length);
}

/** Null for a whole reply. A reason that is not known to mean that counts as a cut. */
function whyStopped(reason: string, written: unknown, cap: number, key: string): string | null {
  const known = reason.toLowerCase();
  if (dialects.finished.includes(known)) return null;
  if (known === "content_filter") return "by the server's content filter. Try another model.";
  if (!dialects.out_of_room.includes(known)) return `by the server. Try again.${quote(reason, key)}`;
  // A full context ends a reply for the same stated reason as the cap does, but has the opposite remedy.
  return typeof written === "number" && written < cap
    ? "by the end of the model's context. Lower the input budget, or give the server a larger context."
    : `at the limit of ${cap} tokens. Raise the reply limit, or lower the input budget.`;
}
