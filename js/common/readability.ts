// A result in the shape of Mozilla's Readability, for code that was written against that.

import { extract } from "./api.js";
import type { Html, Options } from "./types.js";
import { invalid, plainObject } from "./wire.js";

/** What Readability's `parse()` gives. */
export interface ReadabilityArticle {
  title: string | null;
  /** Clean HTML, without the headline. */
  content: string;
  textContent: string;
  /** The length of `textContent`, as JavaScript counts it. */
  length: number;
  /** The page's description, else its first paragraph. */
  excerpt: string | null;
  byline: string | null;
  /** `rtl` if the page's language is written from right to left. */
  dir: string | null;
  siteName: string | null;
  lang: string | null;
  publishedTime: string | null;
}

const RIGHT_TO_LEFT = /^(?:ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)(?:-(?!Latn)|$)/;

/** Reads a page as `new Readability(document).parse()` does: null if it has no content. Throws a `PagelensError`. */
export function toReadability(html: Html, options?: Options): ReadabilityArticle | null {
  const given = plainObject(options);
  if ((given.format ?? "html") !== "html") throw invalid("`format` is always html here; omit it");
  const page = extract(html, { ...given, format: "html", title: given.title ?? false });
  if (page.content === "") return null;
  const textContent = textOf(page.content);
  const paragraphs = Array.from(page.content.matchAll(/<p>.*?<\/p>/gs), ([paragraph]) => textOf(paragraph));
  return {
    title: page.title,
    content: page.content,
    textContent,
    length: textContent.length,
    excerpt: page.description ?? paragraphs.find((text) => text !== "") ?? null,
    byline: page.author,
    dir: RIGHT_TO_LEFT.test(page.language ?? "") ? "rtl" : null,
    siteName: page.site,
    lang: page.language,
    publishedTime: page.published,
  };
}

/** The core escapes these three characters wherever they are text, and no others. */
function textOf(html: string): string {
  const spaced = html.replaceAll("<br/>", "\n").replaceAll(/<\/t[dh]><t[dh]/g, "\t<td");
  return spaced.replaceAll(/<[^>]*>/g, "").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&").trim();
}
