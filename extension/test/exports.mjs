import assert from "node:assert/strict";
import { test } from "node:test";

import { TODAY, downloaded, until } from "./browser.mjs";
import { article, escaped, longArticle } from "./pages.mjs";

export function exportSuite(app) {
  const download = () => downloaded(app.panel, app.panel.locator("#download"));
  const logKeys = async () => Object.keys(await app.stored()).filter((key) => key.startsWith("log/"));

  test("Copy puts the preview on the clipboard", async () => {
    const preview = await app.visit(`${article("Tides")}<textarea></textarea>`);
    await app.toasts(/^Copied$/, () => app.panel.click("#copy"));
    await app.tab.press("textarea", "ControlOrMeta+V");
    await until(() => app.tab.inputValue("textarea"));
    assert.equal(await app.tab.inputValue("textarea"), preview);
  });

  test("a download has front matter and a safe name, whatever the title", async () => {
    const title = '../..\\潮汐: "a" <b> --- x.exe';
    const preview = await app.visit(article(escaped(title)));
    const { name, text } = await download();
    assert.equal(name, "潮汐-a-b-x-exe.md");
    const [, quoted, url, rest] = /^---\ntitle: (".*")\nurl: "(.*)"\n---\n\n([^]*)$/.exec(text);
    assert.deepEqual([JSON.parse(quoted), url, rest], [title, app.tab.url(), `${preview}\n`]);
  });

  test("truncation is shown, exports match the preview, and Show all lifts the limit", async () => {
    await app.configure({ maxChars: 600 });
    const preview = await app.visit(longArticle("Berths", 20));
    assert.ok(preview.length <= 600 && preview.endsWith("[… truncated]"));
    await app.says(/^Truncated from 2,\d{3} characters/);
    assert.ok((await download()).text.endsWith(`"\n---\n\n${preview}\n`));
    await app.panel.getByText("Show all").click();
    await app.previews(/19 rings\.$/);
    assert.equal(await app.panel.textContent("#notes"), "");
    await app.configure();
  });

  test("two windows that append at once both reach the day's log, and a repeat does not", async () => {
    const first = await app.visit(article("First window"));
    app.site.pages["/other"] = article("Second window");
    const url = `${app.site.origin}/other`;
    await app.protocol.send("Target.createTarget", { url, newWindow: true });
    const tab = await until(() => app.context.pages().find((page) => page.url() === url));
    const panel = await app.openPanel(tab);
    const second = await panel.textContent("#preview");
    await Promise.all([app.panel, panel].map((each) => each.dispatchEvent("#append", "click")));
    await until(async () => (await logKeys()).length === 2);
    await tab.close();
    await app.toasts(/^Already in today's log$/, () => app.panel.click("#append"));

    await app.view("log");
    await app.says("2 pages");
    const { name, text } = await downloaded(app.panel, app.panel.locator("#days").getByText("Download"));
    const [heading, ...entries] = text.split("\n---\n\n");
    assert.deepEqual([name, heading], [`pagelens-${TODAY}.md`, `# Reading log, ${TODAY}\n`]);
    assert.deepEqual(entries.map((entry) => entry.replace(/^Saved: 1[23]:\d\d\n/, "")).toSorted(), [
      `Title: First window\nSource: ${app.tab.url()}\n\n${first}\n`,
      `Title: Second window\nSource: ${url}\n\n${second}\n`,
    ]);
  });

  test("deleting a day takes two presses, and a double click is one", async () => {
    await app.panel.getByText("Delete").dblclick();
    await app.says("Really delete");
    assert.equal((await logKeys()).length, 2);
    await app.panel.getByText("Really delete").click();
    await app.says("Nothing logged yet");
    await app.view("page");
  });

  test("the store takes more than the browser's usual quota, so conversations cannot crowd out the log", async () => {
    await app.panel.evaluate(() => chrome.storage.local.set({ filler: "x".repeat(chrome.storage.local.QUOTA_BYTES) }));
    await app.toasts(/^Added to today's log$/, () => app.panel.click("#append"));
    await app.panel.evaluate(() => chrome.storage.local.remove("filler"));
  });
}
