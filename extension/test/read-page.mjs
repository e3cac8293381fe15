// Loads the extension from the given folder, and prints what its panel makes of the page on standard input.

import { text } from "node:stream/consumers";

import { launch } from "./browser.mjs";

const app = await launch(process.argv[2]);
try {
  app.site.pages["/"] = await text(process.stdin);
  const [tab] = app.context.pages();
  await tab.goto(app.site.origin);
  console.log(await (await app.openPanel(tab)).textContent("#preview"));
} finally {
  await app.close();
}
