// Applications that change their address without loading a page, and what they leave behind of the page before.

import { changesUntil, settle } from "./settle.js";

/** How long a read waits for the new view. */
const NEW_VIEW_MS = 3000;
/** After this long, the address has changed for some other reason. */
const MAX_OLD_VIEW_MS = 30_000;
/** A spinner or a breadcrumb is shorter than this, and does not make a view new. */
const MIN_LINE_CHARS = 30;
const ABOUT_THE_SITE = /^(?:WebSite|\w*Organization|BreadcrumbList)$/;

/** A fragment is a route if it looks like a path. Any other names a place, even if no element has that id. */
function routeOf({ origin, pathname, hash }: URL | Location): string {
  const isPath = /^#!|\//.test(hash) && !hash.includes(":~:") && !document.getElementById(hash.slice(1));
  return origin + pathname + (isPath ? hash : "");
}

export function identity(): string {
  return routeOf(location) + location.search;
}

const loadedAt = (): URL => new URL(performance.getEntriesByType("navigation")[0]?.name || location.href);

/** Taking parameters out of the address, as sites do with those that track, is no change of route. */
export function hasRouted(): boolean {
  const loaded = loadedAt();
  const isNew = ([name, value]: [string, string]): boolean => !loaded.searchParams.getAll(name).includes(value);
  return routeOf(loaded) !== routeOf(location) || [...new URLSearchParams(location.search)].some(isNew);
}

interface View {
  route: string;
  title: string;
  gist: string;
}

/** As the last read found it. */
let latest: View | undefined;
/** The last that was read on another route, and when it was left. */
let before: (View & { leftAt: number }) | undefined;

function gist(): string {
  const main = document.querySelector<HTMLElement>("main, [role=main]") ?? document.body;
  const lines = (main?.innerText ?? "").split("\n").filter((line) => line.length >= MIN_LINE_CHARS);
  return lines.length ? [...headlines(), ...lines].join("\n") : "";
}

function headlines(): string[] {
  return [...document.querySelectorAll("h1")].filter((h1) => h1.checkVisibility()).map((h1) => h1.innerText);
}

/** Gives whether the old view is still there after the wait. */
export async function awaitNewView(): Promise<boolean> {
  const route = routeOf(location);
  if (latest && latest.route !== route) before = { ...latest, leftAt: performance.now() };
  const isOld = (): boolean =>
    Boolean(before?.gist) && performance.now() - (before?.leftAt ?? 0) < MAX_OLD_VIEW_MS && gist() === before?.gist;
  if (isOld() && (await changesUntil(() => !isOld(), NEW_VIEW_MS))) await settle();
  latest = { route, title: document.title, gist: gist() };
  return isOld();
}

/** Takes from a copy of the page what the server wrote for the first route, unless the application renewed it. */
export function dropOldMetadata(copy: Document): void {
  const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const isTitleOld = before?.title === document.title && headlines().length > 0;
  const shown = [...headlines(), isTitleOld ? "" : document.title].map(plain);
  const isOld = (title: unknown, address: unknown): boolean => {
    const named = typeof address === "string" ? URL.parse(address, location.href) : null;
    if (named?.pathname === loadedAt().pathname && named.pathname !== location.pathname) return true;
    return typeof title !== "string" || !shown.some((text) => text.includes(plain(title)));
  };
  const remove = (selector: string): void => copy.querySelectorAll(selector).forEach((element) => element.remove());

  if (isTitleOld) remove("head title");
  const meta = (name: string): unknown => copy.querySelector(`meta[property="og:${name}"]`)?.getAttribute("content");
  if (isOld(meta("title"), meta("url"))) remove('head meta:not([property="og:site_name"]), link[rel=canonical]');
  // An application's own data can hold the whole text of the first route.
  remove('script[type*="json" i]:not([type*="ld+json" i])');
  for (const script of copy.querySelectorAll('script[type*="ld+json" i]')) {
    const things = thingsIn(script.textContent).filter((thing) => !ABOUT_THE_SITE.test(String(thing["@type"])));
    if (things.length && things.every(({ headline, name, url }) => isOld(headline ?? name, url))) script.remove();
  }
}

/** What cannot be parsed cannot be shown to be new, and counts as one thing with no name. */
function thingsIn(json: string): Record<string, unknown>[] {
  try {
    return [JSON.parse(json)]
      .flat()
      .flatMap((thing) => thing["@graph"] ?? thing)
      .map(Object);
  } catch {
    return [{}];
  }
}
