// The ways to write: the game's tools, then colour and the pen.

import type { ToolKind } from "../core/types";
import type { Session } from "./session";

export type ModeKind = ToolKind | "colour" | "pen";

export interface Mode {
  kind: ModeKind;
  name: string;
  key: string | undefined;
  isHeld: boolean;
  hold(): void;
}

/** SudokuPad's order, and its keys. */
const KEYS: Partial<Record<ModeKind, string>> = { digit: "Z", corner: "X", centre: "C", colour: "V", pen: "B" };
const ORDER: ModeKind[] = ["digit", "corner", "centre", "layer", "colour", "pen"];

export function modesOf(session: Session): Mode[] {
  const { tools, tool, isEditing } = session.view.value;
  const held = session.mode.value;
  const ofGame = tools.map(({ kind, name }, place) => ({
    kind,
    name,
    isHeld: held === "tool" && place === tool,
    hold: () => {
      session.mode.value = "tool";
      session.send({ hold: place });
    },
  }));
  const ofPage = (["colour", "pen"] as const).map((kind) => ({
    kind,
    name: kind === "pen" ? "Pen" : "Colour",
    isHeld: held === kind,
    hold: () => {
      session.mode.value = kind;
      session.send({ hold: 0 });
    },
  }));
  const all = isEditing ? ofGame.filter(({ kind }) => kind === "digit" || kind === "layer") : [...ofGame, ...ofPage];
  const rank = ({ kind }: { kind: ModeKind }) => ORDER.indexOf(kind);
  return all.map((mode) => ({ ...mode, key: KEYS[mode.kind] })).sort((one, other) => rank(one) - rank(other));
}

export function paint(session: Session, colour: number): void {
  const mark = session.colouredMark.value;
  session.send(mark === null ? { colour } : { "colour-mark": [mark, colour] });
}
