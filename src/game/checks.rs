//! Questions about the board, and the answers to a check and a rewind.

use super::mistakes::Mistakes;
use super::portable::PortablePuzzle;
use super::save::Record;
use super::shown_hint::few_names;
use super::task::{Question, Task};
use super::{Game, Preference, Reply, Sound, Tone};
use crate::board::Command;
use crate::layout::Square;
use crate::logic::Candidate;
use crate::symbols::SymbolSet;
use crate::words::{self, counted};

pub const CLASH: &str =
    "Each of your entries is in some solution, but no solution has them all. Rewind goes back to where one did.";
pub const UNSOLVABLE: &str = "This puzzle has no solution, whatever is entered.";

impl Game {
    pub(super) fn ask(&mut self, question: Question) -> Reply {
        if self.is_editing() {
            return Err("leave edit mode first".into());
        }
        if self.is_solved() {
            return Err("the puzzle is finished".into());
        }
        let (puzzle, values) = (PortablePuzzle::Built(self.puzzle().clone()), self.board().values().to_vec());
        let (solutions, marks) =
            (self.solutions.clone(), self.layout().answer().map(|square| self.claimed(square)).collect());
        self.jobs.asked =
            self.new_job(Task::Advise { puzzle, solutions, values, marks, passed: self.passed.clone(), question });
        Ok(())
    }

    /// What the player holds that a square could be. Corner marks alone rule nothing out of it.
    pub(super) fn claimed(&self, square: Square) -> SymbolSet {
        let contents = self.board().contents(square);
        let is_marked =
            contents.value.is_none() && !contents.centre.is_empty() && self.options.is_on(Preference::Pencil);
        if is_marked { contents.marks() } else { SymbolSet::EMPTY }
    }

    /// The wrong entry that has stood longest.
    pub(super) fn first_mistake(&self, mistakes: &Mistakes) -> Option<Candidate> {
        let Mistakes::Wrong(squares) = mistakes else { return None };
        let (values, mut unmet) = (self.board().values(), self.layout().set_of(squares.iter().copied()));
        let mut oldest = *squares.first()?;
        for &(square, old) in self.board().history().past().iter().rev().flatten() {
            if unmet.contains(square.index()) && old.value != values[square.index()] {
                unmet.remove(square.index());
                oldest = square;
            }
        }
        Some(Candidate { square: oldest, symbol: values[oldest.index()]? })
    }

    pub(super) fn report(&mut self, mistakes: &Mistakes, mismarked: &[Square]) {
        self.play.record(Record::Check);
        self.mismarked = mismarked.iter().map(|&square| (square, self.claimed(square))).collect();
        let of_values = match mistakes {
            Mistakes::None if mismarked.is_empty() && self.cannot_check() => {
                return self
                    .say(Tone::Plain, "No mistakes by the rules that are known. Those in words are not checked.");
            }
            Mistakes::None if mismarked.is_empty() => return self.say(Tone::Good, "No mistakes so far."),
            Mistakes::None => None,
            Mistakes::Clash => Some(CLASH.to_owned()),
            Mistakes::Unsolvable => Some(UNSOLVABLE.to_owned()),
            Mistakes::Wrong(squares) => {
                let values = self.play.board.values();
                self.mistakes = squares.iter().filter_map(|&square| Some((square, values[square.index()]?))).collect();
                let (count, names) = (counted(squares.len(), "mistake"), few_names(self.layout(), squares));
                Some(format!("{count}, at {names}. Rewind goes back to before the first."))
            }
        };
        let of_marks = (!mismarked.is_empty())
            .then(|| format!("The marks at {} leave out the answer.", few_names(self.layout(), mismarked)));
        self.say(Tone::Warning, words::join(of_values.into_iter().chain(of_marks), " "));
        self.sound(Sound::Error);
    }

    pub(super) fn rewind(&mut self, mistakes: &Mistakes, count: usize) {
        let first = self.first_mistake(mistakes).map(|first| format!(" at {}", self.layout().name(first.square)));
        self.play.record(Record::Check);
        self.command(Command::Undo(count));
        self.tell(format!("Went back {}, to before the mistake{}.", counted(count, "move"), first.unwrap_or_default()));
        self.announce_end();
    }
}
