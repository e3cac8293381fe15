// Lays out the little Markdown that answers use. Links, images and HTML stay text, since a page can steer the model:
// an image would send whatever its address holds to whoever wrote the page.

import { codeBlock } from "./code.js";
import { element } from "./dom.js";

export function formatted(markdown: string): HTMLElement {
  const answer = element("div", "answer");
  let code: { fence: string; language: string; text: string } | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const [, fence, language] = /^\s*(`{3,})([^`]*)$/.exec(line) ?? [];
    if (code && line.trim() === fence && fence.length >= code.fence.length) {
      answer.append(codeBlock(code.text, code.language));
      code = undefined;
    } else if (code) {
      code.text += `${line}\n`;
    } else if (fence) {
      code = { fence, language: language.trim(), text: "" };
    } else if (line.trim()) {
      answer.append(block(line));
    }
  }
  // Code that breaks off is not offered to be run.
  if (code) answer.append(element("pre", "", code.text));
  return answer;
}

function block(line: string): HTMLElement {
  const [marker = "", indent = "", mark = ""] = /^(\s*)(#{1,6}|[-*+]|\d{1,9}[.)])\s+/.exec(line) ?? [];
  const text = line.slice(marker.length);
  let made;
  if (mark.startsWith("#")) made = element("h3", "", inline(text));
  else if (mark) {
    const bullet = element("span", "bullet", mark.length === 1 ? "•" : mark);
    made = element("p", indent ? "item nested" : "item", bullet, inline(text));
  } else made = element("p", text.startsWith("|") ? "row" : "", inline(text));
  made.dir = "auto";
  return made;
}

function inline(text: string): HTMLElement {
  const span = element("span", "");
  for (const [place, part] of text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).entries()) {
    if (place % 2 === 0) span.append(part);
    else span.append(part[0] === "`" ? element("code", "", part.slice(1, -1)) : element("b", "", part.slice(2, -2)));
  }
  return span;
}
