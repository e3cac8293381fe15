// The tabs of one task, numbered from 1, and what the model has seen of each.

import { type Extraction, Extractor, readPage } from "pagelens-wasm";

import { Gone, NoAccess, type Tab, host } from "../host.js";
import type { Material } from "../model/prompt.js";
import { checked } from "../page/captures.js";
import { type Page, excerpt } from "../page/clean.js";
import type { Look, Whereabouts } from "../reader/index.js";
import type { Consent } from "./consent.js";
import type { Outcome, Transcript } from "./transcript.js";

/** A page may send the tab on to another as it loads. */
const MAX_HOPS = 3;
const NO_ACCESS =
  "The tab has gone to a site that the browser does not let pagelens read. The user can allow it by clicking the " +
  "pagelens button in the toolbar.";

export interface Reading {
  selector?: string | undefined;
  cursor?: string | undefined;
  maxChars?: number;
}

interface Entry {
  tab: Tab;
  look?: Look;
  /** What a cursor must be given with. */
  reading?: Reading;
  /** The last read from the top, the page that it was of, and the last list of changes since then. */
  known?: { base: Material; look: Look; changes?: string };
}

export class Tabs {
  private readonly entries: Entry[] = [{ tab: host.tab }];
  /** It remembers the page that each list of changes leads to. A click may change something outside the content. */
  private readonly extractor = new Extractor({ refs: true, scope: "page" });

  constructor(
    private readonly consent: Consent,
    private readonly transcript: Transcript,
    private readonly partChars: number,
  ) {}

  get count(): number {
    return this.entries.length;
  }

  /** By giving the task, the user has agreed to the site that their tab shows. */
  async start(): Promise<Page> {
    const look = (this.entry(1).look = checked(await host.tab.call("look")));
    this.consent.origins.push(new URL(look.href).origin);
    return pageOf(look);
  }

  add(tab: Tab): number {
    return this.entries.push({ tab });
  }

  tab(number: number): Tab {
    return this.entry(number).tab;
  }

  seen(number: number): Page | undefined {
    const { look } = this.entry(number);
    return look && pageOf(look);
  }

  /** The document that the model's references are of. */
  documentSeen(number: number): string {
    const { look } = this.entry(number);
    if (!look) throw new Error("Read that tab first.");
    return look.documentId;
  }

  /** Where the tab is now, once the user has agreed to that site. */
  enter(number: number): Promise<Whereabouts> {
    return this.approved(number, (tab) => tab.call("whereabouts"));
  }

  async refresh(number: number): Promise<void> {
    this.entry(number).look = checked(await this.approved(number, (tab) => tab.call("look")));
  }

  /** What has changed anywhere on the page, if that is little and the model still has in view what it changed from. */
  changes(number: number): Outcome {
    const { known, look } = this.entry(number);
    if (!look || known?.look.documentId !== look.documentId || !this.transcript.keeps(known.base, this.partChars)) {
      return this.read(number, {});
    }
    const whole = ({ html, url }: Look, since?: string): Extraction => this.extractor.extract(html, { url, since });
    const changes = whole(look, known.changes ?? whole(known.look).content);
    if (!/^\[(?:no )?changes /.test(changes.content) || changes.chars > this.partChars) return this.read(number, {});
    known.changes = changes.content;
    return outcomeOf(`That is what has changed in tab ${number}.`, changes, look);
  }

  /** Reads the page as it was at the last `refresh`. */
  read(number: number, asked: Reading): Outcome & { material: Material } {
    const entry = this.entry(number);
    const { look } = entry;
    if (!look) throw new Error("Read that tab first, without a cursor.");
    const reading = (entry.reading = asked.cursor ? { ...entry.reading, cursor: asked.cursor } : asked);
    const page = readPage(look.html, { url: look.url, refs: true, maxChars: this.partChars, ...reading });
    const outcome = outcomeOf(`That is tab ${number}.`, page, look);
    if (!reading.selector && !reading.cursor) entry.known = { base: outcome.material, look };
    return outcome;
  }

  /** A part of the page as the user should see it in a step or an approval. Empty if there is none. */
  excerpt(number: number, selector: string): string {
    const page = this.seen(number);
    return page ? excerpt(page, selector) : "";
  }

  /** Nothing that `call` gives goes any further before the user has agreed to the site that it is from. */
  private async approved<W extends Whereabouts>(number: number, call: (tab: Tab) => Promise<W>): Promise<W> {
    const tab = this.tab(number);
    for (let hops = 0; ; hops++) {
      await tab.loaded();
      try {
        const found = await call(tab);
        await this.consent.visit(new URL(found.href));
        return found;
      } catch (cause) {
        if (cause instanceof NoAccess) throw new Error(NO_ACCESS, { cause });
        if (!(cause instanceof Gone) || hops === MAX_HOPS) throw cause;
      }
    }
  }

  private entry(number: number): Entry {
    const entry = this.entries[number - 1];
    if (!entry) throw new Error(`There is no such tab. This task has ${this.count}.`);
    return entry;
  }
}

function pageOf(look: Look): Page {
  return { capture: look, options: { url: look.url, controls: true } };
}

function outcomeOf(lead: string, page: Extraction, look: Look): Outcome & { material: Material } {
  const notes = [lead];
  if (page.nextCursor) notes.push(`To read on, give read_page the cursor "${page.nextCursor}".`);
  if (look.isOldView) notes.push("Its address has changed, but not yet its text.");
  if (page.warnings.length) notes.push(`Warnings: ${page.warnings.map(({ code }) => code).join(", ")}.`);
  return { note: notes.join(" "), material: { title: page.title, source: look.url, text: page.content } };
}
