// biome-ignore-all lint/a11y/useSemanticElements: a board with holes is no table, and its cells lie over a picture.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and points at its active cell.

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

/** The board as a screen reader meets it: unseen cells over the picture. */
export function Grid({ frame: [left, top, width, height], places, labels, cursor, selection }: Props) {
  const rows = new Map<number, Square[]>();
  labels.forEach((_, square) => {
    const at = places[square]?.[1] ?? 0;
    rows.set(at, [...(rows.get(at) ?? []), square]);
  });
  const selected = new Set(selection);
  const share = (part: number, whole: number) => `${(100 * part) / whole}%`;
  return (
    <div
      role="grid"
      tabIndex={0}
      aria-label="Board"
      aria-multiselectable={selection && true}
      aria-readonly={!selection}
      aria-activedescendant={cursor !== undefined && cursor < labels.length ? `square-${cursor}` : undefined}
    >
      {[...rows].map(([at, squares]) => (
        <div key={at} role="row" style={{ top: share(at - top, height), height: share(UNIT, height) }}>
          {squares.map((square) => (
            <div
              key={square}
              id={`square-${square}`}
              role="gridcell"
              aria-label={labels[square]}
              aria-selected={selection && selected.has(square)}
              style={{ left: share((places[square]?.[0] ?? 0) - left, width), width: share(UNIT, width) }}
            />
          ))}
        </div>
      ))}
    </div>
  );
}
