import { useMemo } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Sentences } from "../ui/Sentences";
import type { Session } from "./session";

/** Beside the board, where there is room. */
export function Rules({ session }: { session: Session }) {
  // The rules grow as fog lifts, and the board's fixed layer changes with them.
  const rules = useMemo(() => session.game.rules(), [session.scene.value.layers[2]]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="rules" aria-label="Rules" tabIndex={0}>
      <h2>Rules</h2>
      <Sentences all={rules} />
    </section>
  );
}

export function RulesDialog({ session }: { session: Session }) {
  const clues = session.game.clues();
  return (
    <Dialog title="Rules">
      <Sentences all={session.game.rules()} />
      {clues.length > 0 && (
        <details>
          <summary>Each clue in words</summary>
          <Sentences all={clues} />
        </details>
      )}
    </Dialog>
  );
}
