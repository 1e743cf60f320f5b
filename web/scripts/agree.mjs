// Checks that the core module, on WebAssembly's SIMD, gives the same puzzles, verdicts and counts as a native program.
// The arguments are that program's command: `node web/scripts/agree.mjs target/debug/anydoku`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { count, generate, solve } from "./node.mjs";

const [program = "anydoku", ...leading] = process.argv.slice(2);
const VARIANTS = ["classic", "6x6", "jigsaw", "killer", "thermo", "arrow", "sandwich", "kropki", "16x16", "yin-yang"];
const SEEDS = [1, 2];
const LIMIT = 500;

/** @type {(words: string, input?: string) => string} */
const native = (words, input) =>
  spawnSync(program, [...leading, ...words.split(" "), "--threads", "1"], { input, encoding: "utf8" }).stdout.trim();

/** @type {(toml: string) => string} */
function assertSameAnswers(toml) {
  const [own, other] = [solve(toml), native("solve --format json", toml)].map((text) => JSON.parse(text));
  assert.deepEqual([own.verdict, own.solution], [other.verdict, other.solution]);
  assert.equal(count(toml, LIMIT), native(`count --format line --limit ${LIMIT}`, toml).replace("+", ""));
  return own.verdict;
}

const verdicts = new Set();
for (const variant of VARIANTS) {
  for (const seed of SEEDS) {
    const toml = generate(variant, seed);
    assert.equal(toml, JSON.parse(native(`generate --variant ${variant} --seed ${seed} --format json`)).toml);
    verdicts.add(assertSameAnswers(toml));
  }
}
// Words of 16, 32 and 64 bits, on boards with many solutions and with none.
for (const size of [6, 20, 36]) {
  const board = `size = [2, ${size}]\nsymbols = ${size}\n[rules]\nrows = true\n`;
  for (const sum of [size, 1]) {
    verdicts.add(
      assertSameAnswers(`${board}cage = { sum = ${sum}, cells = "r1c1 r1c2" }\nthermo = "r1c1 r2c1 r2c2"\n`),
    );
  }
}
assert.deepEqual([...verdicts].sort(), ["multiple", "none", "unique"]);
console.log("The core module agrees with the native program.");
