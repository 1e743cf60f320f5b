// A picture of each variant. The terminal's tests keep a generated puzzle of each, and see that none is missing.

import stream from "../../../tests/fixtures/screens.toml?raw";
import { workInTurn } from "../core/work";

const SAMPLES = new Map(stream.split("# ---\n").map((toml) => [/^# (\S+)\n/.exec(toml)?.[1], toml]));
const drawn = new Map<string, Promise<string>>();

export function emptyBoard(variants: string[]): string {
  return `extends = ${JSON.stringify(variants)}`;
}

export function pictureOf(variant: string): (isDark: boolean) => Promise<string> {
  return (isDark) => {
    const key = `${variant} ${isDark}`;
    const picture = drawn.get(key) ?? workInTurn("picture", [SAMPLES.get(variant) ?? emptyBoard([variant]), isDark]);
    drawn.set(key, picture);
    return picture;
  };
}
