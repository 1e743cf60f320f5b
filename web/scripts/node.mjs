// The core module, ready for use under node: `import { count } from "./web/scripts/node.mjs"`.

import { readFileSync } from "node:fs";
import { initSync } from "../pkg/anydoku_core.js";

initSync({ module: readFileSync(new URL("../pkg/anydoku_core_bg.wasm", import.meta.url)) });

export * from "../pkg/anydoku_core.js";
