// Lays out the little Markdown that answers use. Links, images and HTML stay text, since a page can steer the model:
// an image would send whatever its address holds to whoever wrote the page.

import { element } from "./dom.js";

export function formatted(markdown: string): HTMLElement {
  const answer = element("div", "answer");
  let code: { fence: string; block: HTMLElement } | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const fence = /^\s*(`{3,})[^`]*$/.exec(line)?.[1];
    if (code) {
      if (line.trim() === fence && fence.length >= code.fence.length) code = undefined;
      else code.block.append(line, "\n");
    } else if (fence) {
      code = { fence, block: answer.appendChild(element("pre", "")) };
    } else if (line.trim()) {
      answer.append(block(line));
    }
  }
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
