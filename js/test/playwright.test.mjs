// `pagelens/playwright` and the script that it evaluates, in headless Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { readPage as readHtml } from "pagelens";
import { SCRIPT, locator, readPage } from "pagelens/playwright";
import { chromium } from "playwright-core";

import { PAGE_SCRIPT, pageScript } from "../../scripts/page-script.mjs";

const text = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
/** Its last digit is mistyped. */
const CARD = "4111111111111112";
const STRICT = "default-src 'none'; frame-src *; require-trusted-types-for 'script'";
/** Only a failing test waits this long, however busy the machine. */
const PATIENCE_MS = 60_000;

const pages = new Map();
let server, port, browser, page;

before(async () => {
  server = createServer((request, response) => {
    const policy = request.url.startsWith("/strict") ? { "content-security-policy": STRICT } : {};
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...policy }).end(pages.get(request.url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  port = server.address().port;
  const args = ["--disable-quic", "--lang=en", `--explicitly-allowed-ports=${port}`];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined, args });
  page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
});

after(async () => {
  await browser?.close();
  server.close();
});

async function open(html, path = "/page") {
  pages.set(path, `<!doctype html>${html}`);
  await page.goto(`http://127.0.0.1:${port}${path}`);
}

const read = async (options) => (await readPage(page, options)).content;
const inPage = (call) => page.evaluate(`(${call})(\n${SCRIPT})`);

/** The reference of the description that goes on with these words. */
function refOf(content, words) {
  const [, ref] = content.match(new RegExp(String.raw`\[(e\d+) ${words}`)) ?? assert.fail(`no ${words} in ${content}`);
  return ref;
}

test("the committed script is built from today's sources", () => {
  assert.ok(readFileSync(PAGE_SCRIPT, "utf8") === pageScript(), "run node scripts/page-script.mjs");
  assert.equal(SCRIPT, pageScript());
});

test("an agent that sees only the text gets past a dialog and a validation error to a placed order", async () => {
  await open(text("checkout.html"));
  const details = { "Full name": "Mara Quill", Postcode: "NW31AB", Kartennummer: CARD, Prüfziffer: "083" };
  const [seen, done] = [[await read()], []];
  const act = async (words, action) => {
    await action(await locator(page, refOf(seen.join("\n"), words)));
    seen.push(await read({ since: seen.at(-1) }));
    done.push(words);
  };
  // Each turn is chosen from the last reading alone.
  for (let turn = 0; !/\[status Order \d+ is placed/.test(seen.at(-1)); turn++) {
    assert.ok(turn < 12, seen.join("\n\n"));
    const [, blocking] = seen.at(-1).match(/^\+ \[dialog [^\]]*, modal\]\n\+ \[e\d+ (button [^\]]*)/m) ?? [];
    const [, faulty, value] = seen.at(-1).match(/input:text (\w+) = (\w+), invalid\] \[message Put a space/) ?? [];
    const empty = Object.keys(details).find((name) => !done.includes(`input:text ${name}`));
    if (blocking) await act(blocking, (it) => it.click());
    else if (faulty) await act(`input:text ${faulty}`, (it) => it.fill(value.replace(/...$/, " $&")));
    else if (empty) await act(`input:text ${empty}`, (it) => it.fill(details[empty]).then(() => it.blur()));
    else if (!done.includes("select Delivery")) await act("select Delivery", (it) => it.selectOption("By ferry"));
    else if (!seen.join().includes("terms, checked")) await act("input:checkbox I accept", (it) => it.click());
    else await act("button Place order", (it) => it.click());
  }
  const order = { name: "Mara Quill", delivery: "By ferry", f7: CARD, terms: "on" };
  assert.deepEqual(await page.evaluate("placed"), { ...order, postcode: "NW3 1AB", cvc: "083" });
  assert.ok(done.includes("button No thanks") && done.filter((it) => it === "button Place order").length === 2);
  assert.doesNotMatch(seen.join("\n").replace(/changes \w+/g, ""), /4111|083|\[e1 button Pay now/);
  assert.ok(seen.slice(1).every((step) => step.length < 300), seen.join("\n\n"));
});

test("a reference names one element for as long as it exists, and is never used again", async () => {
  await open("<div id=list><button id=kept>Kept</button></div>");
  const ref = refOf(await read(), "button Kept");
  await page.evaluate(`list.prepend(Object.assign(kept.cloneNode(), { id: "copy", textContent: "Copy" }))`);
  assert.equal(await (await locator(page, ref)).textContent(), "Kept");
  await page.evaluate(`kept.textContent = "Renamed"`);
  const { content, refs } = await readPage(page);
  assert.equal(refOf(content, "button Renamed"), ref);
  assert.equal(await page.locator(refs[refOf(content, "button Copy")]).textContent(), "Copy");
  await open(`<button data-pagelens-ref="${ref}">Another</button>`);
  assert.notEqual(refOf(await read(), "button Another"), ref);
  await assert.rejects(locator(page, ref), { code: "no_match", message: /read the page again/ });
});

test("frames of any origin are read in place, each with its own ids, under a strict policy", async () => {
  const field = (name) => `<label for=a>${name}</label><input id=a>`;
  pages.set("/strict/inner", `${field("Inner")}<a href=help>Help</a><iframe srcdoc="${field("Innermost")}"></iframe>`);
  const frames = `<iframe title=Bank src="//localhost:${port}/strict/inner"></iframe>`;
  await open(`${field("Outer")}<p>${frames}<iframe hidden srcdoc=Unseen></iframe>After`, "/strict");
  await (await locator(page, refOf(await read(), "input:text Inner\\]"))).fill("typed");
  const content = (await read()).replace(/e\d+ /g, "").replaceAll(port, "PORT");
  assert.deepEqual(content.split(/\n+/), [
    "[input:text Outer]",
    "[frame Bank](http://localhost:PORT/strict/inner)",
    "[input:text Inner = typed] [link Help](http://localhost:PORT/strict/help) [frame]",
    "[input:text Innermost]",
    "After",
  ]);
});

test("without Playwright, frames of the page's origin are read and references give elements", async () => {
  await open(`<iframe srcdoc="<button>Inside</button>"></iframe>`);
  const { html } = await inPage((script) => script.snapshot(document, { refs: true, frames: true }));
  assert.match(readHtml(html, { refs: true }).content, /\[e2 button Inside\]/);
  assert.equal(await inPage((script) => script.elementOf("e2").textContent), "Inside");
  await page.evaluate(`document.querySelector("iframe").remove()`);
  assert.equal(await inPage((script) => script.elementOf("e2")), undefined);
});

test("the browser's own validation message is given once the user has tried to submit", async () => {
  await open("<form><input aria-label=Town required><input type=checkbox aria-label=All><button>Send</button></form>");
  assert.doesNotMatch(await read(), /invalid/);
  await page.click("button");
  await page.evaluate(`document.querySelector("[type=checkbox]").indeterminate = true`);
  assert.match(await read(), /Town, required, invalid\] \[message \w[^\]]+\] \[e\d+ input:checkbox All, mixed\]/);
});

test("what covers the page leads, though it has no role, and the page behind is read", async () => {
  await open(`<div aria-hidden=true><h1>Harbour log</h1><p>High water was at noon, and the ferry sailed on time.</div>
    <div role=dialog aria-label=Shut style="position:fixed;left:100%;width:9em"><button>Away</button></div>
    <div role=dialog><button>Got it</button></div>`);
  assert.match(await read({ controls: false, scope: "page" }), /^# Harbour log/);
  assert.match(await read(), /^\[dialog, modal\]\n\n\[e\d+ button Got it\]\n\n\[end of dialog.*on time.$/s);
  await open(`<h1>Harbour log</h1><p>High water was at noon, and the ferry sailed on time.</p>
    <div style="position:fixed;inset:0">Cookies? <span style="cursor:pointer">Fine</span> <button>No</button></div>`);
  assert.match(await read(), /^\[dialog, modal\]\n\nCookies\? \[e\d+ clickable Fine\] \[e\d+ button No\]/);
});

test("a snapshot withholds what the core does, and keeps what it keeps", async () => {
  for (const line of text("../../crates/extract-core/tests/secrets.jsonl").trim().split("\n")) {
    const { name, html, withheld, kept } = JSON.parse(line);
    await page.setContent(html);
    const taken = (await inPage((script) => script.snapshot(document))).html;
    const { content } = readHtml(taken, { scope: "page" });
    for (const secret of withheld) assert.ok(!(taken + content).includes(secret), `${name}: ${secret} in ${taken}`);
    for (const value of kept) assert.ok(content.includes(value), `${name}: no ${value} in ${content}`);
  }
});

test("a password stays secret once it is revealed, and its field and echoes can be covered", async () => {
  await open("<input id=a aria-label=Word type=password><input id=b><p id=c></p><p id=d>Other</p>");
  await read();
  await page.fill("#a", "otter-Lantern-58");
  await page.evaluate(`a.type = "text"; c.textContent = a.value; history.pushState(0, "", "?w=" + a.value)`);
  assert.doesNotMatch(JSON.stringify(await readPage(page)), /otter/);
  assert.deepEqual(await inPage((script) => script.secretElements(document).map((it) => it.id)), ["a", "c"]);
});
