import { useLayoutEffect, useRef } from "preact/hooks";
import type { ClueTool, Gesture } from "../core/types";
import { Keypad } from "../ui/Keypad";
import { Refusal, Words } from "../ui/Words";
import { ClueCard } from "./ClueCard";
import { Setting } from "./Setting";
import type { Studio } from "./studio";

const HOW: Record<Gesture | "region" | "fog", string> = {
  line: "Drag along the line, from its start.",
  area: "Drag over its squares.",
  pair: "Tap between two squares, or drag from one to the other.",
  corner: "Tap a corner where four squares meet.",
  outside: "Tap outside the board, at the end of a row or a column.",
  diagonal: "Drag along the diagonal, starting at the edge of the board.",
  switch: "",
  region: "Drag over all the squares of one region.",
  fog: "Drag over squares to cover them, or to uncover them.",
};

function Givens({ studio }: { studio: Studio }) {
  const { symbols, clues } = studio.view.value;
  const cursor = studio.selection.value.at(-1) ?? 0;
  const isDrawn = (key: string) => studio.tools.value.some((tool) => tool.key === key && tool.gesture !== "switch");
  return (
    <>
      <Keypad count={symbols.length} onErase={() => studio.give(null)}>
        {symbols.map((name, symbol) => (
          <button key={name} type="button" class="key" onClick={() => studio.give(symbol)}>
            {name}
          </button>
        ))}
      </Keypad>
      {clues.map(
        ({ key, squares }, place) =>
          squares.includes(cursor) &&
          isDrawn(key) && <ClueCard key={`${key} ${place}`} studio={studio} place={place} />,
      )}
      <small>Choose a square to give it a digit, or to change or delete the clues on it.</small>
    </>
  );
}

function Kind({ studio, tool }: { studio: Studio; tool: ClueTool }) {
  const [drawn, done] = [studio.drawn.value, studio.strokes.value.length];
  const card = useRef<HTMLDivElement>(null);
  // A number is most often typed next. A screen's keyboard would hide the board, so there it waits for a tap.
  useLayoutEffect(() => {
    const [first] = tool.fields;
    if (drawn === undefined || !first?.is_numeric || !first.example || !matchMedia("(pointer: fine)").matches) return;
    const input = card.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, [drawn]);
  const keep = (name: string) => (text: string) => {
    studio.settings.value = { ...studio.settings.value, [name]: text };
    return undefined;
  };
  return (
    <>
      <div ref={card}>{drawn !== undefined && <ClueCard key={drawn} studio={studio} place={drawn} />}</div>
      <p>
        <strong>{done > 0 ? `Now drag over part ${done + 1} of ${tool.strokes.length}.` : HOW[tool.gesture]}</strong>{" "}
        <span class="muted">
          <Words text={tool.summary} />
        </span>
      </p>
      {drawn === undefined &&
        tool.fields.map((field) => (
          <Setting
            key={`${tool.key} ${field.name}`}
            field={field}
            value={studio.settings.value[field.name] ?? ""}
            onChange={keep(field.name)}
          />
        ))}
    </>
  );
}

/** How to use the tool in hand, and its settings. */
export function InHand({ studio }: { studio: Studio }) {
  const hand = studio.hand.value;
  return (
    <div class="in-hand">
      <Refusal text={studio.message.value} />
      {hand === "digit" ? (
        <Givens studio={studio} />
      ) : (
        <>
          {typeof hand === "string" ? <strong>{HOW[hand]}</strong> : <Kind studio={studio} tool={hand} />}
          <small class="wide-only">Or hold Shift, choose squares with the arrows or by clicks, and press Enter.</small>
        </>
      )}
    </div>
  );
}
