// `pagelens-verify --chromium`, on pages that it must read without running or fetching anything.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const VERIFY = fileURLToPath(new URL("../../../target/debug/pagelens-verify", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "pagelens-"));
after(() => rmSync(cwd, { recursive: true }));

function verify(html, ...flags) {
  writeFileSync(join(cwd, "a.html"), html);
  return new Promise((resolve) => {
    execFile(VERIFY, ["a.html", "--chromium", ...flags], { cwd }, (error, out) => resolve([error?.code ?? 0, out]));
  });
}

test("no script runs, nothing is fetched, and only the causes at work are named", async (t) => {
  let connections = 0;
  const server = createServer((_, response) => response.end("Fetched")).on("connection", () => (connections += 1));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const html = `<meta http-equiv=refresh content="0;${url}"><link rel=preconnect href=${url}>
    <link rel=stylesheet href=${url}><img src=${url}><iframe src=${url}></iframe><noscript>Off</noscript>
    <script>document.write("Ran")</script><style>i { display: none }</style><p style="color: red">One <i>two</i>`;
  const report = "known cause, on 1 of 1 pages: Chromium reads style sheets\n  a.html\n";
  const summary = "0 of 1 pages identical, and 1 differ only for known causes\n";
  assert.deepEqual(await verify(html, "--literal"), [0, report + summary]);
  assert.equal(connections, 0);
});

test("a difference with no known cause fails", async () => {
  // CSS ignores a value that it does not know. Literal text takes the last one.
  const [code, report] = await verify('<button>Go</button>One <i style="display: none; display: x">two</i>', "--literal");
  assert.equal(code, 1);
  assert.match(report, /pagelens: "One" ‸ " two"/);
});

test("ordinary text's differences are listed by kind", async () => {
  const report = 'a.html: words differ\n  missing: "Go" → ""\n0 of 1 pages identical\n';
  assert.deepEqual(await verify("<p>One</p><button>Go</button><p>two"), [1, report]);
});
