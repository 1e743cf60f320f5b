// Loads the WebAssembly module, which is compiled once for the page and all its workers.

import init, * as core from "../../pkg/anydoku_core";
import address from "../../pkg/anydoku_core_bg.wasm?url";
import { compile } from "./compile";
import type { Catalogue } from "./types";
import { shareModule } from "./work";

export { core };

export async function startCore(): Promise<void> {
  const module = await compile(address);
  shareModule(module);
  await init({ module_or_path: module });
}

let known: Catalogue | undefined;

export function catalogue(): Catalogue {
  known ??= JSON.parse(core.catalogue()) as Catalogue;
  return known;
}
