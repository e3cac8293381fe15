import assert from "node:assert/strict";
import { test } from "node:test";

import { appears, completion, until } from "./browser.mjs";
import { article, longArticle } from "./pages.mjs";

export function conversationSuite(app) {
  const configure = (more) => app.configure({ endpoint: app.model.endpoint, model: "tiny", ...more });
  const sent = () => app.model.requests.at(-1).body.messages.map(({ content }) => content);
  const isStored = async (words) => JSON.stringify(await app.stored()).includes(words);
  const row = (title) => app.panel.locator("#conversations li", { hasText: title });

  async function ask(question, answer = "Fine.") {
    app.model.replies = [completion(answer)];
    await app.panel.fill("#question", question);
    await app.panel.press("#question", "Enter");
    await app.says(question, "#thread");
    await appears(app.panel, "#stop[hidden]");
  }
  /** The panel must be the one to ask for the endpoint's host. */
  async function connect(more) {
    await configure(more);
    await app.view("settings");
    await app.toasts(/^Saved$/, () => app.panel.press("#model", "Enter"));
    await app.view("ask");
  }

  test("a temporary conversation is never stored, and one that is made temporary is taken out", async () => {
    await app.visit(longArticle("Berths", 60));
    await connect();
    await app.panel.dispatchEvent("#new", "click");
    await ask("Is this kept?");
    assert.ok(await isStored("Is this kept?"));
    await app.panel.check("#temporary");
    await until(async () => !(await isStored("Is this kept?")));
    await ask("And this one?");
    assert.ok(!(await isStored("And this one?")));
    await app.panel.click("#new");
    await app.panel.uncheck("#temporary");
  });

  test("a conversation survives a restart, and goes on about its saved page until that is let go", async () => {
    await ask("How many berths?", "Sixty.");
    await app.restart();
    await app.visit(article("Winds"));
    await connect({ maxInputChars: 2000 });
    await app.view("saved");
    await row("How many berths?").getByText("Open").click();
    await app.says("Sixty.");
    await app.says("Questions are about the saved text of “Berths”");
    await ask("Where does the pilot board?");
    assert.match(
      sent()[1],
      /^Title: "Berths"\nSource: "http.*## Berth 55\n\nThe harbour.*the 灯台 buoy.*How many berths\?$/s,
    );
    assert.deepEqual([sent().length, sent()[2]], [4, "Sixty."]);

    await app.panel.click("#unpin");
    await ask("How strong?");
    assert.match(sent()[1], /^Title: "Winds"/);
  });

  test("deleting a conversation takes its pages too", async () => {
    assert.ok(await isStored("It has 59 rings"));
    const before = Object.keys(await app.stored()).length;
    await app.view("saved");
    await row("How many berths?").getByText("Delete").click();
    await row("How many berths?").getByText("Really delete").click();
    await until(async () => !(await isStored("How many berths?")));
    assert.equal(Object.keys(await app.stored()).length, before - 2);
    await app.view("ask");
    assert.ok(await app.panel.isVisible("#ask-notice"));
  });

  test("code in an answer is run or saved only by the user", async () => {
    const answer = "```js\ndocument.title = 'Changed';\nreturn [1 + 1];\n```\n```js\nbroken(";
    await ask("Change the title", answer);
    assert.equal(await app.tab.title(), "Winds");
    await app.panel.click(".answer :text('Run on this page')");
    await app.says("Turn on “Allow User Scripts”");
    await app.allowScripts();
    await app.tab.bringToFront();
    await app.reopenPanel();
    await app.panel.click(".answer :text('Run on this page')");
    await app.says("[2]", ".output");
    assert.equal(await app.tab.title(), "Changed");
    await app.toasts(/^Saved as code-1\.js$/, () => app.panel.click(".answer :text-is('Save')"));
  });

  test("a script is renamed, and a skill written, in the Saved view", async () => {
    await app.view("saved");
    await app.panel.click("#scripts :text('Open')");
    await app.panel.fill("#entry-name", "retitle");
    await app.toasts(/^Saved$/, () => app.panel.press("#entry-name", "Enter"));
    await app.panel.click("#new-skill");
    await app.panel.fill("#entry-text", "Give heights in metres.");
    await app.panel.fill("#entry-name", "../units");
    await app.toasts(/^A name is/, () => app.panel.press("#entry-name", "Enter"));
    await app.panel.fill("#entry-name", "units");
    await app.toasts(/^Saved$/, () => app.panel.press("#entry-name", "Enter"));
    const keys = Object.keys(await app.stored()).filter((key) => /^s(?:cript|kill)\//.test(key));
    assert.deepEqual(keys.toSorted(), ["script/retitle", "skill/units"]);
    await app.view("ask");
  });
}
