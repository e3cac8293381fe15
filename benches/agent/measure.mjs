// Puts each app into each of its states, and reads it with pagelens and with Playwright's aria snapshot.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { parseArgs } from "node:util";

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { chromium } from "playwright-core";

import { SCRIPT, locator, readPage } from "../../dist/node/playwright.js";
import { APPS } from "./states.mjs";

const MIN_SHOWN = 0.97;
const MAX_TOKENS = 0.5;
const ROLES =
  "link|button|checkbox|radio|switch|textbox|searchbox|combobox|listbox|option|menuitem(?:checkbox|radio)?|tab|" +
  "slider|spinbutton|treeitem";
/** A control in the aria snapshot: its role, its name and its reference. */
const CONTROL = new RegExp(String.raw`^ *- '?(${ROLES})(?: "(.*?)(?<!\\)")?(?= \[).*?\[ref=(\w+)\]`, "gm");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const { values: flags, positionals } = parseArgs({ options: { show: { type: "boolean" } }, allowPositionals: true });

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const body = await readFile(new URL(`.${path}`, import.meta.url)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8` });
  response.end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  // For `preconnect` and the browser's own traffic, which no route sees.
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"],
});

/** Waits until the page has stopped changing and its animations have ended. */
async function settle(page) {
  for (let before, now; now === undefined || now !== before; ) {
    await page.waitForFunction(() => document.getAnimations().every((it) => it.playState !== "running"));
    await page.waitForTimeout(250);
    [before, now] = [now, await page.ariaSnapshot()];
  }
}

/** The reference that pagelens has given an element, or the label that is drawn in its place. */
function ownRefs(element) {
  return [element, ...(element.labels ?? [])].map((it) => it.getAttribute("data-pagelens-ref"));
}

/** Whether a reference's locator, its selector and the script's own record lead to one and the same element. */
async function resolves(page, ref, selector) {
  const found = await locator(page, ref);
  const script = await page.evaluateHandle(SCRIPT);
  const isSame = (element, [api, wanted]) => api.elementOf(wanted) === element;
  return (await page.locator(selector).count()) === 1 && found.evaluate(isSame, [script, ref]);
}

async function measure(page, previous) {
  const { content, refs, truncated } = await readPage(page, { maxChars: 50_000 });
  if (truncated) throw new Error("the page is over the largest budget");
  const step = previous && (await readPage(page, { maxChars: 50_000, since: previous })).content;
  const plain = await page.ariaSnapshot();
  const theirs = await page.ariaSnapshot({ mode: "ai" });
  const [controls, missed, misnamed] = [Array.from(theirs.matchAll(CONTROL)), [], []];
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  for (const [line, , name = "", ref] of controls) {
    const own = (await page.locator(`aria-ref=${ref}`).evaluate(ownRefs)).find((it) => it in refs);
    const description = own && content.slice(content.indexOf(`[${own} `)).split(/(?<!\\)\]/)[0];
    if (!own) missed.push(line.trim());
    else if (!letters(description).includes(letters(name))) misnamed.push(`${line.trim()} is ${description}]`);
  }
  const written = Array.from(content.matchAll(/\[(e\d+) /g), ([, ref]) => ref);
  let resolved = 0;
  for (const ref of written) resolved += Number(ref in refs && (await resolves(page, ref, refs[ref])));
  if (flags.show) console.log([content, step, "Lacks:", ...missed, "Names otherwise:", ...misnamed, theirs].join("\n"));
  const shown = controls.length - missed.length;
  const [tokens, aria, plainAria] = [content, theirs, plain].map((text) => countTokens(text));
  const counts = { controls: controls.length, shown, named: shown - misnamed.length, refs: written.length, resolved };
  return { content, step: step && countTokens(step), row: { ...counts, tokens, aria, plainAria } };
}

const [rows, steps] = [{}, []];
for (const [app, { path, states }] of Object.entries(APPS).filter(([name]) => name.startsWith(positionals[0] ?? ""))) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, serviceWorkers: "block" });
  await context.route((url) => url.origin !== origin, (route) => route.abort());
  const page = await context.newPage();
  await page.goto(origin + path);
  let previous;
  for (const [state, reach] of Object.entries(states)) {
    await reach(page);
    await settle(page);
    if (flags.show) console.log(`\n== ${app}: ${state}`);
    const { content, step, row } = await measure(page, previous);
    [rows[`${app}: ${state}`], previous] = [row, content];
    if (step) steps.push(step);
  }
  await context.close();
}
await browser.close();
server.close();

const all = Object.values(rows);
const total = Object.fromEntries(Object.keys(all[0]).map((key) => [key, all.reduce((sum, row) => sum + row[key], 0)]));
console.table({ ...rows, [`all ${all.length} states`]: total });
const share = (part, whole) => `${((100 * total[part]) / total[whole]).toFixed(1)}%`;
console.log(`Controls shown: ${share("shown", "controls")}, with their names ${share("named", "controls")}`);
console.log(`Tokens: ${share("tokens", "aria")}, or ${share("tokens", "plainAria")} of the default snapshot's`);
console.log(`References that resolve: ${total.resolved} of ${total.refs}`);
console.log(`Tokens of each step with since: ${steps.toSorted((a, b) => a - b).join(" ")}`);
const holds = total.shown >= MIN_SHOWN * total.controls && total.tokens <= MAX_TOKENS * total.aria;
process.exitCode = holds && total.resolved === total.refs ? 0 : 1;
