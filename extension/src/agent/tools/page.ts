// The tools that read pages, and run scripts on them.

import { messageOf } from "../../base.js";
import { host } from "../../host.js";
import { runScript } from "../../page/script.js";
import { SHELVES } from "../../store/library.js";
import { MIN_PART_CHARS, inParts, tool, webAddress } from "./tool.js";

const MAX_TABS = 10;

export const readPage = tool(
  "Read the page as it is now, or only what a CSS selector matches. A cursor reads on in a long page. For a list " +
    "that loads as it scrolls, screen scrolls there first: 1 is the top.",
  { selector: "string?", cursor: "string?", screen: "number?", tab: "number?" },
  async ({ selector, cursor, screen, tab = 1 }, { tabs }) => {
    let where = "";
    if (screen !== undefined && !cursor) {
      const screens = await tabs.tab(tab).call("scrollToScreen", (await tabs.enter(tab)).documentId, screen);
      where = ` It had ${screens} screens.`;
    }
    if (!cursor) await tabs.refresh(tab);
    const outcome = tabs.read(tab, { selector: selector || undefined, cursor });
    return { ...outcome, note: outcome.note + where };
  },
);

export const openTabs = tool(
  "Open each address in a new tab, and read its start. With none, list this task's tabs.",
  { urls: "list of strings?" },
  async ({ urls: addresses = [] }, context) => {
    const { tabs, consent, partChars, signal } = context;
    const urls = addresses.map((address) => webAddress(address, context));
    if (tabs.count + urls.length > MAX_TABS) throw new Error(`A task may have ${MAX_TABS} tabs.`);
    for (const url of urls) await consent.visit(url, true);
    const parts = [];
    const maxChars = Math.max(Math.floor(partChars / urls.length), MIN_PART_CHARS);
    for (const url of urls) {
      signal.throwIfAborted();
      const number = tabs.add(await (host.openTab as NonNullable<typeof host.openTab>)(url));
      const read = (): string => tabs.read(number, { maxChars }).material.text;
      const text = await tabs.refresh(number).then(read).catch(messageOf);
      parts.push(`Tab ${number}: ${tabs.seen(number)?.capture.url ?? url.href}\n\n${text}`);
    }
    const listed = Array.from(
      { length: tabs.count },
      (_, at) => `Tab ${at + 1}: ${tabs.seen(at + 1)?.capture.url ?? "unread"}`,
    );
    const text = urls.length ? parts.join("\n\n") : listed.join("\n");
    return {
      note: `The tabs are now 1 to ${tabs.count}. To use one, give its number as "tab".`,
      material: { title: null, source: null, text },
    };
  },
);

export const executeScript = tool(
  "Run JavaScript on the page, as the body of an async function, and get what it returns. Give its code, or the name " +
    "of a saved script. Prefer the other tools.",
  { code: "string?", name: "string?", tab: "number?" },
  async ({ code: written, name, tab = 1 }, context) => {
    const { tabs, consent } = context;
    if ((written === undefined) === (name === undefined)) throw new Error('Give either "code" or "name".');
    const code = name === undefined ? written : await (await SHELVES.script.read(name))?.text();
    if (!code) throw new Error("There is no such script.");
    const { origin } = await tabs.enter(tab);
    const warning = "It can read all of the page, passwords too, and do anything there as you.";
    await consent.each({ question: `Run this script on ${origin}?`, warning, detail: code });
    const ran = await runScript(tabs.tab(tab), origin, code).then(
      (text) => ({ text, failed: false }),
      (cause: unknown) => ({ text: messageOf(cause), failed: true }),
    );
    const text = await tabs.tab(tab).call("withoutSecrets", ran.text);
    if (ran.failed) throw new Error(text);
    return inParts("The script returned that.", { title: null, source: origin, text }, context);
  },
);
