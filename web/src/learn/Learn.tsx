import { useState } from "preact/hooks";
import { catalogue } from "../core/start";
import { randomSeed, work } from "../core/work";
import { showSteps } from "../exchange/link";
import { OpenDialog } from "../exchange/OpenDialog";
import { LevelChoice } from "../home/LevelChoice";
import { pictureOf } from "../home/samples";
import { playNew, playTutorial } from "../play/starting";
import { showDialog } from "../shell/dialogs";
import { capitalised } from "../shell/notices";
import { Page } from "../shell/Page";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { useWork } from "../ui/hooks";
import { Picture } from "../ui/Picture";

function Making({ variant, level }: { variant: string; level: number | null }) {
  const { error } = useWork(async (signal) =>
    showSteps(await work("generate", [variant, randomSeed(), level], signal)),
  );
  return (
    <Dialog title={error ? "No puzzle was made" : "Making a puzzle…"}>
      <p role="status">{error ?? "Close this to cancel."}</p>
    </Dialog>
  );
}

function ExampleDialog() {
  const [variant, setVariant] = useState("classic");
  const [level, setLevel] = useState<number | null>(3);
  const variants = catalogue().variants.map(({ name, title }): [string, string] => [name, title]);
  return (
    <Dialog title="Watch a puzzle solved">
      <Select label="Variant" options={variants} value={variant} onChange={setVariant} />
      <LevelChoice level={level} onChange={setLevel} />
      <div class="row">
        <Button label="Show me" look="primary" onClick={() => showDialog(<Making variant={variant} level={level} />)} />
      </div>
    </Dialog>
  );
}

function Techniques() {
  const { techniques, levels } = catalogue();
  return levels.map((name, place) => {
    const here = techniques.filter(({ level }) => level === place + 1);
    return (
      here.length > 0 && (
        <div key={name}>
          <h3>
            Level {place + 1}: {name}
          </h3>
          <ul class="techniques">
            {here.map(({ id, title, idea }) => (
              <li key={id}>
                <button
                  type="button"
                  class="card"
                  onClick={() => playNew({ variants: [], level: null, technique: id })}
                >
                  <strong>{capitalised(title)}</strong>
                  <small>{idea}</small>
                </button>
              </li>
            ))}
          </ul>
        </div>
      )
    );
  });
}

export function Learn() {
  return (
    <Page section="learn">
      <section class="hero">
        <h1>Learn to solve</h1>
      </section>
      <div class="features">
        <section class="card">
          <Picture draw={pictureOf("4x4")} />
          <div>
            <h2>Your first Sudoku</h2>
            <p>A small puzzle with the numbers 1 to 4, and a word at each move.</p>
            <Button icon="play" label="Start the lesson" look="primary" onClick={playTutorial} />
          </div>
        </section>
        <section class="card">
          <Picture draw={pictureOf("thermo")} />
          <div>
            <h2>Step through a puzzle</h2>
            <p>See every step of a solve, in words and in pictures.</p>
            <div class="row">
              <Button label="A new one…" onClick={() => showDialog(<ExampleDialog />)} />
              <Button label="Your own…" onClick={() => showDialog(<OpenDialog />)} />
            </div>
          </div>
        </section>
      </div>
      <section>
        <h2>Practise a technique</h2>
        <p class="muted">Each opens a position where it is the way forward.</p>
        <Techniques />
      </section>
    </Page>
  );
}
