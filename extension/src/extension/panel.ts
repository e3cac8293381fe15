// The side panel of one tab.

import { init } from "pagelens-wasm";

import { useHost } from "../host.js";
import { attempt, startNavigation, useRoot } from "../panel/dom.js";
import { startLogView } from "../panel/log-view.js";
import { startPanel } from "../panel/start.js";
import { network } from "./network.js";
import { files, memoryOf, storage } from "./storage.js";
import { tabOf } from "./tab.js";

/** A panel is on show only while its tab is active. Its address cannot tell: Edge gives it that of the first panel. */
async function ownTab(): Promise<chrome.tabs.Tab & { id: number }> {
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve));
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) throw new Error("There is no tab to read. Open a page, and click the pagelens button.");
  return { ...tab, id: tab.id };
}

useRoot(document);
startNavigation();
await attempt(async () => {
  const [{ id: tabId, incognito }] = await Promise.all([ownTab(), init("pagelens.wasm")]);
  useHost({
    storage,
    memory: memoryOf(tabId),
    files,
    network,
    tab: tabOf(tabId),
    isPrivate: incognito,
    onNavigated(listener) {
      chrome.tabs.onUpdated.addListener((id, change) => {
        if (id === tabId && (change.url || change.status === "complete")) listener();
      });
    },
    async openTab({ href }) {
      const { windowId } = await chrome.tabs.get(tabId);
      const { id } = await chrome.tabs.create({ url: href, active: false, windowId, openerTabId: tabId });
      return tabOf(id ?? chrome.tabs.TAB_ID_NONE);
    },
    copy: (text) => navigator.clipboard.writeText(text),
  });
  const panel = startPanel();
  chrome.runtime.onMessage.addListener(({ clicked }: { clicked: number }) => {
    if (clicked === tabId) panel.read();
  });
  await startLogView();
});
