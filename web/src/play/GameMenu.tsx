import { useState } from "preact/hooks";
import type { ActionName } from "../core/types";
import { showSteps } from "../exchange/link";
import { ShareDialog } from "../exchange/ShareDialog";
import { startDraft } from "../set/starting";
import { closeDialog, showDialog } from "../shell/dialogs";
import { choices } from "../storage/options";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { KeysDialog } from "./KeysDialog";
import { zoomBy } from "./keys";
import { OptionsDialog } from "./OptionsDialog";
import type { Session } from "./session";
import { playNew } from "./starting";

type Props = { session: Session };

function Snapshots({ session }: Props) {
  const [name, setName] = useState("");
  const send = (command: { snapshot: string } | { restore: string }) => {
    closeDialog();
    session.send(command);
  };
  const keep = (event: Event) => {
    event.preventDefault();
    send({ snapshot: name });
  };
  return (
    <Dialog title="Snapshots">
      <form class="row" onSubmit={keep}>
        <label class="field grow">
          <span>Keep the board as it is now, under a name</span>
          <input data-first required value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
        </label>
        <button type="submit" class="button primary">
          Keep
        </button>
      </form>
      <div class="menu">
        {session.view.value.snapshots.map((restore) => (
          <Button key={restore} label={`Restore “${restore}”`} onClick={() => send({ restore })} />
        ))}
      </div>
    </Dialog>
  );
}

export function GameMenu({ session }: Props) {
  const { game } = session;
  const { title, again } = session.view.value;
  const item = (label: string, act: () => void, isDisabled = false) => {
    const choose = () => {
      closeDialog();
      act();
    };
    return <Button label={label} isDisabled={isDisabled} onClick={choose} />;
  };
  const action = (label: string, name: ActionName) => item(label, () => session.do(name), !game.offers(name));
  return (
    <Dialog title="Menu">
      <h3>Help</h3>
      <div class="menu">
        {action("Fill in pencil marks", "mark")}
        {action("Clear pencil marks", "clear")}
        {action("This square’s candidates", "inspect")}
        {action("Rewind to before a mistake", "rewind")}
      </div>
      <h3>Go back</h3>
      <div class="menu">
        {action("Bookmark", "bookmark")}
        {action("Back to the bookmark", "revert")}
        {item("Snapshots…", () => showDialog(<Snapshots session={session} />))}
        {action("Restart", "restart")}
      </div>
      <h3>This puzzle</h3>
      <div class="menu">
        {item("Share or save…", () => showDialog(<ShareDialog title={title} toml={game.toml()} save={game.save()} />))}
        {item("Show the whole solving path", () => showSteps(game.toml()))}
        {item("Open it as a draft", () => startDraft(game.toml()))}
        {action("Change its givens", "edit")}
        {item("Another like it", () => playNew(again), again.variants.length === 0 && !again.technique)}
      </div>
      <h3>The game</h3>
      <div class="menu">
        {item("Larger squares", () => zoomBy(session, 1))}
        {item("Smaller squares", () => zoomBy(session, -1), session.zoom.value === 1)}
        {action(choices.value["sounds.all"] === "on" ? "Sound off" : "Sound on", "mute")}
        {item("Options…", () => showDialog(<OptionsDialog session={session} />))}
        {item("Keys and signs…", () => showDialog(<KeysDialog />))}
      </div>
    </Dialog>
  );
}
