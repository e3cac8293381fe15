// What a tool is, and the checking of its arguments.

import type { Material } from "../../model/prompt.js";
import { isText } from "../../model/reply.js";
import type { Step } from "../../store/conversations.js";
import type { Settings } from "../../store/settings.js";
import type { Consent, User } from "../consent.js";
import { isRecord } from "../move.js";
import type { Tabs } from "../tabs.js";
import type { Outcome, Transcript } from "../transcript.js";

/** The range of the core's `read_page`. */
export const [MIN_PART_CHARS, MAX_PART_CHARS] = [500, 50_000];

/** How the conversation that a task is part of is kept. */
export interface Keeping {
  readonly temporary: boolean;
  /** Saves it under this title, even if it was temporary. */
  keepAs(title: string): Promise<void>;
}

/** What the steps of one task share. */
export interface Context {
  settings: Settings;
  keeping: Keeping;
  user: User;
  consent: Consent;
  transcript: Transcript;
  tabs: Tabs;
  signal: AbortSignal;
  /** The most text in one result. */
  partChars: number;
  /** The last result that was longer, for `read_more`. */
  long: Material | undefined;
  /** The files that this task has written. */
  files: Set<string>;
}

export interface Tool {
  about: string;
  /** Each argument's type, with a `?` if it is optional. */
  takes: Record<string, Type>;
  use(step: Step, context: Context): Promise<Outcome>;
}

interface Types {
  string: string;
  number: number;
  boolean: boolean;
  "list of strings": string[];
  "object of strings": Record<string, string>;
}
type Type = keyof Types | `${keyof Types}?`;
type Arguments<T> = {
  [Name in keyof T]: T[Name] extends `${infer Bare extends keyof Types}?`
    ? Types[Bare] | undefined
    : Types[T[Name] & keyof Types];
};

const CHECKS: Record<keyof Types, (value: unknown) => boolean> = {
  string: isText,
  number: Number.isFinite,
  boolean: (value) => typeof value === "boolean",
  "list of strings": (value) => Array.isArray(value) && value.every(isText),
  "object of strings": (value) => isRecord(value) && Object.values(value).every(isText),
};

export function tool<const T extends Record<string, Type>>(
  about: string,
  takes: T,
  run: (given: Arguments<T>, context: Context, step: Step) => Promise<Outcome>,
): Tool {
  return { about, takes, use: (step, context) => run(checked(step, takes) as Arguments<T>, context, step) };
}

/** Models write null for what they leave out. */
function checked({ action }: Step, takes: Record<string, Type>): object {
  const given = Object.fromEntries(Object.entries(action).filter(([name, value]) => name !== "tool" && value !== null));
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(takes, name));
  if (unknown !== undefined) {
    throw new Error(
      `"${unknown}" is no argument of this tool. Beside "tool", it takes: ${Object.keys(takes).join(", ")}.`,
    );
  }
  for (const [name, type] of Object.entries(takes)) {
    const bare = type.replace("?", "") as keyof Types;
    if (name in given ? !CHECKS[bare](given[name]) : bare === type) throw new Error(`Give "${name}" as: ${bare}.`);
  }
  return given;
}

/** One part of the material, from 1. The rest waits for `read_more`. */
export function inParts(note: string, material: Material, context: Context, part = 1): Outcome {
  const { partChars } = context;
  const parts = Math.ceil(material.text.length / partChars);
  if (parts <= 1) return { note, material };
  if (!Number.isInteger(part) || part < 1 || part > parts) throw new Error(`The parts are 1 to ${parts}.`);
  context.long = material;
  const text = material.text.slice((part - 1) * partChars, part * partChars).toWellFormed();
  return {
    note: `${note} This is part ${part} of ${parts}; read_more gives the others.`,
    material: { ...material, text },
  };
}

/** Relative to the page in the user's tab. */
export function webAddress(address: string, { tabs }: Context): URL {
  const url = URL.parse(address, tabs.seen(1)?.capture.url ?? undefined);
  if (!url || !/^https?:$/.test(url.protocol) || /[*%]/.test(url.hostname) || url.username || url.password) {
    throw new Error("An address must be an http or https one, with no user name or password.");
  }
  return url;
}
