//! All that a front end shows. Whatever the options or the pause hide is left out here.

use std::time::Duration;

use super::task::{Question, Task};
use super::verdict::NOT_CHECKED;
use super::{
    Action, Colour, ColourSet, Game, HintMarks, HintRole, HintView, LastKind, Options, Playthrough, Preference, Tool,
};
use crate::board::MarkColours;
use crate::layout::{Layout, Square};
use crate::logic::Level;
use crate::puzzle::{Loader, Puzzle, Variant};
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{self, counted};

/// How a square looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareView {
    /// What it holds.
    pub value: Option<Symbol>,
    /// Whether the value is fixed.
    pub given: bool,
    /// Its centre marks, unless a value hides them.
    pub pencil: SymbolSet,
    /// Its corner marks, likewise.
    pub corner: SymbolSet,
    /// The first of its colours.
    pub colour: Option<Colour>,
    /// The player's tints.
    pub colours: ColourSet,
    mark_colours: MarkColours,
    /// Whether the cursor is on it.
    pub cursor: bool,
    /// Whether it is selected, as the cursor's square always is.
    pub selected: bool,
    /// Whether it is shaded, as sharing a unit with the cursor.
    pub in_unit: bool,
    /// The value under the cursor, if that is to be highlighted and this square shows it, as its value or a mark.
    pub equal: Option<Symbol>,
    /// Whether it has a part in breaking a rule.
    pub conflict: bool,
    /// Whether a check has found its value wrong, or that its marks leave out the answer.
    pub mistake: bool,
    /// Whether it holds the pad's symbol.
    pub holds_pad: bool,
    /// Whether it is empty and could hold the pad's symbol.
    pub could_hold_pad: bool,
    /// The kind of last that it is.
    pub last: Option<Last>,
    /// Whether it has no legal value, or is the only place for two symbols.
    pub dead: bool,
    /// Whether it is in a unit where a symbol has no place.
    pub starved: bool,
    /// Its part in the hint.
    pub hint: Option<HintRole>,
    /// Whether fog hides its clues and any given.
    pub fogged: bool,
}

impl SquareView {
    /// The colour of one of its marks.
    pub fn mark_colour(&self, symbol: Symbol) -> Option<Colour> {
        self.mark_colours.get(symbol)
    }
}

/// An empty square whose value needs no thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Last {
    /// Why. It is the same for all if the options ask for one colour.
    pub kind: LastKind,
    /// The value, if the options show it.
    pub symbol: Option<Symbol>,
    /// Whether to stress it, as one of the pad's symbol.
    pub stressed: bool,
}

/// How a symbol looks on the pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolView {
    /// Whether it is the selected one.
    pub selected: bool,
    /// Whether it is completely placed.
    pub complete: bool,
    /// Whether some unit has no place for it.
    pub starved: bool,
}

impl Game {
    /// The puzzle in play, as far as fog leaves it in view. In edit mode it has no givens.
    pub fn puzzle(&self) -> &Puzzle {
        self.board().puzzle()
    }

    pub(super) fn variant(&self) -> &Variant {
        self.puzzle().variant()
    }

    /// The puzzle's squares and symbols.
    pub fn layout(&self) -> &Layout {
        self.puzzle().layout()
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.loader
    }

    /// What a save of it would hold.
    pub fn playthrough(&self) -> &Playthrough {
        &self.play
    }

    /// The player's options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The level that the puzzle was rated at.
    pub fn level(&self) -> Option<Level> {
        self.play.level()
    }

    /// The level in words, such as "level 3 (medium)". There is none in edit mode.
    pub fn level_text(&self) -> Option<String> {
        let level = self.level().filter(|_| !self.is_editing())?;
        let beyond = if Some(&level) == Level::ALL.last() { " or harder" } else { "" };
        Some(format!("level {level}{beyond} ({})", level.name()))
    }

    /// How a square looks, or an unknown of a layer.
    pub fn view(&self, square: Square) -> SquareView {
        let (board, index, is_on) = (self.board(), square.index(), |preference| self.options.is_on(preference));
        if self.is_paused || index >= board.values().len() {
            return SquareView::default();
        }
        let contents = board.contents(square);
        let is_empty = contents.value.is_none();
        // The pad and the cursor speak only of their own layer.
        let is_in_hand = self.tool_for(square) == Some(self.tool).filter(|_| self.layer().is_some());
        let pad = Some(self.pad).filter(|_| is_in_hand);
        let last = self.analysis.lasts[index];
        let last = last.filter(|&(_, symbol)| Some(symbol) == pad || !is_on(Preference::LastsSelected));
        let mut shown = contents;
        if !(is_empty && is_on(Preference::Pencil)) {
            shown.unmark(contents.marks());
        }
        let shows_equals = (self.cursor.shows_equals || self.options.is_active(Preference::Equals))
            && self.tool_for(square) == self.tool_for(self.cursor.square)
            && !self.is_cycling();
        let is_here =
            |&symbol: &Symbol| shows_equals && (shown.value == Some(symbol) || shown.marks().contains(symbol));
        SquareView {
            value: contents.value,
            given: board.is_given(square),
            pencil: shown.centre,
            corner: shown.corner,
            colour: contents.colours.iter().next(),
            colours: contents.colours,
            mark_colours: shown.tidied().mark_colours,
            in_unit: self.options.is_active(Preference::Units) && self.shares_unit_with_cursor(square),
            equal: board.contents(self.cursor.square).value.filter(is_here),
            cursor: square == self.cursor.square,
            selected: self.cursor.selection.contains(index),
            conflict: self.analysis.conflicts.contains(index),
            mistake: self.mistakes.iter().any(|&(wrong, _)| wrong == square)
                || self.mismarked.iter().any(|&(wrong, _)| wrong == square),
            holds_pad: is_on(Preference::Holders) && !self.is_cycling() && pad.is_some() && contents.value == pad,
            could_hold_pad: is_on(Preference::Places)
                && is_empty
                && pad.is_some_and(|pad| board.candidates()[index].contains(pad)),
            last: last.filter(|_| !self.is_editing()).map(|(kind, symbol)| Last {
                kind: if is_on(Preference::LastsAlike) { LastKind::Square } else { kind },
                symbol: (self.options.text(kind.preference()) == "value").then_some(symbol),
                stressed: is_on(Preference::LastsStressed) && Some(symbol) == pad,
            }),
            dead: self.analysis.dead.contains(index),
            starved: self.analysis.starved.contains(index),
            hint: self.hint.as_ref().and_then(|hint| hint.role(square)),
            fogged: self.is_fogged(square),
        }
    }

    fn shares_unit_with_cursor(&self, square: Square) -> bool {
        let constraints = self.variant().player_graph().constraints_on(self.cursor.square.into());
        constraints.filter_map(|node| node.unit()).any(|unit| unit.contains(&square.into()))
    }

    /// What each square holds, and then each unknown of the layers, pause or no pause.
    pub fn values(&self) -> &[Option<Symbol>] {
        self.board().values()
    }

    /// For a filled square its value, and for an empty one what no rule excludes.
    pub fn candidates(&self) -> &[SymbolSet] {
        self.board().candidates()
    }

    /// The square that the cursor is on.
    pub fn cursor(&self) -> Square {
        self.cursor.square
    }

    /// The selected squares, in reading order.
    pub fn selection(&self) -> Vec<Square> {
        self.cursor.squares()
    }

    /// What symbols are written as.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The symbol that is selected on the pad.
    pub fn pad(&self) -> Symbol {
        self.pad
    }

    /// How a symbol looks on the pad.
    pub fn symbol_view(&self, symbol: Symbol) -> SymbolView {
        let is_shown = !self.is_paused && self.layer().is_none();
        let shows_complete = self.options.is_on(Preference::Completed) && is_shown;
        SymbolView {
            selected: symbol == self.pad,
            complete: shows_complete && self.analysis.complete_symbols.contains(symbol),
            starved: is_shown && self.analysis.starved_symbols.contains(symbol),
        }
    }

    /// The start of a long symbol, waiting for more or for Enter.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// Whether typing this now would be a symbol, or more of one. A command on that key then needs its prefix.
    pub fn is_symbol_key(&self, character: char) -> bool {
        let (symbols, typed) = (self.pad_symbols(), format!("{}{character}", self.typed));
        let starts = |name: &str| name.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(&typed));
        symbols.iter().any(|symbol| starts(symbols.name(symbol)))
    }

    /// Whether no puzzle has been put in play or begun in edit mode.
    pub fn is_blank(&self) -> bool {
        self.is_fresh && !self.is_editing() && !self.play.is_touched()
    }

    /// Whether symbols are written as marks.
    pub fn is_pencil(&self) -> bool {
        matches!(self.tool, Tool::Centre | Tool::Corner)
    }

    /// Whether the values on the board are to become givens.
    pub fn is_editing(&self) -> bool {
        self.play.is_editing()
    }

    /// Whether the board is hidden.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether the board is full and breaks no rule, and any layers can be completed round what they hold.
    ///
    /// If the digits are all given, the layers must be filled instead. A value that draws nothing, such as "unshaded",
    /// need never be written. Completing layers is a [job](Game::jobs), which the win waits for.
    /// Where some rule is only in words, the board must match the stored solution.
    pub fn is_solved(&self) -> bool {
        self.play.is_solved()
    }

    /// Whether [`Action::Elapse`] counts.
    pub fn is_clock_running(&self) -> bool {
        let is_replacing = self.jobs.asked.as_ref().is_some_and(|job| matches!(*job.task, Task::Generate(..)));
        !(self.is_paused
            || self.is_editing()
            || is_replacing
            || self.is_solved()
            || self.is_complete_unchecked()
            || self.is_blank())
    }

    /// The time played, if the options show it.
    pub fn clock(&self) -> Option<Duration> {
        self.options.is_on(Preference::Clock).then_some(self.play.progress.elapsed)
    }

    /// The score, if the options show it.
    pub fn score(&self) -> Option<u64> {
        self.options.is_on(Preference::Score).then(|| self.play.score())
    }

    /// How far the game has come, in a few words.
    pub fn status(&self) -> String {
        let (empty, owed) = (self.board().empty_squares().count(), self.puzzle().owed());
        let progress = match () {
            _ if self.is_paused => return "Paused".into(),
            _ if self.is_solved() => return "Solved".into(),
            _ if self.is_complete_unchecked() => return NOT_CHECKED.into(),
            _ if self.is_editing() => format!("Editing: {}", counted(self.layout().square_count() - empty, "given")),
            _ if self.jobs.ending.is_some() => "Checking".to_owned(),
            _ if owed.iter().any(|(_, resting)| resting.is_some()) => format!("{} marked", self.board().entry_count()),
            _ => format!("{} to go", owed.iter().filter(|(square, _)| self.values()[square.index()].is_none()).count()),
        };
        let conflicts = if self.options.is_on(Preference::Conflicts) { self.board().violations().len() } else { 0 };
        let errors = self.analysis.problems.len() - conflicts;
        let counts =
            [(conflicts, "conflict"), (errors, "error"), (self.mistakes.len() + self.mismarked.len(), "mistake")];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun));
        words::join([progress].into_iter().chain(counts), ", ")
    }

    /// The conflicts and errors that the options show, in sentences. That there are none proves nothing right.
    pub fn problems(&self) -> Vec<String> {
        if self.is_paused { Vec::new() } else { self.analysis.problems.clone() }
    }

    /// The hint on show.
    pub fn hint(&self) -> Option<HintView> {
        Some(self.hint.as_ref().filter(|_| !self.is_paused)?.view())
    }

    /// The candidates that the hint on show marks in a square. Where symbols are drawn and not written, there are none.
    pub fn hint_marks(&self, square: Square) -> HintMarks {
        let hint = self.hint.as_ref().filter(|_| !self.is_paused && !self.variant().value_looks().board.is_pictured());
        hint.map(|hint| hint.marks(square, &self.passed)).unwrap_or_default()
    }

    /// What the player is waiting for, such as "Generating".
    pub fn busy(&self) -> Option<&'static str> {
        Some(match &*self.jobs.asked.as_ref()?.task {
            Task::Generate(..) => "Generating",
            Task::Advise { question, .. } if !matches!(question, Question::Check | Question::Rewind(_)) => {
                "Looking for a hint"
            }
            _ => "Checking",
        })
    }

    /// The names of the snapshots, oldest first.
    pub fn snapshots(&self) -> Vec<&str> {
        self.board().history().snapshot_names().collect()
    }

    /// How many bookmarks there are.
    pub fn bookmark_count(&self) -> usize {
        self.board().history().bookmark_count()
    }

    /// Whether a menu should show an action as possible now.
    pub fn offers(&self, action: &Action) -> bool {
        let history = self.board().history();
        match action {
            Action::Pause | Action::Mute => true,
            _ if self.is_paused => false,
            Action::Mark | Action::Clear => self.options.is_on(Preference::Pencil) && !self.is_editing(),
            Action::Undo => !history.past().is_empty(),
            Action::Redo => history.can_redo(),
            Action::Revert => history.last_bookmark().is_some(),
            Action::Hint => !self.is_editing() && !self.is_solved(),
            Action::ApplyHint => self.hint.as_ref().is_some_and(|hint| hint.is_revealed()),
            Action::NextStep => self.hint.as_ref().is_some_and(|hint| hint.is_revealed() && hint.step().is_some()),
            _ => true,
        }
    }
}
