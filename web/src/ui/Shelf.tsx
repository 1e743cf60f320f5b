import { useState } from "preact/hooks";
import { workInTurn } from "../core/work";
import { closeDialog, showDialog } from "../shell/dialogs";
import { address } from "../shell/route";
import { type Folder, forget, type Kept } from "../storage/slot";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Picture } from "./Picture";

type Named = Kept & { name: string };

/** Games or drafts to go on with. */
export function Shelf({ folder, all }: { folder: Folder; all: Named[] }) {
  const [gone, setGone] = useState<Named[]>([]);
  const discard = (kept: Named) => {
    const confirm = () => {
      forget(folder, kept.name);
      setGone([...gone, kept]);
      closeDialog();
    };
    showDialog(
      <Dialog title={`Delete this ${folder}?`}>
        <p>“{kept.title}” will be gone for good.</p>
        <div class="row">
          <Button label="Keep it" look="primary" onClick={closeDialog} />
          <Button label="Delete" icon="bin" onClick={confirm} />
        </div>
      </Dialog>,
    );
  };
  return (
    <ul class="shelf">
      {all
        .filter(({ name }) => gone.every((kept) => kept.name !== name))
        .map((kept) => (
          <li key={kept.name} class="card">
            <a href={address(folder === "game" ? "play" : "set", kept.name)}>
              <Picture
                draw={(dark) => workInTurn(folder === "game" ? "pictureOfSave" : "picture", [kept.text, dark])}
              />
              <span>
                <strong>{kept.title}</strong>
                <small>{kept.note}</small>
              </span>
            </a>
            <Button icon="bin" label={`Delete ${kept.title}`} look="icon" onClick={() => discard(kept)} />
          </li>
        ))}
    </ul>
  );
}
