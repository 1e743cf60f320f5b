//! All that can happen to a game.

use std::time::Duration;

use super::{Done, Preference, Recipe};
use crate::board::Colour;
use crate::layout::Square;
use crate::puzzle::Puzzle;
use crate::symbols::{Symbol, SymbolSet};

/// An input to [`Game::apply`](super::Game::apply). One that writes acts on the whole selection, as one step of undo.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Action {
    /// Moves the cursor, over holes and round the edges.
    Move(Direction),
    /// Moves the cursor, and adds its new square to the selection.
    Extend(Direction),
    /// Puts the cursor on a square, and selects that alone.
    Cursor(Square),
    /// Adds a square to the selection.
    Include(Square),
    /// Adds a square to the selection, or takes it out.
    Toggle(Square),
    /// Selects every square.
    SelectAll,
    /// Selects the cursor's square alone.
    Deselect,

    /// Goes to a square, and sets or clears the pad's symbol there, as a value or as a mark.
    Click(Square),
    /// Selects a symbol on the pad.
    Choose(Symbol),
    /// Selects the symbol so many places along the pad.
    Step(isize),
    /// A key that is a symbol, or part of a long one.
    Type(char),
    /// Enter or Space: applies the typed symbol, or else the pad's.
    Apply,
    /// Delete or Backspace: takes back a typed character, or erases the value, or in pencil mode the pad's mark.
    Erase,
    /// Changes between pen and pencil.
    SwitchPencil,
    /// Colours the selection. The same colour again, or none, clears it.
    Paint(Option<Colour>),
    /// Writes in these squares, whatever the mode and the selection.
    Write(Vec<Square>, Entry),

    /// Fills in the pencil marks of every empty square.
    Mark,
    /// Removes all pencil marks.
    Clear,
    /// Takes back a move.
    Undo,
    /// Makes an undone move again.
    Redo,
    /// Remembers the present point of the history.
    Bookmark,
    /// Goes back to the latest bookmark before the present.
    Revert,
    /// Clears all but the givens.
    Restart,
    /// Keeps the board under a name.
    Snapshot(String),
    /// Brings back a snapshot, as a move.
    Restore(String),

    /// Asks for a hint, or for its next stage.
    Hint,
    /// Asks why the hint's other values or places are impossible.
    Why,
    /// Makes the move that the hint has shown.
    TakeHint,
    /// Looks for values that no solution has.
    Check,
    /// Undoes moves until no mistake is left.
    Rewind,

    /// Enters edit mode, or leaves it and plays the values as givens.
    Edit,
    /// Empties the board in edit mode.
    EraseAll,
    /// A puzzle as text. In edit mode it fills the board if it fits; otherwise it is opened.
    Paste(String),
    /// Generates a puzzle, and plays it.
    New(Recipe),
    /// Plays a puzzle.
    Open(Puzzle),

    /// Stops the clock and hides the board, or goes on.
    Pause,
    /// Turns the sounds' master switch.
    Mute,
    /// Gives up the first of: the job waited for, the pause, typed text, the hint, the selection, edit mode.
    Cancel,
    /// Sets a preference to the choice at this place among its choices.
    Set(Preference, usize),
    /// Turns the helps on and the clock off.
    Beginner,
    /// Sets every preference as it first was.
    Defaults,

    /// Time has passed.
    Elapse(Duration),
    /// A job has ended.
    Finish(Done),
}

/// A way to move the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// Towards row 1.
    Up,
    /// Away from row 1.
    Down,
    /// Towards column 1.
    Left,
    /// Away from column 1.
    Right,
}

/// What [`Action::Write`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A value, or none to erase it.
    Value(Option<Symbol>),
    /// More pencil marks.
    Mark(SymbolSet),
    /// Fewer pencil marks.
    Unmark(SymbolSet),
    /// A colour, or none to clear it.
    Colour(Option<Colour>),
}
