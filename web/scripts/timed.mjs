// The core module as a command, for `cargo bench -- --peer 'wasm=node web/scripts/timed.mjs'`.
//
// `lines FILE` writes the solution of each classic puzzle in a file.
// `variants FILE…` writes, for each TOML file, the milliseconds that it takes to load and solve, and its verdict.

import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { solve, solveLines } from "./node.mjs";

/** A puzzle that takes less than this many milliseconds is timed again, so that its code is warm. */
const BRIEF = 1000;
/** Lines are solved so many bytes at a time, as the program's are, so that the same memory serves again. */
const CHUNK = 1 << 18;

/** @type {(toml: string) => [number, string]} */
function timed(toml) {
  const start = performance.now();
  const { verdict } = JSON.parse(solve(toml));
  return [performance.now() - start, verdict];
}

/** @type {(file: string) => void} */
function lines(file) {
  const [input, buffer] = [openSync(file, "r"), Buffer.alloc(CHUNK)];
  for (let place = 0, count = CHUNK; count === CHUNK; ) {
    count = readSync(input, buffer, 0, CHUNK, place);
    const whole = (count === CHUNK && buffer.lastIndexOf("\n") + 1) || count;
    process.stdout.write(solveLines(buffer.subarray(0, whole)));
    place += whole;
  }
  closeSync(input);
}

const [work, ...files] = process.argv.slice(2);
for (const file of files) {
  if (work === "lines") {
    lines(file);
    continue;
  }
  const toml = readFileSync(file, "utf8");
  const [first, verdict] = timed(toml);
  console.log((first < BRIEF ? Math.min(first, timed(toml)[0]) : first).toFixed(2), verdict);
}
