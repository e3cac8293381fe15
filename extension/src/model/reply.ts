// What the endpoint sent back: a reply, or a complaint. This follows crates/cli/src/model/reply.rs.

/** How servers word an overflow. There is no standard code for it. */
const OVERFLOW =
  /context[ _](?:length|size|window)|maximum (?:model length|number of tokens)|(?:prompt|input) is too long/;
/** Enough of a server's own words to show the cause. */
const MAX_QUOTED_CHARS = 300;
/** Local servers are given words such as `none` for a key, which a reply may well use as words. */
const MIN_SECRET_CHARS = 8;

export interface Reply {
  answer: string;
  /** Why the answer stops before its end. */
  problem: string | null;
}

export interface Body {
  model: string;
  messages: unknown[];
  temperature?: number;
  max_tokens?: number;
  max_completion_tokens?: number;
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

const isText = (value: unknown): value is string => typeof value === "string";

/** A server may echo the request as it came, as JSON or in an address. */
function withoutKey(text: string, key: string): string {
  const inJson = JSON.stringify(key).slice(1, -1);
  const forms = key ? new Set([inJson.replaceAll("/", "\\/"), inJson, encodeURIComponent(key), key]) : [];
  return [...forms].reduce((rest, form) => rest.replaceAll(form, "[key]"), text);
}

/** The key is hidden before the words are cut, or its start could be left. */
function quote(words: unknown, key: string): string {
  const shown = isText(words) ? withoutKey(words, key).replace(/\s+/g, " ").trim().slice(0, MAX_QUOTED_CHARS) : "";
  return shown && `\nThe server says: ${shown}`;
}

/** `cap` is the request's `max_tokens`. */
export function readReply(json: Json, cap: number, key: string): Reply {
  const { message, finish_reason: reason } = json.choices[0];
  const parts: Json[] = Array.isArray(message?.content) ? message.content : [{ text: message?.content }];
  const text = parts
    .filter((part) => !["reasoning", "reasoning_text", "thinking"].includes(part?.type))
    .map((part) => part?.text)
    .filter(isText)
    .join("");
  const said = withoutThoughts(text.replaceAll("\r\n", "\n")).trim();
  const answer = key.length < MIN_SECRET_CHARS ? said : withoutKey(said, key);
  const cause = whyStopped(reason, json.usage?.completion_tokens, cap);
  if (answer) return { answer, problem: cause && `The reply was cut off ${cause}` };
  if (cause) throw new Error(`The reply is empty, since the model was stopped ${cause}`);
  const advice = "Try again, with a lower input budget, or with another model.";
  throw new Error(`The reply is empty. ${advice}${quote(message?.refusal, key)}`);
}

/** Some servers leave reasoning at the start. If the chat template has opened the block, only its end is there. */
function withoutThoughts(text: string): string {
  const [whole, before] = /^\s*<think>.*?(?:<\/think>|$)|^(.*?)\n<\/think>\n/s.exec(text) ?? [""];
  const isQuoted = before && (before.includes("<think>") || before.split("```").length % 2 === 0);
  return isQuoted ? text : text.slice(whole.length);
}

/** A full context ends a reply for the same stated reason as the cap does, but has the opposite remedy. */
function whyStopped(reason: unknown, written: unknown, cap: number): string | null {
  if (reason === "content_filter") return "by the server's content filter. Try another model.";
  if (reason === "error") return "by an error in the server. Try again.";
  if (reason !== "length") return null;
  return typeof written === "number" && written < cap
    ? "by the end of the model's context. Lower the input budget, or give the server a larger context."
    : `at the limit of ${cap} tokens. Raise the reply limit, or lower the input budget.`;
}

/** What a server said in place of a reply. */
export class Complaint {
  private readonly status: number;
  private readonly words: string;
  /** The words with the error's code and type, in lower case. */
  private readonly clues: string;

  constructor(status: number, text: string) {
    const json = [parse(text)].flat()[0];
    // A gateway that has sent 200 before its model fails can give the real status only in the body.
    const code = json?.error?.code;
    this.status = status < 300 && Number.isInteger(code) && code >= 400 && code < 600 ? code : status;
    // A gateway's error page says no more than its status.
    const rest = text.trimStart().startsWith("<") ? "" : text;
    this.words = [json?.error?.message, json?.error, json?.message, json?.detail].find(isText) ?? rest;
    this.clues = [this.words, json?.error?.code, json?.error?.type].filter(isText).join(" ").toLowerCase();
  }

  /** A 429 may speak of too many tokens too, but means too many in a minute. */
  private get isOverflow(): boolean {
    return this.status !== 429 && (this.status === 413 || OVERFLOW.test(this.clues));
  }

  get mayPass(): boolean {
    return !this.isOverflow && (this.status === 429 || this.status >= 500);
  }

  /** Drops a parameter that reasoning models refuse. Each can go only once, which bounds the tries. */
  amended(body: Body): Body | undefined {
    if (this.status !== 400 || this.isOverflow) return undefined;
    const { max_tokens: cap, ...withoutCap } = body;
    if (cap && this.clues.includes("max_completion_tokens")) return { ...withoutCap, max_completion_tokens: cap };
    const { temperature, ...rest } = body;
    return temperature && this.clues.includes("temperature") && this.clues.includes("support") ? rest : undefined;
  }

  error(key: string): Error {
    // Servers repeat a part of the key with a 401, which could not be recognised.
    return new Error(this.advice() + (this.status === 401 ? "" : quote(this.words, key)));
  }

  private advice(): string {
    const { status } = this;
    if (this.isOverflow) return "This does not fit the model's context. Lower the input budget or the reply limit.";
    if (status < 300) return "The endpoint sent no chat completion. Check its address, which usually ends in /v1.";
    const answered = `The endpoint answered ${status}.`;
    if (this.mayPass) return `${answered} It was tried several times; try later.`;
    if (status === 401) return `${answered} Check the key in Settings.`;
    if (status === 403) return `${answered} Check the key, and that the server accepts requests from extensions.`;
    if (status === 404 || status === 405) return `${answered} Check the model's name, and the endpoint's path.`;
    return `${answered} Check the model's name and the reply limit.`;
  }
}
