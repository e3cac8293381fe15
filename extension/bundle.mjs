// Puts the extension together in extension/dist. Run it through extension/build, which builds pagelens-wasm first.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

rmSync("dist", { recursive: true, force: true });
cpSync("static", "dist", { recursive: true });
cpSync(fileURLToPath(import.meta.resolve("pagelens-wasm/pagelens.wasm")), "dist/pagelens.wasm");
for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"]) cpSync(`../${file}`, `dist/${file}`);
const manifest = { ...readJson("static/manifest.json"), version: readJson("../package.json").version };
writeFileSync("dist/manifest.json", `${JSON.stringify(manifest, null, 2)}\n`);

const shared = {
  absWorkingDir: process.cwd(),
  outdir: "dist",
  bundle: true,
  target: `chrome${manifest.minimum_chrome_version}`,
  // tsconfig.json points at the sources of pagelens-wasm, so that types check before a build. This needs the package.
  tsconfigRaw: {},
};
await build({ ...shared, format: "esm", entryPoints: { panel: "src/panel/main.ts" } });
await build({ ...shared, format: "iife", entryPoints: { background: "src/background.ts", reader: "src/reader.ts" } });
