// What each key does in a game.

import { Geometry, STEPS, wayOf } from "../board/geometry";
import { catalogue } from "../core/start";
import type { ActionName, Way } from "../core/types";
import { modesOf, paint } from "./modes";
import type { Session } from "./session";

const LETTERS: Partial<Record<string, ActionName>> = {
  h: "hint",
  w: "why",
  y: "apply-hint",
  j: "next-step",
  k: "check",
  m: "mark",
  d: "inspect",
  n: "next-empty",
  p: "pause",
  u: "undo",
  r: "redo",
};
const NAMED: Partial<Record<string, ActionName>> = {
  Enter: "apply",
  Delete: "delete",
  Backspace: "delete",
  Escape: "cancel",
};

export function zoomBy(session: Session, steps: number): void {
  session.zoom.value = Math.min(Math.max(session.zoom.value + steps / 2, 1), 6);
}

function steer(session: Session, way: Way, { shiftKey, ctrlKey, metaKey }: KeyboardEvent): void {
  const { cursor, isDrawingBorders } = session.view.value;
  const next = new Geometry(session.scene.value.places).beside(cursor, STEPS[way]);
  const [isPen, hasControl] = [session.mode.value === "pen", ctrlKey || metaKey];
  if (isPen && hasControl) session.send({ sides: [[cursor, way]] });
  else if (isPen && shiftKey && next !== undefined) session.send({ lines: [[cursor, next]] }, { cursor: next });
  else if (isDrawingBorders && hasControl && next !== undefined) session.send({ border: [cursor, next] });
  else session.send(shiftKey || hasControl ? { extend: way } : { move: way });
}

/** Shift makes it a corner mark, Ctrl a centre mark, and both a colour, whatever the mode. */
function write(session: Session, symbol: string, hasShift: boolean, hasControl: boolean): void {
  const { tools, tool } = session.view.value;
  const borrowed = tools.findIndex(({ kind }) => kind === (hasShift ? "corner" : hasControl ? "centre" : undefined));
  if ((hasShift && hasControl) || (session.mode.value === "colour" && borrowed < 0)) {
    if (catalogue().colours[Number(symbol) - 1]) paint(session, Number(symbol) - 1);
  } else if (borrowed < 0) {
    session.write({ type: symbol });
  } else {
    session.send({ hold: borrowed }, { type: symbol }, { hold: tool ?? 0 });
  }
}

/** Whether the key meant anything. */
export function pressKey(session: Session, event: KeyboardEvent): boolean {
  const [hasControl, way, modes] = [event.ctrlKey || event.metaKey, wayOf(event), modesOf(session)];
  // Digits go by their keys, since Shift and the layout change what those type. So do letters under Alt.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  const letter = (event.altKey ? event.code.replace(/^Key/, "") : event.key).toLowerCase();
  const symbol = digit ?? (hasControl || event.altKey || [...event.key].length > 1 ? undefined : event.key);
  const mode = modes.find(({ key }) => key?.toLowerCase() === letter);
  const action = NAMED[event.key] ?? LETTERS[letter];

  if (event.altKey && (digit || way)) return false;
  if (symbol && (session.game.isSymbolKey(symbol) || (digit && session.mode.value === "colour"))) {
    write(session, symbol, event.shiftKey, hasControl);
  } else if (way) {
    steer(session, way, event);
  } else if (hasControl) {
    const edit = (
      { z: event.shiftKey ? "redo" : "undo", y: "redo", a: event.shiftKey ? "deselect" : "select-all" } as const
    )[letter];
    if (!edit) return false;
    session.do(edit);
  } else if (digit === "0" || event.key === ".") {
    session.write({ do: "delete" });
  } else if (digit) {
    session.send({ type: digit });
  } else if (event.key === " ") {
    const next = modes.findIndex(({ isHeld }) => isHeld) + (event.shiftKey ? -1 : 1);
    modes.at(next % modes.length)?.hold();
  } else if (mode) {
    mode.hold();
  } else if (action) {
    session.do(action === "next-empty" && event.shiftKey ? "previous-empty" : action);
  } else if ("+=-".includes(event.key)) {
    zoomBy(session, event.key === "-" ? -1 : 1);
  } else {
    return false;
  }
  return true;
}
