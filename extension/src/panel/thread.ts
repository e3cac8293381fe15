// Draws a conversation's turns.

import { count } from "../base.js";
import type { Conversation, Step, Turn, Work } from "../store/conversations.js";
import { SHELVES } from "../store/library.js";
import { formatted } from "./answer.js";
import { button, byId, copy, element, picture, revealed, worded } from "./dom.js";

const FLAGS = { failed: "Failed", refused: "Refused" };

export class Thread {
  /** What is finished is drawn once, so that a selection, an open step or a script's result stays. */
  private readonly drawn = new WeakMap<Turn | Step, HTMLElement>();

  constructor(private readonly retry: (turn: Turn) => unknown) {}

  /** `status` stands under the turn that is `running`, or at the end until that has begun. */
  show({ turns, pages }: Conversation, running: Turn | undefined, status: HTMLElement | undefined): void {
    const parts = turns.flatMap((turn, place) => [
      ...(turn.page === turns[place - 1]?.page ? [] : [element("h2", "about", pages[turn.page]?.title ?? "")]),
      turn === running ? this.turn(turn, status) : this.once(turn, () => this.turn(turn)),
    ]);
    if (status && !running) parts.push(status);
    byId("thread").replaceChildren(...parts);
    // An answer is read from its start, and a task is followed at its end.
    if (running ? running.work : status) this.scrollToEnd();
    else
      parts
        .at(-1)
        ?.querySelector(turns.at(-1)?.work ? ".cost" : ".question")
        ?.scrollIntoView();
  }

  scrollToEnd(): void {
    byId("thread").scrollTop = byId("thread").scrollHeight;
  }

  private once(thing: Turn | Step, draw: () => HTMLElement): HTMLElement {
    const shown = this.drawn.get(thing) ?? draw();
    this.drawn.set(thing, shown);
    return shown;
  }

  private turn(turn: Turn, status?: HTMLElement): HTMLElement {
    const { question, answer, notes, problem, work } = turn;
    const shown = element("article", "turn", worded("p", "question", question ?? "Summarize this page"));
    if (work) {
      const steps = work.steps.map((step) => {
        if (step.state !== "running") return this.once(step, () => row(step));
        return row(status ? step : { ...step, state: "failed", result: "The task ended during this step." });
      });
      shown.append(element("ol", "steps", ...steps), element("p", "hint cost", spent(work)));
    }
    if (answer) shown.append(formatted(answer));
    if (status) {
      shown.append(status);
      return shown;
    }
    const actions = element("div", "actions");
    if (answer || work) shown.append(...notes.map((note) => element("p", "hint", note)));
    if (answer) actions.append(button("Copy", () => copy(answer)));
    if (problem) {
      shown.append(element("p", answer ? "note" : "note error", problem));
      actions.append(button("Try again", () => this.retry(turn), "retry"));
    }
    shown.append(actions);
    return shown;
  }
}

function row({ thought, action, state, result, target, image }: Step): HTMLElement {
  const { tool, ...given } = action;
  const values = Object.entries(given).map(
    ([name, value]) => (name === "ref" && target) || `${name}: ${JSON.stringify(value)}`,
  );
  const call = element("span", "call", element("b", "", tool), ` ${revealed(values.join(", "))}`);
  const summary = element("summary", "", call, worded("span", "thought", thought));
  const details = element("details", "", summary, element("pre", "", result || "No result yet."));
  const shown = element("li", state, details);
  if (state === "failed" || state === "refused") call.prepend(element("span", "flag", FLAGS[state]), " ");
  // The user may have deleted it since.
  if (image) void SHELVES.file.read(image).then(async (file) => file && shown.append(await picture(file, image)));
  return shown;
}

function spent({ steps, tokens, estimated, cost, seconds }: Work): string {
  const parts = [count(steps.length, "step"), `${estimated ? "about " : ""}${count(tokens, "token")}`];
  if (cost) parts.push(`cost ${cost.toLocaleString("en", { maximumSignificantDigits: 3 })}`);
  if (seconds >= 1) parts.push(`${Math.round(seconds)} s`);
  return parts.join(" · ");
}
