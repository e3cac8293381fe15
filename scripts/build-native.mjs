// Builds the Node package into dist/. With --all, also the Python module in place and the workspace's programs, in
// the same run of cargo, so that the core compiles once. PAGELENS_PROFILE names a cargo profile other than release.

import { join } from "node:path";

import { cargoBuild, compileTypeScript, place, root } from "./building.mjs";

const all = process.argv.includes("--all");
const packages = all ? ["--workspace", "--exclude=pagelens-wasm*"] : ["--package=pagelens-node"];
const profile = process.env.PAGELENS_PROFILE ?? "release";

const library = cargoBuild([`--profile=${profile}`, ...packages]);
place(library("pagelens_node"), `dist/node/pagelens.${process.platform}-${process.arch}.node`);
if (all) place(library("pagelens_py"), "crates/py/python/pagelens/_native.so");
compileTypeScript("js/node");
place(join(root, "crates/py/python/pagelens/snapshot.js"), "dist/node/snapshot.js");
