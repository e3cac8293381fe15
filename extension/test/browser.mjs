// Runs the built extension in Chromium, beside a site and a model on loopback.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

// A side panel is not yet a page when it is made, so Playwright would pass it over.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = "1";
/** Only a failing test waits this long, however busy the machine. */
const PATIENCE_MS = 60_000;
/** Drawing is done in software, so the window is small and bare. */
const CHEAP_DRAWING = ["--disable-gpu", "--window-size=800,600", "--kiosk"];
const ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1";

/** The browser's clock is this many hours ahead of UTC, so that it shows about noon and no run crosses midnight. */
const HOURS_AHEAD = 12 - new Date().getUTCHours();
/** These zones' signs are the reverse of the usual ones. */
const TIME_ZONE = `Etc/GMT${HOURS_AHEAD > 0 ? "-" : "+"}${Math.abs(HOURS_AHEAD)}`;
export const TODAY = new Date(Date.now() + HOURS_AHEAD * 3_600_000).toISOString().slice(0, 10);

export async function serve(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Gives the condition's first true value. */
export async function until(condition, name = condition) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`never true: ${name}`);
    await sleep(40);
  }
}

/** Runs in a panel, and notes what may be over before a test looks. The panel's own listeners come before these. */
export async function keepRecords() {
  const records = (globalThis.records = { toasts: [], loads: 0 });
  const toast = document.getElementById("toast");
  new MutationObserver(() => records.toasts.push(toast.textContent)).observe(toast, { childList: true });
  const [{ id: tabId }] = await chrome.tabs.query({ active: true, currentWindow: true });
  chrome.tabs.onUpdated.addListener((id, { status }) => {
    if (id === tabId && status === "complete") records.loads += 1;
  });
}

export const completion = (content, reason = "stop", more = {}) => ({
  body: { choices: [{ message: { role: "assistant", content }, finish_reason: reason }], ...more },
});

/**
 * `pages` has HTML, or `{ status, type, headers, body }`, by path. `seen` has every path asked for, and `requests` more
 * about each.
 */
async function serveSite() {
  const site = { pages: {}, seen: [], requests: [] };
  site.server = await serve(async (request, response) => {
    const { method, url: path, headers } = request;
    site.seen.push(path);
    site.requests.push({ method, path, headers, body: await text(request) });
    const page = (await site.pages[path]) ?? "";
    response.writeHead(page.status ?? 200, {
      "content-type": page.type ?? "text/html; charset=utf-8",
      ...page.headers,
    });
    response.end(page.body ?? `<!doctype html>${page}`);
  });
  site.origin = `http://127.0.0.1:${site.server.address().port}`;
  return site;
}

/** With the same `profile` folder, a second launch is a restart. */
export async function launch(path = fileURLToPath(new URL("../dist", import.meta.url)), profile = "") {
  const [site, otherSite] = [await serveSite(), await serveSite()];

  /** Each request takes the first of `replies`, which may be a promise, or a function. It sends no CORS headers. */
  const model = { replies: [], requests: [] };
  const modelServer = await serve(async (request, response) => {
    // A request that has timed out may still arrive, when it would take a later test's reply.
    if (request.url.startsWith("/silent/")) return;
    model.requests.push({ path: request.url, headers: request.headers, body: await json(request).catch(() => null) });
    const next = model.replies.shift() ?? completion("Fine.");
    const { status = 200, headers, body = "" } = await (typeof next === "function" ? next() : next);
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  // Another host than the site's, so that access to the tab gives none to the model.
  model.endpoint = `http://localhost:${modelServer.address().port}/v1`;
  model.silentEndpoint = new URL("/silent", model.endpoint).href;

  // The system may choose a port that browsers refuse, such as 6000.
  const servers = [site.server, otherSite.server, modelServer];
  const ports = `--explicitly-allowed-ports=${servers.map((server) => server.address().port)}`;
  const context = await chromium.launchPersistentContext(profile, {
    // Playwright's default, the headless shell, has no extensions.
    executablePath: process.env.CHROMIUM || chromium.executablePath(),
    args: ["--enable-unsafe-extension-debugging", "--disable-quic", ONLY_LOOPBACK, ports, ...CHEAP_DRAWING],
    // In a locale without UTF-8, the browser drops a file name that is not ASCII.
    env: { ...process.env, TZ: TIME_ZONE, LC_ALL: "C.UTF-8" },
    ignoreDefaultArgs: ["--disable-extensions"],
    // Without a graphics card, animations take much of the time.
    reducedMotion: "reduce",
    viewport: null,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error()));
  const protocol = await context.browser().newBrowserCDPSession();
  const started = context.waitForEvent("serviceworker", (worker) => worker.url().endsWith("/background.js"));
  const { id } = await protocol.send("Extensions.loadUnpacked", { path });
  const worker = await started;
  await until(() => worker.evaluate(() => globalThis.chrome?.action?.onClicked.hasListeners()));

  /** Presses the toolbar button, which grants `activeTab` just as a user's click does. */
  async function press(tab) {
    const { targetId } = await until(async () => {
      const { targetInfos } = await protocol.send("Target.getTargets", { filter: [{ type: "tab" }] });
      return targetInfos.find(({ url }) => url === tab.url());
    });
    await protocol.send("Extensions.triggerAction", { id, targetId });
  }

  async function openPanel(tab) {
    const known = context.pages();
    const find = () => context.pages().find((page) => !known.includes(page) && page.url().includes("/panel.html"));
    await tab.waitForLoadState();
    await press(tab);
    const panel = await until(find);
    await panel.waitForLoadState();
    await idle(panel);
    await panel.evaluate(keepRecords);
    return panel;
  }

  /** Calls the API behind the extensions page. */
  async function manage(method, ...given) {
    const manager = await context.newPage();
    // Any file of the extensions page has its API, and the page itself takes seconds to draw.
    await manager.goto("chrome://extensions/strings.m.js");
    await manager.evaluate(([name, rest]) => chrome.developerPrivate[name](...rest), [method, given]);
    await manager.close();
  }
  /** No test can press Allow in the browser's dialog, so this consents ahead. The panel must still ask. */
  const consent = (host) => manage("addHostPermission", id, host);
  const allowScripts = () => manage("updateExtensionConfiguration", { extensionId: id, userScriptsAccess: true });

  async function close() {
    await context.close();
    for (const server of servers) server.close().closeAllConnections();
  }

  return { context, protocol, site, otherSite, model, errors, press, openPanel, consent, allowScripts, close };
}

/** Waits in the page for a match. Polling from here would take a quarter of a core, and Playwright's waits back off. */
export function appears(panel, selector) {
  return panel.evaluate(
    ([wanted, patience]) => {
      const { promise, resolve, reject } = Promise.withResolvers();
      const check = () => document.querySelector(wanted) && resolve();
      const observer = new MutationObserver(check);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      setTimeout(reject, patience, new Error(`never there: ${wanted}`));
      check();
      return promise.finally(() => observer.disconnect());
    },
    [selector, PATIENCE_MS],
  );
}

export const idle = (panel) => appears(panel, "#page-view[aria-busy=false]");

export async function downloaded(panel, button) {
  const [file] = await Promise.all([panel.waitForEvent("download"), button.click()]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}
