// Builds the WebAssembly modules, and writes them with their JavaScript to `pkg/`.
// With `--quick` they are less optimised, which is enough for the tests.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const SIMD = `target.${TARGET}.rustflags = ["-C", "target-feature=+simd128"]`;
const profile = process.argv.includes("--quick") ? "web-quick" : "web";
const web = fileURLToPath(new URL("..", import.meta.url));

/** @type {(command: string, ...more: string[]) => string} */
function run(command, ...more) {
  const [program = "", ...given] = [...command.split(" "), ...more];
  return execFileSync(program, given, { cwd: web, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

if (!existsSync(run(`rustc --print target-libdir --target ${TARGET}`))) run(`rustup target add ${TARGET}`);
run(`cargo build --locked -p anydoku-wasm --examples --profile ${profile} --target ${TARGET} --config`, SIMD);

const { target_directory } = JSON.parse(run("cargo metadata --no-deps --format-version 1"));
const modules = ["core", "tools"].map((name) =>
  join(target_directory, TARGET, profile, `examples/anydoku_${name}.wasm`),
);
run("cargo run --locked -p anydoku-bindgen --example bindgen --profile web-quick -- pkg", ...modules);
