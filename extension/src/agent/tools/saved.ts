// The tools for scripts, skills, conversations and workspace files.

import { type Conversation, loadConversation, savedConversations } from "../../store/conversations.js";
import { type Kind, SHELVES, checkedName, isScreenshot } from "../../store/library.js";
import type { Approval } from "../consent.js";
import type { Outcome } from "../transcript.js";
import { withImage } from "./screenshot.js";
import { type Context, inParts, tool } from "./tool.js";

const KINDS = '"script", "skill" (instructions), "conversation" or "file"';
/** They come from other sites and other days, and this task's page could ask for them to be typed into it. */
const readingOf = (what: string): Approval => ({
  question: `Let the agent read your ${what}?`,
  warning: "They go to the model, and may hold text from other sites.",
});

function shelfOf(kind: string): Kind {
  if (!Object.hasOwn(SHELVES, kind)) throw new Error(`"kind" is one of ${KINDS}.`);
  return kind as Kind;
}

export const listSaved = tool(
  `List what is saved. The kind is ${KINDS}.`,
  { kind: "string" },
  async ({ kind }, context) => {
    const names = kind === "conversation" ? await conversationLines(context) : await SHELVES[shelfOf(kind)].names();
    if (!names.length) return { note: "There are none." };
    return inParts("Listed.", { title: null, source: null, text: names.join("\n") }, context);
  },
);

async function conversationLines({ consent }: Context): Promise<string[]> {
  await consent.once(readingOf("saved conversations"));
  return (await savedConversations()).map(({ id, title, url }) => JSON.stringify({ name: id, title, url }));
}

export const readSaved = tool(
  "Read one by its name.",
  { kind: "string", name: "string" },
  async ({ kind, name }, context) => {
    if (kind === "conversation") {
      await context.consent.once(readingOf("saved conversations"));
      const conversation = await loadConversation(name);
      return inParts(
        "Read.",
        { title: conversation.title, source: conversation.url, text: said(conversation) },
        context,
      );
    }
    const content = await SHELVES[shelfOf(kind)].read(name);
    if (!content) throw new Error("There is none of that name. list_saved gives the names.");
    // The user wrote or approved every word of it.
    if (kind === "skill") return { note: `The user's instructions in that skill:\n\n${await content.text()}` };
    if (kind === "file" && !context.files.has(name)) await context.consent.once(readingOf("files from earlier tasks"));
    if (kind === "file" && isScreenshot(name))
      return withImage("Read.", new Blob([content], { type: "image/jpeg" }), context);
    return inParts("Read.", { title: name, source: null, text: await content.text() }, context);
  },
);

function said({ turns }: Conversation): string {
  return turns
    .map(({ question, answer }) => `User: ${question ?? "Summarize this page."}\n\nAnswer: ${answer}`)
    .join("\n\n");
}

export const save = tool(
  "Save text under a name. For a conversation, give no content: this one is saved with the name as its title.",
  { kind: "string", name: "string", content: "string?" },
  async ({ kind, name, content }, context) => {
    if (kind === "conversation") return keepConversation(name, context);
    const shelf = SHELVES[shelfOf(kind)];
    if (content === undefined) throw new Error('Give the text to save as "content".');
    if (kind === "file" && isScreenshot(name)) throw new Error("That name is for screenshots. Choose another.");
    const replaces = Boolean(await shelf.read(checkedName(name)));
    // A skill is believed in later tasks, and a script is trusted as the user's own.
    if (kind !== "file" || (replaces && !context.files.has(name))) {
      const warning = kind === "skill" && "The agent will follow it in later tasks, as your own words.";
      const question = `${replaces ? "Replace" : "Save"} the ${kind} “${name}”?`;
      await context.consent.each({ question, ...(warning && { warning }), detail: content });
    }
    context.signal.throwIfAborted();
    await shelf.write(name, new Blob([content]));
    if (kind === "file") context.files.add(name);
    return { note: "Saved." };
  },
);

async function keepConversation(title: string, { keeping, consent }: Context): Promise<Outcome> {
  if (keeping.temporary) await consent.each({ question: "Save this temporary conversation?", detail: title });
  await keeping.keepAs(title);
  return { note: "Saved." };
}
