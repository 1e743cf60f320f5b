// The licences of what the WebAssembly modules hold. Vite lists only the npm packages.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface Crate {
  name: string;
  version: string;
  license: string;
  authors: string[];
  manifest_path: string;
  /** A crate of this project has none. */
  source: string | null;
}

const TARGET = "wasm32-unknown-unknown";

function cargo(command: string): string {
  return execFileSync("cargo", [...command.split(" "), "--locked"], { encoding: "utf8", maxBuffer: 64 << 20 });
}

function linkedCrates(): Crate[] {
  const tree = cargo(`tree -p anydoku-wasm --target ${TARGET} --edges normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const all: Crate[] = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`)).packages;
  return all.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
}

function textsOf({ manifest_path, license, authors }: Crate): string[] {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^((un)?licen[cs]e|copying|copyright|notice)/i.test(entry.name),
  );
  if (files.length === 0) return [[`Licensed under ${license}.`, ...authors].join("\n")];
  return files.map(({ name }) => readFileSync(join(folder, name), "utf8"));
}

/** As Markdown. Many crates have the same text, which is given once. */
export function moduleLicences(): string {
  const holders = new Map<string, string[]>();
  const add = (holder: string, text: string) => holders.set(text, [...(holders.get(text) ?? []), holder]);
  add("anydoku (MIT OR Apache-2.0)", readFileSync("../LICENSE-MIT", "utf8").trim());
  add("The DejaVu fonts", readFileSync("../src/render/picture/fonts/LICENSE", "utf8").trim());
  add("Rust's standard library", "Licensed under MIT OR Apache-2.0.\nThe Rust Project Developers");
  for (const crate of linkedCrates()) {
    for (const text of textsOf(crate)) add(`${crate.name} - ${crate.version} (${crate.license})`, text.trim());
  }
  const sections = [...holders].map(([text, names]) => `## ${names.join(", ")}\n\n${text}\n`);
  return ["\n# The WebAssembly modules\n", ...sections].join("\n");
}
