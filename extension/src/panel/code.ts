// A block of code, with what only the user can do with it.

import { messageOf } from "../base.js";
import { host } from "../host.js";
import { runScript } from "../page/script.js";
import { saveAsNew } from "../store/library.js";
import { button, copy, element, revealed, toast } from "./dom.js";

const MAX_SHOWN_CHARS = 10_000;

/** `language` is the word after its opening fence. */
export function codeBlock(code: string, language: string): HTMLElement {
  const isScript = /^(?:js|javascript)$/i.test(language);
  const save = async (): Promise<void> => {
    const extension = isScript ? "js" : (/^[a-z]{1,10}$/i.exec(language)?.[0] ?? "txt");
    toast(`Saved as ${await saveAsNew(isScript ? "script" : "file", "code", extension, new Blob([code]))}`);
  };
  const actions = element(
    "div",
    "actions",
    button("Copy code", () => copy(code)),
    button("Save", save),
  );
  const block = element("div", "block", element("pre", "", revealed(code)), actions);
  if (isScript) actions.append(runButton(() => code, block));
  return block;
}

/** The result is shown at the end of `box`, and to no model. */
export function runButton(code: () => string, box: HTMLElement): HTMLElement {
  return button("Run on this page", async () => {
    const { origin } = await host.tab.call("whereabouts");
    const result = await runScript(host.tab, origin, code()).then(
      (text) => element("pre", "output", text === "undefined" ? "Done." : text.slice(0, MAX_SHOWN_CHARS)),
      (cause: unknown) => element("p", "output note error", messageOf(cause)),
    );
    box.querySelector(".output")?.remove();
    box.append(result);
  });
}
