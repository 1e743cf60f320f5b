import { useEffect, useRef } from "preact/hooks";
import type { Frame, Scene, Square } from "../core/types";
import { focusBoard, Grid } from "./Grid";
import { type Point, UNIT } from "./geometry";
import { Layers } from "./Layers";

/** What a press on the board goes on to do. */
export interface Drag {
  move(point: Point): void;
  end(): void;
  cancel?(): void;
}

interface Props {
  scene: Scene;
  labels: string[];
  cursor?: Square;
  selection?: Square[];
  /** Lines that are being drawn. */
  trails?: Point[][];
  /** The least room round the squares, in squares. */
  margin?: number;
  zoom?: number;
  onPress?: (point: Point, event: PointerEvent) => Drag | undefined;
}

function widened({ frame, places }: Scene, margin: number): Frame {
  if (margin === 0) return frame;
  const reach = (axis: 0 | 1) => {
    const end = Math.max(...places.map((place) => (place ? place[axis] + UNIT : 0))) + margin * UNIT;
    const start = Math.min(frame[axis], -margin * UNIT);
    return [start, Math.max(frame[axis] + frame[axis ? 3 : 2], end) - start] as const;
  };
  const [[left, width], [top, height]] = [reach(0), reach(1)];
  return [left, top, width, height];
}

export function Board({ scene, labels, cursor, selection, trails = [], margin = 0, zoom = 1, onPress }: Props) {
  const frame = widened(scene, margin);
  const svg = useRef<SVGSVGElement>(null);
  const held = useRef<{ drag: Drag; last: Point } | undefined>(undefined);
  useEffect(() => {
    if (zoom > 1) document.getElementById(`square-${cursor}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor, zoom]);

  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return { x: x / UNIT, y: y / UNIT };
  };
  const press = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    const [board, last] = [event.currentTarget as HTMLElement, pointOf(event)];
    focusBoard();
    const drag = onPress?.(last, event);
    held.current = drag && { drag, last };
    if (drag) board.setPointerCapture(event.pointerId);
  };
  // A quick hand skips squares between one event and the next.
  const move = (event: PointerEvent) => {
    if (!held.current || !event.isPrimary) return;
    const [{ drag, last }, next] = [held.current, pointOf(event)];
    const count = Math.ceil(Math.hypot(next.x - last.x, next.y - last.y) * 6);
    for (let step = 1; step <= count; step++) {
      drag.move({ x: last.x + ((next.x - last.x) * step) / count, y: last.y + ((next.y - last.y) * step) / count });
    }
    held.current.last = next;
  };
  const release = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    const drag = held.current?.drag;
    held.current = undefined;
    if (event.type === "pointerup") drag?.end();
    else drag?.cancel?.();
  };

  return (
    <div class="stage">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the grid inside it is what the keyboard works. */}
      <div
        class={`board${onPress && zoom === 1 ? " drawable" : ""}`}
        style={{ "--ratio": frame[2] / frame[3], "--zoom": zoom, "--across": frame[2] / UNIT }}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onMouseDown={(event) => event.preventDefault()}
        onContextMenu={(event) => onPress && event.preventDefault()}
      >
        <svg ref={svg} viewBox={frame.join(" ")} aria-hidden="true">
          <Layers layers={scene.layers} />
          {trails.map((trail, place) => (
            <polyline key={place} class="trail" points={trail.map(({ x, y }) => `${x * UNIT},${y * UNIT}`).join(" ")} />
          ))}
        </svg>
        <Grid frame={frame} places={scene.places} labels={labels} cursor={cursor} selection={selection} />
      </div>
    </div>
  );
}
