// Takes in a file or a paste of any format, for whichever section is on show.

import type { Opened } from "../core/types";
import { work } from "../core/work";
import { playSave } from "../play/starting";
import { startDraft } from "../set/starting";
import { sentence, warnOnArrival } from "../shell/notices";
import { route } from "../shell/route";
import { packedIn, showSteps, unpack } from "./link";

/** The largest saved game, which is the largest file that the core reads. */
const MAX_BYTES = 32 << 20;

export async function open(input: File | string, signal: AbortSignal): Promise<void> {
  const [blob, name] = typeof input === "string" ? [new Blob([input]), "the text"] : [input, input.name];
  if (blob.size > MAX_BYTES) throw new Error(`${name} is larger than the limit of 32 MB`);
  const packed = typeof input === "string" && packedIn(input);
  const bytes = packed ? new TextEncoder().encode(await unpack(packed)) : new Uint8Array(await blob.arrayBuffer());
  const { screen } = route.value;
  // A setter's own file keeps its comments, and opens even with a mistake in it.
  const text = new TextDecoder().decode(bytes);
  const isToml = /^\s*(\[rules\]|(extends|size|givens|name|format)\s*=)/m.test(text) && !text.includes("\uFFFD");
  if (screen === "set" && isToml) return startDraft(text.replaceAll("\r\n", "\n"));

  const { save, toml, warnings }: Opened = JSON.parse(await work("open", [bytes, name], signal));
  if (!["set", "learn", "steps"].includes(screen)) return playSave(save, { warnings });
  if (warnings.length > 0) warnOnArrival(warnings.map(sentence).join(" "));
  return screen === "set" ? startDraft(toml) : showSteps(toml);
}
