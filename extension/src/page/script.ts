// Runs a script that the user has seen whole and agreed to.

import type { Tab } from "../host.js";

/** Far more than a model reads. */
const MAX_RESULT_CHARS = 1 << 20;

/** `code` is the body of an async function. It runs only if the tab is still on `origin`. Gives its value as text. */
export async function runScript(tab: Tab, origin: string, code: string): Promise<string> {
  const outcome = await tab.evaluate(`location.origin !== ${JSON.stringify(origin)}
    ? "!The tab has gone to another site, so the script was not run."
    : (async () => {\n${code}\n})()
        .then((value) => "=" + (typeof value === "string" ? value : JSON.stringify(value)))
        .catch((error) => "!" + error)
        .then((text) => text.slice(0, ${MAX_RESULT_CHARS}))`);
  if (!outcome.startsWith("=")) throw new Error(outcome.slice(1));
  return outcome.slice(1);
}
