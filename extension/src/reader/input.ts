// Clicks, types and selects with the events that a page expects of a user.

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
const NOT_TYPED_IN =
  "[type=checkbox], [type=radio], [type=file], [type=submit], [type=image], [type=button], [type=reset]";

export function click(element: HTMLElement): void {
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = {
    ...BUBBLING,
    clientX: x + width / 2,
    clientY: y + height / 2,
    detail: 1,
    pointerType: "mouse",
    isPrimary: true,
  };
  // Many widgets open on the press, and not on the click.
  const fire = (type: string, buttons = 0): boolean =>
    element.dispatchEvent(new PointerEvent(type, { ...at, buttons }));
  for (const type of ["pointerover", "mouseover"]) fire(type);
  fire("pointerdown", 1);
  if (fire("mousedown", 1)) element.focus({ preventScroll: true });
  for (const type of ["pointerup", "mouseup", "click"]) fire(type);
}

/** Replaces what the field holds. */
export function fill(element: HTMLElement, text: string): void {
  if (element.isContentEditable) {
    const page = element.ownerDocument;
    element.focus();
    page.getSelection()?.selectAllChildren(element);
    // Editors keep a model of their own, and take only the browser's editing into it.
    page.execCommand(text ? "insertText" : "delete", false, text);
    return;
  }
  const field = element as HTMLInputElement;
  if (!field.matches("input, textarea") || field.matches(NOT_TYPED_IN)) throw new Error("That is no field for text.");
  if (field.readOnly) throw new Error("That field is read-only.");
  if (field.maxLength >= 0 && text.length > field.maxLength) {
    throw new Error(`That field takes at most ${field.maxLength} characters.`);
  }
  field.focus();
  const before = field.value;
  setValue(field, text);
  if (text.trim() && !field.value) {
    setValue(field, before);
    throw new Error(`A field of type ${field.type} does not take that. Dates are as in 2025-01-31, and times 14:30.`);
  }
  field.dispatchEvent(new InputEvent("input", { ...BUBBLING, inputType: "insertText", data: text }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Past the setter that React puts on the element, which would make it think that nothing has changed. */
function setValue(field: HTMLInputElement, value: string): void {
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
}

/** By their labels, else their values. */
export function choose(element: HTMLElement, names: string[]): void {
  if (!element.matches("select")) throw new Error("That is no select. Click it, and then click an option.");
  const list = element as HTMLSelectElement;
  if (names.length !== 1 && !list.multiple) throw new Error("That select takes one option.");
  const options = [...list.options].filter((option) => !option.matches(":disabled"));
  const plain = (text: string): string => text.replace(/\s+/g, " ").trim().toLowerCase();
  const wanted = names.map((name) => {
    const found =
      options.find(({ label }) => plain(label) === plain(name)) ?? options.find(({ value }) => value === name);
    if (!found) throw new Error("It has no such option. Read the page for its options.");
    return found;
  });
  list.focus();
  for (const option of list.options) option.selected = wanted.includes(option);
  for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
}

/** A made-up key has no effect of its own, so this also does what the browser would do for Enter. */
export function pressEnter(
  field: HTMLElement,
  form: HTMLFormElement | undefined,
  button: HTMLElement | undefined,
): void {
  const key = { ...BUBBLING, key: "Enter", code: "Enter", keyCode: 13, which: 13 };
  const fire = (type: string): boolean => field.dispatchEvent(new KeyboardEvent(type, key));
  const isUnhandled = fire("keydown") && fire("keypress");
  if (isUnhandled && button) button.click();
  else if (isUnhandled && form) HTMLFormElement.prototype.requestSubmit.call(form);
  fire("keyup");
}
