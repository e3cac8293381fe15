// Builds the Node package into dist/. With --all, also the Python module in place and the parity tool, in the same
// run of cargo, so that the core compiles once. PAGELENS_PROFILE names the cargo profile; the default is release.

import { cargoBuild, compileTypeScript, place } from "./building.mjs";

const all = process.argv.includes("--all");
const packages = all ? ["pagelens-node", "pagelens-py", "pagelens-tools"] : ["pagelens-node"];
const profile = process.env.PAGELENS_PROFILE ?? "release";

const library = cargoBuild([`--profile=${profile}`, ...packages.map((name) => `--package=${name}`)]);
place(library("pagelens_node"), `dist/node/pagelens.${process.platform}-${process.arch}.node`);
if (all) place(library("pagelens_py"), "crates/py/python/pagelens/_native.abi3.so");
compileTypeScript("js/node");
