import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Board } from "../board/Board";
import { focusBoard } from "../board/Grid";
import type { Point } from "../board/geometry";
import { takePastes } from "../exchange/watch";
import { showDialog } from "../shell/dialogs";
import { Bar } from "../ui/Bar";
import { Button } from "../ui/Button";
import { DeadEnd, Waiting } from "../ui/DeadEnd";
import { keepFocus, useKeys } from "../ui/hooks";
import { Commentary } from "./Commentary";
import { GameMenu } from "./GameMenu";
import { KeysDialog } from "./KeysDialog";
import { pressKey } from "./keys";
import { Pad } from "./Pad";
import { pressBoard } from "./pointer";
import { Rules, RulesDialog } from "./Rules";
import type { Session } from "./session";
import { playNew, sessionNamed } from "./starting";

export function Play({ id }: { id: string }) {
  const session = useMemo(() => sessionNamed(id), [id]);
  useLayoutEffect(() => session?.run(), [session]);
  if (!session) return <DeadEnd title="That game is not here" text="Games are kept in the browser that played them." />;
  return <Started session={session} />;
}

function Started({ session }: { session: Session }) {
  const { isBlank, busy } = session.view.value;
  if (!isBlank) return <Game session={session} />;
  if (busy) return <Waiting title="Making your puzzle…" />;
  return <DeadEnd title="No puzzle was made" text={session.messages.value.map(({ said }) => said).join(" ")} />;
}

/** Nobody is timed in a lesson, and in practice the clock's place offers another position. */
function Timing({ session }: { session: Session }) {
  const { lesson, again, clock, isPaused, isSolved } = session.view.value;
  if (again.technique) {
    const another = () => playNew(again, { replace: true });
    return <Button icon="again" label="Another position" look="quiet" isCompact onClick={another} />;
  }
  if (lesson) return null;
  return (
    <>
      {clock && (
        <span class="clock" role="timer">
          {clock}
        </span>
      )}
      {!isSolved && (
        <Button icon="pause" label="Pause" look="icon" isPressed={isPaused} onClick={() => session.do("pause")} />
      )}
    </>
  );
}

function Game({ session }: { session: Session }) {
  const view = session.view.value;
  const trails = useSignal<Point[][]>([]);
  useKeys((event) => {
    if (event.key !== "?") return pressKey(session, event);
    showDialog(<KeysDialog />);
    return true;
  });
  useLayoutEffect(() => {
    focusBoard();
    return view.isEditing ? takePastes((paste) => session.send({ paste })) : undefined;
  }, [view.isEditing, view.isPaused]);
  useLayoutEffect(() => {
    if (session.startsWithRules) showDialog(<RulesDialog session={session} isOpening />);
  }, [session]);

  const score = view.score !== null && !view.isEditing && !view.lesson && `score ${view.score}`;
  const byline = [view.author && `by ${view.author}`, view.level, score].filter(Boolean).join(" · ");
  return (
    <div class="screen play">
      <Bar
        back={session.draft ? ["set", "Back to the draft", session.draft] : ["", "All puzzles"]}
        title={view.title}
        note={
          <>
            <span data-status>{view.status}</span>
            <span class="wide-only">{byline && ` · ${byline}`}</span>
          </>
        }
      >
        <Timing session={session} />
        <Button icon="rules" label="Rules" look="icon" onClick={() => showDialog(<RulesDialog session={session} />)} />
        <Button icon="more" label="Menu" look="icon" onClick={() => showDialog(<GameMenu session={session} />)} />
      </Bar>
      <main>
        {view.isPaused ? (
          <div class="stage paused">
            <Button icon="play" label="Resume" look="primary" onClick={() => session.do("pause")} />
          </div>
        ) : (
          <Board
            scene={session.scene.value}
            labels={view.labels}
            cursor={view.cursor}
            selection={view.selection}
            trails={trails.value}
            zoom={session.zoom.value}
            onPress={(point, event) => pressBoard(session, trails, point, event)}
          />
        )}
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps a click from taking the focus. */}
        <div class="side" onMouseDown={keepFocus}>
          <Rules session={session} />
          <Commentary session={session} />
          <Pad session={session} />
        </div>
      </main>
    </div>
  );
}
