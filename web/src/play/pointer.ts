// What a click or a drag on the board does in a game.

import type { Signal } from "@preact/signals";
import type { Drag } from "../board/Board";
import { extended, Geometry, type Point, STEPS } from "../board/geometry";
import type { Square, Way } from "../core/types";
import { picksSymbolFirst } from "./options";
import type { Session } from "./session";

type Side = [Square, Way];
type Trails = Signal<Point[][]>;

/** How near to a side, in squares, a press must be to draw along it. */
const NEAR_SIDE = 0.17;

/** The longest gap between two clicks of a double one, and the shortest press that is a long one, in milliseconds. */
const [DOUBLE_CLICK, LONG_PRESS] = [350, 550];

let lastClick = { square: -1, time: 0 };

function select(session: Session, geometry: Geometry, first: Square, event: PointerEvent): Drag {
  const isAdding = event.ctrlKey || event.metaKey || event.shiftKey || session.isAdding.value;
  const { isCycling, isDrawingBorders } = session.view.value;
  // Where a click writes something, a second click is one more of those.
  const onlySelects = session.mode.value !== "tool" || !(isCycling || isDrawingBorders || picksSymbolFirst());
  const passed = new Set([first]);
  const selectAlike = () => {
    for (const square of session.game.alike(first)) passed.add(square);
    session.send(...[...passed].map((include) => ({ include })));
  };
  const isDouble = lastClick.square === first && event.timeStamp - lastClick.time < DOUBLE_CLICK;
  const held = onlySelects && event.pointerType === "touch" ? setTimeout(selectAlike, LONG_PRESS) : undefined;
  const cancel = () => clearTimeout(held);
  lastClick = { square: first, time: event.timeStamp };
  session.send(isAdding ? { toggle: first } : { cursor: first });
  if (isDouble && onlySelects && !isAdding && event.pointerType === "mouse") selectAlike();
  return {
    cancel,
    move(point) {
      const square = geometry.near(point);
      if (square === undefined || passed.has(square)) return;
      cancel();
      passed.add(square);
      session.send({ include: square });
    },
    end() {
      cancel();
      if (isAdding || event.button !== 0 || session.mode.value !== "tool") return;
      if (passed.size === 1) session.send({ click: first });
      else if (isCycling || isDrawingBorders) session.do("apply");
    },
  };
}

function drawLine(session: Session, geometry: Geometry, first: Square, trails: Trails): Drag {
  let path = [first];
  const cancel = () => {
    trails.value = [];
  };
  return {
    cancel,
    move(point) {
      const square = geometry.near(point);
      if (square === undefined || !geometry.touch(square, path.at(-1) ?? first)) return;
      path = extended(path, square);
      trails.value = [path.map((passed) => geometry.middle(passed))];
    },
    end() {
      cancel();
      const lines = path.slice(1).map((square, place): [Square, Square] => [path[place] ?? first, square]);
      session.send({ lines }, { cursor: path.at(-1) ?? first });
    },
  };
}

function drawSides(geometry: Geometry, start: Point, trails: Trails, finish: (sides: Side[]) => void): Drag {
  // By its middle, since each side but those round the board belongs to two squares.
  const sides = new Map<string, { side: Side; ends: Point[] }>();
  const add = (point: Point, reach: number) => {
    const side = geometry.side(point);
    if (!side || side.gap > 0.25 || side.along > reach) return;
    const [middle, step] = [geometry.middle(side.square), STEPS[side.way]];
    const [x, y] = [middle.x + step.x / 2, middle.y + step.y / 2];
    const ends = [-0.5, 0.5].map((along) => ({ x: x + step.y * along, y: y + step.x * along }));
    sides.set(`${x} ${y}`, { side: [side.square, side.way], ends });
    trails.value = [...sides.values()].map(({ ends }) => ends);
  };
  const cancel = () => {
    trails.value = [];
  };
  add(start, 0.3);
  return {
    cancel,
    move: (point) => add(point, 0.15),
    end() {
      cancel();
      finish([...sides.values()].map(({ side }) => side));
    },
  };
}

export function pressBoard(session: Session, trails: Trails, point: Point, event: PointerEvent): Drag | undefined {
  const geometry = new Geometry(session.scene.value.places);
  const [square, isPen] = [geometry.at(point), session.mode.value === "pen"];
  const isOnSide = (geometry.side(point)?.gap ?? 1) < NEAR_SIDE;
  if (isOnSide && isPen) return drawSides(geometry, point, trails, (sides) => session.send({ sides }));
  if (isOnSide && session.view.value.isDrawingBorders && session.mode.value === "tool") {
    const border = ([square, way]: Side) => ({
      border: [square, geometry.beside(square, STEPS[way]) ?? square] as [Square, Square],
    });
    return drawSides(geometry, point, trails, (sides) => session.send(...sides.map(border)));
  }
  if (square === undefined) return undefined;
  return isPen ? drawLine(session, geometry, square, trails) : select(session, geometry, square, event);
}
