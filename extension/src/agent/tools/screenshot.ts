import { toDataUrl } from "../../base.js";
import { takeScreenshot } from "../../page/screenshot.js";
import { saveAsNew } from "../../store/library.js";
import type { Outcome } from "../transcript.js";
import { type Context, tool } from "./tool.js";

const DEFAULT_HEIGHT = 6000;
/** A canvas can be no taller in every browser. */
const MAX_HEIGHT = 16_384;
const DEFAULT_QUALITY = 0.7;

export const NO_VISION = "You cannot see the image, since this model takes none. Use read_page instead.";

export const screenshot = tool(
  `See the viewport, one element, or the full page down to maxHeight (${DEFAULT_HEIGHT} px). ` +
    `The JPEG quality is from 0.1 to 1 (${DEFAULT_QUALITY}).`,
  { selector: "string?", fullPage: "boolean?", maxHeight: "number?", quality: "number?", tab: "number?" },
  async (given, context, step) => {
    const { selector = "", fullPage = false, maxHeight = DEFAULT_HEIGHT, quality = DEFAULT_QUALITY, tab = 1 } = given;
    if (maxHeight < 1 || maxHeight > MAX_HEIGHT) throw new Error(`"maxHeight" is from 1 to ${MAX_HEIGHT}.`);
    if (quality < 0.1 || quality > 1) throw new Error('"quality" is from 0.1 to 1.');
    const { tabs, keeping, signal } = context;
    const subject = { selector, fullPage, maxHeight };
    const { documentId } = await tabs.enter(tab);
    const shot = await takeScreenshot(tabs.tab(tab), documentId, subject, quality, signal);
    const notes = [`The screenshot is ${shot.width} by ${shot.height} px. Black boxes cover secrets.`];
    if (shot.wholeHeight > shot.height) notes.push(`It stops short of the whole ${shot.wholeHeight} px.`);
    if (shot.isDrawn) notes.push("It is drawn from the DOM, so some images and frames may be missing.");
    if (!keeping.temporary) {
      signal.throwIfAborted();
      step.image = await saveAsNew("file", "screenshot", "jpg", shot.image);
      context.files.add(step.image);
      notes.push(`It is saved as the file ${step.image}.`);
    }
    return withImage(notes.join(" "), shot.image, context);
  },
);

export async function withImage(note: string, image: Blob, { settings }: Context): Promise<Outcome> {
  return settings.vision ? { note, image: await toDataUrl(image) } : { note: `${note} ${NO_VISION}` };
}
