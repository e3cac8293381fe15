// Answers each line of JSON `{html, adjust}` on standard input with `{text, steps}`: Chromium's `innerText` of the page,
// and with `adjust` the `{cause, text}` after each known cause of a difference from literal text is taken away.

import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

import { withoutCauses } from "./causes.mjs";

/** Never reached: the page is handed to the browser. */
const ADDRESS = "http://127.0.0.1/page";
const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  // Unlike turning JavaScript off, this leaves the parser's scripting flag on, as literal text has it.
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'",
};

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || chromium.executablePath(),
  // For `preconnect` and the browser's own traffic, which no route sees.
  args: ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic", "--disable-gpu"],
});
const context = await browser.newContext({ offline: true, viewport: { width: 1920, height: 1080 } });

/** @param {{ html: string, adjust?: boolean }} request */
async function answer({ html, adjust }) {
  const page = await context.newPage();
  try {
    // "No content" keeps the page in place when it refreshes.
    await page.route("**/*", (route) => route.fulfill({ status: 204 }));
    await page.route(ADDRESS, (route) => route.fulfill({ headers: HEADERS, body: html }), { times: 1 });
    await page.goto(ADDRESS, { waitUntil: "domcontentloaded", timeout: 0 });
    const text = await page.evaluate(() => document.documentElement.innerText);
    return { text, steps: adjust ? await page.evaluate(withoutCauses, /shadowrootmode/i.test(html)) : [] };
  } catch (error) {
    return { error: String(error) };
  } finally {
    await page.close();
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await answer(JSON.parse(line)))}\n`);
}
await browser.close();
