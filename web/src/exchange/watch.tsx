// A puzzle can be pasted or dropped anywhere.

import { showDialog } from "../shell/dialogs";
import { isTyping } from "../ui/hooks";
import { OpenDialog } from "./OpenDialog";

let taker: ((text: string) => void) | undefined;

/** Gives pasted text to a screen instead, until what it returns is called. */
export function takePastes(take: (text: string) => void): () => void {
  taker = take;
  return () => {
    taker = undefined;
  };
}

export function watchForPuzzles(): void {
  const receive = (event: Event, data: DataTransfer | null) => {
    const given = data?.files[0] ?? (isTyping(event) ? undefined : data?.getData("text/plain"));
    if (!given) return;
    event.preventDefault();
    event.stopPropagation();
    if (taker && typeof given === "string") taker(given);
    else showDialog(<OpenDialog given={given} />);
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData), { capture: true });
  addEventListener("drop", (event) => receive(event, event.dataTransfer), { capture: true });
  // A click that slips on one of the page's own links would otherwise drop it on the page, as if it were a puzzle.
  addEventListener("dragstart", (event) => (event.target as Element).matches?.("a, img") && event.preventDefault());
  addEventListener("dragover", (event) => event.preventDefault());
}
