// The player's options: the choice for each key that has been changed.

import { signal } from "@preact/signals";
import { parsed, read, write } from "./store";

type Choices = Partial<Record<string, string>>;

const stored = (): Choices => parsed<Choices>(read("options")) ?? {};

export const choices = signal(stored());

/** Only what changed is written, so that another tab's changes stay. */
export function keepChoices(changed: Choices): void {
  choices.value = { ...choices.value, ...changed };
  if (choices.value["game.keep-options"] !== "off" || "game.keep-options" in changed) {
    write("options", JSON.stringify({ ...stored(), ...changed }));
  }
}
