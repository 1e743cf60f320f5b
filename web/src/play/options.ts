// Carries the options between storage and a game.

import type { Game } from "../../pkg/anydoku_core";
import { core } from "../core/start";
import type { Command, Option } from "../core/types";
import { choices, keepChoices } from "../storage/options";

/** Where the browser's habits differ from the terminal's. */
const USUAL = { "game.order": "select-first", "game.strict": "off" };
const TERMINAL_ONLY = ["game.own-background", "game.ascii", "game.mouse", "game.redraw", "game.spoken", "pencil.block"];

export function picksSymbolFirst(): boolean {
  return choices.value["game.order"] === "pad-first";
}

export function optionsOf(game: Game): Option[] {
  const all: Option[] = JSON.parse(game.options());
  const forBrowser = (option: Option) => ({
    ...option,
    choices: option.choices.filter((choice) => choice !== "line-game"),
    choice: option.choice === "line-game" ? "off" : option.choice,
  });
  return all.filter(({ key }) => !TERMINAL_ONLY.includes(key)).map(forBrowser);
}

/** A stored choice that this release does not know is passed over. */
function choose(game: Game, wanted: Partial<Record<string, string>>): void {
  for (const { key, choice, choices } of optionsOf(game)) {
    const other = wanted[key];
    if (other && other !== choice && choices.includes(other)) game.apply(JSON.stringify({ set: [key, other] }));
  }
}

export function gameWithOptions(): Game {
  const game = new core.Game();
  choose(game, { ...USUAL, ...choices.peek() });
  return game;
}

/** Gives a game a command that changes its options, and keeps what changed. */
export function changeOptions(game: Game, command: Command): string {
  const before = optionsOf(game);
  const events = game.apply(JSON.stringify(command));
  if ("do" in command && command.do === "defaults") choose(game, USUAL);
  const changed = optionsOf(game).filter(({ choice }, place) => choice !== before[place]?.choice);
  keepChoices(Object.fromEntries(changed.map(({ key, choice }) => [key, choice])));
  return events;
}
