// Hands a captured page to the core, with the user's settings.

import { type Extraction, type Options, PagelensError, extract } from "pagelens-wasm";

import type { Look } from "../reader/index.js";
import { FILLED } from "../reader/marks.js";
import type { SavedPage } from "../store/conversations.js";
import type { Settings } from "../store/settings.js";

/** Of each page in a saved conversation. */
const MAX_SAVED_CHARS = 200_000;

/** A captured page, and how the user wants it read. */
export interface Page {
  capture: Pick<Look, "html" | "url" | "identity" | "isOldView">;
  options: Options;
}

/** `selector` is one that is not in the rules, since the page is on no site. */
export function pageOf(capture: Page["capture"], settings: Settings, selector: string): Page {
  const { wholePage, controls, comments, rules } = settings;
  const part: Options = wholePage ? { scope: "page" } : { selector: selector || null };
  return { capture, options: { url: capture.url, controls, comments, rules, ...part } };
}

/** A question may be about what the user has typed, or about what the page says to that. */
export function forQuestion({ capture, options }: Page): Page {
  return { capture, options: { ...options, controls: true } };
}

export function clean({ capture, options }: Page, more: Options = {}): Extraction {
  return extract(capture.html, { ...options, ...more });
}

/** Only what the selector matches, with its controls. Empty if that is nothing. */
export function excerpt({ capture }: Page, selector: string, more: Options = {}): string {
  try {
    return extract(capture.html, { selector, controls: true, links: "text", ...more }).content;
  } catch (cause) {
    if (cause instanceof PagelensError && cause.code === "no_match") return "";
    throw cause;
  }
}

/** The forms that the user has typed in, wherever they are on the page. */
export function filledIn(page: Page, maxChars: number): string {
  return page.capture.html.includes(FILLED) ? excerpt(page, `[${FILLED}]`, { maxChars }) : "";
}

export function titleOf({ title, url }: Extraction): string {
  return title ?? url ?? "Untitled page";
}

export function toSaved(page: Page): SavedPage {
  const read = clean(page, { maxChars: MAX_SAVED_CHARS });
  return { title: titleOf(read), url: read.url, text: read.content };
}

/** As a page whose plain text is that Markdown, so that the core can pick passages from it for a question. */
export function fromSaved(identity: string, { title, url, text }: SavedPage): Page {
  const escaped = (words: string): string => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  // A heading stays with what follows it.
  const blocks = text.split(/\n\n(?<!^#+ .*\n\n)/m).map((block) => `<pre>${escaped(block)}</pre>`);
  const html = `<title>${escaped(title)}</title>${blocks.join("")}`;
  return { capture: { html, url, identity, isOldView: false }, options: { url, scope: "page", format: "text" } };
}
