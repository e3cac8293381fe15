// One turn of the model's: a thought, and either an action or the answer.

import { isText } from "../model/reply.js";
import type { Action } from "../store/conversations.js";

export type Move = { thought: string } & ({ action: Action } | { done: string });

/** The reply must end with it. One in the middle of a sentence may be a quotation from the page. */
const FENCED = /^(?:(?!```|~~~)[^])*(```+|~~~+)\w*\s*(\{[^]*\})\s*\1$/;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A string says what is wrong with the reply. */
export function readMove(reply: string): Move | string {
  let json: unknown;
  try {
    json = JSON.parse(FENCED.exec(reply.trim())?.[2] ?? reply);
  } catch {
    return "it is not one JSON object";
  }
  if (!isRecord(json)) return "it is not one JSON object";
  const { thought, action = null, done = null } = json;
  if (!isText(thought)) return 'it has no "thought"';
  if ((action === null) === (done === null)) return 'it must have either "action" or "done"';
  if (action === null)
    return isText(done) && done.trim() ? { thought, done } : '"done" must be the answer, as a string';
  if (!isRecord(action) || !isText(action.tool)) return '"action" must be one object, with a "tool"';
  return { thought, action: { ...action, tool: action.tool } };
}

/** The same for actions that differ only in the order of their keys. */
export function fingerprint(action: Action): string {
  const sorted = (record: object): object => Object.fromEntries(Object.entries(record).toSorted());
  return JSON.stringify(action, (_, value: unknown) => (isRecord(value) ? sorted(value) : value));
}
