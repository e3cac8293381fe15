import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { keepRecords, until } from "./browser.mjs";
import { article, escaped } from "./pages.mjs";

const LAZY = `<div style="height: 1500px"></div><p id=middle></p><div style="height: 3000px"></div><p id=end></p>
  <script>
    for (const part of [middle, end]) {
      new IntersectionObserver(([{ isIntersecting }]) => {
        if (isIntersecting) part.textContent = "The " + part.id + " of the story loads late, as it comes into view.";
      }).observe(part);
    }
  </script>`;

const BLANK_PDF = `%PDF-1.1
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 99 99]>> endobj
trailer <</Root 1 0 R>>`;

export function readingSuite(app) {
  afterEach(() => app.configure());

  test("one click previews the Markdown and its size, with no configuration and no host permission", async () => {
    const preview = await app.visit(
      article("Tides", "<p>High water is at <a href=/noon>noon</a>, says the table.</p>"),
    );
    assert.match(preview, /^# Tides\n\nThe harbour fills/);
    assert.ok(preview.endsWith(`[noon](${app.site.origin}/noon), says the table.`));
    assert.match(
      await app.panel.textContent("#size"),
      new RegExp(`^${preview.length} characters · about \\d+ tokens$`),
    );
    assert.deepEqual(await app.stored(), {});
    const { origins, permissions } = await app.panel.evaluate(() => chrome.permissions.getAll());
    assert.deepEqual([origins, permissions.toSorted()], [[], ["activeTab", "scripting", "sidePanel", "storage"]]);
    const [{ shortcut }] = await app.panel.evaluate(() => chrome.commands.getAll());
    assert.match(shortcut, /L$/);
    await app.panel.click("summary");
  });

  test("what a style sheet hides is left out", async () => {
    app.site.pages["/sheet.css"] = { type: "text/css", body: ".a { display: none } .b { visibility: hidden }" };
    const paragraphs = ["a", "b", "c"].map(
      (name) => `<p class=${name}>Paragraph ${name} tells of the evening tide.</p>`,
    );
    const preview = await app.visit(`<link rel=stylesheet href=/sheet.css>${article("Tides", paragraphs.join(""))}`);
    assert.deepEqual(preview.match(/Paragraph \w/g), ["Paragraph c"]);
  });

  test("the page is left as it was, and nothing of the panel is read", async () => {
    await app.configure({ wholePage: true });
    await app.visit(`<p>Only this.</p><script>
      globalThis.changes = 0;
      addEventListener("load", () => new MutationObserver(() => changes++)
        .observe(document, { subtree: true, childList: true, attributes: true, characterData: true }));
    </script>`);
    assert.equal(await app.clean(), "Only this.");
    assert.deepEqual(await app.tab.evaluate(() => [changes, "pagelensReader" in globalThis]), [0, false]);
  });

  test("lazy content loads only if scrolling is on, and the page goes back to where it was", async () => {
    assert.doesNotMatch(await app.visit(article("Tides", LAZY)), /loads late/);
    await app.tab.evaluate(() => scrollTo(0, 120));
    await app.panel.click("#scroll");
    await app.says("Not scrolled yet");
    assert.match(await app.clean(), /The middle of the story.*The end of the story/s);
    assert.equal(await app.tab.evaluate(() => scrollY), 120);
    assert.equal(await app.panel.textContent("#notes"), "");
  });

  test("an application that scrolls a box of its own is scrolled there", async () => {
    await app.configure({ scroll: true });
    await app.visit(`<main style="position: fixed; inset: 0; overflow: auto">${article("Tides", LAZY)}</main>`);
    assert.match(await app.clean(), /The end of the story/);
  });

  test("a read waits until the page stops changing", async () => {
    await app.tab.evaluate(() => {
      // By the clock, since on a busy machine a number of steps could outlast the reader's patience.
      const end = performance.now() + 1000;
      const step = () => {
        const left = Math.max(Math.ceil(end - performance.now()), 0);
        document.body.textContent = `${left} to go`;
        if (left) setTimeout(step, 20);
      };
      step();
    });
    assert.equal(await app.clean(), "0 to go");
  });

  test("after a route change the new page is read, even if it arrives after a spinner", async () => {
    await app.visit(article("First route"));
    await app.tab.evaluate(() => {
      history.pushState(null, "", "/second");
      document.body.innerHTML = "<p>Loading</p>";
    });
    await app.previews(/^Loading$/);
    await app.tab.evaluate((html) => (document.body.innerHTML = html), article("Second route", "<a href=#a>More</a>"));
    await app.previews(/Second route/);
    assert.doesNotMatch(await app.preview(), /First route/);
  });

  test("a filled form shows what was typed, but no password or card number", async () => {
    await app.visit(`<title>Checkout</title><h1>Checkout</h1><form>
      <label>City <input name=city value=Bergen></label> <label>Gift <input type=checkbox name=gift></label>
      <input type=password name=a> <input autocomplete=cc-number name=b> <textarea name=note></textarea>
      <label>Password <input name=c></label> <input type=hidden value=hunter2> <button>Pay</button></form>`);
    const typed = { city: "Oslo", a: "hunter2", b: "4111111111111111", note: "Use 4111 1111 1111 1111", c: "hunter2" };
    for (const [name, value] of Object.entries(typed)) await app.tab.fill(`[name=${name}]`, value);
    await app.tab.check("[name=gift]");
    assert.doesNotMatch(await app.clean(), /hunter2|4111/);
    await app.panel.click("#controls");
    await app.previews(/\[input:text City = Oslo\].*\[input:checkbox Gift, checked\].*\[button Pay\]/s);
    assert.doesNotMatch(await app.preview(), /hunter2|4111|Bergen/);
  });

  test("a selector is remembered for the site as a rule, until it is forgotten", async () => {
    const use = async (selector) => {
      await app.panel.fill("#selector", selector);
      await app.panel.press("#selector", "Enter");
    };
    await app.visit(`${article("Tides")}<aside id=log>Calm at dawn.</aside>`);
    await app.toasts(/matches nothing/, () => use("#nothing"));
    assert.equal((await app.stored()).settings.rules, undefined);
    await use("#log");
    await app.previews(/^Calm at dawn\.$/);
    const { rules } = (await app.stored()).settings;
    assert.deepEqual(JSON.parse(rules), { version: 1, rules: [{ site: "127.0.0.1", selector: "#log" }] });

    assert.equal(await app.visit(`${article("Winds")}<aside id=log>A gale by noon.</aside>`), "A gale by noon.");
    assert.equal(await app.panel.inputValue("#selector"), "#log");
    await app.panel.click("#forget");
    await app.previews(/^# Winds/);
    assert.equal((await app.stored()).settings.rules, "");
  });

  test("markup in a page's title and text stays text", async () => {
    const markup = '<img src="/fetched" onerror="alert(1)">';
    const preview = await app.visit(article(escaped(markup), `<pre>${escaped(`</pre>${markup}`)}</pre>`));
    assert.ok(preview.includes(`</pre>${markup}`));
    assert.equal(await app.panel.textContent("#title"), markup);
    assert.equal(await app.panel.locator("#title *, #preview *").count(), 0);
    await assert.rejects(
      app.panel.evaluate(() => (document.createElement("p").innerHTML = "<b>")),
      /TrustedHTML/,
    );
  });

  test("settings keep the fields that they do not know, and a later format is left alone", async () => {
    await app.configure({ unknown: 1 });
    await app.panel.click("#comments");
    await until(async () => (await app.stored()).settings.comments);
    assert.deepEqual((await app.stored()).settings, { version: 1, unknown: 1, comments: true });
    await app.configure({ version: 2 });
    await app.says("A later version of pagelens", "#notice");
    await app.toasts(/^A later version of pagelens/, () => app.panel.click("#controls"));
    assert.deepEqual((await app.stored()).settings, { version: 2 });
  });

  test("a panel reads its own tab, even with another panel's address", async () => {
    await app.configure();
    await app.visit(article("Second tab"));
    // Edge opens each panel at the address of the first.
    await app.panel.goto(new URL("?tab=1", app.panel.url()).href);
    await app.says("Second tab", "#title");
    await app.panel.evaluate(keepRecords);
  });

  test("a PDF, the browser's own page, a data address and another site each get a message", async () => {
    await app.go({ type: "application/pdf", body: BLANK_PDF });
    await app.says("This tab shows a PDF");
    assert.ok(await app.panel.isDisabled("#copy"));
    await app.navigate("chrome://version");
    await app.says("The browser keeps extensions out of this page");
    await app.navigate("data:text/html,Tides");
    await app.says("A new page");
    await app.press(app.tab);
    await app.says("The browser gave no access to this page");
    await app.go(article("Back again"));
    await app.says("Click the pagelens button in the toolbar to read this page");
    await app.press(app.tab);
    await app.says("Back again", "#title");
  });
}
