// The side panel of one tab.

import { init } from "pagelens-wasm";

import { AskView } from "./ask-view.js";
import { attempt, on, showView } from "./dom.js";
import { startLogView } from "./log-view.js";
import { PageView } from "./page-view.js";
import { startSettingsView } from "./settings-view.js";

for (const tab of document.querySelectorAll<HTMLElement>("nav button")) {
  on(tab, "click", () => showView(tab.dataset.view ?? ""));
}

/** A panel is on show only while its tab is active. Its address cannot tell: Edge gives it that of the first panel. */
async function ownTab(): Promise<number> {
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve));
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) throw new Error("There is no tab to read. Open a page, and click the pagelens button.");
  return tab.id;
}

await attempt(async () => {
  const [tabId] = await Promise.all([ownTab(), init("pagelens.wasm")]);
  const pages = new PageView(tabId);
  chrome.runtime.onMessage.addListener(({ clicked }: { clicked: number }) => {
    if (clicked === tabId) pages.read("asked");
  });
  pages.read("asked");
  await Promise.all([new AskView(tabId, pages).start(), startLogView(), startSettingsView()]);
});
