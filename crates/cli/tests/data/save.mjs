// Rewrites harbour.mhtml: serves harbour.html on loopback and has Chromium save it. Set CHROMIUM to the browser's path.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";

import { chromium } from "playwright-core";

const files = {
  "/harbour": ["text/html", readFileSync(new URL("harbour.html", import.meta.url))],
  "/site.css": ["text/css", ".linked { display: none }"],
  "/map": ["text/html", "<p>The frame's own text."],
};
const server = createServer((request, response) => {
  const [type, body] = files[request.url] ?? ["text/plain", ""];
  response.setHeader("Content-Type", type).end(body);
});
await once(server.listen(8471, "127.0.0.1"), "listening");

const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
const page = await browser.newPage();
await page.goto("http://127.0.0.1:8471/harbour");
const session = await page.context().newCDPSession(page);
writeFileSync(new URL("harbour.mhtml", import.meta.url), (await session.send("Page.captureSnapshot")).data);
await browser.close();
server.close();
