// Where the squares of a scene are.

import type { Scene, Square, Way } from "../core/types";

/** In squares, from the board's top left corner. */
export interface Point {
  x: number;
  y: number;
}

export const UNIT = 100;
const MAX_HOLE = 20;
export const STEPS: Record<Way, Point> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};
const ARROWS: Partial<Record<string, Way>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

export function wayOf(event: KeyboardEvent): Way | undefined {
  return ARROWS[event.key];
}

export class Geometry {
  constructor(private readonly places: Scene["places"]) {}

  at({ x, y }: Point): Square | undefined {
    const holds = (start: number, length: number, at: number) => start <= at * UNIT && at * UNIT < start + length;
    const found = this.places.findIndex((at) => at && holds(at[0], at[2], x) && holds(at[1], at[3], y));
    return found < 0 ? undefined : found;
  }

  /** The square whose middle is near. A drag that goes by this can cross a corner without taking in its neighbours. */
  near(point: Point): Square | undefined {
    const square = this.at(point);
    if (square === undefined) return undefined;
    const { x, y } = this.offset(square, point);
    return Math.hypot(x, y) < 0.45 ? square : undefined;
  }

  middle(square: Square): Point {
    const [left = 0, top = 0, width = 0, height = 0] = this.places[square] ?? [];
    return { x: (left + width / 2) / UNIT, y: (top + height / 2) / UNIT };
  }

  offset(square: Square, { x, y }: Point): Point {
    const middle = this.middle(square);
    return { x: x - middle.x, y: y - middle.y };
  }

  beside(square: Square, step: Point): Square | undefined {
    const { x, y } = this.middle(square);
    return this.at({ x: x + step.x, y: y + step.y });
  }

  /** The next square that way, over any holes, or else this one. */
  ahead(square: Square, { x, y }: Point): Square {
    const beyond = Array.from({ length: MAX_HOLE }, (_, holes) => ({ x: x * (holes + 1), y: y * (holes + 1) }));
    return beyond.map((step) => this.beside(square, step)).find((next) => next !== undefined) ?? square;
  }

  touch(one: Square, other: Square): boolean {
    const { x, y } = this.offset(one, this.middle(other));
    return Math.max(Math.abs(x), Math.abs(y)) === 1;
  }

  /** The side of a square that is nearest, with how far the point is from that side, and from its middle along it. */
  side(point: Point): { square: Square; way: Way; gap: number; along: number } | undefined {
    const around = [{ x: 0, y: 0 }, ...Object.values(STEPS)];
    const squares = around.map(({ x, y }) => this.at({ x: point.x + x * 0.2, y: point.y + y * 0.2 }));
    const square = squares.find((found) => found !== undefined);
    if (square === undefined) return undefined;
    const { x, y } = this.offset(square, point);
    const [across, along] = [Math.abs(x), Math.abs(y)].sort((one, other) => other - one) as [number, number];
    const way = Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up";
    return { square, way, gap: 0.5 - across, along };
  }
}

/** A path with one more square. Going back to the square before takes the last one off. */
export function extended(path: Square[], square: Square): Square[] {
  if (square === path.at(-1)) return path;
  return square === path.at(-2) ? path.slice(0, -1) : [...path, square];
}
