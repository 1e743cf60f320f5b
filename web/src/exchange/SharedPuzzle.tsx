import { work } from "../core/work";
import { playSave } from "../play/starting";
import { DeadEnd, Waiting } from "../ui/DeadEnd";
import { useWork } from "../ui/hooks";
import { unpack } from "./link";

/** Starts a game of the puzzle in a link. */
export function SharedPuzzle({ packed }: { packed: string }) {
  const { error } = useWork(async (signal) => {
    playSave(await work("start", [await unpack(packed)], signal), { replace: true });
  });
  return error ? <DeadEnd title="That link does not open" text={error} /> : <Waiting title="Opening the puzzle…" />;
}
