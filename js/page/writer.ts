// Writes a live page as HTML that the core reads as the browser shows it.

import { descendants, isEditable, isElement, isText, matches, names, read, shownChildren } from "./dom.js";
import { Layers } from "./layers.js";
import { REF, isControl, isDrawnByLabel, mayBeTarget, referenceFor } from "./references.js";
import { MASK, Secrets } from "./secrets/index.js";
import { type Attributes, addStyle, recordState, recordVisibility } from "./state.js";

const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";

const VOID = names(
  "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr",
);
/** Their contents are not markup, or not part of the page. */
const EMPTIED = names("iframe noembed noframes style template");
/** A browser hides these by itself. Marking them would hide the metadata and formulas in them. */
const UNRENDERED = names("base head link meta noscript script style template title");
/** The parser drops a line feed after their start tag. */
const EATS_LINE_FEED = names("listing pre textarea");
/** The parser ends an open `p` at these, though a script can put them inside one. */
const ENDS_PARAGRAPH = names(
  "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search section summary table ul",
);
const LAID_OUT_APART = names("block flex grid");
/** The attributes that hold an id, which means something only within one shadow root or frame. */
const HAS_IDS = /^(?:id|for|aria-(?:labelledby|describedby|errormessage|controls|owns))$/;

export interface Settings {
  refs: boolean;
  /** For the document of a frame, a name that no other frame of the page has. Only its body is then written. */
  frame?: string | undefined;
  /** The HTML to put after a frame that is shown. */
  contentOf?: ((frame: HTMLIFrameElement) => string) | undefined;
}

/** An open element. */
interface Open {
  children: Iterator<Node>;
  /** Empty if only the children are written. */
  tag: string;
  /** Where its tag name stands in the output. */
  tagAt: number;
  paragraph?: Open | undefined;
  /** `hidden`: it or an ancestor is marked. `partly`: its own text is invisible, but some descendant is not. */
  visibility: "visible" | "partly" | "hidden";
  /** Nothing in it gets a reference: it is not displayed, or it is an editor, which would keep the attribute. */
  isClosed?: boolean | undefined;
  /** A click in it goes to it or to an ancestor. */
  takesClicks?: boolean | undefined;
  /** What follows its end tag. */
  after?: string | undefined;
}

export class Writer {
  readonly secrets: Secrets;
  private readonly parts: string[] = [];
  /** For the elements under `visibility: hidden`, whether something inside is made visible again. */
  private readonly reveals = new Map<Element, boolean>();
  private readonly shadowRoots = new Map<Node, number>();
  /** A document that no window shows, such as one from `DOMParser`, has no computed styles. */
  private readonly view: Window | null;
  private readonly layers: Layers | null;

  constructor(
    private readonly document: Document,
    private readonly settings: Settings,
  ) {
    const nodes = descendants(document);
    this.view = read(document, "defaultView");
    this.layers = this.view && new Layers(this.view, nodes);
    this.secrets = new Secrets(nodes);
  }

  write(): string {
    const body = read(this.document, "body");
    const top = this.settings.frame ? (body ? [body] : []) : read(this.document, "childNodes");
    const stack: Open[] = [{ children: top.values(), tag: "", tagAt: 0, visibility: "visible" }];
    for (let open = stack.at(-1); open; open = stack.at(-1)) {
      const next = open.children.next();
      if (next.done) {
        if (open.tag && !VOID.has(open.tag)) this.parts.push(`</${open.tag}>`, open.after ?? "");
        stack.pop();
      } else if (isElement(next.value)) {
        stack.push(this.open(next.value, open));
      } else if (isText(next.value) && open.visibility !== "partly") {
        this.parts.push(escape(this.secrets.textOf(next.value)));
      }
    }
    return (this.settings.frame ? "" : "<!doctype html>") + this.parts.join("");
  }

  private open(element: Element, parent: Open): Open {
    const name = read(element, "localName");
    const own = Array.from(read(element, "attributes")).filter((it) => !it.name.startsWith("data-pagelens"));
    const attributes: Attributes = new Map(own.map((it) => [it.name, it.value]));
    const notes: string[] = [];
    const open: Open = { ...parent, tag: this.tagFor(name), after: undefined };
    if (read(element, "namespaceURI") === HTML_NAMESPACE) recordState(element, name, attributes);
    if (this.view && !UNRENDERED.has(name)) this.recordLook(element, attributes, notes, open);
    if (this.view && name === "html") notes.push("live");
    this.recordRoot(element, attributes);
    if (this.secrets.withhold(element, attributes)) notes.push("secret");
    if (notes.length > 0) attributes.set("data-pagelens", notes.join(" "));
    if (this.settings.refs) {
      const isTarget = !open.isClosed && (isControl(element) || mayBeTarget(element) || notes.includes("clickable"));
      const ref = referenceFor(element, isTarget);
      if (ref) attributes.set(REF, ref);
      open.isClosed ||= isEditable(element);
    }
    if (name === "iframe" && !open.isClosed) open.after = this.settings.contentOf?.(element as HTMLIFrameElement);

    if (parent.paragraph && (ENDS_PARAGRAPH.has(open.tag) || open.after)) {
      // Otherwise the rest of the paragraph would fall outside it, and outside whatever hides it.
      this.parts[parent.paragraph.tagAt] = parent.paragraph.tag = "div";
    }
    open.tagAt = this.parts.length + 1;
    if (open.tag) {
      const written = Array.from(attributes, ([key, value]) => ` ${key}="${escape(value)}"`).join("");
      this.parts.push("<", open.tag, written, EATS_LINE_FEED.has(open.tag) ? ">\n" : ">");
    }
    const text = this.rawContent(element, name, notes.includes("secret"));
    if (text) this.parts.push(text);
    open.children = (text === undefined ? shownChildren(element) : []).values();
    if (open.tag === "p") open.paragraph = open;
    return open;
  }

  private tagFor(name: string): string {
    if (name === "body" && this.settings.frame) return "div";
    return name === "xmp" || name === "plaintext" ? "pre" : name;
  }

  /** Records what the computed style says. `open` starts as the parent's. */
  private recordLook(element: Element, attributes: Attributes, notes: string[], open: Open): void {
    const [view, layers, { refs }] = [this.view as Window, this.layers as Layers, this.settings];
    const [style, outer] = [view.getComputedStyle(element), open.visibility];
    if (outer !== "hidden") open.visibility = this.visibility(view, element, style);
    const isBehind = layers.isBehind(element);
    if (isBehind) attributes.set("inert", "").delete("aria-hidden");
    const isHidden =
      style.display === "none" ||
      (open.visibility === "hidden" && outer !== "hidden") ||
      layers.isPutAway(element, style) ||
      (refs && ((attributes.has("inert") && !isBehind) || isDrawnByLabel(element)));
    recordVisibility(attributes, isHidden ? "none" : style.display);
    open.isClosed ||= isHidden;
    // A slot left between the rows of a table would be moved out of it.
    if (open.tag === "slot" && !isHidden) open.tag = "";
    if (layers.front?.element === element) notes.push("front", layers.front.isModal ? "modal" : "");
    if (!refs || open.isClosed) return;

    if (LAID_OUT_APART.has(style.display) && !ENDS_PARAGRAPH.has(open.tag)) addStyle(attributes, "display:block");
    const isPointed = style.cursor === "pointer" && style.pointerEvents !== "none";
    const isOwnTarget = isControl(element) || matches(element, "label");
    if (isPointed && !open.takesClicks && !isOwnTarget) notes.push("clickable");
    open.takesClicks ||= isPointed || isOwnTarget;
  }

  /** Says which shadow root or frame an element's ids belong to, and gives a frame's addresses in full. */
  private recordRoot(element: Element, attributes: Attributes): void {
    const { frame = "" } = this.settings;
    if (Array.from(attributes.keys()).some((name) => HAS_IDS.test(name))) {
      const root = read(element, "getRootNode").call(element);
      if (root !== this.document && !this.shadowRoots.has(root)) this.shadowRoots.set(root, this.shadowRoots.size);
      const name = `${frame}${root === this.document ? "" : `s${this.shadowRoots.get(root)}`}`;
      if (name) attributes.set("data-pagelens-root", name);
    }
    for (const name of frame ? (["href", "src"] as const) : []) {
      const address = read(element as HTMLAnchorElement & HTMLImageElement, name);
      if (attributes.has(name) && typeof address === "string") attributes.set(name, withoutLogin(address));
    }
  }

  /** What stands in place of the element's children, if anything does. */
  private rawContent(element: Element, name: string, isSecret: boolean): string | undefined {
    if (EMPTIED.has(name) || (name === "noscript" && this.view)) return "";
    if (name === "select" && isSecret) return `<option>${MASK}`;
    if (name === "textarea") {
      const { value = "" } = element as HTMLTextAreaElement;
      return isSecret ? value && MASK : escape(this.secrets.blank(value));
    }
    if (name !== "script") return undefined;
    // Only data and formulas are read, and no `<` in them may end the script or start a comment.
    const type = element.getAttribute("type") ?? "";
    const text = (): string => this.secrets.blank(element.textContent ?? "");
    if (/json/i.test(type)) return text().replaceAll("<", "\\u003c");
    return /^math\/tex/i.test(type) ? text().replace(/<(?=[!/])/g, "< ") : "";
  }

  private visibility(view: Window, element: Element, style: CSSStyleDeclaration): Open["visibility"] {
    if (style.visibility !== "hidden" && style.visibility !== "collapse") return "visible";
    if (!this.reveals.has(element)) this.findRevealed(view, element);
    return this.reveals.get(element) ? "partly" : "hidden";
  }

  /** Unlike `display: none`, `visibility: hidden` can be undone further in. */
  private findRevealed(view: Window, root: Element): void {
    const found: [Element, Element | undefined][] = [[root, undefined]];
    for (const [element] of found) {
      this.reveals.set(element, false);
      for (const child of shownChildren(element)) {
        if (!isElement(child)) continue;
        if (view.getComputedStyle(child).visibility === "visible") this.reveals.set(element, true);
        else found.push([child, element]);
      }
    }
    for (const [element, parent] of found.toReversed()) {
      if (parent && this.reveals.get(element)) this.reveals.set(parent, true);
    }
  }
}

/** A user name and password in the page's address would be repeated in every relative link. */
export function withoutLogin(address: string): string {
  return address.replace(/^(https?:\/\/)[^/]*@/, "$1");
}

function escape(text: string): string {
  return text.replace(/[&<"]/g, (mark) => (mark === "&" ? "&amp;" : mark === "<" ? "&lt;" : "&quot;"));
}
