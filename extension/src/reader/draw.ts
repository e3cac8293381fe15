// Draws the document from its DOM. This is a bundle of its own, loaded only when a screenshot cannot be a photograph.

// The original html2canvas throws on any colour in oklch() or color(), which many sites now use.
import html2canvas from "html2canvas-pro";

import { messageOf } from "../base.js";
import type { Box } from "./view.js";

declare global {
  /** What bundle.mjs calls this module. */
  var pagelensDraw: { draw: typeof draw };
}

/** An image that is slow to come is left blank. */
const MAX_IMAGE_MS = 5000;

/** Gives a `data:` address, or else what went wrong. */
export async function draw(region: Box): Promise<string> {
  try {
    // Secrets are covered where the page has them, so nothing may be moved by normalizing.
    const options = { scale: 1, logging: false, useCORS: true, normalizeDom: false, imageTimeout: MAX_IMAGE_MS };
    return (await html2canvas(document.documentElement, { ...region, ...options })).toDataURL();
  } catch (cause) {
    return messageOf(cause);
  }
}
