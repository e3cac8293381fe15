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
  "-Cllvm-args=-inline-threshold=30 -inlinehint-threshold=30",
  // Many instances of a generic function come out the same.
  "-Cpasses=mergefunc",
  // Nothing can print where a panic happened. A stable compiler takes this flag only with RUSTC_BOOTSTRAP.
  "-Zlocation-detail=none",
];

// A second compiler gets its own folder, or the two would keep rebuilding each other's procedural macros.
const toolchain = join(root, ".tools/wasm-rust/bin");
const env = existsSync(toolchain)
  ? { ...process.env, PATH: toolchain + delimiter + process.env.PATH, CARGO_TARGET_DIR: join(root, "target/wasm-rust") }
  : process.env;
const packages = ["--package=pagelens-wasm", "--package=pagelens-wasm-decoders"];
const flags = ["--profile=wasm", "--target=wasm32-unknown-unknown", ...packages];
const library = cargoBuild(flags, { ...env, RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f") });

for (const [crate, name] of [["pagelens_wasm", "pagelens"], ["pagelens_wasm_decoders", "decoders"]]) {
  const glue = ["run", "--quiet", "--locked", "--package=pagelens-wasm-glue", "--", library(crate), name, OUTPUT];
  execFileSync("cargo", glue, { cwd: root, stdio: "inherit" });
}
const path = join(root, OUTPUT, "pagelens_bg.wasm");
const module = readFileSync(path);
writeFileSync(join(root, OUTPUT, "layout.js"), `export const TABLES = ${JSON.stringify(packTables(module))};\n`);
writeFileSync(path, module);

compileTypeScript("js/wasm");
writeFileSync(join(root, OUTPUT, "snapshot.js"), bundle("js/wasm/snapshot.ts", { format: "esm", charset: "utf8" }));
for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"]) place(join(root, file), `crates/wasm/${file}`);
place(join(root, "docs/javascript.md"), "crates/wasm/README.md");
