// Follows a tab's page as it changes.

import { NoAccess, type Tab } from "../host.js";
import type { Capture } from "../reader/index.js";

/** An application often shows its old view, or a spinner, for some seconds after it changes route. */
const WATCH_MS = 10_000;

/** Yields the page as it is, then again each time that it changes in the next few seconds. */
export async function* captures(tab: Tab, asked: boolean, scroll: boolean): AsyncGenerator<Capture, void> {
  const first = tab.call("capture", scroll, WATCH_MS).catch((cause: unknown) => {
    if (!(asked && cause instanceof NoAccess)) throw cause;
    throw new Error(
      "The browser gave no access to this page. Open a web page, and click the pagelens button in the toolbar. " +
        "For local files, first turn on “Allow access to file URLs” in the extension's details.",
    );
  });
  let latest: Capture | undefined = checked(await first);
  let deadline = performance.now() + WATCH_MS;
  while (latest) {
    yield latest;
    const { serial, isOldView }: Capture = latest;
    if (performance.now() > deadline) return;
    const hasChanged = await tab.call("changed", serial).catch(() => false);
    // However long the new view takes, it is waited for.
    if (isOldView) deadline = performance.now() + WATCH_MS;
    if (!hasChanged && !isOldView) return;
    // If it fails, the tab has left the page, which starts a read of its own.
    latest = await tab.call("capture", false, deadline - performance.now()).catch(() => undefined);
  }
}

export function checked<C extends { contentType: string }>(capture: C): C {
  const type = capture.contentType;
  if (/^text\/|xml$|json$/.test(type) || type === "multipart/related") return capture;
  const kind = type === "application/pdf" ? "a PDF" : `a file of type ${type}`;
  throw new Error(`This tab shows ${kind}, and pagelens reads only web pages. Look for an HTML version.`);
}
