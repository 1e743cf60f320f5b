//! All that can happen to a game.

use std::time::Duration;

use super::{Done, Preference, Preset, Recipe};
use crate::board::{Colour, ColourSet};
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

    /// Goes to a square. If the pad comes first, it sets or clears the pad's symbol there, as a value or as a mark.
    /// Otherwise, or on a given, it highlights the equals of the square's value.
    /// Where there are just two values to draw, it goes through them in turn, as it does on a [border](crate::Layout::border).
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
    /// Changes between the pen and centre marks.
    SwitchPencil,
    /// Gives the selection one colour. The same colour again, or none, clears it.
    Paint(Option<Colour>),
    /// Writes in these squares, whatever the mode and the selection. An unknown of a layer takes only a value.
    Write(Vec<Square>, Entry),

    /// Fills in the centre marks of every empty square.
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
    /// Makes the move that the hint has shown. If that only rules out candidates, it fills the next square that can be
    /// worked out, by way of a [job](super::Game::jobs).
    TakeHint,
    /// Looks for values that no solution has, and for centre marks that leave out the answer.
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

    /// Moves the cursor to the next empty square in reading order, round the end.
    NextEmpty,
    /// Moves the cursor to the empty square before it.
    PreviousEmpty,
    /// A click on the pad: selects a symbol, and if the squares are selected first, sets or clears it there.
    Press(Symbol),
    /// Takes up a tool, or the pen if that tool is held already.
    Use(Tool),
    /// [`Entry::Delete`] in the selection. It first takes back a typed character, and in pencil mode the mark of a
    /// symbol that was picked on the pad.
    Delete,
    /// Adds a colour to those of the selection, or takes it out if every square has it.
    ToggleColour(Colour),
    /// Says all about the cursor's square, with its candidates and combinations.
    Inspect,
    /// Sets the helps to suit a kind of player.
    Preset(Preset),
    /// Plays a small puzzle that teaches the game.
    Tutorial,
    /// Does what the hint has shown and no more, as one move: fills its square, or takes its candidates out of the
    /// centre marks. A square with no marks gets its candidates first.
    ApplyHint,
    /// Shows the step after the hint's. A symbol that the hint places is placed first. What it rules out is remembered,
    /// and the marks are left alone.
    NextStep,
    /// Adds these strokes of the pen, or takes them out if all are there. [`Game::scene`](super::Game::scene) shows them.
    Draw(Vec<PenStroke>),
}

/// A line that a player draws as a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PenStroke {
    /// Between the middles of two squares that share an edge or a corner.
    Line(Square, Square),
    /// Along one side of a square.
    Side(Square, Direction),
}

/// What a symbol is written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// A value.
    #[default]
    Pen,
    /// A centre mark: the square holds one of these.
    Centre,
    /// A corner mark: the symbol goes in one of these squares.
    Corner,
    /// A value of the layer at this place among [`Layout::layers`](crate::Layout::layers). The pad then has its values.
    Layer(usize),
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
    /// More centre marks.
    Mark(SymbolSet),
    /// Fewer centre marks.
    Unmark(SymbolSet),
    /// A colour, or none to clear it.
    Colour(Option<Colour>),
    /// More corner marks.
    MarkCorner(SymbolSet),
    /// Fewer corner marks.
    UnmarkCorner(SymbolSet),
    /// These colours, in place of any others.
    Colours(ColourSet),
    /// A colour for the marks of these symbols, or none to clear it.
    MarkColour(SymbolSet, Option<Colour>),
    /// Clears the values; if there are none, the marks; if there are none, the colours.
    Delete,
    /// Joins the squares, and draws a border round them, where the player finds the regions.
    Region,
}
