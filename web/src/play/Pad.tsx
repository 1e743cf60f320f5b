import { focusBoard } from "../board/Grid";
import { UNIT } from "../board/geometry";
import { catalogue } from "../core/start";
import { capitalised } from "../shell/notices";
import { choices } from "../storage/options";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choice";
import { Icon } from "../ui/Icon";
import { Keypad } from "../ui/Keypad";
import { type ModeKind, modesOf, paint } from "./modes";
import { picksSymbolFirst } from "./options";
import type { Session } from "./session";

type Props = { session: Session };

/** A board that is wider than this many squares has a button to enlarge it. */
const LARGE_BOARD = 12;

function Colours({ session }: Props) {
  const marks = session.view.value.keys.map(({ symbol, name }): [number, string] => [symbol, `On mark ${name}`]);
  const choose = (mark: number | null) => {
    session.colouredMark.value = mark;
    focusBoard();
  };
  return (
    <div class="keys colours">
      {catalogue().colours.map((name, place) => (
        <button key={name} type="button" class={`key tint-${name}`} onClick={() => paint(session, place)}>
          {capitalised(name)}
        </button>
      ))}
      <Select
        label="Colour goes to"
        options={[[null, "On squares"], ...marks]}
        value={session.colouredMark.value}
        onChange={choose}
      />
    </div>
  );
}

function Keys({ session, kind }: Props & { kind: ModeKind | undefined }) {
  const { keys, isDrawingBorders } = session.view.value;
  if (kind === "colour") return <Colours session={session} />;
  if (kind === "pen") {
    return (
      <p class="keys advice">
        Drag between squares for a line, or along their sides for a border. Again, to rub it out.
      </p>
    );
  }
  if (isDrawingBorders) {
    return <p class="keys advice">Drag over squares to join them. Tap a side, or drag along it, for a border.</p>;
  }
  const highlights = ["tools.holders", "tools.places"].some((key) => choices.value[key] === "on");
  const showsChosen = picksSymbolFirst() || highlights;
  return (
    <Keypad count={keys.length} look={kind} onErase={() => session.do("delete")}>
      {keys.map(({ symbol, name, isSelected, isComplete, isStarved }) => (
        <button
          key={symbol}
          type="button"
          class={`key${isComplete ? " complete" : ""}${name.length > 2 ? " worded" : ""}`}
          aria-label={`${name}${isComplete ? ", all placed" : ""}${isStarved ? ", has no place" : ""}`}
          aria-pressed={showsChosen ? isSelected : undefined}
          onClick={() => session.write({ press: symbol })}
        >
          <span>{name}</span>
          {(isComplete || isStarved) && <Icon name={isStarved ? "warning" : "check"} />}
        </button>
      ))}
    </Keypad>
  );
}

export function Pad({ session }: Props) {
  const modes = modesOf(session);
  const action = (name: "undo" | "redo" | "check" | "hint", shortcut: string) => (
    <Button
      icon={name}
      label={capitalised(name)}
      look="stacked"
      shortcut={shortcut}
      isDisabled={!session.game.offers(name)}
      onClick={() => session.do(name)}
    />
  );
  return (
    <section class="pad" aria-label="Pad">
      <div class="modes" hidden={modes.length < 2}>
        {modes.map(({ kind, name, key, isHeld, hold }) => (
          <Button key={name} icon={kind} label={name} look="stacked" isPressed={isHeld} shortcut={key} onClick={hold} />
        ))}
      </div>
      <Keys session={session} kind={modes.find(({ isHeld }) => isHeld)?.kind} />
      <div class="actions">
        {action("undo", "Ctrl+Z")}
        {action("redo", "Ctrl+Y")}
        <Button
          icon="several"
          label="Several"
          look="stacked"
          shortcut="or hold Ctrl, to select several squares"
          isPressed={session.isAdding.value}
          onClick={() => {
            session.isAdding.value = !session.isAdding.value;
          }}
        />
        {session.scene.value.frame[2] > LARGE_BOARD * UNIT && (
          <Button
            icon="zoom"
            label="Zoom"
            look="stacked"
            shortcut="+ and −"
            isPressed={session.zoom.value > 1}
            onClick={() => {
              session.zoom.value = session.zoom.value > 1 ? 1 : 2;
            }}
          />
        )}
        {action("check", "K")}
        {action("hint", "H")}
      </div>
    </section>
  );
}
