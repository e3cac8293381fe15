const PROSE = "The harbour fills twice a day, and the boats that lay on the mud lift one after another from the quay.";

export const article = (title, more = "") => `<title>${title}</title>
  <nav><a href="/">Home</a> <a href="/archive">Archive</a></nav>
  <article><h1>${title}</h1><p>${PROSE}</p>${more}</article><footer>All rights reserved</footer>`;

/** About 130 characters a section, with a pilot in only one of them. */
export const longArticle = (title, sections) => {
  const fact = (number) => (number === sections - 5 ? "The pilot boards at the 灯台 buoy." : "");
  const section = (_, number) => `<h2>Berth ${number}</h2><p>${PROSE} It has ${number} rings. ${fact(number)}</p>`;
  return article(title, Array.from({ length: sections }, section).join(""));
};

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
