// The calls that are made in a live page.

import { descendants, read } from "./dom.js";
import { forgetCollected } from "./references.js";
import { Secrets } from "./secrets/index.js";
import { type Settings, Writer, withoutLogin } from "./writer.js";

/** A live page as plain data, which can be posted to a worker or a server. */
export interface Snapshot {
  html: string;
  /** The page's address, unless it has none that links can be resolved against. */
  url: string | null;
}

export interface SnapshotOptions {
  /** Number the links and controls for the option `refs`. This sets `data-pagelens-ref` on them in the page. */
  refs?: boolean | null | undefined;
  /** Also read the frames that are of the page's own origin. */
  frames?: boolean | null | undefined;
}

/**
 * Captures what `document` shows now: computed visibility, current control values and open shadow roots. Secrets, their
 * echoes and the values of hidden inputs are not captured. Without `refs`, the page is only read.
 */
export function snapshot(document: Document, options?: SnapshotOptions): Snapshot {
  const refs = options?.refs === true;
  let count = 0;
  const contentOf = ({ contentDocument }: HTMLIFrameElement): string =>
    contentDocument ? capture(contentDocument, { refs, frame: `f${++count}`, contentOf }).html : "";
  return capture(document, { refs, contentOf: options?.frames ? contentOf : undefined });
}

/** The secret fields, and the elements that echo one: what to cover in a screenshot. Frames are not entered. */
export function secretElements(document: Document): Element[] {
  return new Secrets(descendants(document)).elements();
}

export function capture(document: Document, settings: Settings): Snapshot {
  if (settings.refs) forgetCollected();
  const writer = new Writer(document, settings);
  const [address = "", rest = ""] = withoutLogin(read(document, "URL")).split(/(?=[?#])(.*)/s);
  const url = writer.secrets.isIn(rest) ? address : address + rest;
  return { html: writer.write(), url: /^(?:https?|file):/.test(url) ? url : null };
}
