// What only the Node addon does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { PagelensError, extractAsync } from "pagelens";

const require = createRequire(import.meta.url);
const load = `const pagelens = require(${JSON.stringify(require.resolve("pagelens"))});`;

test("import and require give the same objects", () => {
  assert.equal(require("pagelens").PagelensError, PagelensError);
});

test("the event loop keeps turning during extractAsync", async () => {
  let turns = 0;
  // A busy machine may give this thread no time during one call. A call that blocked would fail every try.
  for (let tries = 0; tries < 20 && turns <= 1; tries++) {
    turns = 0;
    let turning = setImmediate(function turn() {
      turns += 1;
      turning = setImmediate(turn);
    });
    await extractAsync("<p>word</p>".repeat(100_000), { scope: "page" });
    clearImmediate(turning);
  }
  assert.ok(turns > 1);
});

test("the caller may reuse its bytes at once", async () => {
  const bytes = Buffer.from("<p>kept");
  const page = extractAsync(bytes, { scope: "page" });
  bytes.fill(65);
  assert.equal((await page).content, "kept");
});

test("an abandoned batch does not keep the process alive", () => {
  const script = `${load} pagelens.extractMany(Array(99).fill("a"), { scope: "page" }).next()
    .then(({ value }) => console.log(value.content))`;
  assert.equal(execFileSync(process.execPath, ["-e", script], { encoding: "utf8", timeout: 60_000 }), "a\n");
});

test("it loads in a worker thread", async () => {
  const script = `${load}
    require("node:worker_threads").parentPort.postMessage(pagelens.extract("a", { scope: "page" }))`;
  const [page] = await once(new Worker(script, { eval: true }), "message");
  assert.equal(page.content, "a");
});

test("a missing binary gives a message that says how to build it", (t) => {
  const copy = mkdtempSync(join(tmpdir(), "pagelens-"));
  t.after(() => rmSync(copy, { recursive: true }));
  cpSync(join(require.resolve("pagelens"), "../.."), copy, { recursive: true, filter: (file) => !file.endsWith(".node") });
  assert.throws(() => require(join(copy, "node/index.js")), { code: "not_loaded", message: /install Rust/ });
});
