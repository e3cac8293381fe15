// Puts into an element's attributes what only the live page knows: whether it is shown, and a control's state.

import { matches, names } from "./dom.js";

export type Attributes = Map<string, string>;

/** The classes that the core reads as hiding, for want of a style sheet. See docs/text-rules.md. */
const HIDING_CLASS = /^(?:hidden|d-none|(?:(?:sm|md|lg|xl|2xl|xxl):|d-(?:sm|md|lg|xl|2xl|xxl)-)(?:hidden|none))$/;
const BUTTONS = names("submit reset button image");

export function addStyle(attributes: Attributes, declarations: string): void {
  attributes.set("style", `${attributes.get("style") ?? ""};${declarations}`);
}

/** The computed style is the truth, so it replaces every sign that the core would otherwise go by. */
export function recordVisibility(attributes: Attributes, display: string): void {
  if (display === "none") return addStyle(attributes, "display:none");
  if (/none|hidden/i.test(attributes.get("style") ?? "")) addStyle(attributes, `display:${display};visibility:visible`);
  if (attributes.get("hidden")?.toLowerCase() !== "until-found") attributes.delete("hidden");
  attributes.delete("popover");
  const classes = attributes.get("class");
  if (classes && /none|hidden/.test(classes)) {
    attributes.set("class", classes.replace(/\S+/g, (token) => (HIDING_CLASS.test(token) ? "" : token)));
  }
}

/** The attributes of a control hold its first state; its properties hold the current one. */
export function recordState(element: Element, name: string, attributes: Attributes): void {
  const toggle = (attribute: string, on: boolean): unknown =>
    on ? attributes.set(attribute, "") : attributes.delete(attribute);
  if (name === "template") attributes.delete("shadowrootmode");
  if (name === "option") toggle("selected", (element as HTMLOptionElement).selected);
  if (name === "dialog" && matches(element, ":is(:modal)")) attributes.set("aria-modal", "true");
  if (name !== "input" && name !== "textarea" && name !== "select") return;

  const control = element as HTMLInputElement;
  const isToggle = control.type === "checkbox" || control.type === "radio";
  // An empty field is not at fault until the user has left it or tried to submit it.
  const isTried = (): boolean => (!isToggle && control.value !== "") || matches(control, ":is(:user-invalid)");
  if (control.willValidate && !control.validity.valid && isTried()) {
    attributes.set("aria-invalid", "true").set("data-pagelens-message", control.validationMessage);
  }
  if (name !== "input" || BUTTONS.has(control.type)) return;
  if (isToggle) {
    toggle("checked", control.checked);
    if (control.indeterminate) attributes.set("aria-checked", "mixed");
  } else if (control.type === "hidden") attributes.delete("value");
  else if (control.files) attributes.set("value", Array.from(control.files, (file) => file.name).join(", "));
  else attributes.set("value", control.value);
}
