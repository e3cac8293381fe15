// The entry point of `pagelens/playwright`: reads a page that Playwright drives, and turns references into locators.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Frame, Locator, Page } from "playwright-core";

import { plainObject } from "../common/wire.js";
import { type Extraction, Extractor, type Options, PagelensError } from "./index.js";

interface Read {
  html: string;
  url: string | null;
  nextRef: number;
}

/** The exports of js/page/driven.ts. */
interface Script {
  readFrame(request: object): Read;
  pin(ref: string): boolean;
}

/** What lasts from one read of a tab to the next. */
interface Tab {
  /** It remembers what each list of changes led to. */
  extractor: Extractor;
  nextRef: number;
}

/** A JavaScript expression to evaluate in a page. Its value has `snapshot`, `elementOf` and `secretElements`. */
export const SCRIPT: string = readFileSync(join(__dirname, "snapshot.js"), "utf8");

const tabs = new WeakMap<Page, Tab>();

/**
 * `readPage` for the page as it is now, with its live values, computed visibility and frames. `refs` is on unless it
 * or `controls` is turned off.
 */
export async function readPage(page: Page, options?: Options): Promise<Extraction> {
  const given = plainObject(options);
  const refs = given.refs ?? given.controls !== false;
  const tab = tabs.get(page) ?? { extractor: new Extractor(), nextRef: 1 };
  tabs.set(page, tab);
  const { html, url } = await readFrame(page.mainFrame(), "", refs, tab);
  return tab.extractor.readPageAsync(html, { ...given, refs, url: given.url ?? url });
}

/** The element that a reference such as `e12` names, in any frame or shadow root. If it has gone, this rejects. */
export async function locator(page: Page, ref: string): Promise<Locator> {
  for (const frame of page.frames().filter(isLoaded)) {
    const isHere = inFrame(frame, (script, wanted) => script.pin(wanted), ref);
    if (await isHere.catch(unlessGone(frame, false))) return frame.locator(`[data-pagelens-ref="${ref}"]`);
  }
  throw new PagelensError("no_match", `no element has the reference \`${ref}\` now; read the page again`);
}

async function readFrame(frame: Frame, name: string, refs: boolean, tab: Tab): Promise<Read> {
  const frames = frame.childFrames().filter(isLoaded);
  const children = await Promise.all(frames.map((child) => child.frameElement().catch(unlessGone(child, null))));
  const request = { refs, nextRef: tab.nextRef, frame: name, children };
  const read = await inFrame(frame, (script, given) => script.readFrame(given), request);
  await Promise.all(children.map((child) => child?.dispose()));
  tab.nextRef = read.nextRef;
  // The odd parts are the numbers of frames.
  const parts = read.html.split(/<!--frame (\d+)-->/);
  for (let at = 1; at < parts.length; at += 2) {
    const child = frames[Number(parts[at])];
    const inner = child && (await readFrame(child, `${name}f${at}`, refs, tab).catch(unlessGone(child, null)));
    parts[at] = inner?.html ?? "";
  }
  return { ...read, html: parts.join("") };
}

/** Playwright's own evaluation is exempt from the page's content security policy. */
async function inFrame<A, R>(frame: Frame, call: (script: Script, argument: A) => R, argument: A): Promise<R> {
  const script = await frame.evaluateHandle<Script>(SCRIPT);
  try {
    return await script.evaluate(call as (script: Script, argument: unknown) => R, argument as unknown);
  } finally {
    await script.dispose();
  }
}

/** Evaluating in a lazy frame would wait until it is scrolled to. */
function isLoaded(frame: Frame): boolean {
  return frame.url() !== "";
}

/** An inner frame may go or navigate while it is read. Its marker is then all that is given of it. */
function unlessGone<T>(frame: Frame, instead: T): (cause: unknown) => T {
  return (cause) => {
    if (frame === frame.page().mainFrame()) throw cause;
    return instead;
  };
}
