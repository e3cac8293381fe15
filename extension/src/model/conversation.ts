// Shares the input budget between a page and what has been said about it.

import type { Extraction } from "pagelens-wasm";

import { type Page, clean, filledIn } from "../page/clean.js";
import type { Turn } from "../store/conversations.js";
import type { Settings } from "../store/settings.js";
import { type Message, opening, task } from "./prompt.js";

/** The page is what answers come from, so it keeps most of the budget. */
export const HISTORY_SHARE = 1 / 3;
/** Of the page's part, for the forms that the user has typed in. */
const FORMS_SHARE = 1 / 4;
const CUT = " […]";
/** Pages whose text only stands in for their content, so that a call would be paid for nothing. */
const NOTICES: Record<string, string | undefined> = {
  bot_challenge: "the page is a check for robots",
  javascript_shell: "the page seems to be loading still",
};

interface Exchange {
  question: string | null;
  asked: string;
  answer: string;
}

export interface Request {
  messages: Message[];
  notes: string[];
}

const size = (text: string): number => [...text].length;

/** A summary stands alone. A question follows the turns in `thread` that are about the same page. */
export function request(page: Page, thread: Turn[], question: string | null, settings: Settings): Request {
  const { maxInputChars, maxReplyTokens } = settings;
  const earlier = question === null ? [] : thread.filter((turn) => turn.page === page.capture.identity && turn.answer);
  const history = latest(earlier, Math.floor(maxInputChars * HISTORY_SHARE), maxReplyTokens);
  const maxChars = history.reduce((left, { asked, answer }) => left - size(asked) - size(answer), maxInputChars);
  // "And why?" names no passage, but the question before it does.
  const query = question && [question, history.at(-1)?.question].filter(Boolean).join("\n");
  const read = query === null ? clean(page, { maxChars }) : withForms(page, maxChars, query);
  if (!read.content) throw new Error("The page has no text to send. Try “Whole page” among its options.");
  const notice = read.warnings.map(({ code }) => NOTICES[code]).find(Boolean);
  if (notice && page.options.scope !== "page") {
    throw new Error(`Nothing was sent: ${notice}. “Whole page”, among its options, sends what there is.`);
  }

  const tasks = [...history.map(({ asked }) => asked), task(question, read.content, maxReplyTokens)];
  const messages = opening({ title: read.title, source: read.url, text: read.content }, tasks[0]);
  for (const [place, { answer }] of history.entries()) {
    messages.push({ role: "assistant", content: answer }, { role: "user", content: tasks[place + 1] });
  }

  const notes = [];
  if (page.capture.isOldView) notes.push("The page's address had changed, but not yet its text.");
  if (read.truncated) {
    const [seen, all] = [read.chars, read.totalChars].map((count) => count.toLocaleString("en"));
    notes.push(`The model saw ${seen} of the page's ${all} characters. Raise the input budget to send more.`);
  }
  if (history.length < earlier.length || history.at(-1)?.answer !== earlier.at(-1)?.answer) {
    notes.push("Some of the conversation did not fit the input budget, and was left out.");
  }
  return { messages, notes };
}

/** A form may be outside the main content, or the passages that match, and still be what the question is about. */
function withForms(page: Page, maxChars: number, query: string): Extraction {
  const read = clean(page, { maxChars, query });
  const forms = filledIn(page, Math.floor(maxChars * FORMS_SHARE));
  if (forms.split("\n").every((line) => read.content.includes(line))) return read;
  const rest = clean(page, { maxChars: maxChars - size(`\n\n${forms}`), query });
  return { ...rest, content: `${rest.content}\n\n${forms}` };
}

/** The last turns that fit. The very last is cut rather than dropped, since a follow-up most likely refers to it. */
export function latest(turns: Turn[], room: number, maxReplyTokens: number): Exchange[] {
  const kept: Exchange[] = [];
  for (const { question, answer } of turns.toReversed()) {
    // The answer stands in for the text that a summary was made from; only the length that was asked for depends on it.
    const asked = task(question, answer, maxReplyTokens);
    room -= size(asked);
    if (size(answer) > room) {
      const start = [...answer].slice(0, Math.max(room - CUT.length, 0)).join("");
      if (start && !kept.length) kept.push({ question, asked, answer: start + CUT });
      break;
    }
    room -= size(answer);
    kept.unshift({ question, asked, answer });
  }
  return kept;
}
