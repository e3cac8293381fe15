// Writes a live page as HTML that the core reads as the browser shows it. This module imports nothing and loads no
// WebAssembly, so that a content script can carry it alone.

/** A live page as plain data, which can be posted to a worker or a server. */
export interface Snapshot {
  html: string;
  /** The page's address, unless it has none that links can be resolved against. */
  url: string | null;
}

const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";
const ELEMENT_NODE = 1;
const TEXT_NODES = new Set([3, 4]);

const names = (list: string): Set<string> => new Set(list.split(" "));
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
/** The classes that the core reads as hiding, for want of a style sheet. See docs/text-rules.md. */
const HIDING_CLASS = /^(?:hidden|d-none|(?:(?:sm|md|lg|xl|2xl|xxl):|d-(?:sm|md|lg|xl|2xl|xxl)-)(?:hidden|none))$/;
const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(?:number|csc|exp)/i;
const MASKING = names("circle disc square");
/** Stands for a secret, so that a filled field still differs from an empty one. */
const MASK = "***";

type Attributes = Map<string, string>;

/** An open element. */
interface Frame {
  children: Iterator<Node>;
  /** Empty if only the children are written. */
  tag: string;
  /** Where its tag name stands in the output. */
  tagAt: number;
  paragraph: Frame | undefined;
  /** `hidden`: it or an ancestor is marked. `partly`: its own text is invisible, but some descendant is not. */
  visibility: "visible" | "partly" | "hidden";
}

/**
 * Captures what `document` shows now: computed visibility, current control values and open shadow roots. The page is
 * only read. Passwords, hidden inputs and fields that declare card data are not captured.
 */
export function snapshot(document: Document): Snapshot {
  const writer = new Writer(read(document, "defaultView"));
  // A user name and password in the address would be repeated in every relative link.
  const url = read(document, "URL").replace(/^(https?:\/\/)[^/]*@/, "$1");
  return { html: writer.write(document), url: /^(?:https?|file):/.test(url) ? url : null };
}

class Writer {
  private readonly parts = ["<!doctype html>"];
  /** For the elements under `visibility: hidden`, whether something inside is made visible again. */
  private readonly reveals = new Map<Element, boolean>();

  /** A document that no window shows, such as one from `DOMParser`, has no computed styles. */
  constructor(private readonly view: Window | null) {}

  write(document: Document): string {
    const children = read(document, "childNodes").values();
    const stack: Frame[] = [{ children, tag: "", tagAt: 0, paragraph: undefined, visibility: "visible" }];
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const next = frame.children.next();
      if (next.done) {
        if (frame.tag && !VOID.has(frame.tag)) this.parts.push(`</${frame.tag}>`);
        stack.pop();
      } else if (isElement(next.value)) {
        stack.push(this.open(next.value, frame));
      } else if (TEXT_NODES.has(next.value.nodeType) && frame.visibility !== "partly") {
        this.parts.push(escape(next.value.nodeValue ?? ""));
      }
    }
    return this.parts.join("");
  }

  private open(element: Element, parent: Frame): Frame {
    const name = read(element, "localName");
    const attributes: Attributes = new Map(Array.from(read(element, "attributes"), (a) => [a.name, a.value]));
    let visibility = parent.visibility;
    let tag = name === "xmp" || name === "plaintext" ? "pre" : name;
    if (read(element, "namespaceURI") === HTML_NAMESPACE) recordState(element, name, attributes);
    if (this.view && !UNRENDERED.has(name)) {
      const style = this.view.getComputedStyle(element);
      if (visibility !== "hidden") visibility = this.visibility(this.view, element, style);
      const hidden = style.display === "none" || (visibility === "hidden" && parent.visibility !== "hidden");
      recordVisibility(attributes, hidden ? "none" : style.display);
      // A style sheet can draw any field as a password. The core withholds the value of one that says so.
      if ((name === "input" || name === "textarea") && MASKING.has(style.getPropertyValue("-webkit-text-security"))) {
        attributes.set("style", `${attributes.get("style") ?? ""};-webkit-text-security:disc`);
      }
      // A slot left between the rows of a table would be moved out of it.
      if (name === "slot" && !hidden) tag = "";
    }
    if (parent.paragraph && ENDS_PARAGRAPH.has(tag)) {
      // Otherwise the rest of the paragraph would fall outside it, and outside whatever hides it.
      this.parts[parent.paragraph.tagAt] = parent.paragraph.tag = "div";
    }
    const tagAt = this.parts.length + 1;
    if (tag) {
      const written = Array.from(attributes, ([key, value]) => ` ${key}="${escape(value)}"`).join("");
      this.parts.push("<", tag, written, EATS_LINE_FEED.has(tag) ? ">\n" : ">");
    }
    const text = this.rawContent(element, name);
    if (text) this.parts.push(text);
    const children = (text === undefined ? shownChildren(element) : []).values();
    const frame: Frame = { children, tag, tagAt, paragraph: parent.paragraph, visibility };
    if (tag === "p") frame.paragraph = frame;
    return frame;
  }

  /** What stands in place of the element's children, if anything does. */
  private rawContent(element: Element, name: string): string | undefined {
    if (EMPTIED.has(name) || (name === "noscript" && this.view)) return "";
    if (name === "textarea") return escape((element as HTMLTextAreaElement).value ?? "");
    if (name !== "script") return undefined;
    // Only data and formulas are read, and no `<` in them may end the script or start a comment.
    const type = element.getAttribute("type") ?? "";
    const text = element.textContent ?? "";
    if (/json/i.test(type)) return text.replaceAll("<", "\\u003c");
    return /^math\/tex/i.test(type) ? text.replace(/<(?=[!/])/g, "< ") : "";
  }

  private visibility(view: Window, element: Element, style: CSSStyleDeclaration): Frame["visibility"] {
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

/** The children in the tree that is drawn, where a shadow root replaces its host's children and slots are filled. */
function shownChildren(element: Element): Node[] | NodeListOf<ChildNode> {
  const assigned = read(element, "localName") === "slot" ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
  return assigned?.length ? assigned : read(read(element, "shadowRoot") ?? element, "childNodes");
}

/** The computed style is the truth, so it replaces every sign that the core would otherwise go by. */
function recordVisibility(attributes: Attributes, display: string): void {
  const style = attributes.get("style") ?? "";
  if (display === "none") {
    attributes.set("style", `${style};display:none`);
    return;
  }
  if (/none|hidden/i.test(style)) attributes.set("style", `${style};display:${display};visibility:visible`);
  if (attributes.get("hidden")?.toLowerCase() !== "until-found") attributes.delete("hidden");
  const classes = attributes.get("class");
  if (classes && /none|hidden/.test(classes)) {
    attributes.set("class", classes.replace(/\S+/g, (token) => (HIDING_CLASS.test(token) ? "" : token)));
  }
}

/** The attributes of a control hold its first state; its properties hold the current one. */
function recordState(element: Element, name: string, attributes: Attributes): void {
  const toggle = (attribute: string, on: boolean): unknown =>
    on ? attributes.set(attribute, "") : attributes.delete(attribute);
  if (name === "template") attributes.delete("shadowrootmode");
  if (name === "option") toggle("selected", (element as HTMLOptionElement).selected);
  if (name !== "input" && name !== "textarea") return;

  const control = element as HTMLInputElement;
  if (control.value && control.willValidate && !control.validity.valid) attributes.set("aria-invalid", "true");
  if (name === "textarea" || ["submit", "reset", "button", "image"].includes(control.type)) return;
  if (control.type === "checkbox" || control.type === "radio") toggle("checked", control.checked);
  else if (control.type === "hidden") attributes.delete("value");
  else if (control.type !== "password" && !SECRET_AUTOCOMPLETE.test(attributes.get("autocomplete") ?? "")) {
    attributes.set("value", control.value);
  } else attributes.set("value", control.value && MASK);
}

/** Reads past the properties that a form gets from its controls' names, and a document from its images'. */
function read<T extends Node, K extends keyof T>(node: T, key: K): T[K] {
  return Reflect.get(Object.getPrototypeOf(node), key, node);
}

function isElement(node: Node): node is Element {
  return read(node, "nodeType") === ELEMENT_NODE;
}

function escape(text: string): string {
  return text.replace(/[&<"]/g, (mark) => (mark === "&" ? "&amp;" : mark === "<" ? "&lt;" : "&quot;"));
}
