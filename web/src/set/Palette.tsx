import { useState } from "preact/hooks";
import { focusBoard } from "../board/Grid";
import type { ClueTool } from "../core/types";
import { closeDialog, showDialog } from "../shell/dialogs";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Picture } from "../ui/Picture";
import { matches, Search } from "../ui/Search";
import { Words } from "../ui/Words";
import { PuzzleDialog } from "./PuzzleDialog";
import type { Hand, Studio } from "./studio";

const FAVOURITES = "cage thermo arrow whisper renban white-dot black-dot sandwich quadruple little-killer even".split(
  " ",
);
const OWN = [
  ["digit", "Givens"],
  ["region", "Regions"],
  ["fog", "Fog"],
] as const;

function Example({ studio, tool }: { studio: Studio; tool: ClueTool }) {
  return <Picture key={tool} draw={(isDark) => studio.draft.example(tool.key, isDark)} />;
}

function take(studio: Studio, hand: Hand): void {
  studio.take(hand);
  // After any dialog has given the focus back.
  setTimeout(focusBoard);
}

function AllClues({ studio }: { studio: Studio }) {
  const [query, setQuery] = useState("");
  const drawn = studio.tools.value.filter(({ gesture }) => gesture !== "switch");
  const found = drawn.filter(({ title, summary }) => matches(query, title, summary));
  const choose = (tool: ClueTool) => {
    closeDialog();
    take(studio, tool);
  };
  return (
    <Dialog title="All clues" isWide>
      <Search label="Find a clue" query={query} onChange={setQuery} />
      <ul class="shelf">
        {found.map((tool) => (
          <li key={tool.key} class="card">
            <button type="button" onClick={() => choose(tool)}>
              <Example studio={studio} tool={tool} />
              <span>
                <strong>{tool.title}</strong>
                <small>
                  <Words text={tool.summary} />
                </small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      <p class="muted">A kind that you define in the TOML, under a line such as [define.my-line], gets a tool too.</p>
    </Dialog>
  );
}

/** The file's own kinds, the usual ones, and any other that is used or in hand. */
export function Palette({ studio }: { studio: Studio }) {
  const [hand, toml, { clues }] = [studio.hand.value, studio.draft.toml(), studio.view.value];
  const rank = ({ key }: ClueTool) => (toml?.includes(`[define.${key}]`) ? -1 : [...FAVOURITES, key].indexOf(key));
  const isShown = (tool: ClueTool) =>
    rank(tool) < FAVOURITES.length || tool === hand || clues.some(({ key }) => key === tool.key);
  const shown = studio.tools.value.filter((tool) => tool.gesture !== "switch" && isShown(tool));
  return (
    <div class="palette">
      {OWN.map(([own, label]) => (
        <Button
          key={own}
          icon={own}
          label={label}
          look="stacked"
          isPressed={hand === own}
          onClick={() => take(studio, own)}
        />
      ))}
      <Button
        icon="options"
        label="Size, rules"
        look="stacked"
        onClick={() => showDialog(<PuzzleDialog studio={studio} />)}
      />
      {shown
        .sort((one, other) => rank(one) - rank(other))
        .map((tool) => (
          <button
            key={tool.key}
            type="button"
            class="button stacked"
            aria-pressed={hand === tool}
            onClick={() => take(studio, tool)}
          >
            <Example studio={studio} tool={tool} />
            <span>{tool.title}</span>
          </button>
        ))}
      <Button icon="plus" label="All clues" look="stacked" onClick={() => showDialog(<AllClues studio={studio} />)} />
    </div>
  );
}
