// What a task may spend, and what it has spent.

import { count } from "../base.js";
import { type Message, estimateTokens } from "../model/prompt.js";
import type { Reply } from "../model/reply.js";
import type { Work } from "../store/conversations.js";
import type { Settings } from "../store/settings.js";

/** Models count an image in their own ways. This is about what a screenful costs with the common ones. */
const IMAGE_TOKENS = 1500;
/** A move with a short thought. */
const MIN_REPLY_TOKENS = 100;

const overrun = (limit: string): Error => new Error(`The task used up its budget of ${limit}. Raise it in Settings.`);

export class Budget {
  private readonly clock = new AbortController();
  /** Aborts when the time is up. */
  readonly signal = this.clock.signal;
  private running: { since: number; timer: ReturnType<typeof setTimeout> } | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly work: Work,
  ) {}

  startClock(): void {
    const { maxTaskSeconds } = this.settings;
    const end = (): void => this.clock.abort(overrun(count(maxTaskSeconds, "second")));
    this.running = { since: performance.now(), timer: setTimeout(end, (maxTaskSeconds - this.work.seconds) * 1000) };
  }

  stopClock(): void {
    if (!this.running) return;
    clearTimeout(this.running.timer);
    this.work.seconds += (performance.now() - this.running.since) / 1000;
    this.running = undefined;
  }

  /** The model may still answer once it has taken its last step. */
  checkStep(): void {
    if (this.work.steps.length >= this.settings.maxSteps) throw overrun(count(this.settings.maxSteps, "step"));
  }

  /** The most tokens that the reply to these messages may have. A call that cannot fit is not made. */
  roomAfter(messages: Message[]): number {
    const { maxTaskTokens, maxReplyTokens } = this.settings;
    const room = maxTaskTokens - this.work.tokens - tokensIn(messages);
    if (room < MIN_REPLY_TOKENS) throw overrun(count(maxTaskTokens, "token"));
    return Math.min(room, maxReplyTokens);
  }

  spend(messages: Message[], { usage, answer }: Reply): void {
    const { input, output } = usage ?? { input: tokensIn(messages), output: estimateTokens(answer) };
    this.work.tokens += input + output;
    this.work.cost += (input * this.settings.inputPrice + output * this.settings.outputPrice) / 1e6;
    this.work.estimated ||= !usage;
  }
}

function tokensIn(messages: Message[]): number {
  return messages.reduce((sum, { content, image }) => sum + estimateTokens(content) + (image ? IMAGE_TOKENS : 0), 0);
}
