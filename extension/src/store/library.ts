// What is kept by name: scripts, skills (instructions for the agent), and the workspace's files.

import { type Files, host } from "../host.js";
import { keysUnder, read, write } from "./local.js";

/** At four bytes each, inside the 255 bytes that file systems allow. */
const MAX_NAME_CHARS = 60;

/** A model may have chosen it, and it is shown to the user, put in prompts and given to downloads. */
export function checkedName(name: string): string {
  if (/^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ._-]*[\p{L}\p{M}\p{N}])?$/u.test(name) && [...name].length <= MAX_NAME_CHARS) {
    return name;
  }
  throw new Error(`A name is up to ${MAX_NAME_CHARS} letters and digits, with spaces, dots, _ or - between them.`);
}

function records(prefix: string): Files {
  return {
    names: async () => (await keysUnder(prefix)).map((key) => key.slice(prefix.length)),
    read: async (name) => (await read<{ text: string }>([prefix + name])).map(({ text }) => new Blob([text])).at(0),
    write: async (name, content) => write({ [prefix + checkedName(name)]: { text: await content.text() } }),
    remove: (name) => host.storage.remove([prefix + name]),
  };
}

export const SHELVES = {
  script: records("script/"),
  skill: records("skill/"),
  file: {
    names: async () => (await host.files.names()).toSorted(),
    read: async (name) => host.files.read(checkedName(name)),
    write: async (name, content) => host.files.write(checkedName(name), content),
    remove: (name) => host.files.remove(name),
  },
} satisfies Record<string, Files>;

export type Kind = keyof typeof SHELVES;

export const isScreenshot = (name: string): boolean => /^screenshot-\d+\.jpg$/.test(name);

/** Saves it as `STEM-N.EXTENSION`, with a number that is free, and gives that name. */
export function saveAsNew(kind: Kind, stem: string, extension: string, content: Blob): Promise<string> {
  return host.storage.exclusively(kind, async () => {
    const numbers = (await SHELVES[kind].names()).map((name) => new RegExp(`^${stem}-(\\d{1,9})\\.`).exec(name)?.[1]);
    const name = `${stem}-${Math.max(0, ...numbers.map((number) => Number(number ?? 0))) + 1}.${extension}`;
    await SHELVES[kind].write(name, content);
    return name;
  });
}
