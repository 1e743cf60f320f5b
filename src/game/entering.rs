//! Writing on the board.

use super::save::Record;
use super::{Colour, Entry, Game, Preference, Reply, Sound, Tone};
use crate::board::{Command, Contents};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{self, sentence};

/// The most reasons given for one illegal move.
const MAX_OBJECTIONS: usize = 3;

impl Game {
    pub(super) fn choose(&mut self, index: isize, places: isize) -> Reply {
        let count = self.layout().symbols().count() as isize;
        self.pad = Symbol::new((index + places % count).rem_euclid(count) as usize);
        Ok(())
    }

    pub(super) fn switch_pencil(&mut self) -> Reply {
        self.need_pencil()?;
        self.is_pencil = !self.is_pencil;
        self.sound(Sound::Menu);
        Ok(())
    }

    fn need_pencil(&self) -> Reply {
        match (self.options.is_on(Preference::Pencil), self.is_editing()) {
            (false, _) => Err("pencil marks are switched off in the options".into()),
            (_, true) => Err("there are no pencil marks in edit mode".into()),
            _ => Ok(()),
        }
    }

    pub(super) fn type_character(&mut self, character: char) -> Reply {
        let symbols = self.layout().symbols();
        let typed = format!("{}{character}", self.typed);
        if !self.is_symbol_key(character) {
            let choices = symbols.list(symbols.all(), "and");
            self.typed.clear();
            return Err(format!("`{typed}` is not a symbol: they are {choices}"));
        }
        match symbols.named(&typed).filter(|_| symbols.separator().is_empty()) {
            Some(symbol) => self.toggle(symbol),
            None => {
                self.typed = typed;
                Ok(())
            }
        }
    }

    pub(super) fn apply_pad(&mut self) -> Reply {
        match std::mem::take(&mut self.typed).as_str() {
            "" if self.is_pencil => self.write(self.cursor.squares(), Entry::Mark(SymbolSet::only(self.pad))),
            "" => self.toggle(self.pad),
            typed => self.toggle(self.layout().symbols().named(typed).ok_or(format!("`{typed}` is not a symbol"))?),
        }
    }

    pub(super) fn erase(&mut self) -> Reply {
        if self.typed.pop().is_some() {
            return Ok(());
        }
        let squares = self.cursor.squares();
        let is_filled = |square: &Square| self.board().contents(*square).value.is_some();
        let is_mark = self.is_pencil && !squares.iter().all(is_filled);
        self.write(squares, if is_mark { Entry::Unmark(SymbolSet::only(self.pad)) } else { Entry::Value(None) })
    }

    /// Writes a symbol in the selection, or takes it out if it is already wherever it could go.
    pub(super) fn toggle(&mut self, symbol: Symbol) -> Reply {
        self.pad = symbol;
        let (board, squares) = (self.board(), self.cursor.squares());
        let mut open =
            squares.iter().filter(|&&square| !board.is_given(square)).map(|&square| (square, board.contents(square)));
        let entry = if self.is_pencil {
            let is_marked =
                |(_, contents): (Square, Contents)| contents.value.is_none() && contents.pencil.contains(symbol);
            let could_be = |(square, contents): (Square, Contents)| {
                contents.value.is_none() && (self.allowed_marks(square) - contents.pencil).contains(symbol)
            };
            let is_everywhere = open.clone().any(is_marked) && !open.any(could_be);
            (if is_everywhere { Entry::Unmark } else { Entry::Mark })(SymbolSet::only(symbol))
        } else {
            Entry::Value(open.any(|(_, contents)| contents.value != Some(symbol)).then_some(symbol))
        };
        self.write(squares, entry)
    }

    pub(super) fn paint(&mut self, colour: Option<Colour>) -> Reply {
        let squares = self.cursor.squares();
        let is_new = squares.iter().any(|&square| self.board().contents(square).colour != colour);
        self.write(squares, Entry::Colour(colour.filter(|_| is_new)))
    }

    /// Squares that cannot take the entry are passed over, unless none can.
    pub(super) fn write(&mut self, mut squares: Vec<Square>, entry: Entry) -> Reply {
        squares.sort_unstable();
        squares.dedup();
        let Some(&first) = squares.first() else { return Ok(()) };
        let (board, position) = (self.board(), self.layout().position(first));
        let held = self.layout().symbols().entry(board.contents(first).value);
        squares.retain(|&square| matches!(entry, Entry::Colour(_)) || !board.is_given(square));
        if squares.is_empty() {
            return Err(format!("{position} is a given {held}, which is part of the puzzle and cannot be changed"));
        }
        let mut contents = board.history().contents().to_vec();
        match entry {
            Entry::Value(value) => return self.write_value(&squares, value),
            Entry::Colour(colour) => squares.iter().for_each(|square| contents[square.index()].colour = colour),
            Entry::Mark(marks) | Entry::Unmark(marks) => {
                self.need_pencil()?;
                let filled = self.layout().position(squares[0]);
                squares.retain(|square| contents[square.index()].value.is_none());
                let &first = squares.first().ok_or(format!("{filled} has a value, so it takes no pencil marks"))?;
                let is_adding = matches!(entry, Entry::Mark(_));
                let fits = |symbol: &Symbol| squares.iter().any(|&square| self.allowed_marks(square).contains(*symbol));
                let misfit = marks.iter().find(|symbol| is_adding && !fits(symbol));
                if let Some(reason) = misfit.and_then(|symbol| board.exclusion(first, symbol)) {
                    return Err(format!("only legal marks are accepted, and {reason}"));
                }
                for &square in &squares {
                    let pencil = &mut contents[square.index()].pencil;
                    *pencil = if is_adding { *pencil | (marks & self.allowed_marks(square)) } else { *pencil - marks };
                }
            }
        }
        if self.replace(&contents) {
            self.sound(Sound::Mark);
        }
        Ok(())
    }

    fn allowed_marks(&self, square: Square) -> SymbolSet {
        if self.options.is_on(Preference::PencilLegal) {
            self.board().candidates()[square.index()]
        } else {
            self.layout().symbols().all()
        }
    }

    fn is_strict(&self) -> bool {
        let choice = self.options.text(Preference::Strict);
        !self.is_editing() && (choice == "on" || (choice == "line-game" && self.is_line_game))
    }

    fn write_value(&mut self, squares: &[Square], value: Option<Symbol>) -> Reply {
        let mut contents = self.board().history().contents().to_vec();
        if squares.iter().all(|square| contents[square.index()].value == value) {
            return Ok(());
        }
        let mut objections = value.map(|symbol| self.board().objections(squares, symbol)).unwrap_or_default();
        objections.truncate(MAX_OBJECTIONS);
        let objection = words::join(objections.iter().map(|objection| sentence(objection)), " ");
        let is_noticed = !objections.is_empty() && (self.is_strict() || self.options.is_on(Preference::Conflicts));
        if is_noticed && !self.is_editing() {
            self.play.record(Record::Slip);
        }
        if is_noticed && self.is_strict() {
            return Err(objection);
        }
        squares.iter().for_each(|square| contents[square.index()].value = value);
        if let Some(symbol) = value.filter(|_| objections.is_empty() && self.options.is_on(Preference::PencilErased)) {
            self.erase_ruled_out(&mut contents, squares, symbol);
        }

        let before = std::mem::take(&mut self.analysis);
        self.replace(&contents);
        if is_noticed {
            self.say(Tone::Warning, objection);
            self.sound(Sound::Error);
        } else if !(self.is_solved() || (value.is_some() && self.warn_of_problems(&before.problems))) {
            self.sound(match () {
                _ if !(self.analysis.complete_symbols - before.complete_symbols).is_empty() => Sound::Symbol,
                _ if self.analysis.complete_units > before.complete_units => Sound::Unit,
                _ => Sound::Value,
            });
        }
        self.announce_end();
        Ok(())
    }

    fn erase_ruled_out(&mut self, contents: &mut [Contents], squares: &[Square], symbol: Symbol) {
        let values: Vec<_> = contents.iter().map(|contents| contents.value).collect();
        let after = self.play.shown_mut().candidates_with(&values);
        let (board, graph) = (self.board(), self.variant().player_graph());
        for (index, contents) in contents.iter_mut().enumerate().filter(|(_, contents)| contents.value.is_none()) {
            contents.pencil -= board.candidates()[index] - after[index];
            if squares.iter().any(|&square| graph.peer_set(square.into()).contains(index)) {
                contents.pencil.remove(symbol);
            }
        }
    }

    /// Makes the board hold these contents, in one move. Whether any differed.
    pub(super) fn replace(&mut self, contents: &[Contents]) -> bool {
        let changes = self.layout().squares().zip(contents.iter().copied());
        let changes = changes.filter(|&(square, new)| self.board().contents(square) != new).collect();
        self.command(Command::Move(changes))
    }

    /// [`Game::replace`], square by square.
    pub(super) fn rewrite(&mut self, change: impl Fn(&Self, Square, Contents) -> Contents) -> bool {
        let contents: Vec<_> =
            self.layout().squares().map(|square| change(self, square, self.board().contents(square))).collect();
        self.replace(&contents)
    }

    pub(super) fn fill_marks(&mut self) -> bool {
        self.rewrite(|game, square, old| match old.value {
            None => Contents { pencil: game.allowed_marks(square), ..old },
            Some(_) => old,
        })
    }

    pub(super) fn mark_all(&mut self) -> Reply {
        self.need_pencil()?;
        let is_changed = self.fill_marks();
        self.tell(if is_changed {
            "The pencil marks are filled in."
        } else {
            "The pencil marks were filled in already."
        });
        Ok(())
    }

    pub(super) fn clear_marks(&mut self) -> Reply {
        let is_changed = self.rewrite(|_, _, old| Contents { pencil: SymbolSet::EMPTY, ..old });
        self.tell(if is_changed { "The pencil marks are cleared." } else { "There are no pencil marks to clear." });
        Ok(())
    }

    pub(super) fn restart(&mut self) -> Reply {
        let is_changed = self.rewrite(|game, square, _| Contents {
            value: game.play.board.puzzle().givens()[square.index()],
            ..Contents::default()
        });
        self.tell(if is_changed { "Restarted. Undo brings it all back." } else { "The board holds only its givens." });
        Ok(())
    }
}
