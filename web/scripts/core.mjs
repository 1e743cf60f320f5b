// Builds the WebAssembly modules, and writes them with their JavaScript to `pkg/`.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const web = fileURLToPath(new URL("..", import.meta.url));

/** @type {(program: string, ...given: string[]) => string} */
const run = (program, ...given) =>
  execFileSync(program, given, { cwd: web, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET))) run("rustup", "target", "add", TARGET);

const simd = `target.${TARGET}.rustflags = ["-C", "target-feature=+simd128"]`;
run(
  "cargo",
  "build",
  "--locked",
  "-p",
  "anydoku-wasm",
  "--examples",
  "--profile",
  "web",
  "--target",
  TARGET,
  "--config",
  simd,
);

const { target_directory } = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version", "1"));
const modules = ["core", "tools"].map((name) =>
  join(target_directory, TARGET, "web", "examples", `anydoku_${name}.wasm`),
);
const unoptimised = "profile.dev.opt-level = 0";
run(
  "cargo",
  "run",
  "--locked",
  "-p",
  "anydoku-bindgen",
  "--example",
  "bindgen",
  "--config",
  unoptimised,
  "--",
  "pkg",
  ...modules,
);
