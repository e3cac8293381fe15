// The model client against the table of servers' answers that the command's tests use too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { completion, serve } from "./browser.mjs";
import { load } from "./load.mjs";

const TABLE = new URL("../../crates/cli/tests/data/dialects.jsonl", import.meta.url);
/** The command's codes, in the panel's words. */
const OUTCOMES = {
  whole: /^$/,
  prompt_cut: /^The server counted only/,
  cut_off: /^The reply was cut off/,
  empty_reply: /^The reply is empty/,
  context_overflow: /^This does not fit/,
  rate_limited: /asks for a wait of 360[01] s/,
  model_status: /^The endpoint answered 4/,
};

globalThis.chrome = { permissions: { contains: async () => true } };
const { complete, opening, network, useHost, ImageRefused } = await load(
  "model/client.ts",
  "model/prompt.ts",
  "extension/network.ts",
  "host.ts",
);
useHost({ network });

async function exchange(text, replies, image) {
  const requests = [];
  const server = await serve(async (request, response) => {
    const { status = 200, retry_after: wait, body } = replies[requests.length] ?? { status: 418, body: "" };
    const { model: _, messages: __, ...parameters } = await json(request);
    requests.push(parameters);
    response.writeHead(status, wait && { "retry-after": wait });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const endpoint = `http://127.0.0.1:${server.address().port}/v1`;
  const settings = { endpoint, model: "tiny", apiKey: "", maxReplyTokens: 8000, timeoutSeconds: 60 };
  const messages = opening({ title: null, source: null, text }, "Well?");
  messages[1].image = image;
  const reply = await complete(messages, settings, new AbortController().signal, () => {}).catch((cause) => ({
    cause,
    problem: cause.message,
    notes: [],
  }));
  server.close().closeAllConnections();
  return { ...reply, requests };
}

for (const line of readFileSync(TABLE, "utf8").trim().split("\n")) {
  const { name, page, replies, outcome, answer, last_request: lastRequest } = JSON.parse(line);
  test(name, async () => {
    const got = await exchange(page?.sentence.repeat(page.times) ?? "High water is at noon.", replies);
    assert.match(got.problem ?? got.notes.join(""), OUTCOMES[outcome]);
    assert.deepEqual([got.answer, got.requests.length, got.requests.at(-1)], [answer, replies.length, lastRequest]);
  });
}

test("an answer may come in a code fence", async () => {
  const body = `\`\`\`json\r\n${JSON.stringify(completion("Noon.").body)}\r\n\`\`\`\n`;
  assert.equal((await exchange("Tides", [{ body }])).answer, "Noon.");
});

test("a refusal is put down to the image only if there is one, and nothing else explains it", async () => {
  const blamesImage = async (status, message, image = "data:image/jpeg;base64,") =>
    (await exchange("Tides", [{ status, body: { error: { message } } }], image)).cause instanceof ImageRefused;
  assert.ok(await blamesImage(400, "messages[1].content must be a string"));
  assert.ok(await blamesImage(500, "image input is not supported"));
  assert.ok(!(await blamesImage(400, "the prompt is too long")));
  assert.ok(!(await blamesImage(401, "wrong key")));
  assert.ok(!(await blamesImage(400, "no such image model", null)));
});

test("a 403 names the setting with which Ollama lets extensions in", async () => {
  assert.match((await exchange("Tides", [{ status: 403, body: "" }])).problem, /OLLAMA_ORIGINS/);
});
