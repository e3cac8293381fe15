// The conversation that a panel has open, and where it is kept.

import type { Keeping } from "../agent/tools/tool.js";
import { host } from "../host.js";
import {
  type Conversation,
  type SavedPage,
  type Turn,
  deleteConversation,
  loadConversation,
  newConversation,
  saveConversation,
} from "../store/conversations.js";

const MAX_TITLE_CHARS = 80;

interface State {
  conversation: Conversation;
  temporary: boolean;
  /** Questions are about the saved text of this page, unless the tab shows it. */
  pinned: string | null;
}

export class Chat implements Keeping {
  private state: State = { conversation: newConversation(), temporary: host.isPrivate, pinned: null };
  /** Saves are made in order, each of the conversation as it then is. */
  private saving: Promise<unknown> = Promise.resolve();

  get conversation(): Conversation {
    return this.state.conversation;
  }

  get temporary(): boolean {
    return this.state.temporary;
  }

  get pinned(): string | null {
    return this.state.pinned;
  }

  /** Takes up what the tab's last panel had open. */
  async restore(): Promise<void> {
    this.state = ((await host.memory.load()) as State | undefined) ?? this.state;
  }

  /** The one before stays saved, unless it was temporary. */
  startNew(): Promise<void> {
    return this.change({ conversation: newConversation(), pinned: null });
  }

  async open(id: string): Promise<void> {
    const conversation = await loadConversation(id);
    await this.change({ conversation, temporary: false, pinned: conversation.turns.at(-1)?.page ?? null });
  }

  unpin(): Promise<void> {
    return this.change({ pinned: null });
  }

  async delete(id: string): Promise<void> {
    if (id === this.conversation.id) await this.startNew();
    await this.inOrder(() => deleteConversation(id));
  }

  async setTemporary(temporary: boolean): Promise<void> {
    this.state.temporary = temporary;
    if (temporary) await this.inOrder(() => deleteConversation(this.conversation.id));
    await this.save();
  }

  keepAs(title: string): Promise<void> {
    this.conversation.title = shortened(title);
    return this.setTemporary(false);
  }

  /** Makes `turn` the last one, in place of `failed`. */
  add(turn: Turn, page: SavedPage, failed?: Turn): void {
    const { conversation } = this;
    conversation.title ||= shortened(turn.question ?? page.title);
    conversation.url ??= page.url;
    conversation.turns = [...conversation.turns.filter((other) => other !== failed), turn];
    conversation.pages[turn.page] = page;
  }

  save(): Promise<void> {
    const { conversation, temporary } = this;
    return this.inOrder(async () => {
      try {
        if (!temporary && conversation.turns.length) await saveConversation(conversation);
      } finally {
        await host.memory.save(this.state);
      }
    });
  }

  private change(changes: Partial<State>): Promise<void> {
    this.state = { ...this.state, ...changes };
    return this.inOrder(() => host.memory.save(this.state));
  }

  private inOrder(work: () => Promise<void>): Promise<void> {
    const done = this.saving.then(work);
    this.saving = done.catch(() => {});
    return done;
  }
}

function shortened(title: string): string {
  const characters = [...title.replace(/\s+/g, " ").trim()];
  return characters.slice(0, MAX_TITLE_CHARS).join("") + (characters.length > MAX_TITLE_CHARS ? "…" : "");
}
