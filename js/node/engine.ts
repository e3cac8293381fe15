// Drives the addon. Work that needs JavaScript along the way is a dialogue; see crates/node/src/dialogue.rs.

import type { Engine, Reply, Settings } from "../common/wire.js";
import { type Base, addon } from "./addon.js";

type Question = { count: string };
type BatchMessage = Reply | Question | { wantsPage: true } | { done: true };

const DEFAULTS = new addon.Base();
const bases = new WeakMap<Settings, Base>();

function native(base: Settings | undefined): Base {
  return (base && bases.get(base)) ?? DEFAULTS;
}

export const engine: Engine = {
  compile(settings) {
    const base = new addon.Base();
    bases.set(settings, base);
    return JSON.parse(base.compile(settings.json));
  },

  call(name, pages, { base, json, counter }) {
    if (!counter) return JSON.parse(native(base).call(name, pages, json));
    const dialogue = addon.Dialogue.call(native(base), name, pages, json);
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

  async callAsync(name, pages, { base, json, counter }) {
    if (!counter) return JSON.parse(await native(base).callAsync(name, pages, json));
    const dialogue = addon.Dialogue.call(native(base), name, pages, json);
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

  async *batch(pages, jobs, { base, json, counter }) {
    const dialogue = addon.Dialogue.batch(native(base), json, jobs, counter !== undefined);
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
