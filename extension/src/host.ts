// What the assistant needs of the program that it runs in: the extension, or a userscript manager.

import type { Reader } from "./reader/index.js";
import type { Box } from "./reader/view.js";

export interface Host {
  storage: Storage;
  /** One value for this tab, which never reaches the disk. */
  memory: { load(): Promise<unknown>; save(value: unknown): Promise<void> };
  files: Files;
  network: Network;
  /** The one that the panel belongs to. */
  tab: Tab;
  /** Whether that is a private one. */
  isPrivate: boolean;
  onNavigated(listener: () => void): void;
  /** Opens it behind the user's own. A userscript could not read such a tab. */
  openTab?(url: URL): Promise<Tab>;
  copy(text: string): Promise<void>;
}

export interface Storage {
  get(keys: string[]): Promise<Record<string, unknown>>;
  set(records: Record<string, unknown>): Promise<void>;
  remove(keys: string[]): Promise<void>;
  keys(): Promise<string[]>;
  onChanged(listener: (keys: string[]) => void): void;
  /** Runs `work` while no other panel runs any under that name. */
  exclusively<T>(name: string, work: () => Promise<T>): Promise<T>;
}

export interface Files {
  names(): Promise<string[]>;
  read(name: string): Promise<Blob | undefined>;
  write(name: string, content: Blob): Promise<void>;
  remove(name: string): Promise<void>;
}

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body: string | null;
  credentials: "omit" | "include";
  signal: AbortSignal;
}

export interface Network {
  mayReach(url: URL): Promise<boolean>;
  /** The browser asks only while a click is fresh, so nothing slow may come between the click and this. */
  askToReach(url: URL): Promise<boolean>;
  giveUp(url: URL): Promise<void>;
  /** Follows no redirect. As `fetch` does, it throws a `TypeError` if nothing answers. */
  fetch(url: URL, request: Outgoing): Promise<Response>;
}

export interface Tab {
  call<M extends keyof Reader>(method: M, ...given: Parameters<Reader[M]>): Promise<Awaited<ReturnType<Reader[M]>>>;
  /** Waits for a page that is on its way, but not for ever. */
  loaded(): Promise<void>;
  /** Gives a string that the expression promises. The code sees the page, and nothing of the assistant. */
  evaluate(expression: string): Promise<string>;
  /** The pixels of the viewport, if the browser hands them over. */
  photograph?(): Promise<Blob | undefined>;
  /** A part of the document as html2canvas draws it, as a `data:` address. */
  draw(region: Box): Promise<string>;
}

/** The browser gives no access to the tab, as when it has gone to another site since the click that gave it. */
export class NoAccess extends Error {}

/** The tab left the page before that answered. */
export class Gone extends Error {
  constructor() {
    super("The page went away while it was being read. Try again.");
  }
}

export let host: Host;

export function useHost(chosen: Host): void {
  host = chosen;
}
