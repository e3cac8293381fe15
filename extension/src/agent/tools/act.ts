// The tools that click, type and select. Each then shows what has changed.

import { messageOf } from "../../base.js";
import { Gone } from "../../host.js";
import type { Deed, Effect } from "../../reader/act.js";
import type { Step } from "../../store/conversations.js";
import type { Outcome } from "../transcript.js";
import { type Context, tool, webAddress } from "./tool.js";

/** A submission may lead to another, or to another site. A page that goes on and on gets no further. */
const MAX_EFFECTS = 4;

const selectorOf = (ref: string): string => `[data-pagelens-ref="${ref}"]`;

export const click = tool(
  "Click a link or a control.",
  { ref: "string", tab: "number?" },
  ({ ref, tab = 1 }, context, step) => perform([{ verb: "click", ref }], tab, context, step),
);

export const type = tool(
  "Replace the text in a field. With submit, press Enter after it.",
  { ref: "string", text: "string", submit: "boolean?", tab: "number?" },
  ({ ref, text, submit, tab = 1 }, context, step) => {
    const enter: Deed[] = submit ? [{ verb: "enter", ref }] : [];
    return perform([{ verb: "type", ref, text }, ...enter], tab, context, step);
  },
);

export const select = tool(
  "Choose the option of a select by its label, or several options.",
  { ref: "string", option: "string?", options: "list of strings?", tab: "number?" },
  ({ ref, option, options = option === undefined ? [] : [option], tab = 1 }, context, step) =>
    perform([{ verb: "select", ref, options }], tab, context, step),
);

async function perform(deeds: Deed[], tab: number, context: Context, step: Step): Promise<Outcome> {
  const { tabs, consent, settings } = context;
  const [{ ref, ...first }] = deeds;
  if (!/^e\d+$/.test(ref)) throw new Error('"ref" is a reference from the page, such as e12.');
  const documentId = tabs.documentSeen(tab);
  step.target = tabs.excerpt(tab, selectorOf(ref)) || ref;
  if (settings.confirmActions) {
    const entry = "text" in first ? [first.text] : "options" in first ? first.options : [];
    await consent.each({ question: `Let the agent ${first.verb} here?`, detail: [step.target, ...entry].join("\n") });
  }
  for (const deed of deeds) await carryOut(deed, tab, documentId, context);
  try {
    await tabs.refresh(tab);
  } catch (cause) {
    return {
      note: "That was done, but the page cannot be read.",
      material: { title: "Error", source: null, text: messageOf(cause) },
    };
  }
  const changes = tabs.changes(tab);
  return { ...changes, note: `Done. ${changes.note}` };
}

async function carryOut(deed: Deed, number: number, documentId: string, context: Context): Promise<void> {
  const { tabs, consent, signal } = context;
  const tab = tabs.tab(number);
  signal.throwIfAborted();
  let effect = await tab.call("act", documentId, deed, consent.origins).catch(unlessGone);
  for (let asked = 0; effect; asked++) {
    if (asked === MAX_EFFECTS) throw new Error("The page keeps trying to send forms or to leave, and was stopped.");
    if (effect.kind === "submit") await approveSubmission(effect, deed.ref, number, context);
    if (effect.url !== null) await consent.visit(webAddress(effect.url, context));
    effect = await tab.call("proceed", documentId, consent.origins).catch(unlessGone);
  }
}

/** A page that is left as the result of a click never answers. */
function unlessGone(cause: unknown): null {
  if (cause instanceof Gone) return null;
  throw cause;
}

async function approveSubmission(
  { method, url }: Effect & { kind: "submit" },
  ref: string,
  tab: number,
  context: Context,
): Promise<void> {
  const { tabs, consent } = context;
  // The user is shown what the fields hold now.
  await tabs.refresh(tab);
  const control = tabs.excerpt(tab, selectorOf(ref));
  const fields = tabs.excerpt(tab, `:is(form, [role=form]):has(${selectorOf(ref)})`).replaceAll("] [", "]\n[");
  await consent.each({
    question: url === null ? "Let the agent send what is filled in?" : `Send this form to ${new URL(url).origin}?`,
    warning: url === null ? "Only the page's own scripts know what this control does." : `${method} ${url}`,
    detail: fields ? `${control}\n\nin the form:\n\n${fields}` : control,
  });
}
