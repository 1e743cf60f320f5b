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
  ["Ctrl + A", "Select every square"],
  ["H, W", "A hint, or more of it; why nothing else fits"],
  ["Y, J", "Do what the hint says; show the step after it"],
  ["K", "Check for mistakes"],
  ["M, D", "Fill in the pencil marks; say the square’s candidates"],
  ["N", "The next empty square"],
  ["P", "Pause"],
  ["+, −", "Larger, or smaller, squares"],
  ["Esc", "Cancel the wait, the hint or the selection"],
];

export function KeysDialog() {
  return (
    <Dialog title="Keys">
      <table>
        <tbody>
          {KEYS.map(([key, does]) => (
            <tr key={key}>
              <th scope="row">{key}</th>
              <td>{does}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">Where a letter is one of the puzzle’s symbols, hold Alt for its command.</p>
    </Dialog>
  );
}
