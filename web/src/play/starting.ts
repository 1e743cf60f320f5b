// Starting a game, and finding the one that an address names.

import type { Order } from "../core/types";
import { randomSeed } from "../core/work";
import { sentence } from "../shell/notices";
import { go } from "../shell/route";
import { choices } from "../storage/options";
import { Slot, tidy } from "../storage/slot";
import { Session } from "./session";

/** A game that has been started, and waits for its screen. */
let waiting: Session | undefined;

function start(prepare: (session: Session) => void, replace = false): void {
  tidy("game");
  const session = new Session(new Slot("game"));
  prepare(session);
  waiting = session;
  go("play", session.slot.name, { replace });
}

export function playNew(order: Order, { daily = false, replace = false } = {}): void {
  start((session) => session.send({ new: { ...order, daily, seed: daily ? Date.now() : randomSeed() } }), replace);
}

export function playTutorial(): void {
  start((session) => session.do("tutorial"));
}

interface Manner {
  warnings?: string[];
  replace?: boolean;
  draft?: string;
  /** Whether the player is to type in the givens. */
  isTyped?: boolean;
}

export function playSave(save: string, { warnings = [], replace, draft, isTyped }: Manner = {}): void {
  start((session) => {
    session.draft = draft;
    session.warnings = warnings.map(sentence);
    session.load(save);
    const { description, isTouched } = session.view.peek();
    session.startsWithRules = warnings.length > 0 || (!!description && !isTouched && !draft && !isTyped);
    if (isTyped) session.do("edit");
    else if (choices.peek()["pencil.filled"] === "on" && !isTouched) session.do("mark");
  }, replace);
}

/** It throws if the game is damaged, which then stays in storage as it is. */
export function sessionNamed(name: string): Session | undefined {
  const started = waiting?.slot.name === name ? waiting : undefined;
  waiting = undefined;
  if (started) return started;
  const slot = new Slot("game", name);
  if (slot.isDamaged) throw new Error("the record of this game is damaged");
  if (!slot.kept) return undefined;
  const session = new Session(slot);
  session.load(slot.kept.text);
  return session;
}
