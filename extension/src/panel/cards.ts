// What a task asks of the user. Each card comes with a promise of the answer. None takes the focus, since a key that
// was meant for something else must not answer it.

import type { Approval } from "../agent/consent.js";
import { host } from "../host.js";
import { button, element, on, revealed, worded } from "./dom.js";

export function approvalCard({ question, warning, detail, reach }: Approval): [HTMLElement, Promise<boolean>] {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const allow = button("Allow", async () => resolve(!reach || (await host.network.askToReach(reach))), "primary");
  const card = element("div", "card", element("h3", "", revealed(question)));
  card.role = "alert";
  if (warning) card.append(element("p", "hint", warning));
  // The buttons come after all of it, however long it is.
  if (detail) card.append(element("pre", "", revealed(detail)));
  const refuse = button("Refuse", () => resolve(false));
  card.append(element("div", "actions", allow, refuse));
  return [card, promise];
}

export function questionCard(question: string): [HTMLElement, Promise<string>] {
  const { promise, resolve } = Promise.withResolvers<string>();
  const field = Object.assign(document.createElement("input"), {
    ariaLabel: "Your answer",
    required: true,
    dir: "auto",
  });
  const form = element("form", "line", field, element("button", "primary", "Reply"));
  on(form, "submit", () => resolve(field.value));
  const warning = element("p", "hint", "Your answer goes to the model. Type passwords into the page, never here.");
  const card = element("div", "card", element("h3", "", "The agent asks"), worded("p", "", question), warning, form);
  card.role = "alert";
  return [card, promise];
}
