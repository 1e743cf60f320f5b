import { useMemo } from "preact/hooks";
import { catalogue } from "../core/start";
import { closeDialog } from "../shell/dialogs";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Sentences } from "../ui/Sentences";
import { Words } from "../ui/Words";
import type { Session } from "./session";

type Props = { session: Session };

/** A setter's own words come first, since they may hold rules that the game could not read. */
function AllRules({ session }: Props) {
  const { description } = session.view.value;
  // The rules grow as fog lifts, and the board's fixed layer changes with them.
  const rules = useMemo(() => session.game.rules(), [session.scene.value.layers[2]]);
  const own = description?.split("\n") ?? [];
  const checked = rules.filter((rule) => !own.includes(rule));
  if (!description || catalogue().variants.some(({ about }) => about === description)) return <Sentences all={rules} />;
  return (
    <>
      <Sentences all={own} />
      <h3>What the game checks</h3>
      <div class="muted">
        <Sentences all={checked} />
      </div>
    </>
  );
}

/** Beside the board, where there is room. */
export function Rules({ session }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="rules" aria-label="Rules" tabIndex={0}>
      <h2>Rules</h2>
      <AllRules session={session} />
    </section>
  );
}

/** As the opening of a game, it has the puzzle's name and a button to start. */
export function RulesDialog({ session, isOpening }: Props & { isOpening?: boolean }) {
  const [clues, { title, author }] = [session.game.clues(), session.view.peek()];
  const start = <Button icon="play" label="Start" look="primary" onClick={closeDialog} />;
  return (
    <Dialog title={isOpening ? title : "Rules"} foot={isOpening && start}>
      {author && <p class="muted">Set by {author}</p>}
      {session.warnings.length > 0 && (
        <div class="aside">
          {session.warnings.map((warning) => (
            <p key={warning}>
              <Words text={warning} />
            </p>
          ))}
        </div>
      )}
      <AllRules session={session} />
      {clues.length > 0 && (
        <details>
          <summary>Each clue in words</summary>
          <Sentences all={clues} />
        </details>
      )}
    </Dialog>
  );
}
