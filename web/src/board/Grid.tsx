// biome-ignore-all lint/a11y/useSemanticElements: a board with holes is no table, and its cells lie over a picture.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and points at its active cell.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Frame, Scene, Square } from "../core/types";
import { UNIT } from "./geometry";

interface Props {
  frame: Frame;
  places: Scene["places"];
  labels: string[];
  cursor?: Square | undefined;
  selection?: Square[] | undefined;
}

export function focusBoard(): void {
  document.querySelector<HTMLElement>("[role=grid]")?.focus({ preventScroll: true });
}

function rowsOf([left, top, width, height]: Frame, places: Scene["places"]) {
  const share = (part: number, whole: number) => `${(100 * part) / whole}%`;
  const rows = Map.groupBy(places.keys(), (square) => places[square]?.[1] ?? 0);
  return [...rows].map(([at, squares]) => (
    <div key={at} role="row" style={{ top: share(at - top, height), height: share(UNIT, height) }}>
      {squares.map((square) => (
        <div
          key={square}
          id={`square-${square}`}
          role="gridcell"
          style={{ left: share((places[square]?.[0] ?? 0) - left, width), width: share(UNIT, width) }}
        />
      ))}
    </div>
  ));
}

/** The board as a screen reader meets it: unseen cells over the picture. */
export function Grid({ frame, places, labels, cursor, selection }: Props) {
  // A large board has too many cells to render at each key, so they are made once and then only relabelled.
  const squares = places.slice(0, labels.length);
  const rows = useMemo(() => rowsOf(frame, squares), [`${frame} ${squares}`]);
  const grid = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const selected = new Set(selection);
    grid.current?.querySelectorAll("[role=gridcell]").forEach((cell, square) => {
      const [label = null, isSelected] = [labels[square], selection ? String(selected.has(square)) : null];
      if (cell.ariaLabel !== label) cell.ariaLabel = label;
      if (cell.ariaSelected !== isSelected) cell.ariaSelected = isSelected;
    });
  });
  return (
    <div
      ref={grid}
      role="grid"
      tabIndex={0}
      aria-label="Board"
      aria-multiselectable={selection && true}
      aria-readonly={!selection}
      aria-activedescendant={cursor !== undefined && cursor < labels.length ? `square-${cursor}` : undefined}
    >
      {rows}
    </div>
  );
}
