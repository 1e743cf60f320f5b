// The second module, which reads and writes other formats, prints, and edits drafts. Playing never waits for it.

import address from "../../pkg/anydoku_tools_bg.wasm?url";
import { compile } from "./compile";

export type Tools = typeof import("../../pkg/anydoku_tools");

let loaded: Tools | undefined;

export async function loadTools(): Promise<Tools> {
  if (loaded) return loaded;
  const [tools, module] = await Promise.all([import("../../pkg/anydoku_tools"), compile(address)]);
  await tools.default({ module_or_path: module });
  loaded = tools;
  return tools;
}
