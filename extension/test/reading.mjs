import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { downloaded, keepRecords, until } from "./browser.mjs";
import { article, escaped } from "./pages.mjs";

const LAZY = `<div style="height: 1500px"></div><p id=middle></p><div style="height: 3000px"></div><p id=end></p>
  <script>
    for (const part of [middle, end]) {
      new IntersectionObserver(([{ isIntersecting }]) => {
        if (isIntersecting) part.textContent = "The " + part.id + " of the story loads late, as it comes into view.";
      }).observe(part);
    }
  </script>`;

/** Five rows at a time, each batch a while after the bottom is reached. */
const batches = (count) => `<h1>Feed</h1><div id=feed></div><p id=more>Loading</p><script>
  const add = () => {
    for (let left = 5; left--; ) feed.innerHTML += "<p style='height: 200px'>Row " + feed.children.length;
  };
  add();
  new IntersectionObserver(([{ isIntersecting }]) => {
    if (isIntersecting && feed.children.length < ${count}) setTimeout(add, 50);
  }).observe(more);
</script>`;

/** Forty rows, of which twelve exist at a time. Two neighbours have the same text. */
const ROWS = Array.from({ length: 40 }, (_, row) => `Row ${row === 21 ? 20 : row}`);
const recycled = (draw, rowsAbove) => `<h1>Ledger</h1><div id=box style="height: 400px; overflow: auto">
  <div id=list style="position: relative; height: 2000px"></div></div><script>
  const row = (place, element = document.createElement("p")) => Object.assign(element, {
    textContent: ${JSON.stringify(ROWS)}[place],
    style: "position: absolute; margin: 0; height: 50px; top: " + place * 50 + "px",
  });
  (box.onscroll = () => {
    const first = Math.min(Math.max(Math.ceil(box.scrollTop / 50) - ${rowsAbove}, 0), 28);
    const places = Array.from({ length: 12 }, (_, at) => first + at);
    ${draw}
  })();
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
    assert.deepEqual(
      [origins, permissions.toSorted()],
      [[], ["activeTab", "scripting", "sidePanel", "storage", "unlimitedStorage", "userScripts"]],
    );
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

  test("scrolling goes on while batches come", async () => {
    await app.configure({ scroll: true, wholePage: true });
    await app.visit(batches(20));
    const rows = Array.from({ length: 20 }, (_, row) => `Row ${row}`);
    assert.deepEqual((await app.clean()).match(/Row \d+/g), rows);
  });

  test("a list that replaces or reuses its rows gives each once, in order, until it changes", async () => {
    await app.configure({ scroll: true, wholePage: true });
    const replaces = "list.replaceChildren(...places.map((place) => row(place)))";
    const reuses = "for (const place of places) row(place, list.children[place % 12] ?? list.appendChild(row(0)))";
    for (const page of [recycled(replaces, 0), recycled(reuses, 3)]) {
      await app.visit(page);
      assert.deepEqual((await app.clean()).match(/Row \d+/g), ROWS);
    }
    await app.tab.evaluate(() => [...list.children].forEach((row, place) => (row.textContent = `Filtered ${place}`)));
    await app.previews(/^# Ledger\s+Filtered 0/);
    await app.says("Not scrolled yet");
  });

  test("scrolling a page with no end stops at the limit, and says so", async () => {
    await app.configure({ scroll: true });
    await app.visit(article("Endless", "<div style='height: 9999999px'></div>"));
    // Each frame takes five seconds by the reader's clock.
    await app.panel.evaluate(async () => {
      const target = { tabId: (await chrome.tabs.query({ active: true, currentWindow: true }))[0].id };
      const func = () => {
        const now = performance.now.bind(performance);
        let skipped = 0;
        addEventListener("scroll", () => (skipped += 5000));
        performance.now = () => now() + skipped;
      };
      await chrome.scripting.executeScript({ target, func });
    });
    await app.clean();
    await app.says("Scrolling stopped before the end");
  });

  test("an article is read while a dialog hides it from screen readers", async () => {
    const dialog = "<div role=dialog aria-modal=true>Join our list <button>Close</button></div>";
    assert.match(await app.visit(`<div aria-hidden=true>${article("Tides")}</div>${dialog}`), /The harbour fills/);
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

  test("a new route is read on a page that allows no Trusted Types policy", async () => {
    const headers = { "content-security-policy": "require-trusted-types-for 'script'; trusted-types 'none'" };
    await app.visit({ headers, body: article("First route") });
    await app.tab.evaluate(() => {
      history.pushState(null, "", "/typed");
      document.body.textContent = "The second route";
    });
    await app.previews(/^The second route$/);
  });

  test("a new route has its own metadata, and its old text is not passed off as new", async () => {
    const data = (headline, name) =>
      `<script type=application/ld+json>${JSON.stringify({ "@type": "Article", headline, author: { name } })}</script>`;
    const head = `<meta property=og:title content="First route"><meta name=author content="Ada Quill">`;
    await app.visit(head + data("First route", "Ada Quill") + article("First route"));
    const frontMatter = async () => (await downloaded(app.panel, app.panel.locator("#download"))).text.split("---")[1];
    assert.match(await frontMatter(), /Ada Quill/);
    await app.tab.evaluate(() => history.pushState(null, "", "/late"));
    await app.says("This may be the page before");
    const show = (html) => app.tab.evaluate((it) => (document.querySelector("article").innerHTML = it), html);
    const text = "<p>The second route tells of the evening tide, and of the boats that wait for it.</p>";
    await show(`<h1>Second route</h1>${text}`);
    await app.says("Second route", "#title");
    assert.doesNotMatch(await frontMatter(), /First route|Ada Quill/);
    assert.equal(await app.panel.locator("#notes").getByText("page before").count(), 0);
    // What the application has written for this route stays.
    await show(`<h1>Second route</h1>${text}${data("Second route", "Bo Reed")}`);
    await app.clean();
    assert.match(await frontMatter(), /Bo Reed/);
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
