// Bundles js/page. Run by itself, it writes the script that the Python and Node packages evaluate in a page. That file
// is committed, since a wheel is built without Node.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

import { root } from "./building.mjs";

export const PAGE_SCRIPT = join(root, "crates/py/python/pagelens/snapshot.js");

/**
 * @param {string} entry relative to the repository
 * @param {import("esbuild").BuildOptions} options
 */
export function bundle(entry, options) {
  const settings = { absWorkingDir: root, entryPoints: [entry], bundle: true, target: "es2022", ...options };
  return buildSync({ ...settings, write: false }).outputFiles[0].text;
}

/** One expression, whose value has the exports of js/page/driven.ts. It defines no global name. */
export function pageScript() {
  const code = bundle("js/page/driven.ts", { globalName: "pagelens", minify: true, charset: "utf8", lineLimit: 120 });
  const notice = "// Generated from js/page by `node scripts/page-script.mjs`. Do not edit.\n/* oxlint-disable */";
  return `${notice}\n(() => {${code}return pagelens})()\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE_SCRIPT, pageScript());
