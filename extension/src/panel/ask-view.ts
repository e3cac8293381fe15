// The Ask view: a conversation about the pages that the tab has shown.

import { complete } from "../model/client.js";
import { request } from "../model/conversation.js";
import { loadSettings, onSettingsChanged } from "../store/settings.js";
import { type Turn, loadThread, saveThread } from "../store/thread.js";
import { formatted } from "./answer.js";
import { attempt, button, byId, copy, element, messageOf, on, showView } from "./dom.js";
import type { PageView } from "./page-view.js";

const CLOSED = "The panel was closed before the reply came.";
const questionField = byId<HTMLTextAreaElement>("question");

export class AskView {
  private thread: Turn[] = [];
  private running: { stop: AbortController; turn?: Turn; status: HTMLElement } | undefined;

  constructor(
    private readonly tabId: number,
    private readonly pages: PageView,
  ) {
    const form = byId<HTMLFormElement>("ask-form");
    on(form, "submit", () => questionField.value.trim() && this.send(questionField.value.trim()));
    on(byId("summarize"), "click", () => this.send(null));
    on(byId("stop"), "click", () => this.running?.stop.abort(new Error("Stopped.")));
    // Otherwise the request fails as the panel closes, and the endpoint gets the blame.
    addEventListener("beforeunload", () => this.running?.stop.abort(new Error(CLOSED)));
    on(byId("set-up"), "click", () => showView("settings"));
    on(byId("clear"), "click", () => {
      this.thread = [];
      this.show();
      return saveThread(tabId, this.thread);
    });
    questionField.addEventListener("keydown", (event) => {
      // While an input method is composing, Enter picks a word.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    onSettingsChanged(() => void attempt(showModel));
  }

  async start(): Promise<void> {
    this.thread = await loadThread(this.tabId);
    this.show();
    await showModel();
  }

  /** `failed` is the last turn, which this one replaces. */
  private async send(question: string | null, failed?: Turn): Promise<void> {
    if (this.running) return;
    const status = element("p", "waiting", "Waiting for the model…");
    const stop = new AbortController();
    this.running = { stop, status };
    this.show();
    try {
      const [{ page, title }, settings] = await Promise.all([this.pages.page(), loadSettings()]);
      if (failed && failed.page !== page.capture.identity) throw new Error("Go back to that page to try again.");
      const earlier = this.thread.filter((turn) => turn !== failed);
      const { messages, notes } = request(page, earlier, question, settings);
      // A later panel finds this problem, should this one close first.
      const turn: Turn = { page: page.capture.identity, title, question, answer: "", notes, problem: CLOSED };
      [this.thread, this.running.turn] = [[...earlier, turn], turn];
      if (question === questionField.value.trim()) questionField.value = "";
      await attempt(() => saveThread(this.tabId, this.thread));
      this.show();
      const onWait = (seconds: number): void => {
        status.textContent = `The endpoint is busy. Trying again in ${seconds} s…`;
      };
      const reply = await complete(messages, settings, stop.signal, onWait).catch((cause: unknown) => {
        return { answer: "", problem: messageOf(cause), notes: [] };
      });
      Object.assign(turn, reply, { notes: [...notes, ...reply.notes] });
      await saveThread(this.tabId, this.thread);
    } finally {
      this.running = undefined;
      this.show();
    }
  }

  private show(): void {
    const parts = this.thread.flatMap((turn, place) => [
      ...(turn.page === this.thread[place - 1]?.page ? [] : [element("h2", "about", turn.title)]),
      this.turn(turn),
    ]);
    byId("thread").replaceChildren(...parts);
    byId("thread").hidden = !parts.length;
    byId("ask-notice").hidden = parts.length > 0;
    byId("clear").hidden = !parts.length || Boolean(this.running);
    byId("stop").hidden = !this.running;
    byId("ask").hidden = byId<HTMLButtonElement>("summarize").disabled = Boolean(this.running);
    parts.at(-1)?.scrollIntoView();
  }

  private turn(turn: Turn): HTMLElement {
    const question = element("p", "question", turn.question ?? "Summarize this page");
    question.dir = "auto";
    const shown = element("article", "turn", question);
    if (turn === this.running?.turn) {
      shown.append(this.running.status);
      return shown;
    }
    const actions = element("div", "actions");
    if (turn.answer) {
      shown.append(formatted(turn.answer), ...turn.notes.map((note) => element("p", "hint", note)));
      actions.append(button("Copy", () => copy(turn.answer)));
    }
    if (turn.problem) {
      shown.append(element("p", turn.answer ? "note" : "note error", turn.problem));
      if (turn === this.thread.at(-1)) actions.append(button("Try again", () => this.send(turn.question, turn)));
    }
    shown.append(actions);
    return shown;
  }
}

async function showModel(): Promise<void> {
  const { endpoint, model } = await loadSettings();
  byId("set-up").hidden = Boolean(endpoint);
  byId<HTMLFieldSetElement>("composer").disabled = !endpoint;
  byId("ask-notice-text").textContent = endpoint
    ? `The page's text goes to ${model} at ${new URL(endpoint).host}, and only when you ask.`
    : "Connect any OpenAI-compatible endpoint, such as one on your own computer. Everything else works without one.";
}
