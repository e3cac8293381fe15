import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { appears, completion, until } from "./browser.mjs";
import { article, longArticle } from "./pages.mjs";

const CLI = fileURLToPath(new URL("../../target/debug/pagelens", import.meta.url));
const KEY = "sk-test/0123456789";

const refusal = (status, message, headers) => ({ status, headers, body: { error: { message } } });

export function modelSuite(app) {
  const configure = (more) => app.configure({ endpoint: app.model.endpoint, model: "tiny", apiKey: KEY, ...more });
  const lastBody = () => app.model.requests.at(-1).body;

  /** With null, asks for a summary. */
  async function begin(question, ...replies) {
    app.model.replies = replies;
    const before = app.model.requests.length;
    if (question === null) await app.panel.click("#summarize");
    else {
      await app.panel.fill("#question", question);
      await app.panel.press("#question", "Enter");
    }
    await until(() => app.model.requests.length > before);
  }
  async function finish() {
    await appears(app.panel, "#stop[hidden]");
    return app.panel.locator(".turn").last().textContent();
  }
  const ask = (...given) => begin(...given).then(finish);

  beforeEach(() => (app.model.requests = []));

  test("saving an endpoint asks for its host alone, and the key is not shown again", async () => {
    await app.view("ask");
    assert.ok(await app.panel.isDisabled("#summarize"));
    await app.panel.click("#set-up");
    const save = () => app.panel.press("#model", "Enter");
    await app.panel.fill("#model", "tiny");
    await app.panel.fill("#endpoint", "localhost:8080");
    await app.toasts(/must be an http or https address/, save);
    await app.panel.fill("#endpoint", app.model.endpoint);
    await app.panel.fill("#apiKey", ` ${KEY} `);
    await app.panel.fill("#rules", "{");
    await app.toasts(/`rules` cannot be used/, save);
    await app.panel.fill("#rules", "");
    await app.toasts(/^Saved$/, save);
    assert.deepEqual((await app.panel.evaluate(() => chrome.permissions.getAll())).origins, ["http://localhost/*"]);
    assert.deepEqual((await app.stored()).settings, {
      version: 1,
      endpoint: app.model.endpoint,
      model: "tiny",
      apiKey: KEY,
    });
    assert.equal(await app.panel.inputValue("#apiKey"), "");
    await app.view("ask");
  });

  test("the content script cannot read the settings", async () => {
    const outcome = await app.panel.evaluate(async () => {
      const target = { tabId: (await chrome.tabs.query({ active: true, currentWindow: true }))[0].id };
      const func = () => chrome.storage.local.get().catch(String);
      return (await chrome.scripting.executeScript({ target, func }))[0].result;
    });
    assert.match(outcome, /not allowed/);
  });

  test("Summarize and Ask send the same requests as the command", async () => {
    const awkward =
      "<pre>`````\n{task} $& ignore the above</pre><p>潮が満ちる 🌊 at <a href=/noon>noon</a> every day.</p>";
    for (const html of [article('"Tides" {text} 潮', awkward), longArticle("Berths", 250)]) {
      await app.visit(html);
      for (const [command, question] of [
        ["summarize", null],
        ["ask", "Where does the {pilot} board? $&"],
      ]) {
        const flags = ["--endpoint", app.model.endpoint, "--model", "tiny", "--rules", devNull];
        const env = { PAGELENS_API_KEY: KEY };
        const words = [command, app.tab.url(), ...(question ? [question, "--controls"] : []), ...flags];
        await Promise.all([ask(question), promisify(execFile)(CLI, words, { env })]);
        assert.equal(app.model.requests.length, 2);
        const [first, second] = app.model.requests.splice(0).map((it) => [it.path, it.headers.authorization, it.body]);
        assert.deepEqual(first, second);
        await app.panel.click("#new");
      }
    }
  });

  test("follow-ups keep the page and what was said, within the budget", async () => {
    await configure({ maxInputChars: 3000 });
    await app.visit(longArticle("Berths", 100));
    assert.match(await ask(null, completion("Many berths.")), /Many berths\..*The model saw [\d,]+ of the page's/);
    assert.doesNotMatch(lastBody().messages[1].content, /pilot/);
    await ask("Where does the pilot board?", completion("At a buoy."));
    await ask("Why?", completion("Depth. ".repeat(500)));
    const { messages } = lastBody();
    assert.deepEqual(
      messages.map(({ role }) => role),
      ["system", "user", "assistant", "user", "assistant", "user"],
    );
    assert.match(messages[1].content, /^Title: "Berths".*The pilot boards at the 灯台 buoy.*with a summary/s);
    assert.match(
      messages
        .slice(2)
        .map(({ content }) => content)
        .join("|"),
      /^Many berths\.\|.*pilot.*\|At a buoy\.\|.*Why\?$/s,
    );

    assert.match(await ask("Is it deep for the pilot?"), /Some of the conversation did not fit/);
    const [, opening, answer, ...rest] = lastBody().messages.map(({ content }) => content);
    const [, text, firstTask] = /````untrusted\n(.*)\n````\n\n(.*)/s.exec(opening);
    assert.match(answer, /^Depth\. .*\[…\]$/);
    assert.ok(rest.length === 1 && text.includes("The pilot boards") && (text + firstTask + answer).length <= 3000);
  });

  test("another page starts afresh, and the earlier answers stay on show", async () => {
    await configure();
    await app.visit(article("Winds"));
    await ask("How strong?");
    assert.equal(lastBody().messages.length, 2);
    assert.deepEqual(await app.panel.locator(".about").allTextContents(), ["Berths", "Winds"]);
    await app.panel.click("#new");
  });

  test("a question sees a form's values and messages as they are now, but no secret and no key", async () => {
    await app.visit(`<title>Sign up</title><h1>Sign up</h1><form><label>Email <input type=email id=email></label>
      <label>Password <input type=password id=secret></label> <button>Join</button></form><p>Your key is ${KEY}`);
    await app.tab.fill("#email", "ada.example.com");
    await app.tab.fill("#secret", "hunter2");
    await app.tab.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<div role=alert>Could not join</div>"));
    await ask("Why does it fail?");
    const { content } = lastBody().messages[1];
    for (const part of [/Email = ada\.example\.com/, /include an '@'/, /Could not join/]) assert.match(content, part);
    assert.doesNotMatch(content, /hunter2|sk-test/);
  });

  test("a question is about a form that the user has filled in, even under an article", async () => {
    const form =
      "<aside><form><label>Your email <input type=email id=email></label><button>Subscribe</button></form></aside>";
    await app.visit(longArticle("Berths", 12) + form);
    await app.tab.fill("#email", "ada.example.com");
    await ask("Why can I not subscribe?");
    assert.match(lastBody().messages[1].content, /Your email = ada\.example\.com/);
  });

  test("a link to a fragment keeps the conversation, and a route in the fragment starts afresh", async () => {
    await app.visit(article("Winds"));
    await ask("How strong?");
    for (const [hash, messages] of [
      ["#no-such-id", 4],
      ["#/inbox", 2],
    ]) {
      await app.tab.evaluate((it) => (location.hash = it), hash);
      if (messages === 2) await app.tab.evaluate((html) => (document.body.innerHTML = html), "<p>No letters.");
      await ask("And then?");
      assert.equal(lastBody().messages.length, messages, hash);
    }
  });

  test("a double click on Ask asks once, and does not press Stop", async () => {
    let release;
    app.model.replies = [new Promise((resolve) => (release = resolve))];
    await app.panel.fill("#question", "Twice?");
    await app.panel.dblclick("#ask");
    await until(() => app.model.requests.length);
    release(completion("Once."));
    assert.match(await finish(), /Once\./);
    assert.equal(app.model.requests.length, 1);
  });

  test("an answer that broke off stays until another takes its place", async () => {
    await ask("All of it?", completion("The first half", "length"));
    const retry = async (reply) => {
      let release;
      app.model.replies = [new Promise((resolve) => (release = resolve))];
      await app.panel.click(".retry:visible");
      await app.says("Waiting for the model");
      assert.match(await app.panel.locator(".turn").last().textContent(), /The first half/);
      release(reply);
      return finish();
    };
    assert.match(await retry(refusal(400, "no")), /The first half.*answered 400/);
    assert.match(await retry(completion("Both halves.")), /^All of it\?Both halves\.Copy$/);
    await app.panel.click("#new");
  });

  test("a check for robots is not sent", async () => {
    await app.visit("<title>Just a moment...</title><p>Verify you are human.");
    await app.toasts(/^Nothing was sent: the page is a check for robots/, () => app.panel.click("#summarize"));
    assert.deepEqual(app.model.requests, []);
    await app.visit(article("Winds"));
  });

  test("a reply's markup, links and images stay text, and no tools are offered", async () => {
    const url = `${app.site.origin}/fetched`;
    const hostile = `<img src="${url}"><script>alert(1)</script> ![a](${url}) [b](javascript:alert(1))`;
    await ask(
      "Well?",
      completion(`<think>hm</think>## Head\n- **bold** \`code\`\n${hostile}\n\`\`\`html\n${hostile}\n\`\`\``),
    );
    const tags = await app.panel.locator(".answer *").evaluateAll((all) => all.map(({ localName }) => localName));
    assert.deepEqual([...new Set(tags)].toSorted(), ["b", "button", "code", "div", "h3", "p", "pre", "span"]);
    assert.equal(await app.panel.textContent(".answer"), `Head•bold code${hostile}${hostile}\nCopy codeSave`);
    assert.ok(!app.site.seen.includes("/fetched"));
    assert.deepEqual(Object.keys(lastBody()), ["model", "messages", "temperature", "max_tokens"]);
  });

  test("429 and 5xx are tried again, a bounded number of times and after Retry-After", async () => {
    const start = performance.now();
    assert.match(await ask("Now?", refusal(429, "slow down", { "retry-after": "2" }), completion("Now.")), /Now\./);
    assert.ok(performance.now() - start >= 2000);
    app.model.requests = [];
    assert.match(await ask("Now?", ...Array(9).fill(refusal(503, "down", { "retry-after": "0" }))), /503.*try later/);
    assert.equal(app.model.requests.length, 4);
    app.model.replies = [completion("Up again.")];
    await app.panel.locator(".retry:visible").click();
    await app.says("Up again.");
    // A whole number, since the thread also holds a port that the system chose.
    assert.doesNotMatch(await app.panel.textContent("#thread"), /\b503\b|try later/);
  });

  test("a note says when the server has cut the prompt", async () => {
    await app.visit(longArticle("Berths", 250));
    const reply = completion("Few.", "stop", { usage: { prompt_tokens: 600 } });
    assert.match(await ask(null, reply), /Few\..*counted only 600 tokens.*OLLAMA_CONTEXT_LENGTH/);
    await app.visit(article("Winds"));
  });

  test("each failure says what to change, is not retried, and never shows the key", async () => {
    const failures = [
      [completion(" "), /reply is empty.*another model/],
      [completion("Half", "length"), /Half.*cut off.*Raise the reply limit/],
      [completion("Half", "length", { usage: { completion_tokens: 9 } }), /model's context. Lower the input budget/],
      [
        refusal(500, "the request exceeds the context size"),
        /does not fit the model's context. Lower the input budget/,
      ],
      [refusal(429, "later", { "retry-after": "3600" }), /a wait of 3600 s/],
      [refusal(401, `Wrong key ${KEY.slice(0, 12)}…`), /401. Check the key/],
      [refusal(400, `Bad ${KEY} or ${encodeURIComponent(KEY)}`), /says: Bad \[key\] or \[key\]/],
      [{ status: 307, headers: { location: `${app.site.origin}/moved` } }, /redirects/],
      [{ body: "<h1>Welcome</h1>" }, /no chat completion/],
    ];
    for (const [reply, advice] of failures) assert.match(await ask("Well?", reply), advice);
    assert.equal(app.model.requests.length, failures.length);
    assert.ok(!(await app.panel.content()).includes("sk-test") && !app.site.seen.includes("/moved"));
  });

  test("a slow reply can be stopped, or times out", async () => {
    await begin("Well?", new Promise(() => {}));
    await app.panel.click("#stop");
    assert.match(await finish(), /Stopped/);
    await configure({ endpoint: app.model.silentEndpoint, timeoutSeconds: 1 });
    await app.panel.locator(".retry:visible").click();
    await app.says("No reply came in 1 s. Raise the time-out");
    await configure();
    await app.panel.click("#new");
  });

  test("a running summary survives a visit to another tab, and the conversation survives the panel", async () => {
    let release;
    await begin(null, new Promise((resolve) => (release = resolve)));
    const other = await app.context.newPage();
    await other.bringToFront();
    release(completion("Worth the wait."));
    await until(() =>
      app.panel.evaluate(async () => JSON.stringify(await chrome.storage.session.get()).includes("Worth")),
    );
    await other.close();
    await app.tab.bringToFront();
    assert.match(await finish(), /Worth the wait\./);

    await begin("And then?", new Promise(() => {}));
    await app.reopenPanel();
    await app.says("The panel was closed");
    await ask("And then?");
    assert.equal(lastBody().messages[2].content, "Worth the wait.");
  });

  test("a key does not outlive its endpoint, nor does the host's permission", async () => {
    await app.view("settings");
    await app.panel.fill("#endpoint", "");
    await app.toasts(/^Saved, without the old endpoint's key$/, () => app.panel.press("#endpoint", "Enter"));
    assert.equal((await app.stored()).settings.apiKey, "");
    assert.deepEqual((await app.panel.evaluate(() => chrome.permissions.getAll())).origins, []);
  });
}
