import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { focusBoard } from "../board/Grid";
import { Geometry } from "../board/geometry";
import type { Tools } from "../core/tools";
import { work } from "../core/work";
import { ShareDialog } from "../exchange/ShareDialog";
import { playSave } from "../play/starting";
import { showDialog } from "../shell/dialogs";
import { reasonOf, warn } from "../shell/notices";
import type { Slot } from "../storage/slot";
import { Bar } from "../ui/Bar";
import { Button } from "../ui/Button";
import { Segments } from "../ui/Choice";
import { keepFocus, useKeys } from "../ui/hooks";
import { Editor } from "./Editor";
import { Findings, Verdict } from "./Findings";
import { isOrdered, pressBoard, pressKey, standsOutside } from "./gestures";
import { InHand } from "./InHand";
import { Palette } from "./Palette";
import { Studio } from "./studio";

/** A narrow screen shows one of these under the board. */
const PANELS: [string, string][] = [
  ["draw", "Draw"],
  ["check", "Check"],
  ["text", "TOML"],
];

function Actions({ studio }: { studio: Studio }) {
  const { name } = studio.view.value;
  const toml = studio.draft.toml() ?? "";
  const share = () => showDialog(<ShareDialog title={name ?? "puzzle"} toml={toml} source={studio.text.value} />);
  const test = () =>
    work("start", [toml]).then(
      (save) => playSave(save, { draft: studio.name }),
      (error) => warn(reasonOf(error)),
    );
  const { canUndo, canRedo } = studio.history;
  return (
    <>
      <Button icon="undo" label="Undo" look="icon" isDisabled={!canUndo.value} onClick={() => studio.travel("undo")} />
      <Button icon="redo" label="Redo" look="icon" isDisabled={!canRedo.value} onClick={() => studio.travel("redo")} />
      <Button icon="share" label="Share" look="quiet" isCompact isDisabled={!toml} onClick={share} />
      <Button icon="play" label="Test-play" look="primary" isCompact isDisabled={!toml} onClick={test} />
    </>
  );
}

export function Workbench({ slot, tools }: { slot: Slot; tools: Tools }) {
  const studio = useMemo(() => new Studio(slot, new tools.Draft(slot.kept?.text ?? "")), [slot]);
  useLayoutEffect(() => () => studio.close(), [studio]);
  useLayoutEffect(focusBoard, []);
  const [panel, setPanel] = useState("draw");
  useKeys((event) => pressKey(studio, event));
  const [view, scene] = [studio.view.value, studio.scene.value];
  const selection = studio.selection.value;
  const geometry = new Geometry(scene.places);
  return (
    <div class={`screen set showing-${panel}`}>
      <Bar back={["set", "All drafts"]} title={view.name ?? "Untitled"} note={`Draft · ${view.size.join("×")}`}>
        <Actions studio={studio} />
      </Bar>
      <main>
        <section class="toolbox" aria-label="Tools" onMouseDown={keepFocus}>
          <Palette studio={studio} />
          <InHand studio={studio} />
        </section>
        <Board
          scene={scene}
          labels={studio.picture.value.labels}
          cursor={selection.at(-1)}
          selection={selection}
          trails={isOrdered(studio) ? [selection.map((square) => geometry.middle(square))] : []}
          margin={standsOutside(studio) ? 0.8 : 0}
          onPress={(point, event) => pressBoard(studio, point, event)}
        />
        <Verdict studio={studio} />
        <div class="panels">
          <Segments label="Panel" options={PANELS} value={panel} onChange={setPanel} />
        </div>
        <Findings studio={studio} />
        <Editor studio={studio} />
      </main>
    </div>
  );
}
