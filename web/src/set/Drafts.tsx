import { useMemo } from "preact/hooks";
import { catalogue } from "../core/start";
import { workInTurn } from "../core/work";
import { emptyBoard } from "../home/samples";
import { Page } from "../shell/Page";
import { allIn } from "../storage/slot";
import { Button } from "../ui/Button";
import { Picture } from "../ui/Picture";
import { Shelf } from "../ui/Shelf";
import { blankDraft, startDraft } from "./starting";

const BOARDS = ["4x4", "6x6", "8x8", "jigsaw", "latin-square", "samurai"];

export function Drafts() {
  const drafts = useMemo(() => allIn("draft"), []);
  const boards = BOARDS.flatMap((board) => catalogue().variants.filter(({ name }) => name === board));
  return (
    <Page section="set">
      <section class="hero">
        <h1>Set your own</h1>
        <p>Draw any clue, or invent one. After each change you see whether it has one solution, and how hard it is.</p>
        <div class="row">
          <Button icon="plus" label="New puzzle" look="primary" onClick={() => startDraft(blankDraft("classic"))} />
        </div>
      </section>
      {drafts.length > 0 && (
        <section>
          <h2>Your drafts</h2>
          <Shelf folder="draft" all={drafts} />
        </section>
      )}
      <section>
        <h2>Or start from another board</h2>
        <ul class="gallery">
          {boards.map(({ name, title }) => (
            <li key={name}>
              <button type="button" class="card" onClick={() => startDraft(blankDraft(name))}>
                <Picture draw={(isDark) => workInTurn("picture", [emptyBoard([name]), isDark])} />
                <strong>{title}</strong>
              </button>
            </li>
          ))}
        </ul>
      </section>
    </Page>
  );
}
