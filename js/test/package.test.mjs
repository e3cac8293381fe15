// The manual's examples and the packages' manifests.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../", import.meta.url);
const text = (path) => readFileSync(new URL(path, root), "utf8");

test("every example in the manual runs, and prints what its comments say", () => {
  const examples = Array.from(text("docs/javascript.md").matchAll(/^```js\n(.*?)^```/gms), (match) => match[1]);
  assert.ok(examples.length > 0);
  // On a terminal the test runner forces colours, which would be printed around numbers.
  const env = { ...process.env, FORCE_COLOR: "0" };
  for (const input of examples) {
    // A package can import itself by name from inside its own folder.
    const cwd = input.includes('from "pagelens-wasm') ? new URL("crates/wasm/", root) : root;
    const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd, env, input, encoding: "utf8" });
    assert.deepEqual(printed.trimEnd().split("\n"), Array.from(input.matchAll(/\/\/ > (.*)/g), (match) => match[1]));
  }
});

test("both packages have the workspace's version", () => {
  const [, version] = text("Cargo.toml").match(/^version = "(.*)"/m);
  for (const path of ["package.json", "crates/wasm/package.json"]) {
    assert.equal(JSON.parse(text(path)).version, version);
  }
});
