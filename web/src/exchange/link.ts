// A puzzle in a link: the version 1, a slash, and its TOML, deflated and in URL-safe base 64.

import { address, go } from "../shell/route";

/** The core reads no larger TOML, and a short link can unpack to gigabytes. */
const MAX_BYTES = 2 << 20;

async function pack(toml: string): Promise<string> {
  const deflated = new Blob([toml]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `1/${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function unpack(packed: string): Promise<string> {
  const [version, text = ""] = packed.split("/");
  if (Number(version) > 1) throw new Error("this link was made by a newer anydoku");
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    return await new Response(inflated.pipeThrough(bounded)).text();
  } catch {
    throw new Error(size > MAX_BYTES ? "this link holds more than 2 MB" : "this link is damaged, or was cut short");
  }
}

export async function linkTo(toml: string): Promise<string> {
  return new URL(address("puzzle", await pack(toml)), location.href).href;
}

/** The packed puzzle, if some text is one of these links, to any host. */
export function packedIn(text: string): string | undefined {
  return /^\S*#\/(?:puzzle|steps)\/(\S+)$/.exec(text.trim())?.[1];
}

export async function showSteps(toml: string, { replace = false } = {}): Promise<void> {
  go("steps", await pack(toml), { replace });
}
