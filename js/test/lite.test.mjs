// The WebAssembly build without the model, beside the full one.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import * as lite from "../../crates/wasm/dist/wasm/lite-node.js";
import * as full from "../../crates/wasm/dist/wasm/node.js";

const CORPUS = new URL("../../corpus/", import.meta.url);
const FIELDS = ["content", "url", "chars", "totalChars", "truncated", "nextCursor", "warnings", "confidence"];
const [scope, url] = ["page", "https://bücher.example/a/页?q=1"];
const countTokens = (text) => text.split(" ").length;

/** Between them, these have every option that the lite build takes. */
const OPTIONS = [
  { scope },
  { scope, url, format: "html", exclude: ["nav", "a:has(img)"] },
  { scope, format: "text", literal: true, encoding: "gbk" },
  { selector: "main, article", url, links: "text", images: "caption", imageCaption: "🖼 {}" },
  { scope, maxChars: 600 },
  { selector: "body", maxTokens: 80, countTokens, keep: "ends", images: "none" },
  { scope, maxChars: 500, query: "how much is the 价格" },
];

const AWKWARD = [
  "",
  "%PDF-1.7\n",
  "<meta http-equiv=refresh content='0; url=/next'>",
  "<title>Just a moment...</title><script>_cf_chl_opt</script>",
  "<link rel=canonical href=https://example.com/a/b><base href=../c/><a href=d>😀\ud800</a>",
  `${"<div>".repeat(600)}deep`,
  Buffer.from("<meta charset=gbk><p>\xd6\xd0\xff", "latin1"),
];

function outcome({ extract }, html, options) {
  try {
    return extract(html, options);
  } catch ({ code, message }) {
    return { code, message };
  }
}

/** Gives the outcome that the two builds agree on. */
function compare(name, html, options) {
  const whole = outcome(full, html, options);
  const expected = whole.code ? whole : Object.fromEntries(FIELDS.map((field) => [field, whole[field]]));
  assert.deepEqual(outcome(lite, html, options), expected, `${name} with ${JSON.stringify(options)}`);
  return expected;
}

test("every page of the corpus gives what the full build gives, and so does its next part", () => {
  const names = readdirSync(CORPUS).filter((name) => name.endsWith(".html"));
  const pages = [...names.map((name) => [name, readFileSync(new URL(name, CORPUS))]), ...AWKWARD.entries()];
  for (const options of OPTIONS) {
    let [read, continued] = [0, 0];
    for (const [name, html] of pages) {
      const { content, nextCursor: cursor } = compare(name, html, options);
      if (content) read += 1;
      if (cursor && compare(name, html, { ...options, cursor }).content) continued += 1;
    }
    assert.ok(read > names.length / 3, `${read} pages were read with ${JSON.stringify(options)}`);
    assert.equal(continued > 0, "maxChars" in options || "maxTokens" in options);
  }
});

test("a wrong value is the same error as in the full build", () => {
  const wrong = [{ url: "x" }, { exclude: "[" }, { query: "a" }, { maxTokens: 9 }, { cursor: "c1-0" }, { size: 1 }];
  for (const options of wrong) assert.ok(compare("a paragraph", "<p>a", { scope, ...options }).code);
});

test("asking for the main content says what to do", async () => {
  const message = /no model to detect the main content; set `scope` to `page`, give a `selector`, or import/;
  assert.throws(() => lite.extract("<p>a"), { name: "PagelensError", code: "invalid_option", message });
  await assert.rejects(lite.extractAsync("<p>a", { scope: "main" }), { message });
});

test("an option that is left out is refused, unless it is null", () => {
  for (const [name, value] of Object.entries({ title: false, controls: true, header: "source", minChars: 9 })) {
    const message = new RegExp(`^\`${name}\` needs code .* import pagelens-wasm`);
    assert.throws(() => lite.extract("<p>a", { scope, [name]: value }), { code: "invalid_option", message });
    assert.equal(lite.extract("<p>a", { scope, [name]: null }).content, "a");
  }
});

test("each call that is left out says where it is", () => {
  const shared = ["PagelensError", "init", "extract", "extractAsync"];
  const ofSnapshot = ["snapshot", "elementOf", "secretElements"];
  for (const name of Object.keys(full).filter((name) => ![...shared, ...ofSnapshot].includes(name))) {
    assert.throws(() => lite[name]("<p>a"), { message: new RegExp(`^\`${name}\` .* import it from pagelens-wasm`) });
  }
  assert.throws(() => new lite.Extractor(), lite.PagelensError);
});

test("the lite module is at most 400 KB gzipped", (t) => {
  const module = readFileSync(new URL("../../crates/wasm/dist/wasm/pagelens_lite_bg.wasm", import.meta.url));
  const size = gzipSync(module, { level: 9 }).length;
  t.diagnostic(`${size} bytes gzipped`);
  assert.ok(size <= 400_000, `${size} bytes`);
});
