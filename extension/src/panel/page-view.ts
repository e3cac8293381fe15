// The Page view: reads the tab, previews the result and exports it.

import { type Extraction, remember } from "pagelens-wasm";

import { count, messageOf } from "../base.js";
import { NoAccess, host } from "../host.js";
import { estimateTokens } from "../model/prompt.js";
import { captures } from "../page/captures.js";
import { type Page, clean, pageOf, titleOf } from "../page/clean.js";
import { fileName } from "../page/file-name.js";
import type { Capture } from "../reader/index.js";
import { appendToLog } from "../store/log.js";
import { forgetSelector, rememberedSelector, siteOf } from "../store/rules.js";
import { type Settings, changeSettings, loadSettings, onSettingsChanged } from "../store/settings.js";
import { attempt, button, byId, copy, download, element, on, toast } from "./dom.js";
import { showPreview } from "./preview.js";

const SWITCHES = ["scroll", "wholePage", "controls", "comments"] as const;
const selectorField = (): HTMLInputElement => byId("selector");

export class PageView {
  /** Called when the tab's page has been read. */
  onShown: (() => void) | undefined;
  private capture: Capture | Error | undefined;
  private shown: { page: Page; result: Extraction } | undefined;
  /** Stands for the latest read, and settles when that has been shown or a later one has ended it. */
  private reading = Promise.withResolvers<void>();
  /** These two last only as long as the tab shows the same page. */
  private unlimited = false;
  private localSelector = "";

  constructor() {
    on(byId("clean"), "click", () => this.read("asked"));
    on(byId("copy"), "click", () => copy(this.exported("none")));
    on(byId("download"), "click", () => {
      download(fileName(this.shown?.result.title ?? null), `${this.exported("front_matter")}\n`);
    });
    on(byId("append"), "click", async () => {
      toast((await appendToLog(this.exported("source"))) ? "Added to today's log" : "Already in today's log");
    });
    on(byId("selector-form"), "submit", () => this.useSelector(selectorField().value.trim()));
    on(byId("forget"), "click", () => this.useSelector(""));
    for (const name of SWITCHES) {
      const box = byId<HTMLInputElement>(name);
      on(box, "change", () => {
        const { checked } = box;
        return changeSettings(() => ({ [name]: checked }));
      });
    }
    onSettingsChanged(() => void attempt(() => this.show()));
    host.onNavigated(() => this.read("navigated"));
  }

  get identity(): string | undefined {
    return this.capture instanceof Error ? undefined : this.capture?.identity;
  }

  /** Only a read that the user asked for may scroll: otherwise the page would jump as they browse. */
  read(reason: "asked" | "navigated" | "question"): void {
    this.reading.resolve();
    const reading = (this.reading = Promise.withResolvers());
    byId("page-view").ariaBusy = "true";
    const take = async (capture: Capture | Error): Promise<void> => {
      if (reading !== this.reading) return;
      const before = this.identity;
      this.capture = capture;
      if (before !== this.identity) [this.unlimited, this.localSelector, byId("result").scrollTop] = [false, "", 0];
      await this.show();
      this.onShown?.();
      if (reading === this.reading) byId("page-view").ariaBusy = "false";
      reading.resolve();
    };
    void attempt(async () => {
      try {
        const asked = reason === "asked";
        for await (const capture of captures(host.tab, asked, asked && (await loadSettings()).scroll)) {
          await take(capture);
          if (reading !== this.reading) break;
        }
      } catch (cause) {
        await take(cause as Error);
      }
    });
  }

  /** The page as it is now, since the user may have typed or clicked after the last read. */
  async readNow(): Promise<Page> {
    this.read("question");
    for (let awaited; awaited !== this.reading;) await (awaited = this.reading).promise;
    if (!this.shown) throw new Error(byId("notice-text").textContent);
    return this.shown.page;
  }

  /** What the preview shows, under the core's header, which is left out of the limit so that the cut does not move. */
  private exported(header: "none" | "source" | "front_matter"): string {
    if (!this.shown) throw new Error("There is no page to export. Press “Clean this page”.");
    const { page, result } = this.shown;
    if (header === "none") return result.content;
    const whole = clean(page, { header }).content;
    const headerLength = whole.length - clean(page).content.length;
    return whole.slice(0, headerLength) + result.content;
  }

  private async useSelector(selector: string): Promise<void> {
    if (!this.capture || this.capture instanceof Error) return;
    const { url } = this.capture;
    const site = siteOf(url);
    // A selector that is wrong, or matches nothing here, is refused rather than remembered.
    if (selector) clean({ capture: this.capture, options: { selector } });
    if (site) {
      await changeSettings(({ rules }) => ({
        rules: selector ? remember({ url, selector, rules }) : forgetSelector(rules, site),
      }));
      toast(selector ? `Remembered for ${site}` : `No selector is remembered for ${site}`);
    } else this.localSelector = selector;
    await this.show();
  }

  private async show(): Promise<void> {
    let problem: unknown;
    try {
      const settings = await loadSettings();
      this.showOptions(settings);
      if (!this.capture) return;
      if (this.capture instanceof Error) throw this.capture;
      const page = pageOf(this.capture, settings, this.localSelector);
      this.shown = { page, result: clean(page, { maxChars: (!this.unlimited && settings.maxChars) || null }) };
      this.showResult(this.shown.result, remarksOn(this.capture, settings));
    } catch (cause) {
      [this.shown, problem] = [undefined, cause];
      const failed = !(problem instanceof NoAccess);
      showNotice(failed ? "This page cannot be read" : "A new page", messageOf(problem), failed);
    }
    // Only the toolbar button can win access back.
    byId<HTMLButtonElement>("clean").disabled = problem instanceof NoAccess;
    byId("notice").hidden = !problem;
    byId("result").hidden = Boolean(problem);
    byId<HTMLFieldSetElement>("exports").disabled = !this.shown?.result.content;
  }

  private showOptions(settings: Settings): void {
    for (const name of SWITCHES) byId<HTMLInputElement>(name).checked = settings[name];
    const site = this.capture instanceof Error ? "" : siteOf(this.capture?.url ?? null);
    const selector = site ? rememberedSelector(settings.rules, site) : this.localSelector;
    // What the user is typing stays, unless the selector in force has changed.
    if (selectorField().defaultValue !== selector) selectorField().defaultValue = selectorField().value = selector;
    byId<HTMLFieldSetElement>("selector-fields").disabled = settings.wholePage || this.capture instanceof Error;
    byId("forget").hidden = !selector;
    const active = SWITCHES.filter((name) => settings[name]).length + Number(Boolean(selector) && !settings.wholePage);
    byId("active-options").textContent = active ? String(active) : "";
  }

  private showResult(result: Extraction, remarks: string[]): void {
    byId("title").textContent = titleOf(result);
    byId("title").title = result.url ?? "";
    const tokens = estimateTokens(result.content);
    byId("size").textContent = `${count(result.chars, "character")} · about ${count(tokens, "token")}`;
    const warnings = result.warnings.map(({ code, message }) => ADVICE[code] ?? message);
    const notes = [...warnings, ...remarks].map((text) => element("p", "note", text));
    if (result.truncated) {
      const all = button("Show all", () => {
        this.unlimited = true;
        return this.show();
      });
      const text = `Truncated from ${count(result.totalChars, "character")}, here and in exports.`;
      notes.unshift(element("p", "note", element("span", "", text), all));
    }
    byId("notes").replaceChildren(...notes);
    showPreview(byId("preview"), result.content);
  }
}

export function showNotice(title: string, text: string, failed: boolean): void {
  byId("notice-title").textContent = title;
  byId("notice-text").textContent = text;
  byId("notice").classList.toggle("failed", failed);
}

function remarksOn({ scrolled, isOldView }: Capture, { scroll }: Settings): string[] {
  const remarks = [
    scroll && scrolled === "no" && "Not scrolled yet. Press “Clean this page” to load lazy content.",
    scrolled === "partly" && "Scrolling stopped before the end of the page, so there may be more.",
    isOldView && "The address has changed, but the page's text has not. This may be the page before.",
  ];
  return remarks.filter((remark) => remark !== false);
}

/** The core's own advice for these names options that the panel does not have. */
const ADVICE: Partial<Record<Extraction["warnings"][number]["code"], string>> = {
  empty_content: "No text was found. Try “Whole page” or a selector, among the options. Frames are not read.",
  little_content: "Only a few words were found. Try “Whole page” or a selector, among the options.",
  low_confidence:
    "This may not be all of the content, or only that. Try “Whole page” or a selector, among the options.",
  login_wall: "The page asks for a login. Sign in, and press “Clean this page”.",
  paywall: "The text breaks off at a paywall. Sign in, and press “Clean this page”.",
  javascript_shell: "The page seems to be loading still. Press “Clean this page” when it has.",
  bot_challenge: "This is a check for robots. Pass it, and the page will be read again.",
  stale_rule: "The selector remembered for this site matches nothing here, so the content was detected.",
};
