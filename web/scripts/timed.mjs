// The core module as a command, for `cargo bench -- --peer 'wasm=node web/scripts/timed.mjs'`.
//
// `lines FILE` writes the solution of each classic puzzle in a file.
// `variants FILE…` writes, for each TOML file, the milliseconds that it takes to load and solve, and its verdict.

import { readFileSync } from "node:fs";
import { solve, solveLines } from "./node.mjs";

/** A puzzle that takes less than this many milliseconds is timed again, so that its code is warm. */
const BRIEF = 1000;

/** @type {(toml: string) => [number, string]} */
function timed(toml) {
  const start = performance.now();
  const { verdict } = JSON.parse(solve(toml));
  return [performance.now() - start, verdict];
}

const [work, ...files] = process.argv.slice(2);
for (const file of files) {
  if (work === "lines") {
    process.stdout.write(solveLines(readFileSync(file)));
    continue;
  }
  const toml = readFileSync(file, "utf8");
  const [first, verdict] = timed(toml);
  console.log((first < BRIEF ? Math.min(first, timed(toml)[0]) : first).toFixed(2), verdict);
}
