// The parts that need no browser.

import assert from "node:assert/strict";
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
  const { completionsUrl, permissionFor } = await load("model/endpoint.ts");
  for (const path of ["/v1", "/v1/", "/v1/chat/completions", "/v1/chat/completions/"]) {
    assert.equal(completionsUrl(`https://a.test:8${path}?v=1`).href, "https://a.test:8/v1/chat/completions?v=1");
  }
  assert.deepEqual(permissionFor("https://A.test:8/v1"), { origins: ["https://a.test/*"] });
  for (const wrong of ["a.test", "file:///v1", "https://*.test/", "https://me:secret@a.test/"]) {
    assert.throws(
      () => permissionFor(wrong),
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
