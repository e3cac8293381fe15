// Builds the pagelens-wasm package in crates/wasm. Run it through scripts/build-wasm, which sets up the toolchain.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

import { cargoBuild, compileTypeScript, place, root } from "./building.mjs";
import { packTables } from "./pack-tables.mjs";
import { bundle } from "./page-script.mjs";

const OUTPUT = "crates/wasm/dist/wasm";

// Optimising for size alone takes six times the native time, and optimising for speed passes the size limit. These
// settings get most of the speed for a few KB. The profile is in Cargo.toml.
const RUSTFLAGS = [
  "-Ctarget-feature=+simd128",
  // Inlines accessors and iterator adaptors, and nothing larger.
  "-Cllvm-args=-vectorizer-maximize-bandwidth -inline-threshold=30 -inlinehint-threshold=30",
  // Size levels leave this out. It takes only loops of a fixed length, and saves about 2% of the time for 450 bytes
  // gzipped. The model's network does not need it: that is written with vectors.
  "-Cpasses=function(loop-vectorize,instcombine<no-verify-fixpoint>)",
];

// A second compiler gets its own folder, or the two would keep rebuilding each other's procedural macros.
const toolchain = join(root, ".tools/wasm-rust/bin");
const env = existsSync(toolchain)
  ? { ...process.env, PATH: toolchain + delimiter + process.env.PATH, CARGO_TARGET_DIR: join(root, "target/wasm-rust") }
  : process.env;
const flags = ["--profile=wasm", "--target=wasm32-unknown-unknown", "--package=pagelens-wasm"];
const library = cargoBuild(flags, { ...env, CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f") });

const glue = ["run", "--locked", "--package=pagelens-wasm-glue", "--", library("pagelens_wasm"), OUTPUT];
execFileSync("cargo", glue, { cwd: root, stdio: "inherit" });
const path = join(root, OUTPUT, "pagelens_bg.wasm");
const module = readFileSync(path);
writeFileSync(join(root, OUTPUT, "layout.js"), `export const TABLES = ${JSON.stringify(packTables(module))};\n`);
writeFileSync(path, module);

compileTypeScript("js/wasm");
writeFileSync(join(root, OUTPUT, "snapshot.js"), bundle("js/wasm/snapshot.ts", { format: "esm", charset: "utf8" }));
for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"]) place(join(root, file), `crates/wasm/${file}`);
place(join(root, "docs/javascript.md"), "crates/wasm/README.md");
