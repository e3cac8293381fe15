// Conversations, with the text of the pages that they are about. A list of them reads only their small headings.

import { randomId } from "../base.js";
import { host } from "../host.js";
import { keysUnder, onChangeUnder, read, write } from "./local.js";

const HEADING = "conversation/";
const BODY = "transcript/";

export interface Heading {
  id: string;
  title: string;
  /** The address of the page that it began on. */
  url: string | null;
  /** Milliseconds since 1970, or 0 if it has never been saved. */
  savedAt: number;
}

export interface Conversation extends Heading {
  turns: Turn[];
  /** By their `identity`. */
  pages: Record<string, SavedPage | undefined>;
}

export interface SavedPage {
  title: string;
  url: string | null;
  text: string;
}

export interface Turn {
  /** The `identity` of the page that it is about. */
  page: string;
  /** Null asks for a summary. */
  question: string | null;
  answer: string;
  /** What the model did not see. */
  notes: string[];
  /** Why the answer is missing or incomplete. */
  problem: string | null;
  /** Only in Agent mode. */
  work?: Work;
}

export interface Work {
  steps: Step[];
  tokens: number;
  /** Whether the endpoint left some of them uncounted. */
  estimated: boolean;
  /** In the currency of the prices that were set. */
  cost: number;
  seconds: number;
}

export interface Step {
  thought: string;
  action: Action;
  state: "running" | "done" | "failed" | "refused";
  /** The start of what the model was told. */
  result: string;
  /** The control that it acted on, as the model read it. */
  target?: string;
  /** A screenshot's name in the workspace. */
  image?: string;
}

export interface Action {
  tool: string;
  [argument: string]: unknown;
}

export function newConversation(): Conversation {
  return { id: randomId(), title: "", url: null, savedAt: 0, turns: [], pages: {} };
}

/** If another panel has gone on with it meanwhile, it takes a new id, so that neither loses a turn. */
export function saveConversation(conversation: Conversation): Promise<void> {
  return host.storage.exclusively(HEADING, async () => {
    const [stored] = await read<Heading>([HEADING + conversation.id]);
    if (stored && stored.savedAt !== conversation.savedAt) conversation.id = randomId();
    const { id, title, url, turns, pages } = conversation;
    const savedAt = Math.max(Date.now(), conversation.savedAt + 1);
    await write({ [HEADING + id]: { id, title, url, savedAt } satisfies Heading, [BODY + id]: { turns, pages } });
    conversation.savedAt = savedAt;
  });
}

/** The latest first. */
export async function savedConversations(): Promise<Heading[]> {
  return (await read<Heading>(await keysUnder(HEADING))).toSorted((a, b) => b.savedAt - a.savedAt);
}

export async function loadConversation(id: string): Promise<Conversation> {
  const [heading, body] = await read<Conversation>([HEADING + id, BODY + id]);
  if (!body) throw new Error("There is no such conversation. It may have been deleted.");
  return { ...heading, ...body };
}

export function deleteConversation(id: string): Promise<void> {
  return host.storage.exclusively(HEADING, () => host.storage.remove([HEADING + id, BODY + id]));
}

export function onConversationsChanged(listener: () => void): void {
  onChangeUnder(HEADING, listener);
}
