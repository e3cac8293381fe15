// Opens the panel. All work happens there, since the browser stops a service worker that waits long for a reply.

import { memoryOf } from "./storage.js";

// The click is what grants access to the tab.
chrome.action.onClicked.addListener(({ id: tabId }) => {
  if (tabId === undefined) return;
  // The query only tells panels apart for debugging: each asks the browser for its tab.
  // Not awaited: `open` is allowed only in the same turn as the click.
  void chrome.sidePanel.setOptions({ tabId, path: `panel.html?tab=${tabId}`, enabled: true });
  void chrome.sidePanel.open({ tabId });
  // Only a panel that was open already listens. A new one reads the page as it starts.
  chrome.runtime.sendMessage({ clicked: tabId }).catch(() => {});
});

chrome.tabs.onRemoved.addListener((tabId) => void memoryOf(tabId).forget());

// Content scripts share a process with the page, and have no need of the key or the log.
void chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
