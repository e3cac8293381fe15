// The daily log. Each entry has a key of its own, so that windows which append at once cannot overwrite each other.

import { host } from "../host.js";
import { keysUnder, onChangeUnder, read, write } from "./local.js";

const PREFIX = "log/";

interface Entry {
  /** Milliseconds since 1970. */
  savedAt: number;
  /** As the user's clock showed it. */
  time: string;
  text: string;
}

export interface Day {
  /** As in 2025-01-31, in the user's time zone. */
  date: string;
  keys: string[];
}

const twoDigits = (part: number): string => String(part).padStart(2, "0");

/** False if today's log has the same text already. */
export async function appendToLog(text: string): Promise<boolean> {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map(twoDigits).join("-");
  const time = [now.getHours(), now.getMinutes()].map(twoDigits).join(":");
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  const key = `${PREFIX}${date}/${btoa(String.fromCharCode(...hash))}`;
  if ((await read([key])).length) return false;
  await write({ [key]: { savedAt: now.getTime(), time, text } satisfies Entry });
  return true;
}

/** The latest first. */
export async function loggedDays(): Promise<Day[]> {
  const days = Map.groupBy((await keysUnder(PREFIX)).toReversed(), (key) => key.split("/")[1]);
  return Array.from(days, ([date, dayKeys]) => ({ date, keys: dayKeys }));
}

export async function logText({ date, keys }: Day): Promise<string> {
  const entries = (await read<Entry>(keys)).toSorted((a, b) => a.savedAt - b.savedAt);
  return [`# Reading log, ${date}\n`, ...entries.map(({ time, text }) => `Saved: ${time}\n${text}\n`)].join(
    "\n---\n\n",
  );
}

export function deleteDay({ keys }: Day): Promise<void> {
  return host.storage.remove(keys);
}

export function onLogChanged(listener: () => void): void {
  onChangeUnder(PREFIX, listener);
}
