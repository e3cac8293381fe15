// What only the WebAssembly package does, through the entry point for runtimes without Node's modules or a DOM.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Extractor, extract, extractMany, init } from "../../crates/wasm/dist/wasm/index.js";
import { engine } from "../../crates/wasm/dist/wasm/engine.js";

const file = (name) => readFileSync(new URL(`../../crates/wasm/dist/wasm/${name}`, import.meta.url));
const scope = "page";

test("a call before init() says what to do", () => {
  assert.throws(() => extract("a"), { code: "not_loaded", message: /await init\(\)/ });
});

test("init() can be tried again, and takes a compiled module as edge runtimes give it", async () => {
  await assert.rejects(init(new Uint8Array(8)), { code: "not_loaded" });
  await init(new WebAssembly.Module(file("pagelens_bg.wasm")));
  assert.equal(extract("a", { scope }).content, "a");
});

test("a fault in the middle of a call is an error, and later calls, extractors and open batches go on", async () => {
  const extractor = new Extractor({ selector: "b" });
  const batch = extractMany(["a", "b"], { scope });
  assert.equal((await batch.next()).value.content, "a");
  // No page is known to trap, so an exception is thrown through the Rust frames instead.
  const counter = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  assert.equal(engine.call("extract", [{ html: "a" }], { json: '{"maxTokens":99}', counter }).error.code, "internal");
  assert.equal(extractor.extract("a<b>c", { format: "text" }).content, "c");
  assert.equal(extract("c", { scope }).content, "c");
  assert.equal((await batch.next()).value.content, "b");
});

test("deep pages keep their text and overflow no stack", () => {
  for (const opening of ["<div>", "<ul><li>", "<blockquote>", "<table><tr><td>", "<math><mrow>", "<b id=x><i>"]) {
    for (const scope of ["main", "page"]) {
      assert.match(extract(`${opening.repeat(5000)}innermost`, { scope }).content, /innermost/, opening);
    }
  }
});

test("the module is at most 750 KB gzipped", (t) => {
  const size = gzipSync(file("pagelens_bg.wasm"), { level: 9 }).length;
  t.diagnostic(`${size} bytes gzipped`);
  assert.ok(size <= 750_000, `${size} bytes`);
});

test("the snapshot module imports nothing", () => {
  assert.doesNotMatch(file("snapshot.js").toString(), /^(?:import|export .* from) /m);
});
