// Hands a captured page to the core, with the user's settings.

import { type Extraction, type Options, extract } from "pagelens-wasm";

import type { Capture } from "../reader.js";
import type { Settings } from "../store/settings.js";

/** A captured page, and how the user wants it read. */
export interface Page {
  capture: Capture;
  options: Options;
}

/** `selector` is one that is not in the rules, since the page is on no site. */
export function pageOf(capture: Capture, settings: Settings, selector: string): Page {
  const { wholePage, controls, comments, rules } = settings;
  const part: Options = wholePage ? { scope: "page" } : { selector: selector || null };
  return { capture, options: { url: capture.url, controls, comments, rules, ...part } };
}

export function clean({ capture, options }: Page, more: Options = {}): Extraction {
  return extract(capture.html, { ...options, ...more });
}
