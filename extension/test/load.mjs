import { fileURLToPath } from "node:url";

import { build } from "esbuild";

/** Imports modules of `src` into Node, as one. */
export async function load(...paths) {
  const contents = paths.map((path) => `export * from "./${path}";`).join("");
  const stdin = { contents, resolveDir: fileURLToPath(new URL("../src", import.meta.url)) };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
