// Every tool, by the name that the model calls it.

import { host } from "../../host.js";
import type { Step } from "../../store/conversations.js";
import type { Outcome } from "../transcript.js";
import { click, select, type } from "./act.js";
import { executeScript, openTabs, readPage } from "./page.js";
import { httpRequest } from "./request.js";
import { listSaved, readSaved, save } from "./saved.js";
import { screenshot } from "./screenshot.js";
import { type Context, type Tool, inParts, tool } from "./tool.js";

const askUser = tool(
  "Ask the user for something that you cannot find out or must not decide.",
  { question: "string" },
  async ({ question }, { user }) => ({ note: `The user answers: ${await user.answer(question)}` }),
);

const readMore = tool("Read another part of the last long result.", { part: "number" }, async ({ part }, context) => {
  if (!context.long) throw new Error("No result has had more parts. For a page, give read_page its cursor.");
  return inParts("Read on.", context.long, context, part);
});

function tools(): Map<string, Tool> {
  const all = {
    read_page: readPage,
    screenshot,
    click,
    type,
    select,
    ...(host.openTab && { open_tabs: openTabs }),
    http_request: httpRequest,
    execute_script: executeScript,
    ask_user: askUser,
    list_saved: listSaved,
    read_saved: readSaved,
    save,
    read_more: readMore,
  };
  return new Map(Object.entries(all));
}

export function toolLines(): string[] {
  return Array.from(tools(), ([name, { about, takes }]) => {
    const signature = Object.entries(takes).map(([argument, kind]) => `${argument}: ${kind}`);
    return `- ${name}(${signature.join(", ")}): ${about}`;
  });
}

export async function use(step: Step, context: Context): Promise<Outcome> {
  const chosen = tools().get(step.action.tool);
  if (!chosen) throw new Error(`There is no such tool. The tools are: ${[...tools().keys()].join(", ")}.`);
  return chosen.use(step, context);
}
