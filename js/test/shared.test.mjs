// What the two packages must do alike.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { runInNewContext } from "node:vm";

import * as addon from "pagelens";
import * as wasm from "../../crates/wasm/dist/wasm/node.js";

const PAGE = "<title>Tides</title><p>High water is at <a href='/noon'>noon</a>.</p><p class=ad>Buy</p>";
const ESSAY = "<p>The tide comes in twice a day.</p>".repeat(100);
const scope = "page";
const words = (text) => text.split(/\s+/).length;

async function collect(outcomes) {
  const all = [];
  for await (const outcome of outcomes) all.push(outcome.code ?? outcome.content);
  return all;
}

for (const [name, pagelens] of Object.entries({ addon, wasm })) {
  const { extract, extractAsync, extractMany, PagelensError } = pagelens;

  describe(name, () => {
    test("options and results are in camelCase, and unknown metadata is null", () => {
      const page = extract(PAGE, { url: "https://example.com/", scope, exclude: ".ad", maxChars: 500 });
      assert.equal(page.content, "High water is at [noon](https://example.com/noon).");
      assert.deepEqual([page.title, page.author, page.totalChars, page.nextCursor], ["Tides", null, 50, null]);
    });

    test("structured results are in camelCase, and linked data keeps the page's keys", () => {
      const html = `<script type=application/ld+json>{"a_b": {"c_d": 1}}</script>${PAGE}`;
      const page = extract(html, { scope, include: ["links", "linked_data"] });
      assert.deepEqual(page.links, [{ text: "noon", url: "/noon", inContent: true }]);
      assert.deepEqual([page.linkedData, page.tables, page.nextPage], [[{ a_b: { c_d: 1 } }], null, null]);
    });

    test("only the addon detects a language", () => {
      const prose = "<p>Das Wasser steigt zweimal am Tag, und die Fischer richten sich seit jeher danach.";
      const detect = () => extract(prose, { include: "language" }).detectedLanguage;
      if (name === "addon") assert.equal(detect(), "de");
      else assert.throws(detect, { code: "invalid_option", message: /no language detector/ });
    });

    test("toReadability has Readability's fields, and is null for a page with no content", () => {
      const html = "<html lang=ar><title>Tides</title><meta name=author content='Ann Lee'><p>Ebb &amp;lt; <b>flood</b>";
      assert.deepEqual(pagelens.toReadability(html), {
        title: "Tides",
        content: "<p>Ebb &amp;lt; <strong>flood</strong></p>",
        textContent: "Ebb &lt; flood",
        length: 14,
        excerpt: "Ebb &lt; flood",
        byline: "Ann Lee",
        dir: "rtl",
        siteName: null,
        lang: "ar",
        publishedTime: null,
      });
      assert.equal(pagelens.toReadability("<div></div>"), null);
      assert.throws(() => pagelens.toReadability(html, { format: "text" }), { code: "invalid_option" });
    });

    test("an extractor's methods give what the functions give, and a call's options replace its own", async () => {
      const [options, url] = [{ scope, exclude: ".ad", maxChars: 600 }, "https://example.com/"];
      const extractor = new pagelens.Extractor(options);
      for (const call of ["extract", "readPage", "chunks", "commentContext", "digest"]) {
        const page = call === "digest" ? [PAGE] : PAGE;
        const expected = pagelens[call](page, { ...options, url });
        assert.deepEqual([extractor[call](page, { url }), await extractor[`${call}Async`](page, { url })], [expected, expected]);
      }
      assert.equal(extractor.explainHtml(PAGE, { scope: "main" }), pagelens.explainHtml(PAGE, { exclude: ".ad" }));
      assert.deepEqual(await collect(extractor.extractMany([PAGE], { format: "text" })), ["High water is at noon."]);
      assert.throws(() => new pagelens.Extractor({ exclude: "p[" }), { code: "invalid_selector" });
    });

    test("an extractor counts with its own function, from part to part", async () => {
      const options = { scope, maxTokens: 60, countTokens: words };
      const extractor = new pagelens.Extractor(options);
      const cursor = extractor.extract(ESSAY).nextCursor;
      assert.deepEqual(await extractor.extractAsync(ESSAY, { cursor }), extract(ESSAY, { ...options, cursor }));
    });

    test("null and undefined stand for the default", () => {
      assert.deepEqual(extract(PAGE, { url: null, maxChars: undefined, countTokens: null }), extract(PAGE));
    });

    test("bytes may be a view, a buffer, or from another realm", () => {
      const gbk = [0xb3, 0xb1];
      const forms = [
        Buffer.from(gbk),
        Uint8Array.of(65, ...gbk, 65).subarray(1, 3),
        Uint8Array.from(gbk).buffer,
        runInNewContext(`Uint8Array.of(${gbk})`),
      ];
      for (const bytes of forms) assert.equal(extract(bytes, { scope, encoding: "gbk" }).content, "潮");
    });

    test("an empty page gives a warning", () => {
      for (const empty of ["", new Uint8Array()]) assert.equal(extract(empty).warnings[0].code, "empty_content");
    });

    test("an emoji counts one, and a lone surrogate is one replacement", () => {
      const page = extract("<p class='\udc00'>😀\ud800x<p>other", { selector: ".\ud800" });
      assert.deepEqual([page.content, page.chars], ["😀\ufffdx", 3]);
    });

    test("errors have a code and name the cause", async () => {
      const cases = [
        [PAGE, { max_chars: 9 }, "invalid_option", /no option `max_chars`.* maxChars,.* countTokens/],
        [PAGE, { format: "pdf" }, "invalid_option", /one of markdown, text/],
        [PAGE, { imageCaption: "x" }, "invalid_option", /`imageCaption`/],
        [PAGE, { maxChars: 1.5 }, "invalid_option", /whole number/],
        [PAGE, { maxChars: NaN }, "invalid_option", /`maxChars` cannot be NaN/],
        [PAGE, { exclude: new Set([".ad"]) }, "invalid_option", /`exclude` cannot be a Set/],
        [PAGE, { countTokens: "o200k" }, "invalid_option", /`countTokens` must be a function/],
        [PAGE, "https://example.com/", "invalid_option", /must be an object/],
        [PAGE, { selector: ".post" }, "no_match", /matches nothing/],
        [Buffer.from("%PDF-1.7\n"), {}, "not_html", /PDF/],
        [new Uint8Array(2 ** 26 + 1), {}, "too_large", /64 MiB/],
      ];
      for (const [html, options, code, message] of cases) {
        assert.throws(() => extract(html, options), { name: "PagelensError", code, message });
        await assert.rejects(extractAsync(html, options), (error) => error instanceof PagelensError);
      }
    });

    test("a URL object serves as the address", () => {
      assert.equal(extract(PAGE, { url: new URL("https://example.com") }).url, "https://example.com/");
    });

    test("a page of another type is a TypeError", async () => {
      assert.throws(() => extract(undefined), { name: "TypeError", message: /string or a Uint8Array/ });
      await assert.rejects(extractAsync(Promise.resolve("")), { name: "TypeError", message: /not a Promise/ });
    });

    test("every call of the core is offered", () => {
      const schema = readFileSync(new URL("../common/schema.ts", import.meta.url), "utf8");
      const calls = schema.match(/type CallName =([^;]+);/)[1].match(/\w+/g);
      for (const call of calls.map((snake) => snake.replace(/_(.)/g, (_, letter) => letter.toUpperCase()))) {
        assert.ok(call in pagelens && (`${call}Async` in pagelens || call === "remember"), call);
      }
    });

    test("each call reaches its own function, as does its promise-returning twin", async () => {
      const form = "<form><button disabled>Pay</button></form>";
      const cases = [
        ["readPage", form, (page) => page.content === "[button Pay, disabled]"],
        ["chunks", ESSAY, (pieces) => pieces.length === 2 && pieces.every((piece) => piece.chars <= 2000)],
        ["commentContext", PAGE, (context) => context.title === "Tides" && Array.isArray(context.wants)],
        ["explain", PAGE, ({ segments }) => segments[0].text === "High water is at noon."],
        ["explainHtml", PAGE, (report) => /^<!doctype html>.*High water/is.test(report)],
        ["digest", new Set([PAGE, { html: form }]), (digest) => digest.pages.length === 2],
      ];
      for (const [call, input, holds] of cases) {
        const options = call.startsWith("explain") ? {} : { scope };
        const result = pagelens[call](input, options);
        assert.ok(holds(result), call);
        assert.deepEqual(await pagelens[`${call}Async`](input, options), result);
      }
    });

    test("a remembered selector applies to the site's later pages", () => {
      const rules = pagelens.remember({ url: "https://example.com/a", selector: ".ad" });
      assert.equal(extract(PAGE, { url: "https://example.com/b", rules }).content, "Buy");
    });

    test("the caller's function measures the budget in every kind of call", async () => {
      const options = { scope, maxTokens: 100, countTokens: words };
      const { content, truncated } = extract(ESSAY, options);
      assert.ok(truncated && words(content) > 80 && words(content) <= 100);
      assert.equal((await extractAsync(ESSAY, options)).content, content);
      assert.deepEqual(await collect(extractMany(Array(5).fill(ESSAY), options)), Array(5).fill(content));
    });

    test("a counting function may itself call the package", () => {
      const countTokens = (text) => extract("a", { scope, maxTokens: 900, countTokens: () => 1 }).chars * words(text);
      const expected = extract(ESSAY, { scope, maxTokens: 100, countTokens: words });
      assert.deepEqual(extract(ESSAY, { scope, maxTokens: 100, countTokens }), expected);
    });

    test("a counting function's failure is the cause of the error", () => {
      const cause = new Error("no model");
      const fails = () => {
        throw cause;
      };
      assert.throws(() => extract(ESSAY, { maxTokens: 100, countTokens: fails }), { code: "counter_failed", cause });
      assert.throws(() => extract(ESSAY, { maxTokens: 100, countTokens: async () => 1 }), /not a Promise/);
    });

    test("a batch keeps its order, with an error in place of a bad page", async () => {
      const numbers = Array.from({ length: 60 }, (_, n) => String(n));
      const pages = numbers.map((n) => (n === "7" ? "none" : `<p>${n}</p>${"<i></i>".repeat((n % 7) * 300)}`));
      for (const jobs of [undefined, 1, 3]) {
        assert.deepEqual(await collect(extractMany(pages, { selector: "p", jobs })), numbers.with(7, "no_match"));
      }
    });

    test("a batch's page brings its own address and encoding", async () => {
      const pages = [
        { html: "<a href=x>a", url: "https://one.example/" },
        { html: Buffer.from("<a href=x>é", "latin1"), encoding: "latin1" },
      ];
      const contents = await collect(extractMany(pages, { url: "https://all.example/", scope }));
      assert.deepEqual(contents, ["[a](https://one.example/x)", "[é](https://all.example/x)"]);
    });

    test("leaving a batch early closes its endless input", async () => {
      let closed = false;
      async function* endless() {
        try {
          for (let n = 0; ; n += 1) yield `<p>${n}`;
        } finally {
          closed = true;
        }
      }
      for await (const page of extractMany(endless(), { scope })) if (page.content === "3") break;
      assert.ok(closed);
    });

    test("an error of a batch's input is thrown after the pages before it", async () => {
      const outcomes = extractMany(["<p>a", 7], { scope });
      assert.equal((await outcomes.next()).value.content, "a");
      await assert.rejects(outcomes.next(), TypeError);
    });

    test("a batch with a wrong option, or of one bare page, is refused", async () => {
      await assert.rejects(collect(extractMany([], { url: "nowhere" })), { code: "invalid_option" });
      await assert.rejects(collect(extractMany([], { jobs: -1 })), { code: "invalid_option" });
      await assert.rejects(collect(extractMany(PAGE)), /put it in an array/);
    });
  });
}
