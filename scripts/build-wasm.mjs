// Builds the pagelens-wasm package in crates/wasm. Run it through scripts/build-wasm, which sets up the toolchain.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

import { cargoBuild, compileTypeScript, place, root } from "./building.mjs";
import { packTables } from "./pack-tables.mjs";
import { bundle } from "./page-script.mjs";

const OUTPUT = "crates/wasm/dist/wasm";

// Optimising for size alone takes six times the native time, and optimising for speed passes the size limit. These
// settings get most of the speed. The profile is in Cargo.toml.
const RUSTFLAGS = [
  "-Ctarget-feature=+simd128",
  // Inlines accessors and iterator adaptors, and nothing larger. Strength reduction only adds code for this target.
  "-Cllvm-args=-inline-threshold=15 -disable-lsr",
  // Many instances of a generic function come out the same. The merged ones need names.
  "-Cpasses=mergefunc name-anon-globals",
  // Nothing could print a panic's message, so it traps at once.
  "-Zunstable-options",
  "-Cpanic=immediate-abort",
];
// The standard library must be compiled the same way. A stable toolchain does that only with RUSTC_BOOTSTRAP.
const OWN_STD = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];

// A second compiler gets its own folder, or the two would keep rebuilding each other's procedural macros.
const toolchain = join(root, ".tools/wasm-rust/bin");
const second = { PATH: toolchain + delimiter + process.env.PATH, CARGO_TARGET_DIR: join(root, "target/wasm-rust") };
// Clippy, which .ci/run compiles the tests with, would optimise less.
const env = { ...process.env, ...(existsSync(toolchain) && second), RUSTC_WORKSPACE_WRAPPER: "" };
const packages = ["pagelens-wasm", "pagelens-wasm-lite", "pagelens-wasm-decoders"].map((name) => `--package=${name}`);
const flags = ["--profile=wasm", "--target=wasm32-unknown-unknown", ...OWN_STD, ...packages];
const library = cargoBuild(flags, { ...env, RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f") });
// With the whole workspace's features, so that it shares the dependencies that the tests have compiled.
const glue = cargoBuild(["--workspace", "--bin=wasm-glue"])("wasm-glue");

/**
 * Writes NAME.js and NAME_bg.wasm.
 * @param {string} crate
 * @param {string} name
 */
function bind(crate, name) {
  execFileSync(glue, [library(crate), name, OUTPUT], { cwd: root, stdio: "inherit" });
}

/**
 * Rearranges the tables of NAME_bg.wasm, and lists them in NAME_tables.js.
 * @param {string} name
 */
function pack(name) {
  const path = join(root, OUTPUT, name);
  const module = readFileSync(`${path}_bg.wasm`);
  writeFileSync(`${path}_tables.js`, `export const TABLES = ${JSON.stringify(packTables(module))};\n`);
  writeFileSync(`${path}_bg.wasm`, module);
}

bind("pagelens_wasm", "pagelens");
bind("pagelens_wasm_lite", "pagelens_lite");
bind("pagelens_wasm_decoders", "decoders");
pack("pagelens");
pack("pagelens_lite");

compileTypeScript("js/wasm");
writeFileSync(join(root, OUTPUT, "snapshot.js"), bundle("js/wasm/snapshot.ts", { format: "esm", charset: "utf8" }));
for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"]) place(join(root, file), `crates/wasm/${file}`);
place(join(root, "docs/javascript.md"), "crates/wasm/README.md");
