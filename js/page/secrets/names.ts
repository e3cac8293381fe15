// What a field's names say of its value.

import * as words from "./words.js";

/** In characters. The rest of a longer name is a sentence about something else. */
const MAX_NAME = 80;

export const SECRET = 1;
export const CARD = 2;
/** A number that is no secret, such as an order's. */
export const NUMBER = 4;
export const HIDE = 8;

/** The flags above that apply. */
export function says(name: string): number {
  const start = Array.from(name.trimStart().slice(0, 2 * MAX_NAME)).slice(0, MAX_NAME).join("");
  const lower = (text: string): string => text.replaceAll("İ", "i").replaceAll("Σ", "σ").toLowerCase();
  // The letters without what parts them, and the words, of which `cardNo` has two.
  const joined = lower(start.replace(/[^a-zA-Z\P{ASCII}]|\s/gu, ""));
  const spaced = start.replace(/(?<=[a-z])(?=[A-Z])|[\u3001-\u30ff\u3400-\u9fff\uff00-\uffef]/g, " ");
  const own: string[] = lower(spaced).match(/\p{Alphabetic}+/gu) ?? [];
  const has = (known: string[]): boolean => own.some((word) => known.includes(word));
  const hasPart = (known: string[]): boolean => known.some((part) => joined.includes(part));
  const isSecret =
    hasPart(words.SECRET_PARTS) ||
    has(words.SECRETS) ||
    own.slice(1).some((word, at) => words.SECRETS.includes(own[at] + word)) ||
    (has(words.LIKELY_SECRETS) && !has(words.BESIDE_SECRETS));
  return (
    (isSecret ? SECRET : 0) |
    (hasPart(words.CARD_PARTS) || own.includes("cc") ? CARD : 0) |
    (has(words.NUMBERS) || hasPart(words.NUMBER_PARTS) ? NUMBER : 0) |
    (hasPart(words.HIDE) ? HIDE : 0)
  );
}
