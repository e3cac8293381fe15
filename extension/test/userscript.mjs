import assert from "node:assert/strict";
import { before, test } from "node:test";

import { completion, until } from "./browser.mjs";
import { SCRIPT, manage } from "./manager.mjs";
import { article, banded } from "./pages.mjs";
import { images, inspect, results, scripted } from "./script.mjs";

const KEY = "sk-test/9876543210";

export function userscriptSuite(app) {
  let tab, manager;

  const text = (selector) => tab.evaluate((it) => panelRoot.querySelector(it)?.textContent, selector);
  const shows = (selector, pattern) => until(async () => pattern.test((await text(selector)) ?? ""), pattern);

  /** With the mouse, so that whatever covers the element or makes it inert fails the test. */
  async function click(selector) {
    const middle = (it) => {
      const element = panelRoot.querySelector(it);
      element?.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element?.getBoundingClientRect() ?? {};
      return width && !element.matches(":disabled") && [x + width / 2, y + height / 2];
    };
    await tab.mouse.click(...(await until(() => tab.evaluate(middle, selector), selector)));
  }
  async function fill(selector, words) {
    await click(selector);
    await tab.keyboard.insertText(words);
  }
  async function open(path, page) {
    app.site.pages[path] = page;
    await manager.visit(app.site.origin + path);
  }
  async function perform(actions, approvals) {
    scripted(app.model, actions);
    await click("[data-view=ask]");
    await click("#agent-mode");
    await fill("#question", "Do the task");
    await click("#ask");
    for (const question of approvals) {
      await shows(".card", question);
      await click(".card .primary");
    }
    await shows(".turn:last-child", /All done/);
    return results(app.model);
  }

  before(async () => {
    tab = await app.context.newPage();
    manager = await manage(tab);
  });

  test("the script is small, and its metadata comes first", () => {
    assert.ok(Buffer.byteLength(SCRIPT) < 300_000);
    assert.match(SCRIPT, /^\/\/ ==UserScript==\n\/\/ @name pagelens\n(?:\/\/ @.*\n)+\/\/ ==\/UserScript==\n/);
  });

  test("a page gets only a button until it is pressed, and then Clean, which never reads the panel", async () => {
    const headers = { "content-security-policy": "require-trusted-types-for 'script'" };
    await open("/tides", { headers, body: `<!doctype html>${article("Tides")}` });
    assert.deepEqual([manager.used, await text("nav")], [[], undefined]);
    await click("#launcher");
    await shows("#preview", /^# Tides/);
    assert.deepEqual(manager.used, ["pagelens.wasm"]);
    await click("#options summary");
    await click("#wholePage");
    await click("#clean");
    await shows("#preview", /All rights reserved$/);
    assert.doesNotMatch(await text("#preview"), /Clean this page|Settings/);
    await click("#copy");
    await until(() => manager.copied?.includes("The harbour fills"));
    const reach = () => [
      document.querySelector("pagelens-assistant").shadowRoot,
      CSS.highlights.size,
      typeof GM_getValue,
    ];
    assert.deepEqual(await tab.evaluate(reach), [null, 0, "undefined"]);
  });

  test("the key is entered where the page cannot hear it, and Ask sends it only to the endpoint", async () => {
    await click("[data-view=settings]");
    await fill("#endpoint", app.model.endpoint);
    await fill("#model", "tiny");
    tab.once("dialog", (dialog) => dialog.accept(KEY));
    await click("#apiKey");
    await click("#settings-form .primary");
    await until(() => manager.values.settings?.apiKey === KEY);
    app.model.replies = [completion("At noon.")];
    await click("[data-view=ask]");
    await fill("#question", "When is high water?");
    await tab.keyboard.press("Enter");
    await shows(".answer", /At noon/);
    const { headers, body } = app.model.requests.at(-1);
    assert.deepEqual([headers.authorization, headers.cookie], [`Bearer ${KEY}`, undefined]);
    assert.match(body.messages[1].content, /The harbour fills/);
  });

  test("the agent acts on the page, and is approved even behind a modal dialog", async () => {
    const dialog = `<button style="position: absolute; top: 300px" onclick="ask.showModal()">Book</button>
      <dialog id=ask><form method=dialog><label>Guest <input></label><button>Confirm</button></form></dialog>`;
    app.otherSite.pages["/moved"] = { status: 302, headers: { location: `${app.site.origin}/tides` } };
    await open("/bands", banded(app.otherSite.origin) + dialog);
    await click("#launcher");
    const told = await perform(
      [
        { tool: "screenshot", fullPage: true },
        { tool: "click", on: "Book" },
        { tool: "type", on: "Guest", text: "Ada" },
        { tool: "click", on: "Confirm" },
        { tool: "execute_script", code: "return [ask.open, typeof GM_getValue]" },
        { tool: "http_request", url: `${app.otherSite.origin}/moved` },
        { tool: "open_tabs" },
        { tool: "read_saved", kind: "file", name: "screenshot-1.jpg" },
      ],
      [/send what is filled in/, /Run this script/, /fetch from/],
    );
    const expected = [
      /by 1500 px/,
      /modal/,
      /Guest = Ada/,
      /Done/,
      /\[false,"undefined"\]/,
      /redirects/,
      /no such tool/,
      /Read/,
    ];
    for (const [place, pattern] of expected.entries()) assert.match(told[place + 1], pattern);
    const [taken, read] = images(app.model);
    const points = [
      [90, 70],
      [90, 120],
      [90, 1230],
      [600, 250],
      [600, 750],
    ];
    assert.deepEqual((await tab.evaluate(inspect, [taken, points])).colours, [
      "black",
      "magenta",
      "black",
      "red",
      "green",
    ]);
    assert.equal(read, taken);
  });

  test("a conversation from another page is there to open", async () => {
    await click("[data-view=saved]");
    await click("#conversations li:last-child button");
    await shows("#thread", /When is high water\?At noon/);
  });

  test("where the page's policy forbids WebAssembly, it says so", async () => {
    await open("/strict", { headers: { "content-security-policy": "default-src 'none'" }, body: article("Strict") });
    await click("#launcher");
    await shows("#notice", /content security policy forbids WebAssembly/);
  });
}
