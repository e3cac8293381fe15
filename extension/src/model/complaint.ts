// What a server said in place of a reply, and how to change the request for it. This follows
// crates/cli/src/model/complaint.rs.

import dialects from "../../../crates/cli/src/model/dialects.json";
import prompts from "../../../crates/cli/src/model/prompts.json";
import { isText, parse, quote } from "./reply.js";

export interface Body {
  model: string;
  messages: unknown[];
  temperature?: number;
  max_tokens?: number;
  max_completion_tokens?: number;
  enable_thinking?: false;
}

const numbers = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

export class Complaint {
  /** The wait in seconds that Gemini asks for in the body, in place of `Retry-After`. */
  readonly retryDelay: number | undefined;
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
    const delays = [json?.error?.details].flat().map((detail) => detail?.retryDelay);
    const delay = delays.filter(isText).find((it) => /^\d+(?:\.\d+)?s$/.test(it));
    this.retryDelay = delay === undefined ? undefined : Math.ceil(Number.parseFloat(delay));
  }

  /** A 429 may speak of too many tokens too, but means too many in a minute. */
  private get isOverflow(): boolean {
    return this.status !== 429 && (this.status === 413 || this.says(dialects.overflow));
  }

  get mayPass(): boolean {
    return !this.isOverflow && (this.status === 429 || this.status >= 500);
  }

  /** Of a request with an image. A server that takes only text may complain of nothing but the request's shape. */
  get refusesImage(): boolean {
    if (this.status === 429 || this.says(dialects.overflow)) return false;
    return [400, 413, 415, 422].includes(this.status) || /image|vision|multi-?modal/.test(this.clues);
  }

  /** The cap at least halves, and each other change can be made only once, which bounds the tries. */
  amended(body: Body): Body | undefined {
    if (this.status !== 400 && this.status !== 422) return undefined;
    const name = "max_tokens" in body ? "max_tokens" : "max_completion_tokens";
    const cap = body[name] ?? 0;
    if (this.refusesCap(cap)) {
      const lower = Math.min(Math.floor(cap / 2), this.room() ?? cap);
      return lower >= prompts.min_reply_tokens ? { ...body, [name]: lower } : undefined;
    }
    if (this.isOverflow) return undefined;
    const { max_tokens: oldCap, ...withoutCap } = body;
    if (oldCap && this.clues.includes("max_completion_tokens")) return { ...withoutCap, max_completion_tokens: cap };
    const { temperature, ...rest } = body;
    if (temperature && this.clues.includes("temperature")) return rest;
    const mustNotThink = this.clues.includes("enable_thinking") && !("enable_thinking" in body);
    return mustNotThink ? { ...body, enable_thinking: false } : undefined;
  }

  error(key: string): Error {
    // Servers repeat a part of the key with a 401, which could not be recognised.
    return new Error(this.advice() + (this.status === 401 ? "" : quote(this.words, key)));
  }

  private refusesCap(cap: number): boolean {
    const isNamed = this.says(dialects.cap_names) && this.says(dialects.too_large);
    return isNamed || (this.isOverflow && numbers(this.clues).includes(cap));
  }

  /** How many tokens the prompt leaves of the context, if the server gives both sizes. */
  private room(): number | undefined {
    const [context] = numbers(this.clues.split(dialects.before_context_size)[1] ?? "");
    const words = dialects.after_prompt_size.find((it) => this.clues.includes(it));
    const prompt = words === undefined ? undefined : numbers(this.clues.split(words)[0]).at(-1);
    return context === undefined || prompt === undefined ? undefined : context - prompt;
  }

  private says(anyOf: string[]): boolean {
    return anyOf.some((words) => this.clues.includes(words));
  }

  private advice(): string {
    const { status } = this;
    if (this.isOverflow) return "This does not fit the model's context. Lower the input budget or the reply limit.";
    if (status < 300) return "The endpoint sent no chat completion. Check its address, which usually ends in /v1.";
    const answered = `The endpoint answered ${status}.`;
    if (this.mayPass) return `${answered} It was tried several times; try later.`;
    if (status === 401) return `${answered} Check the key in Settings.`;
    if (status === 403) {
      const ollama = "for Ollama, set OLLAMA_ORIGINS to chrome-extension://*";
      return `${answered} Check the key, and that the server accepts requests from extensions (${ollama}).`;
    }
    if (status === 404 || status === 405) return `${answered} Check the model's name, and the endpoint's path.`;
    return `${answered} Check the model's name and the reply limit.`;
  }
}
