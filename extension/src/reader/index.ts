// All that the assistant does inside a page. In the extension this is the content script, so what goes in and out is
// plain data.

import { type Snapshot, snapshot } from "pagelens-wasm/snapshot";

import { randomId } from "../base.js";
import { act, proceed } from "./act.js";
import { filledForms, withMarks } from "./marks.js";
import { inertCopy } from "./markup.js";
import { awaitNewView, dropOldMetadata, hasRouted, identity } from "./route.js";
import { type Scrolled, gathered, scrollThrough, scrollToScreen, scrolled } from "./scroll.js";
import { secretBoxes, withoutSecrets } from "./secrets.js";
import { nextChange, settle } from "./settle.js";
import { endPose, pose, region, showPart } from "./view.js";

export interface Whereabouts {
  href: string;
  origin: string;
  /** References, and the user's consent, hold for one document. */
  documentId: string;
}

export interface Look extends Snapshot, Whereabouts {
  /** Tells pages apart: the address, without a fragment that only names a place on the page. */
  identity: string;
  contentType: string;
  /** An application has changed its address, but not yet its text. */
  isOldView: boolean;
}

export interface Capture extends Look {
  scrolled: Scrolled;
  serial: number;
}

const DOCUMENT_ID = randomId();
/** Whether the page changes within `watchMs` of each capture, by its `serial`, since reads can overlap. */
const changes: Promise<boolean>[] = [];

function whereabouts(): Whereabouts {
  return { href: location.href, origin: location.origin, documentId: DOCUMENT_ID };
}

/** Makes a function that refuses to work in any document but the one that its caller means. */
function inDocument<A extends unknown[], R>(work: (...given: A) => R): (documentId: string, ...given: A) => R {
  return (documentId, ...given) => {
    if (documentId !== DOCUMENT_ID) throw new Error("The tab has gone to another page. Read it again.");
    return work(...given);
  };
}

async function look(forAgent: boolean): Promise<Look> {
  await settle();
  const isOldView = await awaitNewView();
  // A row that has been recycled cannot be acted on.
  const rows = forAgent ? undefined : gathered();
  const marks = forAgent ? [] : [...filledForms(), ...(rows ? [rows.mark] : [])];
  const taken = withMarks(marks, () => snapshot(document, { refs: forAgent, frames: forAgent }));
  if (rows || hasRouted()) {
    const copy = inertCopy(taken.html);
    rows?.restore(copy);
    if (hasRouted()) dropOldMetadata(copy);
    taken.html = `<!doctype html>${copy.documentElement.outerHTML}`;
  }
  // The snapshot leaves out a query that repeats a secret, and the identity is saved with a conversation.
  const page = taken.url?.includes(location.search) === false ? identity().replace(location.search, "") : identity();
  return { ...taken, ...whereabouts(), identity: page, contentType: document.contentType, isOldView };
}

export const reader = {
  whereabouts,

  /** The page for the user. */
  async capture(scroll: boolean, watchMs: number): Promise<Capture> {
    await scrollThrough(scroll);
    return { ...(await look(false)), scrolled: scrolled(), serial: changes.push(nextChange(watchMs)) - 1 };
  },
  changed: (serial: number): Promise<boolean> => changes[serial],

  /** The page for the agent, with references. */
  look: (): Promise<Look> => look(true),
  scrollToScreen: inDocument(scrollToScreen),
  act: inDocument(act),
  proceed: inDocument(proceed),
  withoutSecrets,

  pose: inDocument(pose),
  showPart: inDocument(showPart),
  secretBoxes: inDocument(() => secretBoxes()),
  endPose,
  region: inDocument(region),
};

export type Reader = typeof reader;
