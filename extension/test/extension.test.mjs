// The built extension in Chromium. One launch and one restart serve every suite, and one tab most tests.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { agentSuite } from "./agent.mjs";
import { appears, idle, launch, until } from "./browser.mjs";
import { conversationSuite } from "./conversations.mjs";
import { exportSuite } from "./exports.mjs";
import { modelSuite } from "./model.mjs";
import { readingSuite } from "./reading.mjs";
import { userscriptSuite } from "./userscript.mjs";

const PROFILE = mkdtempSync(join(tmpdir(), "pagelens-"));

/** What `launch` gives, with the `tab`, its `panel` and these helpers. */
const app = {
  async start() {
    Object.assign(app, await launch(undefined, PROFILE), { panel: undefined });
    await app.consent("http://localhost/*");
    [app.tab] = app.context.pages();
    await app.tab.bringToFront();
  },
  async restart() {
    assert.deepEqual(app.errors, []);
    await app.close();
    await app.start();
  },
  async reopenPanel() {
    // The panel may be gone before it answers.
    const closing = app.panel.evaluate(() => close()).catch(() => {});
    await Promise.all([app.panel.waitForEvent("close"), closing]);
    app.panel = await app.openPanel(app.tab);
    await app.view("ask");
  },
  /** Ends when the panel has heard that the page has loaded, and has shown the read that this starts. */
  async navigate(url) {
    await app.panel?.evaluate(() => (records.loads = 0));
    await app.tab.goto(url);
    if (!app.panel) return;
    await until(() => app.panel.evaluate(() => records.loads));
    await idle(app.panel);
  },
  /** Serves `page` at a new path, and goes there. */
  async go(page) {
    const path = `/page-${Object.keys(app.site.pages).length}`;
    app.site.pages[path] = page;
    await app.navigate(app.site.origin + path);
  },
  /** The panel follows the tab, since the site stays the same. */
  async visit(html) {
    await app.go(html);
    app.panel ??= await app.openPanel(app.tab);
    await appears(app.panel, `#title[title="${app.tab.url()}"]`);
    return app.preview();
  },
  async clean() {
    await app.panel.click("#clean");
    await idle(app.panel);
    return app.preview();
  },
  preview: () => app.panel.textContent("#preview"),
  previews: (pattern) => until(async () => pattern.test(await app.preview())),
  says(text, where = "body") {
    const shown = app.panel.locator(where).getByText(text).filter({ visible: true });
    return until(() => shown.count(), text);
  },
  /** Waits for a toast that `action` brings up, however briefly. An earlier one does not count. */
  async toasts(pattern, action) {
    await app.panel.evaluate(() => (records.toasts = []));
    await action();
    const shown = () => app.panel.evaluate(() => records.toasts);
    await until(async () => (await shown()).some((text) => pattern.test(text)), pattern);
  },
  view: (name) => app.panel.click(`[data-view=${name}]`),
  stored: () => app.panel.evaluate(() => chrome.storage.local.get()),
  /** Replaces the settings, as another panel might. */
  configure: (given = {}) =>
    app.panel.evaluate((it) => chrome.storage.local.set({ settings: { version: 1, ...it } }), given),
};

describe("the extension", () => {
  before(app.start);
  after(async () => {
    await app.close?.();
    rmSync(PROFILE, { recursive: true, force: true, maxRetries: 3 });
  });

  describe("reading", () => readingSuite(app));
  describe("exports", () => exportSuite(app));
  describe("the model", () => modelSuite(app));
  describe("conversations", () => conversationSuite(app));
  describe("Agent mode", () => agentSuite(app));
  describe("the userscript", () => userscriptSuite(app));

  test("no script threw along the way", () => assert.deepEqual(app.errors, []));
});
