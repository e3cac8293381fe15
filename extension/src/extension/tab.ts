// Reaches a tab through the content script, and says why when it cannot.

import { fromDataUrl, messageOf, sleep } from "../base.js";
import { Gone, NoAccess, type Tab } from "../host.js";

/** More than scrolling and settling take. A page that shows a dialog answers nothing until it is closed. */
const MAX_ANSWER_MS = 45_000;
/** A page with one slow image can be read long before it has loaded. */
const MAX_LOAD_MS = 10_000;
/** The browser allows two photographs a second. */
const PHOTO_GAP_MS = 550;

let nextPhotoAt = 0;

export function tabOf(tabId: number): Tab {
  const target = { tabId };

  async function inject<A extends unknown[], R>(file: string, func: (...args: A) => R, args: A): Promise<Awaited<R>> {
    const work = chrome.scripting
      .executeScript({ target, files: [file] })
      .then(() => chrome.scripting.executeScript({ target, func, args }));
    const [answer] = await inTime(work).catch((cause: Error) => Promise.reject(explained(cause)));
    if (!answer?.result) throw new Gone();
    return answer.result as Awaited<R>;
  }

  return {
    async call(method, ...given) {
      const { value, error } = await inject(
        "reader.js",
        (...all: Parameters<typeof pagelensCall>) => pagelensCall(...all),
        [method, given],
      );
      if (error !== undefined) throw new Error(error);
      return value as never;
    },

    async loaded() {
      const { promise, resolve } = Promise.withResolvers<void>();
      // A tab that is gone has nothing to wait for, and the next call says so.
      const check = (): void =>
        void chrome.tabs.get(tabId).then((tab) => tab.status === "complete" && resolve(), resolve);
      chrome.tabs.onUpdated.addListener(check);
      check();
      await Promise.race([promise, sleep(MAX_LOAD_MS)]);
      chrome.tabs.onUpdated.removeListener(check);
    },

    async evaluate(code) {
      try {
        await chrome.userScripts.getScripts();
      } catch (cause) {
        const advice = "Turn on “Allow User Scripts” in the extension's details, and open the panel again.";
        throw new Error(`The browser lets pagelens run no scripts. ${advice}`, { cause });
      }
      const work = chrome.userScripts.execute({ target, js: [{ code }] });
      const [answer] = await inTime(work).catch((cause: Error) => Promise.reject(explained(cause)));
      if (typeof answer?.result === "string") return answer.result;
      throw new Error(answer?.error ?? "The script gave no result. It has a syntax error, or it left the page.");
    },

    async photograph() {
      await sleep(nextPhotoAt - performance.now());
      const { active, windowId } = await chrome.tabs.get(tabId);
      if (!active) return undefined;
      // It takes whichever tab is on show, and only one that the toolbar button was clicked in.
      const url = await chrome.tabs.captureVisibleTab(windowId, { format: "png" }).catch(() => undefined);
      nextPhotoAt = performance.now() + PHOTO_GAP_MS;
      return url && (await chrome.tabs.get(tabId)).active ? fromDataUrl(url) : undefined;
    },

    draw: (region) => inject("draw.js", (part) => pagelensDraw.draw(part), [region]),
  };
}

function inTime<T>(work: Promise<T>): Promise<T> {
  const late = new Error("The page does not answer. Close any dialog that it shows, or reload it.");
  return Promise.race([work, sleep(MAX_ANSWER_MS).then(() => Promise.reject(late))]);
}

/** The browser tells its refusals apart only by their wording. */
function explained(cause: Error): Error {
  const says = (pattern: RegExp): boolean => pattern.test(messageOf(cause));
  if (says(/cannot be scripted|(?:chrome|edge|extension|devtools):\/\//)) {
    return new Error("The browser keeps extensions out of this page, as it does for its settings and its store.");
  }
  if (says(/error page/)) return new Error("The page did not load. Reload it, and try again.");
  if (says(/No tab with id|tab was closed/)) return new Error("The tab has been closed.");
  if (says(/Frame with ID .* was removed|No frame with/)) return new Gone();
  if (says(/Cannot access/)) return new NoAccess("Click the pagelens button in the toolbar to read this page.");
  return cause;
}
