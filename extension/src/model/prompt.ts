// From a page and a task to chat messages. This mirrors crates/cli/src/model/prompt.rs, and a test compares the two.

import prompts from "../../../crates/cli/src/model/prompts.json";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
  /** A `data:` address. */
  image?: string;
}

/** What the model reads. All of it is untrusted. */
export interface Material {
  title: string | null;
  source: string | null;
  text: string;
}

/** The user's words: a question, or with null a summary of `text`. */
export function task(question: string | null, text: string, maxReplyTokens: number): string {
  if (question !== null) return fill(prompts.tasks.ask, { question });
  const aim = Math.floor((estimateTokens(text) * prompts.summary.percent) / 100);
  const tokens = Math.min(Math.max(aim, prompts.summary.min_tokens), maxReplyTokens);
  return fill(prompts.tasks.summarize, { tokens: String(tokens) });
}

/** The messages that start a conversation. */
export function opening(material: Material, firstTask: string): Message[] {
  return [
    { role: "system", content: prompts.system },
    { role: "user", content: fenced(material, firstTask) },
  ];
}

/** The material where it cannot pass for anything else, and then `words`, which are ours or the user's. */
export function fenced(material: Material, words: string): string {
  const [title, source, text] = [lead(material.title), lead(material.source), material.text];
  return fill(prompts.user, { title, source, text, fence: fence([title, source, text]), task: words });
}

export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / prompts.bytes_per_token);
}

/**
 * Whether a server that counted this many tokens can have read only a part of the messages. No usual tokenizer spends
 * less than one token on a word, or two on five Chinese or Japanese characters. A count of 0 says nothing.
 */
export function wasCut(messages: Message[], counted: number): boolean {
  let fewest = 0;
  for (const { content } of messages) {
    const count = (pattern: RegExp): number => content.match(pattern)?.length ?? 0;
    fewest += count(/[A-Za-z0-9\P{ASCII}]+/gu) + Math.floor((count(/[\u3040-\u9FFF]/g) * 2) / 5);
  }
  return fewest > prompts.min_context_tokens && counted > 0 && counted < fewest;
}

/** A JSON string with no kind of line break in it, so that it cannot pass for another line or for our words. */
function lead(value: string | null): string {
  if (value === null) return prompts.lead.missing;
  return JSON.stringify(
    [...value]
      .slice(0, prompts.lead.max_chars)
      .join("")
      .replace(/[\p{Cc}\u2028\u2029]/gu, " "),
  );
}

/** A run of marks that is longer than any in the texts, which therefore cannot close it. */
function fence(texts: string[]): string {
  const { mark } = prompts.fence;
  let [length, run] = [prompts.fence.min_length, 0];
  for (const character of texts.join("\n")) {
    run = character === mark ? run + 1 : 0;
    length = Math.max(length, run + 1);
  }
  return mark.repeat(length);
}

/** Replaces each `{name}` of the template. Values are never scanned, so one that holds a placeholder stays text. */
function fill(template: string, values: Record<string, string>): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => values[name]);
}
