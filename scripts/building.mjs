// What the build scripts share. They are JavaScript so that `npm install` of a git URL also works on Windows.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs `cargo build`, and gives the path of each dynamic library or program by its name.
 * @param {string[]} flags
 * @param {NodeJS.ProcessEnv} env
 * @returns {(name: string) => string}
 */
export function cargoBuild(flags, env = process.env) {
  const command = ["build", "--locked", "--message-format=json-render-diagnostics", ...flags];
  const output = execFileSync("cargo", command, { cwd: root, env, stdio: ["ignore", "pipe", 2], maxBuffer: Infinity });
  const artifacts = output.toString().trim().split("\n").map((line) => JSON.parse(line));
  return (name) => {
    const { executable, filenames } = artifacts.find((built) => built.target?.name === name && built.filenames);
    return executable ?? filenames.find((/** @type {string} */ file) => /\.(?:so|dylib|dll|wasm)$/.test(file));
  };
}

/**
 * Replaces the file, since writing over a library would crash a process that has it loaded.
 * @param {string} from
 * @param {string} to relative to the repository
 */
export function place(from, to) {
  const path = join(root, to);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  copyFileSync(from, path);
}

/** @param {string} project the folder of a tsconfig.json */
export function compileTypeScript(project) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", project], { cwd: root, stdio: ["ignore", 2, 2] });
}
