// Agent mode's loop: ask the model for a move, make it, and show it what came of that.

import { messageOf, unlessAborted } from "../base.js";
import { ImageRefused, complete } from "../model/client.js";
import type { Reply } from "../model/reply.js";
import type { Action, Step, Turn, Work } from "../store/conversations.js";
import { SHELVES } from "../store/library.js";
import type { Settings } from "../store/settings.js";
import { Budget } from "./budget.js";
import { Consent, Refusal, type User } from "./consent.js";
import { type Move, fingerprint, readMove } from "./move.js";
import { FORMAT, lead, taskLine } from "./prompt.js";
import { Tabs } from "./tabs.js";
import { toolLines, use } from "./tools/index.js";
import { NO_VISION } from "./tools/screenshot.js";
import { type Context, type Keeping, MAX_PART_CHARS, MIN_PART_CHARS } from "./tools/tool.js";
import { type Outcome, Transcript } from "./transcript.js";

/** This many identical actions in a row are a stall. The last is not carried out. */
const STALL = 3;
/** The model sees the last few results whole. */
const RESULTS_IN_BUDGET = 3;
/** Of each result, for the user to look at and for the saved conversation. */
const MAX_KEPT_CHARS = 2000;

/** The panel, as a task sees it. */
export interface Watcher extends User {
  /** The work has changed. */
  onProgress(): void;
  onWait(seconds: number): void;
}

export class Task {
  readonly work: Work = { steps: [], tokens: 0, estimated: false, cost: 0, seconds: 0 };
  /** What the user should know of the task as a whole. */
  readonly notes: string[] = [];
  private readonly budget: Budget;
  private readonly context: Context;

  constructor(
    settings: Settings,
    keeping: Keeping,
    private readonly watcher: Watcher,
    stop: AbortSignal,
  ) {
    this.budget = new Budget(settings, this.work);
    const signal = AbortSignal.any([stop, this.budget.signal]);
    const user: User = {
      approve: (approval) => this.offTheClock(watcher.approve(approval)),
      answer: (question) => this.offTheClock(watcher.answer(question)),
    };
    const consent = new Consent(user, signal);
    const share = Math.floor(settings.maxInputChars / RESULTS_IN_BUDGET);
    const partChars = Math.min(Math.max(share, MIN_PART_CHARS), MAX_PART_CHARS);
    const transcript = new Transcript(settings.maxInputChars);
    const tabs = new Tabs(consent, transcript, partChars);
    const memo = { long: undefined, files: new Set<string>() };
    this.context = { settings: { ...settings }, keeping, user, consent, transcript, tabs, partChars, signal, ...memo };
  }

  get tabs(): Tabs {
    return this.context.tabs;
  }

  /** Gives the answer, or throws why there is none. It ends at once when it is stopped, whatever it was waiting for. */
  run(task: string, earlier: Turn[]): Promise<string> {
    this.budget.startClock();
    return unlessAborted(this.context.signal, this.loop(task, earlier)).finally(() => this.budget.stopClock());
  }

  private async loop(task: string, earlier: Turn[]): Promise<string> {
    const { transcript, tabs, settings } = this.context;
    transcript.lead = lead(toolLines(), await SHELVES.skill.names(), earlier, settings);
    const first = tabs.read(1, {});
    transcript.add(undefined, { ...first, note: `${first.note}\n\n${taskLine(task)}` });
    for (;;) {
      const move = await this.nextMove();
      if ("done" in move) return move.done;
      this.checkStall(move.action);
      this.budget.checkStep();
      transcript.add(JSON.stringify(move), await this.step(move.thought, move.action));
    }
  }

  private async nextMove(): Promise<Move> {
    const first = await this.reply();
    const move = readMove(first.answer);
    if (typeof move !== "string") return move;
    const again = await this.reply([first.answer, `That reply cannot be used: ${move}. ${FORMAT}`]);
    const second = readMove(again.answer);
    if (typeof second !== "string") return second;
    // A reply that the token budget cut short is no fault of the model's.
    this.budget.roomAfter([]);
    throw new Error(
      again.problem ?? `The model's reply cannot be used, twice in a row: ${second}. Try a larger model.`,
    );
  }

  /** A correction is sent once, and stays out of the transcript, where it would be an example to follow. */
  private async reply(correction?: [said: string, told: string]): Promise<Reply> {
    const { transcript, settings, signal } = this.context;
    const messages = transcript.messages();
    if (correction)
      messages.push({ role: "assistant", content: correction[0] }, { role: "user", content: correction[1] });
    try {
      const capped = { ...settings, maxReplyTokens: this.budget.roomAfter(messages) };
      const reply = await complete(messages, capped, signal, this.watcher.onWait);
      this.budget.spend(messages, reply);
      if (!this.notes.length) this.notes.push(...reply.notes);
      this.watcher.onProgress();
      return reply;
    } catch (cause) {
      if (!(cause instanceof ImageRefused)) throw cause;
      settings.vision = false;
      transcript.withdrawImage(NO_VISION);
      this.notes.push("The endpoint refused a screenshot, so the model went on without. It may have no vision.");
      return this.reply(correction);
    }
  }

  private checkStall(action: Action): void {
    const repeats = this.work.steps.slice(1 - STALL).filter((step) => fingerprint(step.action) === fingerprint(action));
    if (repeats.length === STALL - 1) {
      throw new Error(`The task was stopped, since the model chose the same action ${STALL} times in a row.`);
    }
  }

  private async step(thought: string, action: Action): Promise<Outcome> {
    this.context.signal.throwIfAborted();
    const step: Step = { thought, action, state: "running", result: "" };
    this.work.steps.push(step);
    this.watcher.onProgress();
    const [state, outcome] = await use(step, this.context).then(
      (result) => ["done", result] as const,
      (cause: unknown) => [cause instanceof Refusal ? "refused" : "failed", failure(cause)] as const,
    );
    this.context.signal.throwIfAborted();
    const result = [outcome.note, outcome.material?.text].filter(Boolean).join("\n\n");
    Object.assign(step, {
      state,
      result: result.length > MAX_KEPT_CHARS ? `${result.slice(0, MAX_KEPT_CHARS)}…` : result,
    });
    this.watcher.onProgress();
    return outcome;
  }

  /** The time budget is the agent's, not the user's. */
  private async offTheClock<T>(waiting: Promise<T>): Promise<T> {
    this.budget.stopClock();
    const result = await unlessAborted(this.context.signal, waiting);
    this.budget.startClock();
    return result;
  }
}

/** An error may quote a page, so it is fenced like one. */
function failure(cause: unknown): Outcome {
  if (cause instanceof Refusal) return { note: cause.message };
  const text = messageOf(cause).slice(0, MAX_KEPT_CHARS);
  return { note: "That failed.", material: { title: "Error", source: null, text } };
}
