// The Ask view: a conversation about the pages that the tab has shown, in which a turn is a question or a task.

import { Task, type Watcher } from "../agent/task.js";
import { messageOf, unlessAborted } from "../base.js";
import { complete } from "../model/client.js";
import { request } from "../model/conversation.js";
import { type Page, forQuestion, fromSaved, toSaved } from "../page/clean.js";
import type { Turn } from "../store/conversations.js";
import { type Settings, loadSettings, onSettingsChanged } from "../store/settings.js";
import { approvalCard, questionCard } from "./cards.js";
import type { Chat } from "./chat.js";
import { attempt, byId, element, on, showView } from "./dom.js";
import type { PageView } from "./page-view.js";
import { Thread } from "./thread.js";

const CLOSED = "The panel was closed, or its page left, before the reply came.";

const questionField = (): HTMLTextAreaElement => byId("question");
const isAgentMode = (): boolean => byId<HTMLInputElement>("agent-mode").checked;

interface Run {
  stop: AbortController;
  /** Stands under the turn while it runs: what it waits for, or what it asks of the user. */
  status: HTMLElement;
  turn?: Turn;
}

export class AskView {
  private running: Run | undefined;
  private readonly thread = new Thread((turn) => this.send(turn.question, Boolean(turn.work), turn));

  constructor(
    private readonly chat: Chat,
    private readonly pages: PageView,
  ) {
    const form = byId<HTMLFormElement>("ask-form");
    const typed = (): string => questionField().value.trim();
    on(form, "submit", () => typed() && this.send(typed(), isAgentMode()));
    on(byId("summarize"), "click", () => this.send(null, false));
    on(byId("stop"), "click", () => this.running?.stop.abort(new Error("Stopped.")));
    // Otherwise the request fails as the panel closes, and the endpoint gets the blame.
    addEventListener("beforeunload", () => this.running?.stop.abort(new Error(CLOSED)));
    on(byId("set-up"), "click", () => showView("settings"));
    on(byId("modes"), "change", showMode);
    on(byId("new"), "click", () => this.after(chat.startNew()));
    on(byId("unpin"), "click", () => this.after(chat.unpin()));
    on(byId("temporary"), "change", () => chat.setTemporary(byId<HTMLInputElement>("temporary").checked));
    questionField().addEventListener("keydown", (event) => {
      // While an input method is composing, Enter picks a word.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    onSettingsChanged(() => void attempt(showMode));
    pages.onShown = () => this.showPin();
  }

  async start(): Promise<void> {
    await this.after(this.chat.restore());
    await showMode();
  }

  async open(id: string): Promise<void> {
    if (this.running) throw new Error("Stop what is running first.");
    await this.after(this.chat.open(id));
    showView("ask");
    this.thread.scrollToEnd();
  }

  async delete(id: string): Promise<void> {
    if (this.running && id === this.chat.conversation.id) throw new Error("Stop what is running first.");
    await this.after(this.chat.delete(id));
  }

  private async after(change: Promise<void>): Promise<void> {
    await change.finally(() => this.show());
  }

  /** `failed` is the last turn, which is to be tried again. */
  private async send(question: string | null, asTask: boolean, failed?: Turn): Promise<void> {
    if (this.running) return;
    const status = element("div", "status", element("p", "waiting", "Reading the page…"));
    const run: Run = (this.running = { stop: new AbortController(), status });
    this.show();
    try {
      const settings = await loadSettings();
      if (asTask && question) await this.perform(run, question, settings);
      else await this.ask(run, question, settings, failed);
    } finally {
      this.running = undefined;
      this.show();
    }
  }

  /** One call to the model, which has no tools. */
  private async ask(run: Run, question: string | null, settings: Settings, failed?: Turn): Promise<void> {
    const subject = await unlessAborted(run.stop.signal, this.subject());
    const page = question === null ? subject : forQuestion(subject);
    if (failed && failed.page !== page.capture.identity) throw new Error("Go back to that page to try again.");
    const earlier = this.chat.conversation.turns.filter((turn) => turn !== failed);
    const { messages, notes } = request(page, earlier, question, settings);
    // What came of the last try stays until there is something to put in its place.
    const turn = await this.begin(run, page, { question, answer: failed?.answer ?? "", notes }, failed);
    const reply = await complete(messages, settings, run.stop.signal, this.watcher(run).onWait).catch((cause) => {
      return { answer: turn.answer, problem: messageOf(cause), notes: [] };
    });
    Object.assign(turn, { answer: reply.answer, problem: reply.problem, notes: [...notes, ...reply.notes] });
    await this.chat.save();
  }

  /** A task that is tried again is a turn of its own, since what the first try did stays done. */
  private async perform(run: Run, question: string, settings: Settings): Promise<void> {
    const { chat } = this;
    const task = new Task(settings, chat, this.watcher(run), run.stop.signal);
    const page = await unlessAborted(run.stop.signal, task.tabs.start());
    const earlier = chat.conversation.turns;
    await attempt(() => chat.unpin());
    const turn = await this.begin(run, page, { question, answer: "", notes: task.notes, work: task.work });
    try {
      [turn.answer, turn.problem] = [await task.run(question, earlier), null];
    } catch (cause) {
      turn.problem = messageOf(cause);
    }
    // A question that follows is about the page that the task has led to.
    const last = task.tabs.seen(1) ?? page;
    turn.page = last.capture.identity;
    chat.add(turn, toSaved(last), turn);
    await chat.save();
  }

  /** The page as it is now, or the saved text of the one that a reopened conversation is about. */
  private async subject(): Promise<Page> {
    const saved = this.savedSubject();
    return saved ? fromSaved(...saved) : this.pages.readNow();
  }

  private savedSubject(): Parameters<typeof fromSaved> | undefined {
    const { pinned, conversation } = this.chat;
    const saved = pinned === null || pinned === this.pages.identity ? undefined : conversation.pages[pinned];
    return saved && [pinned ?? "", saved];
  }

  private async begin(run: Run, page: Page, start: Omit<Turn, "page" | "problem">, failed?: Turn): Promise<Turn> {
    // A later panel finds this problem, should this one close first.
    const turn = (run.turn = { ...start, page: page.capture.identity, problem: CLOSED });
    this.chat.add(turn, toSaved(page), failed);
    if (turn.question === questionField().value.trim()) questionField().value = "";
    run.status.replaceChildren(waiting(turn));
    this.show();
    await attempt(() => this.chat.save());
    return turn;
  }

  private watcher(run: Run): Watcher {
    const prompt = <T>([card, answer]: [HTMLElement, Promise<T>]): Promise<T> => {
      run.status.replaceChildren(card);
      this.show();
      card.scrollIntoView({ block: "nearest" });
      return answer.finally(() => run.status.replaceChildren(waiting(run.turn)));
    };
    return {
      approve: (approval) => prompt(approvalCard(approval)),
      answer: (question) => prompt(questionCard(question)),
      onWait(seconds) {
        run.status.replaceChildren(element("p", "waiting", `The endpoint is busy. Trying again in ${seconds} s…`));
      },
      onProgress: () => {
        if (run !== this.running) return;
        run.status.replaceChildren(waiting(run.turn));
        this.show();
        void attempt(() => this.chat.save());
      },
    };
  }

  private show(): void {
    const { conversation, temporary } = this.chat;
    const [isEmpty, isRunning] = [!conversation.turns.length, Boolean(this.running)];
    byId("thread").hidden = isEmpty && !isRunning;
    byId("ask-notice").hidden = !isEmpty || isRunning;
    byId("stop").hidden = !isRunning;
    byId("ask").hidden = byId<HTMLButtonElement>("summarize").disabled = isRunning;
    byId<HTMLButtonElement>("new").disabled = isEmpty || isRunning;
    Object.assign(byId("temporary"), { checked: temporary, disabled: isRunning });
    this.showPin();
    this.thread.show(conversation, this.running?.turn, this.running?.status);
  }

  private showPin(): void {
    const title = this.savedSubject()?.[1].title;
    byId("pin").hidden = title === undefined;
    byId("pin-text").textContent = `Questions are about the saved text of “${title}”.`;
  }
}

function waiting(turn: Turn | undefined): HTMLElement {
  const isActing = turn?.work?.steps.at(-1)?.state === "running";
  return element("p", "waiting", isActing ? "Working…" : "Waiting for the model…");
}

async function showMode(): Promise<void> {
  const isAgent = isAgentMode();
  byId("ask").textContent = isAgent ? "Start" : "Ask";
  questionField().placeholder = isAgent ? "Describe a task…" : "Ask a question…";
  byId("ask-notice-title").textContent = isAgent ? "Give the agent a task" : "Ask about this page";
  const { endpoint, model } = await loadSettings();
  byId("set-up").hidden = Boolean(endpoint);
  byId<HTMLFieldSetElement>("composer").disabled = !endpoint;
  const where = endpoint && `${model} at ${new URL(endpoint).host}`;
  const how = isAgent
    ? `It reads, clicks and types, and asks you before a script, a new site or a form. What it sees goes to ${where}.`
    : `The page's text goes to ${where}, and only when you ask.`;
  byId("ask-notice-text").textContent = endpoint
    ? how
    : "Connect any OpenAI-compatible endpoint, such as one on your own computer. Everything else works without one.";
}
