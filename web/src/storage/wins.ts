// A record for each win, so that two tabs never write to the same one.

import { core } from "../core/start";
import type { Tally } from "../core/types";
import { namesIn, newName, read, write } from "./store";

export function today(): number {
  return Math.floor(Date.now() / 86_400_000);
}

export function keepWin(record: string): void {
  write(`win/${newName()}`, record);
}

/** The tally of all wins, and then that of each variant and level. */
export function tallies(): Tally[] {
  const wins = namesIn("win").map((name) => read(`win/${name}`) ?? "");
  return JSON.parse(core.statistics(wins, today()));
}
