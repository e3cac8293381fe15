// The WebAssembly package in headless Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

import { extract } from "../../dist/node/esm.mjs";

const PACKAGE = new URL("../../crates/wasm/dist/", import.meta.url);
const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };
/** Only a failing test waits this long, however busy the machine. */
const PATIENCE_MS = 60_000;

let body, server, origin, browser, tab;

before(async () => {
  server = createServer(async (request, response) => {
    const type = TYPES[extname(request.url)];
    const content = type ? await readFile(new URL(`.${request.url}`, PACKAGE)) : `<!doctype html>${body}`;
    response.writeHead(200, { "content-type": type ?? "text/html; charset=utf-8" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${server.address().port}`;
  // The system may choose a port that browsers refuse, such as 6000.
  const args = ["--disable-quic", `--explicitly-allowed-ports=${server.address().port}`];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined, args });
  tab = await browser.newPage();
  tab.setDefaultTimeout(PATIENCE_MS);
});

after(async () => {
  await browser?.close();
  server.close();
});

async function open(html) {
  body = html;
  await tab.goto(`${origin}/page`);
  await tab.evaluate(async () => {
    globalThis.pagelens = await import("/wasm/index.js");
    await globalThis.pagelens.init();
  });
}

const read = (options) =>
  tab.evaluate((given) => globalThis.pagelens.extractDocument(document, { scope: "page", ...given }), options);
const snapshot = () => tab.evaluate(() => globalThis.pagelens.snapshot(document).html);

async function lines(html) {
  await open(html);
  return (await read()).content.split(/\n+/);
}

test("the lite build finds its own module, and works beside the full one", async () => {
  await open("<p>High water is at <b>noon</b>.");
  const contents = await tab.evaluate(async () => {
    const lite = await import("/wasm/lite.js");
    await lite.init();
    const { html } = globalThis.pagelens.snapshot(document);
    const legacy = lite.extract(Uint8Array.of(0xd6, 0xd0), { scope: "page", encoding: "gbk" });
    return [lite, globalThis.pagelens].map(({ extract }) => extract(html, { scope: "page" }).content + legacy.content);
  });
  assert.deepEqual(contents, ["High water is at **noon**.中", "High water is at **noon**.中"]);
});

test("the browser decodes bytes as the other packages do, valid or not", async () => {
  await open("");
  const legacy = ["gbk", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr", "iso-2022-jp", "koi8-u", "windows-1252"];
  // Chromium has a fault after each of these first bytes, which docs/javascript.md names.
  const faults = { big5: 0x88, "euc-jp": 0x8f };
  const range = (first) => Array.from({ length: 0x100 - first }, (_, at) => first + at);
  for (const encoding of [...legacy, "windows-1255", "iso-8859-16", "x-user-defined", "utf-16be", "utf-8"]) {
    // Every pair of bytes that may be a character, each after a space.
    const leads = range(0x80).filter((lead) => lead !== faults[encoding]);
    const bytes = leads.flatMap((lead) => range(0x40).flatMap((trail) => [32, lead, trail]));
    const options = { encoding, scope: "page", format: "text" };
    const there = ([text, given]) => globalThis.pagelens.extract(Uint8Array.from(text, (c) => c.charCodeAt(0)), given);
    const ours = extract(Uint8Array.from(bytes), options);
    const theirs = await tab.evaluate(there, [Buffer.from(bytes).toString("latin1"), options]);
    const [words, expected] = [theirs, ours].map((page) => page.content.split(" "));
    assert.deepEqual(words.filter((word, at) => word !== expected[at]).slice(0, 5), [], encoding);
    assert.deepEqual([theirs.chars, theirs.warnings], [ours.chars, ours.warnings], encoding);
  }
});

test("links resolve against the live address, and metadata is kept", async () => {
  await open(`<title>Tides</title><script type="application/ld+json">{"@type":"Article","author":"Valley Notes"}</script>
    <p>See <a href="noon">noon</a> at <script type="math/tex">a<b</script>`);
  const page = await read();
  assert.equal(page.content, `See [noon](${origin}/noon) at $a< b$`);
  assert.deepEqual([page.title, page.author, page.url], ["Tides", "Valley Notes", `${origin}/page`]);
});

test("a password in the page's address is left out", async () => {
  await open("");
  const source = await readFile(new URL("wasm/snapshot.js", PACKAGE), "utf8");
  await tab.goto(`${origin.replace("//", "//me:secret@")}/a@b`);
  const module = `data:text/javascript,${encodeURIComponent(source)}`;
  assert.equal(await tab.evaluate(async (it) => (await import(it)).snapshot(document).url, module), `${origin}/a@b`);
});

test("what a style sheet hides is left out, and what it shows is kept", async () => {
  const html = `<style>.off { display: none } .on { display: block !important }</style>
    <p class=off>no<p class="hidden on">class<p hidden class=on>attribute<p class=on style="display:none">inline
    <p class="md:hidden">no such rule<p aria-hidden=true>no<noscript>${"no ".repeat(200)}</noscript>`;
  assert.deepEqual(await lines(html), ["class", "attribute", "inline", "no such rule"]);
});

test("visibility can be undone further in", async () => {
  const html = `<style>.veil { visibility: hidden } .lift { visibility: visible }</style>
    <div class=veil>no<div>no<img src=a.png alt="A boat"><p class=lift>shown</p></div><p>no</div><p class=veil>no`;
  assert.deepEqual(await lines(html), ["shown"]);
});

test("what a reader can open stays", async () => {
  const html = `<style>.off { display: none } .veil { visibility: hidden }</style>
    <div role=tabpanel class=off><p>tab</div><div role=tabpanel class=veil><p>veiled tab</div>
    <div hidden=until-found>found</div><details><p>closed</details>`;
  assert.deepEqual(await lines(html), ["tab", "veiled tab", "found", "closed"]);
});

test("open shadow roots are read as drawn, with their slots filled", async () => {
  const html = `<div id=host><p slot=last>third</p><p>first</p><p slot=nowhere>no</p></div><div id=closed></div><script>
    host.attachShadow({ mode: "open" }).innerHTML = "<style>b { display: none }</style><slot></slot><b>no</b>" +
      "<div id=inner></div><slot name=last></slot><slot name=empty>fallback</slot>";
    host.shadowRoot.getElementById("inner").attachShadow({ mode: "open" }).innerHTML = "<p>second";
    document.getElementById("closed").attachShadow({ mode: "closed" }).innerHTML = "<p>no";</script>`;
  assert.deepEqual(await lines(html), ["first", "second", "third", "fallback"]);
});

test("controls have their current values, and secrets are not captured", async () => {
  await open(`<form><input name=city value=old><input type=checkbox name=gift checked><textarea name=note>old</textarea>
    <select name=size><option selected>Small<option>Large</select><input type=email name=mail>
    <input type=password name=word><input autocomplete=cc-number name=card><input type=hidden value=secret></form>`);
  const typed = { city: 'Oslo "<', note: "</textarea>new", mail: "nobody", word: "secret", card: "4111111111111111" };
  for (const [name, value] of Object.entries(typed)) await tab.fill(`[name=${name}]`, value);
  await tab.uncheck("[name=gift]");
  await tab.selectOption("select", "Large");
  const html = await snapshot();
  assert.match(html, /name="city" value="Oslo &quot;&lt;"/);
  assert.match(html, /name="gift"><textarea name="note">\n&lt;\/textarea>new</);
  assert.match(html, /<option>Small<\/option><option selected="">Large/);
  assert.match(html, /name="mail" aria-invalid="true" data-pagelens-message="[^"]+" value="nobody"/);
  assert.doesNotMatch(html, /value="secret|4111/);
  assert.match((await read({ controls: true })).content, /city = Oslo/);
});

test("a field that a style sheet draws as a password is withheld", async () => {
  await open(`<style>.dots { -webkit-text-security: disc }</style><input name=word class=dots><input name=city>`);
  await tab.fill("[name=word]", "hunter2");
  await tab.fill("[name=city]", "Oslo");
  const { content } = await read({ controls: true });
  assert.match(content, /word = \(not shown\).*city = Oslo/s);
});

test("trees that only a script can make keep their text as text", async () => {
  const html = `<p id=gone style="display:none"></p><pre id=code></pre><script id=data type="application/json"></script>
    <form><input name=childNodes><input name=attributes><input name=nodeType>in a form</form><script>
    gone.append(Object.assign(document.createElement("div"), { textContent: "no" }), "no");
    code.textContent = "<b>&amp;";
    data.textContent = '"</' + 'script>no<!' + '--<' + 'script>"';</script>`;
  assert.deepEqual(await lines(html), ["```", "<b>&amp;", "```", "in a form"]);
});

test("nesting past the limit is flattened, with its text kept", async () => {
  await open(`<body><script>let at = document.body;
    for (let n = 0; n < 700; n++) at = at.appendChild(document.createElement("div"));
    at.append("deep");</script>`);
  const page = await read();
  assert.ok(page.content === "deep" && page.warnings.some(({ code }) => code === "flattened"));
});

test("the page is not changed, and no custom element is made again", async () => {
  await open(`<p hidden>a</p><input value=a><x-count></x-count><script>
    customElements.define("x-count", class extends HTMLElement { made = globalThis.made = (globalThis.made ?? 0) + 1 });
    </script>`);
  const changes = await tab.evaluate(() => {
    const observer = new MutationObserver(() => {});
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    globalThis.pagelens.extractDocument(document);
    return [observer.takeRecords().length, globalThis.made];
  });
  assert.deepEqual(changes, [0, 1]);
});

test("a document that no window shows is read by its markup", async () => {
  await open("");
  const page = await tab.evaluate(() => {
    const parsed = new DOMParser().parseFromString("<p hidden>no<p class=hidden>no<p>yes", "text/html");
    return globalThis.pagelens.extractDocument(parsed, { scope: "page" });
  });
  assert.equal(page.content, "yes");
});

test("a snapshot taken in the page is read in a worker", async () => {
  await open("<p>from the page");
  const content = await tab.evaluate(async () => {
    const source = `import { init, extract } from "${location.origin}/wasm/index.js";
      onmessage = async ({ data: { html, url } }) => {
        await init();
        postMessage(extract(html, { url, scope: "page" }).content);
      };`;
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
    worker.postMessage((await import("/wasm/snapshot.js")).snapshot(document));
    return new Promise((resolve, reject) => {
      worker.addEventListener("message", ({ data }) => resolve(data));
      worker.addEventListener("error", reject);
    });
  });
  assert.equal(content, "from the page");
});
