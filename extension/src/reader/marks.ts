// Points elements out to whoever reads a snapshot, by attributes that are on the page only while it is taken.

import { elementsIn } from "./tree.js";

/** Not `data-pagelens-…`: the snapshot keeps those names for itself, and leaves out a page's own. */
export type Mark = [element: Element, attribute: string, value?: string];

export function withMarks<T>(marks: Mark[], take: () => T): T {
  for (const [element, attribute, value = ""] of marks) element.setAttribute(attribute, value);
  try {
    return take();
  } finally {
    for (const [element, attribute] of marks) element.removeAttribute(attribute);
  }
}

export const FILLED = "data-assistant-filled";
/** A form with more text than this is wrapped around the whole page. */
const MAX_FORM_CHARS = 3000;

/** The forms that the user has typed in. React keeps `defaultValue` up to date, so that alone cannot tell. */
export function filledForms(): Mark[] {
  const fields = [...elementsIn(document)].filter((element) =>
    element.matches("input, textarea"),
  ) as HTMLInputElement[];
  const isFilled = (field: HTMLInputElement): boolean =>
    field.matches(":user-valid, :user-invalid") ||
    (field.matches(":read-write") &&
      (field.value !== field.defaultValue || (field.matches(":focus") && field.value !== "")));
  return fields.filter(isFilled).flatMap((field): Mark[] => {
    const form = field.closest("form, [role=form]");
    const around =
      form && form.textContent.length <= MAX_FORM_CHARS ? form : (field.closest("fieldset") ?? field.parentElement);
    return around ? [[around, FILLED]] : [];
  });
}
