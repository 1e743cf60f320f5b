import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { core } from "../core/start";
import type { Path, Scene } from "../core/types";
import { work } from "../core/work";
import { unpack } from "../exchange/link";
import { showDialog } from "../shell/dialogs";
import { capitalised } from "../shell/notices";
import { go } from "../shell/route";
import { isDark } from "../shell/theme";
import { Bar } from "../ui/Bar";
import { Button } from "../ui/Button";
import { DeadEnd, Waiting } from "../ui/DeadEnd";
import { Dialog } from "../ui/Dialog";
import { useKeys, useWork } from "../ui/hooks";
import { Sentences } from "../ui/Sentences";

const ENDINGS = {
  solved: { title: "Solved", text: "Every square is filled." },
  many: { title: "Several solutions", text: "Each step so far holds in all of them, and nothing tells them apart." },
  none: { title: "No solution", text: "Its clues cannot all hold, so there is no path. Set shows which ones clash." },
  stalled: { title: "Stuck", text: "The puzzle has one solution, but none of the techniques gets further." },
};

export function Steps({ packed }: { packed: string }) {
  const { result, error } = useWork(async (signal) => {
    const toml = await unpack(packed);
    return { toml, path: JSON.parse(await work("explain", [toml], signal)) as Path };
  });
  if (error) return <DeadEnd title="There is no path to show" text={error} />;
  return result ? <Walk {...result} packed={packed} /> : <Waiting title="Working out the path…" />;
}

function Walk({ toml, path, packed }: { toml: string; path: Path; packed: string }) {
  const board = useMemo(() => new core.Board(toml, path.whole), [toml, path]);
  useEffect(() => () => board.free(), [board]);
  const [place, setPlace] = useState(0);
  const { steps } = path;
  const turnTo = (wanted: number) => setPlace(Math.min(Math.max(wanted, 0), steps.length));
  useKeys(({ key, altKey }) => {
    const wanted = { ArrowRight: place + 1, ArrowLeft: place - 1, Home: 0, End: steps.length }[key];
    if (wanted === undefined || altKey) return false;
    turnTo(wanted);
    return true;
  });
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => void list.current?.children[place]?.scrollIntoView({ block: "nearest" }), [place]);

  const step = steps[place] ?? ENDINGS[path.ending];
  const { scene, labels }: { scene: Scene; labels: string[] } = JSON.parse(board.show(place, isDark.value));
  const showRules = () =>
    showDialog(
      <Dialog title="Rules">
        <Sentences all={path.rules} />
      </Dialog>,
    );
  return (
    <div class="screen steps">
      <Bar
        back={["learn", "Learn"]}
        title={path.title ?? "Solving path"}
        note={place < steps.length ? `Step ${place + 1} of ${steps.length}` : "The end"}
      >
        <Button icon="rules" label="Rules" look="icon" onClick={showRules} />
        <Button icon="play" label="Play it yourself" look="quiet" isCompact onClick={() => go("puzzle", packed)} />
      </Bar>
      <main>
        <Board scene={scene} labels={labels} />
        <div class="side">
          <section class="commentary" aria-label="This step">
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
            <div class="said" role="status" tabIndex={0}>
              <h2>{capitalised(step.title)}</h2>
              <Sentences all={step.text.split("\n")} />
            </div>
            <small class="wide-only">To keep the picture clear, some squares do not show their candidates.</small>
          </section>
          <div class="row transport">
            <Button
              icon="back"
              label="Back"
              isCompact
              shortcut="←"
              isDisabled={place === 0}
              onClick={() => turnTo(place - 1)}
            />
            <input
              type="range"
              aria-label="Step"
              min={1}
              max={steps.length + 1}
              value={place + 1}
              onInput={({ currentTarget }) => turnTo(currentTarget.valueAsNumber - 1)}
            />
            <Button
              label="Next"
              look="primary"
              shortcut="→"
              isDisabled={place === steps.length}
              onClick={() => turnTo(place + 1)}
            />
          </div>
          <ol class="path" ref={list} aria-label="All steps">
            {steps.map(({ title, level }, at) => (
              <li key={at}>
                <button type="button" aria-current={at === place ? "step" : undefined} onClick={() => turnTo(at)}>
                  <small>{at + 1}</small>
                  {capitalised(title)}
                  {level > 2 && <em>level {level}</em>}
                </button>
              </li>
            ))}
          </ol>
        </div>
      </main>
    </div>
  );
}
