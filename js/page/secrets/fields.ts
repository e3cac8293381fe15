// Decides which fields are secret, from their type, `autocomplete`, names, labels, shape and neighbours.

import { ancestors, attribute, isEditable, isElement, isText, matches, names, read, textOf } from "../dom.js";
import { memory } from "../memory.js";
import { CARD, HIDE, NUMBER, SECRET, says } from "./names.js";
import { cardNumber, digits, isCardLength, isGroupedAsCard } from "./numbers.js";

/** How many nodes before or after a field may hold its label or its button. */
const NEAR_NODES = 24;
/** How many fields apart those of one card may be, and how many elements up their group. */
const NEAR = 4;
/** Longer text before a field is no label. */
const MAX_LABEL = 160;
/** Text this short before a field is its label, even if it has a placeholder. */
const MAX_BARE_LABEL = 40;
/** The longest part of a number that is split over several boxes. */
const MAX_BOX = 6;
/** A code that is typed a character to a box has this many at least. */
const MIN_CODE_BOXES = 4;
/** More digits than an expiry date has. */
const MIN_PARTIAL_CARD = 7;

const NOT_TYPED = names("hidden checkbox radio submit reset button image");
const MASKING = names("circle disc square");
const LETTER = /\p{Alphabetic}/u;

/** `nodes` are all those of a document, in the order in which they are drawn. */
export function secretFields(nodes: Node[]): { fields: Set<Element>; values: string[] } {
  const all = nodes.flatMap((node, at) => (isField(node) ? [new Field(node as Element, nodes, at)] : []));
  const runs: Field[][] = [];
  for (const [place, field] of all.entries()) {
    if (field.adjoins && field.isBox && all[place - 1]?.isBox) runs.at(-1)?.push(field);
    else runs.push([field]);
  }
  const [fields, values] = [new Set<Element>(), [] as string[]];
  for (const run of runs.filter((boxes) => boxes.length > 1 && isSplitSecret(boxes))) {
    run.forEach((box) => fields.add(box.element));
    values.push(run.map((box) => box.value).join(""));
  }
  for (const [place, field] of all.entries()) {
    const [before, after] = [all.slice(Math.max(0, place - NEAR), place), all.slice(place + 1, place + 1 + NEAR)];
    const value = fields.has(field.element) ? undefined : field.secret(before, after);
    if (value === undefined) continue;
    fields.add(field.element);
    values.push(value);
  }
  return { fields, values: values.concat(nodes.filter(isElement).flatMap((element) => storedCard(element) ?? [])) };
}

/** The number of a card that is offered in a list, or that an earlier step of a checkout has left in a hidden input. */
function storedCard(element: Element): string | undefined {
  if (read(element, "localName") === "option") return cardNumber(textOf(element));
  if (!matches(element, "input[type=hidden i]")) return undefined;
  const { name, value } = element as HTMLInputElement;
  return isCardLength(digits(value).length) && (says(name) & (CARD | SECRET)) === (CARD | SECRET) ? value : undefined;
}

/** Fields that a page draws itself. Some widgets give the role to a wrapper around the real field. */
const DRAWN = ":is([role=textbox i], [role=searchbox i], [role=combobox i]):not(:has(input))";

function isField(node: Node): boolean {
  if (!isElement(node)) return false;
  const name = read(node, "localName");
  if (name === "input") return !NOT_TYPED.has((node as HTMLInputElement).type);
  return name === "textarea" || name === "select" || isEditable(node) || matches(node, DRAWN);
}

class Field {
  readonly value: string;
  /** 0 unless the value is a number. */
  readonly digitCount: number;
  readonly maxLength: number;
  /** The nearest words before it and after the field before it. */
  before = "";
  /** Those words are a heading, a link or a button. */
  private followsOther = false;
  /** No label stands between it and the field before it, or only one that numbers it. */
  adjoins = false;
  readonly isDeclared: boolean;
  /** What its own names and labels say. */
  readonly said: number;
  readonly isBox: boolean;

  constructor(
    readonly element: Element,
    private readonly nodes: Node[],
    private readonly at: number,
  ) {
    const typed = matches(element, "input,textarea") ? (element as HTMLInputElement).value : undefined;
    this.value = matches(element, "select") ? "" : (typed ?? textOf(element)).trim();
    this.digitCount = this.value.length <= MAX_LABEL ? digits(this.value).length : 0;
    this.maxLength = Number.parseInt(attribute(element, "maxlength") ?? "");
    this.readWordsBefore();
    this.isDeclared = isDeclared(element);
    this.said = this.readNames();
    const isShort = this.maxLength <= MAX_BOX || (this.digitCount > 0 && this.digitCount <= MAX_BOX);
    this.isBox = matches(element, "input") && isShort && !(this.said & NUMBER);
  }

  /** What of its value is secret, if the field is. */
  secret(before: Field[], after: Field[]): string | undefined {
    if (this.isDeclared || this.said & SECRET || this.hasHideButton()) return this.value;
    const [count, isOtherNumber] = [this.digitCount, Boolean(this.said & NUMBER)];
    const [isLong, isGrouped] = [isCardLength(count), isGroupedAsCard(this.value)];
    const isAboutCard = ({ said, digitCount }: Field): boolean =>
      Boolean(said & CARD || (said & SECRET && (digitCount === 3 || digitCount === 4)));
    // A year has four digits too.
    const isCode = count === 3 || (count === 4 && !this.value.startsWith("20"));
    let isSecret = isGrouped || (isLong && [...before, ...after].some(isAboutCard));
    isSecret ||= isCode && before.some((other) => other.holdsCard());
    if (this.said & CARD && count >= MIN_PARTIAL_CARD) isSecret = isLong || !isOtherNumber;
    else if (isOtherNumber) isSecret = isGrouped && cardNumber(this.value) !== undefined;
    if (isSecret) return this.value;
    return isOtherNumber ? undefined : cardNumber(this.value);
  }

  holdsCard(): boolean {
    const isValid = (): boolean => !(this.said & NUMBER) && cardNumber(this.value) !== undefined;
    return isCardLength(this.digitCount) && (Boolean(this.said & CARD) || isGroupedAsCard(this.value) || isValid());
  }

  private readWordsBefore(): void {
    for (const node of this.nodes.slice(Math.max(0, this.at - NEAR_NODES), this.at).toReversed()) {
      this.adjoins = isField(node);
      if (this.adjoins) return;
      const text = isText(node) && node.parentElement?.localName !== "title" ? node.data.trim() : "";
      if (!LETTER.test(text)) continue;
      const around = Array.from(ancestors(node)).slice(0, 2);
      if (!this.before) this.followsOther = around.some((outer) => matches(outer, "h1,h2,h3,h4,h5,h6,a,button"));
      this.before ||= text;
      if (text.length > MAX_LABEL || !/\d/.test(text)) return;
    }
  }

  private readNames(): number {
    const { element } = this;
    // An address to send a new password to is none, and in India a postcode is a PIN.
    if (matches(element, "[type=email i],[autocomplete=postal-code i]")) return NUMBER;
    const root = read(element, "getRootNode").call(element) as ShadowRoot;
    const ids = attribute(element, "aria-labelledby")?.split(/\s+/) ?? [];
    const tied = Array.from((element as HTMLInputElement).labels ?? []);
    const after = read(element, "nextElementSibling");
    const labels = [
      ...(tied.length > 0 ? tied : [Array.from(ancestors(element)).find((outer) => matches(outer, "label"))]),
      ...ids.map((id) => read(root, "getElementById")?.call(root, id)),
      // A label that floats over its field comes after it.
      after && matches(after, "label:not([for]):last-child") ? after : undefined,
    ];
    const values = (of: Element | undefined, list: string): string[] =>
      list.split(" ").map((name) => (of && attribute(of, name)) ?? "");
    const shown = [
      ...labels.map((label) => (label ? textOf(label) : "")),
      ...values(element, "aria-label"),
      // A component is named where it is used.
      ...values(read(root, "host"), "label name"),
    ];
    const hints = values(element, "placeholder title");
    if (!LETTER.test(shown.join(""))) shown.push(...this.untiedLabels(LETTER.test(hints.join(""))));
    const all = [...shown, ...hints, ...values(element, "autocomplete name id")];
    return all.reduce((said, name) => said | says(name), 0);
  }

  /** The words before it, and a `label` in its own row, though a hint may stand between the two. */
  private untiedLabels(hasHint: boolean): string[] {
    const near = this.nodes.slice(Math.max(0, this.at - NEAR_NODES), this.at);
    const label = near.findLast((node) => isField(node) || (isElement(node) && matches(node, "label")));
    const row = Array.from(ancestors(this.element)).slice(0, NEAR);
    const isInRow = label && !isField(label) && row.some((outer) => outer === label.parentElement);
    // Beside a field that has a hint of its own, a heading or a link is about something else.
    const isLabel = this.before.length <= (hasHint ? MAX_BARE_LABEL : MAX_LABEL) && !(hasHint && this.followsOther);
    return [isLabel ? this.before : "", isInRow ? textOf(label as Element) : ""];
  }

  /** A revealed password may have nothing to tell it by but the "Hide password" beside it. */
  private hasHideButton(): boolean {
    for (const node of this.nodes.slice(this.at + 1, this.at + 1 + NEAR_NODES / 2)) {
      if (isField(node)) break;
      const name = isElement(node) ? (attribute(node, "aria-label") ?? attribute(node, "title")) : node.nodeValue;
      if (name && name.length <= MAX_LABEL && (says(name) & (SECRET | HIDE)) === (SECRET | HIDE)) return true;
    }
    return false;
  }
}

/** Whether the page says outright that the field is secret, or has said so before. */
function isDeclared(field: Element): boolean {
  const style = read(field, "ownerDocument").defaultView?.getComputedStyle(field) ?? (field as HTMLElement).style;
  const { passwords } = memory();
  if (matches(field, "[type=password i]") || MASKING.has(style?.getPropertyValue("-webkit-text-security"))) {
    passwords.add(field);
  }
  return passwords.has(field) || matches(field, "input[autocomplete*=cc-exp i]");
}

/** Whether boxes in a row hold the parts of one secret. */
function isSplitSecret(boxes: Field[]): boolean {
  const groupName = (outer: Element): string => {
    const legend = matches(outer, "fieldset") ? read(outer, "firstElementChild") : null;
    if (legend && matches(legend, "legend")) return textOf(legend);
    return (matches(outer, "[role=group i]") && attribute(outer, "aria-label")) || "";
  };
  const groupNames = Array.from(ancestors(boxes[0].element)).slice(0, NEAR).map(groupName);
  const ofGroup = [...groupNames, boxes[0].before].reduce((said, name) => said | says(name), 0);
  const said = boxes.reduce((all, box) => all | box.said, ofGroup);
  if (said & SECRET || boxes.some((box) => box.isDeclared)) return true;
  const values = boxes.map((box) => box.value);
  const count = digits(values.join("")).length;
  const takesOne = (box: Field): boolean =>
    box.maxLength === 1 || (box.digitCount === 1 && attribute(box.element, "inputmode") !== null);
  return (
    !(ofGroup & NUMBER) &&
    (Boolean(said & CARD && count >= MIN_PARTIAL_CARD) ||
      (boxes.length >= MIN_CODE_BOXES && count > 0 && boxes.every(takesOne)) ||
      isGroupedAsCard(values.join(" ")) ||
      (boxes.every((box) => box.digitCount > 2) && cardNumber(values.join("")) !== undefined))
  );
}
