import { Dialog } from "../ui/Dialog";

const KEYS = [
  ["Arrows", "Move. With Shift or Ctrl, select more squares"],
  ["A symbol", "Write it, or take it out. Enter ends a long one"],
  ["Shift + a digit", "A corner mark"],
  ["Ctrl + a digit", "A centre mark"],
  ["Ctrl + Shift + a digit", "A colour"],
  ["Z, X, C, V, B", "Digit, corner, centre, colour, pen"],
  ["Space", "The next mode"],
  ["Delete", "Clear the value; again, the marks; again, the colours"],
  ["Enter", "In a layer, the next value. With Regions, join the selection"],
  ["Shift + an arrow", "With the pen, a line"],
  ["Ctrl + an arrow", "With the pen or Regions, a border"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["Ctrl + A", "Select every square. With Shift, only the cursor’s"],
  ["Double click, long press", "Select the squares that have the same digit, colours or marks"],
  ["H, W", "A hint, or more of it; why nothing else fits"],
  ["Y, J", "Do what the hint says; show the step after it"],
  ["K", "Check for mistakes"],
  ["M, D", "Fill in the pencil marks; say the square’s candidates"],
  ["N", "The next empty square. With Shift, the one before"],
  ["P", "Pause"],
  ["+, −", "Larger, or smaller, squares"],
  ["Esc", "Cancel the wait, the hint or the selection"],
];

const SIGNS = [
  ["!", "This digit breaks a rule"],
  ["×", "Check found a mistake here"],
  ["#", "Nothing can go here"],
  ["~", "Some digit has no place left in this row, column or box"],
  ["+", "The digit chosen on the pad could go here"],
  ["=", "The last empty square of a row, column or box"],
  ["$", "The last place on the board for some digit"],
  ["^", "The only place for some digit in a row, column or box"],
  ["&", "Only one digit fits here"],
  ["A small letter", "The initial of a colour that you gave the square"],
];

function Table({ rows }: { rows: string[][] }) {
  return (
    <table>
      <tbody>
        {rows.map(([key, meaning]) => (
          <tr key={key}>
            <th scope="row">{key}</th>
            <td>{meaning}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function KeysDialog() {
  return (
    <Dialog title="Keys and signs">
      <h3>Keys</h3>
      <Table rows={KEYS} />
      <p class="muted">Where a letter is one of the puzzle’s symbols, hold Alt for its command.</p>
      <h3>Signs on the board</h3>
      <Table rows={SIGNS} />
      <p class="muted">Most of these belong to helps that you can switch on in the options.</p>
    </Dialog>
  );
}
