import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dialog } from "../shell/dialogs";
import { reasonOf } from "../shell/notices";

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · anydoku` : "anydoku";
  }, [title]);
}

/** The result of work that starts with a component, and is cancelled with it. */
export function useWork<T>(start: (signal: AbortSignal) => Promise<T>): { result?: T; error?: string } {
  const [state, setState] = useState({});
  useEffect(() => {
    const controller = new AbortController();
    start(controller.signal).then(
      (result) => setState({ result }),
      (error) => setState({ error: reasonOf(error) }),
    );
    return () => controller.abort();
  }, []);
  return state;
}

/** Whether an event belongs to a control that takes text, or arrow keys, itself. */
export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
}

/** Offers a screen the keys that no dialog or control wants. `handle` says whether it took the key. */
export function useKeys(handle: (event: KeyboardEvent) => boolean): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const presses = [" ", "Enter"].includes(event.key) && (event.target as Element).matches("button, a, summary");
      if (!(dialog.value || isTyping(event) || presses) && latest.current(event)) event.preventDefault();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** For a panel of buttons beside a board: a click on one leaves the keyboard with the board. */
export function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest("button")) event.preventDefault();
}
