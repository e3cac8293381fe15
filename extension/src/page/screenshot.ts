// Puts a screenshot together, with its secrets covered before it is ever encoded.

import { fromDataUrl } from "../base.js";
import type { Tab } from "../host.js";
import type { Box, Subject } from "../reader/view.js";

export interface Screenshot {
  image: Blob;
  width: number;
  height: number;
  /** What the height would be with no limit. */
  wholeHeight: number;
  /** By html2canvas, and not photographed. */
  isDrawn: boolean;
}

/** Letters reach a little past their boxes. */
const COVER_MARGIN = 3;

/** `documentId` is that of the page that may be shown. The image has one pixel for each of the page's CSS pixels. */
export async function takeScreenshot(
  tab: Tab,
  documentId: string,
  subject: Subject,
  quality: number,
  stop: AbortSignal,
): Promise<Screenshot> {
  const photographed = await photograph(tab, documentId, subject, stop);
  const { canvas, wholeHeight } = photographed ?? (await draw(tab, documentId, subject));
  const image = await canvas.convertToBlob({ type: "image/jpeg", quality });
  return { image, width: canvas.width, height: canvas.height, wholeHeight, isDrawn: !photographed };
}

interface Picture {
  canvas: OffscreenCanvas;
  wholeHeight: number;
}

/** A screenful at a time. */
async function photograph(
  tab: Tab,
  documentId: string,
  subject: Subject,
  stop: AbortSignal,
): Promise<Picture | undefined> {
  if (!tab.photograph) return undefined;
  const { width, height, wholeHeight } = await tab.call("pose", documentId, subject);
  const canvas = new OffscreenCanvas(width, height);
  let done = 0;
  try {
    while (done < height) {
      stop.throwIfAborted();
      const { part, viewportWidth, secrets } = await tab.call("showPart", documentId, done);
      if (part.height < 1) break;
      const photo = await tab.photograph();
      if (!photo) return undefined;
      // The page may have moved meanwhile.
      const covers = [...secrets, ...(await tab.call("secretBoxes", documentId))];
      const bitmap = await createImageBitmap(photo);
      paint(canvas, bitmap, bitmap.width / viewportWidth, part, done, covers);
      done += part.height;
    }
  } finally {
    await tab.call("endPose").catch(() => {});
  }
  if (done >= height) return { canvas, wholeHeight };
  // Something that does not scroll hides the rest.
  if (!done) throw new Error("That element cannot be brought into view.");
  const shorter = new OffscreenCanvas(width, done);
  shorter.getContext("2d")?.drawImage(canvas, 0, 0);
  return { canvas: shorter, wholeHeight };
}

async function draw(tab: Tab, documentId: string, subject: Subject): Promise<Picture> {
  const { region, wholeHeight, secrets } = await tab.call("region", documentId, subject);
  const drawing = await tab.draw(region);
  if (!drawing.startsWith("data:image/png;")) throw new Error(`The page could not be drawn: ${drawing}`);
  const covers = [...secrets, ...(await tab.call("region", documentId, subject)).secrets];
  const canvas = new OffscreenCanvas(region.width, region.height);
  paint(canvas, await createImageBitmap(fromDataUrl(drawing)), 1, { ...region, x: 0, y: 0 }, 0, covers);
  return { canvas, wholeHeight };
}

/** Copies `part` of the bitmap to the height `top`. The part and the covers are in the bitmap's CSS pixels. */
function paint(
  canvas: OffscreenCanvas,
  bitmap: ImageBitmap,
  scale: number,
  part: Box,
  top: number,
  covers: Box[],
): void {
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.save();
  pen.translate(-part.x, top - part.y);
  pen.beginPath();
  pen.rect(part.x, part.y, part.width, part.height);
  pen.clip();
  pen.drawImage(bitmap, 0, 0, bitmap.width / scale, bitmap.height / scale);
  for (const { x, y, width, height } of covers) {
    pen.fillRect(x - COVER_MARGIN, y - COVER_MARGIN, width + 2 * COVER_MARGIN, height + 2 * COVER_MARGIN);
  }
  pen.restore();
  bitmap.close();
}
