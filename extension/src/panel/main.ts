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

await attempt(async () => {
  await init("pagelens.wasm");
  const tabId = Number(new URLSearchParams(location.search).get("tab"));
  const pages = new PageView(tabId);
  chrome.runtime.onMessage.addListener(({ clicked }: { clicked: number }) => {
    if (clicked === tabId) pages.read("asked");
  });
  pages.read("asked");
  await Promise.all([new AskView(tabId, pages).start(), startLogView(), startSettingsView()]);
});
