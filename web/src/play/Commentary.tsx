import { useLayoutEffect, useRef } from "preact/hooks";
import type { ActionName } from "../core/types";
import { go } from "../shell/route";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Sentences } from "../ui/Sentences";
import { modesOf } from "./modes";
import type { Session } from "./session";
import { playNew } from "./starting";

type Props = { session: Session };

function Won({ session }: Props) {
  const { again } = session.view.value;
  const { draft } = session;
  const canRepeat = again.variants.length > 0 || again.technique;
  return (
    <div class="row">
      {draft && <Button label="Back to the draft" look="primary" onClick={() => go("set", draft)} />}
      {!draft && canRepeat && (
        <Button label="Play another" look="primary" onClick={() => playNew(again, { replace: true })} />
      )}
      <Button label="All puzzles" look={draft || canRepeat ? "plain" : "primary"} onClick={() => go("")} />
    </div>
  );
}

function HintActions({ session }: Props) {
  const { hasMore, canApply } = session.view.value.hint ?? {};
  const offered = (label: string, name: ActionName, shortcut: string, look: "plain" | "primary" = "plain") =>
    session.game.offers(name) && (
      <Button label={label} look={look} shortcut={shortcut} onClick={() => session.do(name)} />
    );
  return (
    <div class="row">
      {hasMore && !canApply && offered("Tell me more", "hint", "H", "primary")}
      {canApply && offered("Do it", "apply-hint", "Y", "primary")}
      {canApply && hasMore && offered("Why?", "why", "W")}
      {canApply && offered("Next step", "next-step", "J")}
      <Button label="Close" look="quiet" shortcut="Esc" onClick={() => session.do("cancel")} />
    </div>
  );
}

function Lesson({ session }: Props) {
  const { lesson } = session.view.value;
  const wanted = modesOf(session).find(({ kind }) => kind === lesson?.tool);
  const how = `Choose ${wanted?.isHeld ? "" : `${wanted?.name}, then `}the dotted square, then the number.`;
  return (
    <p class="lesson">
      {lesson?.text} {wanted && <strong>{how}</strong>}
    </p>
  );
}

/** What the game has to say: its messages, a hint, a lesson, the win, or else what is under the cursor. */
export function Commentary({ session }: Props) {
  const view = session.view.value;
  const messages = session.messages.value;
  const { hint, lesson, isSolved, isEditing, busy, typed } = view;
  const isQuiet = messages.length === 0 && !hint && !lesson && !busy && !isSolved && !isEditing;
  const [square = "", ...clues] = view.described;
  const mood = isSolved ? " won" : hint ? " hinting" : lesson || isEditing ? " teaching" : "";
  // A hint grows at its end, and its newest words must not be out of sight.
  const said = useRef<HTMLDivElement>(null);
  const shown = useRef(0);
  useLayoutEffect(() => {
    const lines = hint?.lines.length ?? 0;
    const newest = said.current?.querySelectorAll<HTMLElement>(".sentences p")[shown.current];
    said.current?.scrollTo(0, lines > shown.current && shown.current > 0 && newest ? newest.offsetTop : 0);
    shown.current = lines;
  }, [hint?.lines.join()]);
  return (
    <section class={`commentary${mood}`} aria-label="Messages">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div class="said" role="status" tabIndex={0} ref={said}>
        {isSolved && <h2>Well done!</h2>}
        {messages.map(({ said, tone }) => (
          <p key={said} class={`message ${tone.toLowerCase()}`}>
            {(tone === "Warning" || tone === "Refusal") && <Icon name="warning" />}
            {said}
          </p>
        ))}
        {busy && <p class="patient">{busy}…</p>}
        {isEditing && messages.length === 0 && <p>Type the givens row by row, with 0 for an empty square.</p>}
        {typed && <p>Typed {typed}. Enter writes it.</p>}
        {hint ? <Sentences all={hint.lines} /> : lesson && <Lesson session={session} />}
        {isQuiet && (
          <div class="muted">
            <Sentences
              all={
                view.totals.length > 0 ? [view.totals.join(" · ")] : [...view.problems.slice(0, 2), ...clues, square]
              }
            />
          </div>
        )}
      </div>
      {busy && (
        <div class="patient">
          <Button label="Cancel" onClick={() => session.do("cancel")} />
        </div>
      )}
      {hint && <HintActions session={session} />}
      {isSolved && <Won session={session} />}
      {isEditing && (
        <div class="row">
          <Button label="Play it" look="primary" onClick={() => session.do("edit")} />
          <Button label="Erase all" onClick={() => session.do("erase-all")} />
        </div>
      )}
    </section>
  );
}
