// The script that the Python and Node packages evaluate in each frame of a page that Playwright drives.

import { memory } from "./memory.js";
import { type Snapshot, capture } from "./snapshot.js";

export { elementOf, pin } from "./references.js";
export { secretElements, snapshot } from "./snapshot.js";

export interface Request {
  refs: boolean;
  /** No reference below this is free: one count runs through all of a tab's frames and documents. */
  nextRef: number;
  /** Empty for the main frame. */
  frame: string;
  /** The elements of the frames in this one. */
  children: Node[];
}

/** Each child that is shown leaves `<!--frame N-->` for its content, which is never handed to its parent's scripts. */
export function readFrame({ refs, nextRef, frame, children }: Request): Snapshot & { nextRef: number } {
  const known = memory();
  known.nextRef = Math.max(known.nextRef, nextRef);
  const contentOf = (child: Node): string =>
    children.includes(child) ? `<!--frame ${children.indexOf(child)}-->` : "";
  return { ...capture(document, { refs, frame, contentOf }), nextRef: known.nextRef };
}
