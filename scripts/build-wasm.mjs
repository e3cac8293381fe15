// Builds the pagelens-wasm package in crates/wasm, and holds it to its size limit. Run it through scripts/build-wasm,
// which sets up the toolchain.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";

import { cargoBuild, compileTypeScript, place, root } from "./building.mjs";

const MAX_GZIPPED_BYTES = 750_000;
const OUTPUT = "crates/wasm/dist/wasm";

// A second compiler gets its own folder, or the two would keep rebuilding each other's procedural macros.
const toolchain = join(root, ".tools/wasm-rust/bin");
const env = existsSync(toolchain)
  ? { ...process.env, PATH: toolchain + delimiter + process.env.PATH, CARGO_TARGET_DIR: join(root, "target/wasm-rust") }
  : process.env;
const library = cargoBuild(["--profile=wasm", "--target=wasm32-unknown-unknown", "--package=pagelens-wasm"], env);

const glue = ["run", "--locked", "--package=pagelens-wasm-glue", "--", library("pagelens_wasm"), OUTPUT];
execFileSync("cargo", glue, { cwd: root, stdio: "inherit" });
compileTypeScript("js/wasm");
for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"]) place(join(root, file), `crates/wasm/${file}`);
place(join(root, "docs/javascript.md"), "crates/wasm/README.md");

const size = gzipSync(readFileSync(join(root, OUTPUT, "pagelens_bg.wasm")), { level: 9 }).length;
console.error(`pagelens.wasm: ${size} bytes gzipped, of at most ${MAX_GZIPPED_BYTES}`);
if (size > MAX_GZIPPED_BYTES) process.exit(1);
