// Builds the Python module, the Node package and the command for release, in one run of cargo.

import { cargoBuild, compileTypeScript, place } from "../../scripts/building.mjs";

const library = cargoBuild(["--release", ...["py", "node", "cli"].map((name) => `--package=pagelens-${name}`)]);
place(library("pagelens_node"), `dist/node/pagelens.${process.platform}-${process.arch}.node`);
place(library("pagelens_py"), "crates/py/python/pagelens/_native.so");
compileTypeScript("js/node");
