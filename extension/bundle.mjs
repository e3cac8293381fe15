// Puts the extension together in extension/dist, and the userscript in extension/userscript/dist. Run it through
// extension/build, which builds pagelens-wasm first.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

const { version, license } = JSON.parse(read("../package.json"));
const manifest = { ...JSON.parse(read("static/manifest.json")), version };
const shared = {
  absWorkingDir: process.cwd(),
  bundle: true,
  target: `chrome${manifest.minimum_chrome_version}`,
  // tsconfig.json points at the sources of pagelens-wasm, so that types check before a build. This needs the package.
  tsconfigRaw: {},
};

for (const folder of ["dist", "userscript/dist"]) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(fileURLToPath(import.meta.resolve("pagelens-wasm/pagelens.wasm")), `${folder}/pagelens.wasm`);
  for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"]) cpSync(`../${file}`, `${folder}/${file}`);
  cpSync("node_modules/html2canvas-pro/LICENSE", `${folder}/LICENSE-html2canvas`);
}
const draw = { entryPoints: ["src/reader/draw.ts"], outfile: "dist/draw.js", globalName: "pagelensDraw" };
await build({ ...shared, ...draw, format: "iife", minify: true });
cpSync("dist/draw.js", "userscript/dist/draw.js");

cpSync("static", "dist", { recursive: true });
writeFileSync("dist/manifest.json", `${JSON.stringify(manifest, null, 2)}\n`);
await build({ ...shared, outdir: "dist", format: "esm", entryPoints: ["src/extension/panel.ts"] });
const scripts = ["src/extension/background.ts", "src/extension/reader.ts"];
await build({ ...shared, outdir: "dist", format: "iife", entryPoints: scripts });

const grants = read("src/userscript/manager.d.ts").matchAll(/^declare function (GM_\w+)/gm);
const metadata = [
  "@name pagelens",
  "@namespace pagelens",
  `@version ${version}`,
  `@description ${manifest.description}`,
  `@license ${license}`,
  "@match *://*/*",
  "@noframes",
  // Each manager's way to ask for a world apart from the page's scripts.
  "@inject-into content",
  "@sandbox DOM",
  // Relative to the script, from where the manager fetches them once.
  "@resource pagelens.wasm pagelens.wasm",
  "@resource draw.js draw.js",
  "@connect localhost",
  "@connect *",
  ...Array.from(grants, ([, name]) => `@grant ${name}`),
];
await build({
  ...shared,
  format: "iife",
  entryPoints: ["src/userscript/main.ts"],
  outfile: "userscript/dist/pagelens.user.js",
  loader: { ".css": "text", ".html": "text" },
  // pagelens-wasm uses it only when `init` is given nothing.
  define: { "import.meta.url": '""' },
  banner: { js: ["==UserScript==", ...metadata, "==/UserScript=="].map((line) => `// ${line}`).join("\n") },
});
