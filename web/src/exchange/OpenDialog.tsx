import { useEffect, useRef, useState } from "preact/hooks";
import { closeDialog } from "../shell/dialogs";
import { reasonOf } from "../shell/notices";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Refusal } from "../ui/Words";
import { open } from "./opening";

/** The core puts a file's name before a fault's place, and pasted text has none. */
function withLine(reason: string): string {
  return reason.replace(/^The text:(\d+)(:\d+)?:/, "Line $1:");
}

/** `given` is what was pasted or dropped on the page, which is opened at once. */
export function OpenDialog({ given }: { given?: File | string }) {
  const [text, setText] = useState(typeof given === "string" ? given : "");
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const attempt = useRef(new AbortController());
  const chooser = useRef<HTMLInputElement>(null);
  const take = (input: File | string | undefined) => {
    if (input === undefined) return;
    attempt.current.abort();
    attempt.current = new AbortController();
    setState({ isBusy: true });
    open(input, attempt.current.signal).then(closeDialog, (error) => setState({ error: withLine(reasonOf(error)) }));
  };
  useEffect(() => {
    if (typeof given === "string") setText(given);
    take(given);
    return () => attempt.current.abort();
  }, [given]);
  return (
    <Dialog title="Open a puzzle">
      <label class="field">
        <span>Paste a SudokuPad, f-puzzles or Sudoku Maker link, a line or a grid of digits, or TOML</span>
        <textarea
          data-first
          class="code"
          rows={6}
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <Refusal text={state.error} />
      <div class="row">
        <Button label={state.isBusy ? "Reading…" : "Open"} look="primary" onClick={() => take(text)} />
        <Button icon="open" label="Choose a file…" onClick={() => chooser.current?.click()} />
        <input hidden type="file" ref={chooser} onChange={({ currentTarget }) => take(currentTarget.files?.[0])} />
      </div>
      <p class="muted">You can also paste, or drop a file, on any screen. Saved games from the terminal open too.</p>
    </Dialog>
  );
}
