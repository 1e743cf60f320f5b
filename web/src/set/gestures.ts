// How the pointer and the keys choose squares for the tool in hand.

import type { Drag } from "../board/Board";
import { extended, Geometry, type Point, STEPS, wayOf } from "../board/geometry";
import type { Square } from "../core/types";
import type { Studio } from "./studio";

const DIAGONALS: Partial<Record<string, Point>> = {
  Home: { x: -1, y: -1 },
  PageUp: { x: 1, y: -1 },
  End: { x: -1, y: 1 },
  PageDown: { x: 1, y: 1 },
};

/** Whether the order of the chosen squares matters to the tool in hand. */
export function isOrdered(studio: Studio): boolean {
  const hand = studio.hand.value;
  return typeof hand !== "string" && hand.gesture !== "area";
}

/** Whether the clue in hand is written outside the board. */
export function standsOutside(studio: Studio): boolean {
  const hand = studio.hand.value;
  return typeof hand !== "string" && (hand.gesture === "outside" || hand.gesture === "diagonal");
}

function geometryOf(studio: Studio): Geometry {
  return new Geometry(studio.scene.value.places.slice(0, studio.view.value.labels.length));
}

function choose(studio: Studio, square: Square): void {
  const chosen = studio.selection.value;
  if (square === chosen.at(-1)) return;
  studio.selection.value = isOrdered(studio)
    ? extended(chosen, square)
    : [...chosen.filter((at) => at !== square), square];
}

/** The squares that a tap stands for: the two beside an edge, the first round a corner, or the start of a line. */
function tapped(studio: Studio, geometry: Geometry, { x, y }: Point): (Square | undefined)[] {
  const hand = studio.hand.value;
  const [side, gesture] = [geometry.side({ x, y }), typeof hand === "string" ? undefined : hand.gesture];
  if (gesture === "pair" && side) return [side.square, geometry.beside(side.square, STEPS[side.way])];
  if (gesture === "corner") return [geometry.at({ x: Math.round(x) - 0.5, y: Math.round(y) - 0.5 })];
  if (!standsOutside(studio)) return [];
  // Of two diagonals, a tap takes the one that it leans towards.
  const lean = (step: Point) => step.x * (x - Math.floor(x) - 0.5) + step.y * (y - Math.floor(y) - 0.5);
  const steps = Object.values(gesture === "diagonal" ? DIAGONALS : STEPS).filter((step) => step !== undefined);
  const inward = steps
    .sort((one, other) => lean(other) - lean(one))
    .find((step) => geometry.at({ x: x + step.x, y: y + step.y }) !== undefined);
  if (!inward || geometry.at({ x, y }) !== undefined) return [];
  return [1, 2].map((steps) => geometry.at({ x: x + steps * inward.x, y: y + steps * inward.y }));
}

export function pressBoard(studio: Studio, start: Point, event: PointerEvent): Drag {
  // With a key held, more squares are to come, and Enter ends the clue.
  const [geometry, isAdding] = [geometryOf(studio), event.shiftKey || event.ctrlKey || event.metaKey];
  let isBegun = false;
  const add = (square: Square | undefined) => {
    if (square === undefined) return;
    if (isBegun || isAdding) choose(studio, square);
    else studio.selection.value = [square];
    isBegun = true;
  };
  studio.message.value = "";
  add(geometry.at(start));
  return {
    move: (point) => add(geometry.near(point)),
    end() {
      if (isAdding) return;
      const meant = !isBegun || studio.selection.value.length === 1 ? tapped(studio, geometry, start) : [];
      const isTap = meant.length > 0 && meant.every((square) => square !== undefined);
      if (isTap) studio.selection.value = meant;
      if (isBegun || isTap) studio.finishStroke();
    },
  };
}

/** Whether the key meant anything. */
export function pressKey(studio: Studio, event: KeyboardEvent): boolean {
  const [key, way, cursor] = [event.key.toLowerCase(), wayOf(event), studio.selection.value.at(-1) ?? 0];
  const step = way ? STEPS[way] : DIAGONALS[event.key];
  const symbol = studio.view.value.symbols.findIndex((name) => name.toLowerCase() === key);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    studio.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (event.altKey) {
    return false;
  } else if (step) {
    const next = geometryOf(studio).ahead(cursor, step);
    if (event.shiftKey) choose(studio, next);
    else studio.selection.value = [next];
  } else if (key === "enter") {
    studio.finishStroke();
  } else if (key === "escape") {
    studio.take("digit");
  } else if (symbol >= 0 || key === "delete" || key === "backspace") {
    studio.give(symbol >= 0 ? symbol : null);
  } else {
    return false;
  }
  return true;
}
