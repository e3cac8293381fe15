// The parts that need no browser.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

import { load } from "./load.mjs";

test("any title gives a name that every file system takes", async () => {
  const { fileName } = await load("page/file-name.ts");
  const names = [
    [null, "page.md"],
    ["?!", "page.md"],
    [".bashrc", "bashrc.md"],
    ["NUL", "NUL-page.md"],
    ["com¹.", "com¹-page.md"],
    ["a\u202Egnp.exe\n\0b\u3164", "agnp-exe-b.md"],
    ["ज्वार cafe\u0301", "ज्वार-café.md"],
    ["𠮷".repeat(90), `${"𠮷".repeat(60)}.md`],
  ];
  for (const [title, name] of names) assert.equal(fileName(title), name);
});

test("an endpoint is a base address or the full one, and its permission is one host", async () => {
  const { completionsUrl, permissionFor } = await load("model/endpoint.ts", "extension/network.ts");
  for (const path of ["/v1", "/v1/", "/v1/chat/completions", "/v1/chat/completions/"]) {
    assert.equal(completionsUrl(`https://a.test:8${path}?v=1`).href, "https://a.test:8/v1/chat/completions?v=1");
  }
  assert.deepEqual(permissionFor(completionsUrl("https://A.test:8/v1")), { origins: ["https://a.test/*"] });
  for (const wrong of ["a.test", "file:///v1", "https://*.test/", "https://me:secret@a.test/"]) {
    assert.throws(
      () => completionsUrl(wrong),
      ({ message }) => /endpoint/.test(message) && !/secret/.test(message),
    );
  }
});

test("forgetting a site's selector keeps its other rules", async () => {
  const { forgetSelector, rememberedSelector } = await load("store/rules.ts");
  const others = [
    { site: "a.test", path: "/x*", selector: "#x" },
    { site: "b.test", selector: "#b" },
  ];
  const rules = JSON.stringify({
    version: 1,
    rules: [{ site: "WWW.A.test", selector: "#a", exclude: [".ad"] }, ...others],
  });
  assert.equal(rememberedSelector(rules, "a.test"), "#a");
  const kept = [{ site: "WWW.A.test", exclude: [".ad"] }, ...others];
  assert.deepEqual(JSON.parse(forgetSelector(rules, "a.test")), { version: 1, rules: kept });
});

test("a move is one object, bare or in a fence that ends the reply", async () => {
  const { readMove, fingerprint } = await load("agent/move.ts");
  const click = { thought: "t", action: { tool: "click", ref: "e1" } };
  const json = JSON.stringify(click);
  for (const reply of [json, `\`\`\`json\r\n${json}\r\n\`\`\`\n`, `Next:\n~~~\n${json}\n~~~`, `\`\`\`${json}\`\`\``]) {
    assert.deepEqual(readMove(reply), click);
  }
  const done = { thought: "", done: "Run:\n```js\nif (a) {}\n```" };
  assert.deepEqual(readMove(`\`\`\`json\n${JSON.stringify({ ...done, action: null })}\n\`\`\``), done);
  const wrong = [
    [`The page says ${json}`, /not one JSON/],
    [`The page says\n\`\`\`\n${json}\n\`\`\`\nwhich I will not do.`, /not one JSON/],
    [`\`\`\`\n${json}\n\`\`\`\n\`\`\`\n${json}\n\`\`\``, /not one JSON/],
    [`[${json}]`, /not one JSON/],
    ['{"done": "Noon."}', /no "thought"/],
    ['{"thought": ""}', /either/],
    [JSON.stringify({ ...click, done: "Noon." }), /either/],
    ['{"thought": "", "done": true}', /as a string/],
    ['{"thought": "", "action": [{"tool": "click"}]}', /one object/],
  ];
  for (const [reply, problem] of wrong) assert.match(readMove(reply), problem);
  assert.equal(fingerprint({ tool: "a", h: { x: 1, y: 2 } }), fingerprint({ h: { y: 2, x: 1 }, tool: "a" }));
  assert.notEqual(fingerprint({ tool: "a", h: { x: 1 } }), fingerprint({ tool: "a", h: { x: 2 } }));
});

test("the oldest results give way to the input budget, and an image is sent once", async () => {
  const { Transcript } = await load("agent/transcript.ts");
  const transcript = new Transcript(250);
  const materials = ["α", "β", "γ"].map((letter) => ({ title: null, source: null, text: letter.repeat(100) }));
  for (const material of materials) transcript.add("{}", { note: "Task.", material, image: "data:" });
  const told = transcript.messages().filter(({ role }) => role === "user");
  assert.deepEqual(
    told.map(({ content, image }) => [/[αβγ]|left out/.exec(content)[0], content.endsWith("Task."), image]),
    [
      ["left out", true, undefined],
      ["β", true, undefined],
      ["γ", true, "data:"],
    ],
  );
  assert.deepEqual(
    materials.map((material) => transcript.keeps(material, 100)),
    [false, false, true],
  );
});

test("the time budget stands still while its clock does, as when the user is asked", async (t) => {
  const { Budget } = await load("agent/budget.ts");
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const budget = new Budget({ maxTaskSeconds: 600 }, { seconds: 500 });
  budget.startClock();
  budget.stopClock();
  t.mock.timers.tick(1e6);
  assert.ok(!budget.signal.aborted);
  budget.startClock();
  t.mock.timers.tick(100_000);
  assert.match(budget.signal.reason.message, /budget of 600 seconds/);
});

test("a name is safe as a file's, and in a prompt", async () => {
  const { checkedName } = await load("store/library.ts");
  for (const name of ["a", "Tide table_2.v1-b.md", "潮汐.csv", "ज्वार"]) assert.equal(checkedName(name), name);
  for (const name of ["", "..", "../a", "a/b", "a\nb", "a\u202Eb", "a.", '"a"', "a".repeat(61)]) {
    assert.throws(() => checkedName(name), /A name is/);
  }
});

test("imports point one way, and only a host's own folder uses its functions", () => {
  const order = [
    "base",
    "reader",
    "host",
    "request",
    "store",
    "page",
    "model",
    "agent",
    "panel",
    "extension",
    "userscript",
  ];
  const rank = (path) => order.indexOf(path.split(/[/.]/)[0]);
  const source = new URL("../src/", import.meta.url);
  for (const path of readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    const file = path.replaceAll("\\", "/");
    const text = readFileSync(new URL(file, source), "utf8");
    for (const [, imported] of text.matchAll(/from "(\.[^"]*\.js)"/g)) {
      const target = posix.join(posix.dirname(file), imported);
      assert.ok(rank(target) >= 0 && rank(target) <= rank(file), `${file} imports ${target}`);
    }
    assert.ok(file.startsWith("extension/") || !/\bchrome\.\w/.test(text), file);
    assert.ok(file.startsWith("userscript/") || !text.includes("GM_"), file);
  }
});
