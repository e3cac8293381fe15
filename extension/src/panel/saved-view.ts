// The Saved view: conversations, scripts, skills and the workspace's files.

import { type Heading, onConversationsChanged, savedConversations } from "../store/conversations.js";
import { type Kind, SHELVES, isScreenshot } from "../store/library.js";
import type { AskView } from "./ask-view.js";
import { runButton } from "./code.js";
import { attempt, button, byId, deleteButton, download, element, on, revealed, toast, worded } from "./dom.js";

const NONE = {
  conversation: "Each conversation is saved here, unless it is temporary.",
  script: "Code that you save from an answer, or write here, to run on any page.",
  skill: "Named instructions, which the agent reads when one fits its task.",
  file: "Screenshots, and the files that the agent writes.",
};

const nameField = (): HTMLInputElement => byId("entry-name");
const textField = (): HTMLTextAreaElement => byId("entry-text");

export class SavedView {
  /** What the editor has open. A new one has no name. */
  private editing: { kind: Kind; name: string } | undefined;

  constructor(private readonly asking: AskView) {}

  start(): void {
    on(byId("saved-tab"), "click", () => this.show());
    on(byId("new-script"), "click", () => this.edit("script", ""));
    on(byId("new-skill"), "click", () => this.edit("skill", ""));
    on(byId("editor"), "submit", () => this.saveEntry());
    on(byId("close-editor"), "click", () => this.closeEditor());
    byId("entry-run").append(runButton(() => textField().value, byId("entry-run")));
    const refresh = (): unknown => byId("saved-view").hidden || attempt(() => this.show());
    onConversationsChanged(refresh);
    refresh();
  }

  private async show(): Promise<void> {
    const fill = (kind: keyof typeof NONE, rows: HTMLElement[]): void => {
      byId(`${kind}s`).replaceChildren(...(rows.length ? rows : [element("li", "hint", NONE[kind])]));
    };
    fill(
      "conversation",
      (await savedConversations()).map((heading) => this.conversationRow(heading)),
    );
    for (const kind of Object.keys(SHELVES) as Kind[]) {
      fill(
        kind,
        (await SHELVES[kind].names()).map((name) => this.entryRow(kind, name)),
      );
    }
  }

  private conversationRow({ id, title, url, savedAt }: Heading): HTMLElement {
    const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const where = [URL.parse(url ?? "")?.host, when].filter(Boolean).join(" · ");
    const label = element("div", "", worded("b", "", title), element("p", "hint", where));
    const open = button("Open", () => this.asking.open(id));
    return element(
      "li",
      "",
      label,
      open,
      deleteButton(() => this.asking.delete(id)),
    );
  }

  private entryRow(kind: Kind, name: string): HTMLElement {
    const shelf = SHELVES[kind];
    const save = async (): Promise<void> => download(name, await this.read(kind, name));
    const open = kind === "file" ? button("Download", save) : button("Open", () => this.edit(kind, name));
    const remove = deleteButton(() => shelf.remove(name).then(() => this.show()));
    return element("li", "", element("div", "", worded("b", "", name)), open, remove);
  }

  private async read(kind: Kind, name: string): Promise<Blob> {
    const content = await SHELVES[kind].read(name);
    if (!content) throw new Error("That has been deleted.");
    // With no type, the browser would guess one, and might add to the name.
    return new Blob([content], { type: isScreenshot(name) ? "image/jpeg" : "application/octet-stream" });
  }

  private async edit(kind: Kind, name: string): Promise<void> {
    const text = name && (await (await this.read(kind, name)).text());
    this.editing = { kind, name };
    [nameField().value, textField().value] = [name, kind === "script" ? revealed(text) : text];
    textField().classList.toggle("code", kind === "script");
    byId("entry-label").textContent =
      kind === "script" ? "JavaScript, as the body of an async function" : "Instructions";
    byId("entry-run").hidden = kind !== "script";
    byId("entry-run").querySelector(".output")?.remove();
    [byId("editor").hidden, byId("shelves").hidden] = [false, true];
    nameField().focus();
  }

  private async saveEntry(): Promise<void> {
    if (!this.editing) return;
    const [shelf, before, name] = [SHELVES[this.editing.kind], this.editing.name, nameField().value.trim()];
    if (name !== before && (await shelf.read(name))) throw new Error("That name is taken. Choose another.");
    await shelf.write(name, new Blob([textField().value]));
    if (before && name !== before) await shelf.remove(before);
    toast("Saved");
    await this.closeEditor();
  }

  private async closeEditor(): Promise<void> {
    this.editing = undefined;
    await this.show();
    [byId("editor").hidden, byId("shelves").hidden] = [true, false];
  }
}
