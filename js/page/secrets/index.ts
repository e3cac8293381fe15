// Keeps secrets from leaving the page. This folder does in a live page what the core's `secrets` does in a tree, file
// for file and with the same words. The cases in crates/extract-core/tests/secrets.jsonl hold both to the same answers.

import { ancestors, descendants, isElement, isText, matches, read } from "../dom.js";
import type { Attributes } from "../state.js";
import { Echoes } from "./echoes.js";
import { secretFields } from "./fields.js";

/** Stands for a secret, so that a filled field still differs from an empty one. */
export const MASK = "***";

export class Secrets {
  private readonly fields: Set<Element>;
  private readonly echoes: Echoes;
  /** The texts that hold a secret, as they may be written. */
  private readonly texts = new Map<Text, string>();

  /** `nodes` are all those of a document, in the order in which they are drawn. */
  constructor(nodes: Node[]) {
    const { fields, values } = secretFields(nodes);
    [this.fields, this.echoes] = [fields, new Echoes(values)];
    // Another field may repeat a secret, as the one that confirms a password does.
    const inputs = nodes.filter(isElement).filter((element) => read(element, "localName") === "input");
    for (const input of inputs) if (this.echoes.isIn((input as HTMLInputElement).value ?? "", true)) fields.add(input);
    const texts = nodes.filter(isText);
    for (const [at, blanked] of this.echoes.blank(texts.map((text) => text.data)).entries()) {
      if (blanked !== texts[at].data) this.texts.set(texts[at], blanked);
    }
    const editors = Array.from(fields).filter((field) => !matches(field, "input,textarea,select"));
    for (const text of editors.flatMap(descendants).filter(isText)) this.texts.set(text, MASK);
  }

  textOf(text: Text): string {
    return this.texts.get(text) ?? text.data;
  }

  blank(text: string): string {
    return this.echoes.blank([text])[0];
  }

  isIn(attribute: string): boolean {
    return this.echoes.isIn(attribute, false);
  }

  /** Takes secrets out of an element's attributes, and says whether its own value is one. */
  withhold(element: Element, attributes: Attributes): boolean {
    const name = read(element, "localName");
    const isSecret = this.fields.has(element);
    if (isSecret && attributes.get("value")) attributes.set("value", MASK);
    for (const [key, value] of attributes) {
      if (this.echoes.isIn(value, !isSecret && (name === "input" || name === "option"))) attributes.delete(key);
    }
    return isSecret;
  }

  elements(): Element[] {
    const holders = Array.from(this.texts.keys(), (text) => ancestors(text).next().value as Element | undefined);
    return [...new Set([...this.fields, ...holders.filter((holder) => holder !== undefined)])];
  }
}
