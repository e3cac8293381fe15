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

/** 1,500 px in three bands, under a fixed bar. The field, the echo of its secret and the frame are all magenta. */
export const banded = (frameOrigin) => `<title>Bands</title><style>
    body { margin: 0 } section { height: 500px }
    #bar { position: fixed; inset: 0 0 auto; height: 20px; background: #ff0 }
    .at { position: absolute; left: 0; width: 100px; height: 40px; border: 0; background: #f0f }
  </style><div id=bar></div><section style="background: oklch(0.63 0.26 29)"></section>
  <section id=middle style="background: #0f0"></section><section style="background: #00f"></section>
  <input class=at style="top: 50px" aria-label=Card autocomplete=cc-number value=4111111111111111>
  <input class=at style="top: 100px" aria-label=City>
  <div class=at style="top: 1200px; overflow: hidden; font-size: 4px">4111 1111 1111 1111</div>
  <iframe class=at style="top: 150px" src="${frameOrigin}/frame"></iframe>`;
