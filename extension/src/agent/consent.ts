// What the user must approve. The tools ask here before they act, so nothing that a page or a model says can stand in
// for the user's click.

import { unlessAborted } from "../base.js";
import { host } from "../host.js";

export interface Approval {
  question: string;
  /** What allowing it means. */
  warning?: string;
  /** The script, request or text in question. It is shown whole. */
  detail?: string;
  /** Allowing it also asks the browser for this host. */
  reach?: URL;
}

export interface User {
  approve(approval: Approval): Promise<boolean>;
  answer(question: string): Promise<string>;
}

/** Holds for one task. */
export class Consent {
  /** Those that the agent may read and act on in a tab, as the user. */
  readonly origins: string[] = [];
  private readonly granted = new Set<string>();
  private readonly refused = new Set<string>();

  constructor(
    private readonly user: User,
    private readonly signal: AbortSignal,
  ) {}

  /** Asks each time, except that a refusal stands. */
  async each(approval: Approval): Promise<void> {
    this.signal.throwIfAborted();
    const key = JSON.stringify([approval.question, approval.detail]);
    if (!this.refused.has(key) && (await unlessAborted(this.signal, this.user.approve(approval)))) return;
    this.refused.add(key);
    throw new Refusal();
  }

  /** Asks once in the task. */
  async once(approval: Approval): Promise<void> {
    if (!this.granted.has(approval.question)) await this.each(approval);
    this.granted.add(approval.question);
    this.signal.throwIfAborted();
  }

  /** For a tab that goes, or has gone, to `url`. */
  async visit(url: URL, isNewTab = false): Promise<void> {
    // A click on the toolbar button gives access to its own tab only.
    if (!this.origins.includes(url.origin) || (isNewTab && !(await host.network.mayReach(url)))) {
      const warning = "For this task, the agent may read this site and act on it as you, with your cookies.";
      await this.each({ question: `Let the agent use ${url.origin}?`, warning, detail: url.href, reach: url });
      this.origins.push(url.origin);
    }
    this.signal.throwIfAborted();
  }

  /** For a plain GET without cookies. */
  async fetch(url: URL): Promise<void> {
    if (!this.origins.includes(url.origin) || !(await host.network.mayReach(url))) {
      const warning = "For this task, the agent may send GET requests there, without your cookies.";
      await this.once({ question: `Let the agent fetch from ${url.origin}?`, warning, detail: url.href, reach: url });
    }
    this.signal.throwIfAborted();
  }
}

export class Refusal extends Error {
  constructor() {
    super("The user refused this.");
  }
}
