// Drives the addon. Work that needs JavaScript along the way is a dialogue; see crates/node/src/dialogue.rs.

import type { Engine, Reply } from "../common/wire.js";
import { addon } from "./addon.js";

type Question = { count: string };
type BatchMessage = Reply | Question | { wantsPage: true } | { done: true };

export const engine: Engine = {
  call(name, pages, { json, counter }) {
    if (!counter) return JSON.parse(addon.call(name, pages, json));
    const dialogue = addon.Dialogue.call(name, pages, json);
    try {
      for (;;) {
        const message: Reply | Question = JSON.parse(dialogue.hear());
        if (!("count" in message)) return message;
        dialogue.answer(counter(message.count));
      }
    } finally {
      dialogue.hangUp();
    }
  },

  async callAsync(name, pages, { json, counter }) {
    if (!counter) return JSON.parse(await addon.callAsync(name, pages, json));
    const dialogue = addon.Dialogue.call(name, pages, json);
    try {
      for (;;) {
        const message: Reply | Question = JSON.parse(await dialogue.hearAsync());
        if (!("count" in message)) return message;
        dialogue.answer(counter(message.count));
      }
    } finally {
      dialogue.hangUp();
    }
  },

  async *batch(pages, jobs, { json, counter }) {
    const dialogue = addon.Dialogue.batch(json, jobs, counter !== undefined);
    try {
      for (;;) {
        const message: BatchMessage = JSON.parse(await dialogue.hearAsync());
        if ("done" in message) return;
        if ("count" in message) dialogue.answer(counter?.(message.count));
        else if ("wantsPage" in message) dialogue.answer((await pages.next()).value);
        else {
          dialogue.answer();
          yield message;
        }
      }
    } finally {
      dialogue.hangUp();
    }
  },
};
