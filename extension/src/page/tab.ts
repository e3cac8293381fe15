// Reads a tab through the content script, and says why when it cannot.

import type { Capture } from "../reader.js";

/** An application often shows its old view, or a spinner, for some seconds after it changes route. */
const WATCH_MS = 10_000;
/** Several times what scrolling and settling take. A page that shows a dialog answers nothing until it is closed. */
const MAX_READ_MS = 30_000;

/** The browser has taken back the access that a click gave, as it does when the tab goes to another site. */
export class NoAccess extends Error {}

/** Yields the page as it is, then again each time that it changes in the next few seconds. */
export async function* captures(tabId: number, asked: boolean, scroll: boolean): AsyncGenerator<Capture, void> {
  const target = { tabId };
  const capture = async (scrollFirst: boolean, watchMs: number): Promise<Capture> => {
    const [{ result }] = await chrome.scripting.executeScript({
      target,
      func: (...args: [boolean, number]) => pagelensReader.capture(...args),
      args: [scrollFirst, watchMs],
    });
    if (!result) throw new Error("The page went away while it was being read. Try again.");
    return result;
  };

  const first = chrome.scripting.executeScript({ target, files: ["reader.js"] }).then(() => capture(scroll, WATCH_MS));
  let latest: Capture | undefined = checked(
    await inTime(first).catch((cause: Error) => Promise.reject(explained(cause, asked))),
  );
  const deadline = performance.now() + WATCH_MS;
  while (latest) {
    yield latest;
    if (performance.now() > deadline) return;
    latest = await chrome.scripting
      .executeScript({ target, func: (serial: number) => pagelensReader.changed[serial], args: [latest.serial] })
      .then(([{ result }]) => (result ? capture(false, deadline - performance.now()) : undefined))
      // The tab has left the page, which starts a read of its own.
      .catch(() => undefined);
  }
}

function inTime<T>(work: Promise<T>): Promise<T> {
  const late = new Error("The page does not answer. Close any dialog that it shows, or reload it.");
  return Promise.race([work, new Promise<never>((_, reject) => setTimeout(reject, MAX_READ_MS, late))]);
}

function checked(capture: Capture): Capture {
  const type = capture.contentType;
  if (/^text\/|xml$|json$/.test(type) || type === "multipart/related") return capture;
  const kind = type === "application/pdf" ? "a PDF" : `a file of type ${type}`;
  throw new Error(`This tab shows ${kind}, and pagelens reads only web pages. Look for an HTML version.`);
}

/** The browser tells its refusals apart only by their wording. */
function explained(cause: Error, asked: boolean): Error {
  const says = (pattern: RegExp): boolean => pattern.test(cause.message);
  if (says(/cannot be scripted|(?:chrome|edge|extension|devtools):\/\//)) {
    return new Error("The browser keeps extensions out of this page, as it does for its settings and its store.");
  }
  if (says(/error page/)) return new Error("The page did not load. Reload it, and try again.");
  if (!says(/Cannot access/)) return cause;
  if (!asked) return new NoAccess("Click the pagelens button in the toolbar to read this page.");
  return new Error(
    "The browser gave no access to this page. Open a web page, and click the pagelens button in the toolbar. " +
      "For local files, first turn on “Allow access to file URLs” in the extension's details.",
  );
}
