// The Log view: the days that have entries.

import { count } from "../base.js";
import { type Day, deleteDay, logText, loggedDays, onLogChanged } from "../store/log.js";
import { attempt, button, byId, deleteButton, download, element } from "./dom.js";

export async function startLogView(): Promise<void> {
  onLogChanged(() => void attempt(show));
  await show();
}

async function show(): Promise<void> {
  const days = await loggedDays();
  byId("days").replaceChildren(...days.map(row));
  byId("days").hidden = !days.length;
  byId("log-notice").hidden = days.length > 0;
}

function row(day: Day): HTMLElement {
  const save = button("Download", async () => download(`pagelens-${day.date}.md`, await logText(day)));
  const label = element("div", "", element("b", "", day.date), element("p", "hint", count(day.keys.length, "page")));
  return element(
    "li",
    "",
    label,
    save,
    deleteButton(() => deleteDay(day)),
  );
}
