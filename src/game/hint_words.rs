//! The words of a hint's four stages: the message, the position, the value and the reasons.

use itertools::Itertools;

use super::Game;
use super::shown_hint::few_names;
use super::wording::{holding, instruction};
use crate::layout::Square;
use crate::logic::{Candidate, Step, Technique};
use crate::words::{self, capitalised};

impl Game {
    pub(super) fn words_of_mistake(&self, Candidate { square, symbol }: Candidate) -> [Vec<String>; 4] {
        let (layout, objections) = (self.layout(), self.board().objections(&[(square, symbol)]));
        let name = layout.name(square);
        let fault = match layout.layer_of(square) {
            Some(_) => format!("It is wrong that {}", holding(layout, square, Some(symbol), "holds")),
            None => format!("{name} is not {}", layout.symbols().name(symbol)),
        };
        let unfillable = || "The rest of the puzzle cannot be filled in around it.".to_owned();
        [
            "There is a mistake on the board, to be mended first.".to_owned(),
            format!("The mistake is at {name}."),
            format!("{fault}: erase it, or rewind to before it."),
            objections.first().map_or_else(unfillable, |text| words::sentence(text)),
        ]
        .map(|line| vec![line])
    }

    pub(super) fn words_of_marks(&self, square: Square) -> [Vec<String>; 4] {
        let (name, marks) = (self.layout().name(square), self.layout().symbols().list(self.claimed(square), "or"));
        [
            vec!["The pencil marks of a square leave out its answer, and must be mended first.".to_owned()],
            vec![format!("The marks to mend are at {name}.")],
            vec![format!("{name} is not {marks}: work out its candidates again.")],
            Vec::new(),
        ]
    }

    pub(super) fn words_of_step(&self, step: &Step) -> [Vec<String>; 4] {
        let (layout, placed) = (self.layout(), step.place);
        let position = match placed.map(|placed| (placed.square, layout.squares_under(placed.square))) {
            Some((_, under)) if under.len() == 2 => format!("The edge to decide is between {}.", layout.names(&under)),
            Some((square, under)) if under.len() == 1 && under[0] != square => {
                format!("The square to decide is {}.", layout.position(under[0]))
            }
            Some((square, _)) => format!("The square to fill is {}.", layout.name(square)),
            None => {
                let squares = step.remove.iter().map(|lost| lost.square).dedup().collect_vec();
                format!("It rules something out of {}.", few_names(layout, &squares))
            }
        };
        let is_named = !step.is_for_children(layout) || self.practising().is_some();
        let told = if is_named { format!("{}: {}", capitalised(&step.title), step.text) } else { step.text.clone() };
        let value = [told].into_iter().chain(placed.map(|placed| instruction(self.variant(), placed)));
        [vec![format!("{} {}", step.look, step.nudge)], vec![position], value.collect(), self.reasons(step)]
    }

    /// For a single, why each other place or symbol is impossible. For any other step, what it rests on.
    fn reasons(&self, step: &Step) -> Vec<String> {
        let layout = self.layout();
        let Some(placed) = step.place.filter(|_| step.technique.is_single()) else {
            let names = step.uses.iter().map(|premise| &premise.name).unique().collect_vec();
            let uses = format!("It rests on {}.", words::list(&names, "and"));
            return vec![if names.is_empty() { step.text.clone() } else { uses }];
        };
        let symbols = layout.symbols_of(placed.square);
        let others = match step.technique {
            Technique::HiddenSingle => {
                let empty = step.squares.iter().filter(|square| self.values()[square.index()].is_none());
                empty.map(|&square| Candidate { square, ..placed }).collect_vec()
            }
            _ => symbols.iter().map(|symbol| Candidate { symbol, ..placed }).collect(),
        };
        let reason = |Candidate { square, symbol }| {
            let marks = self.claimed(square);
            let is_unmarked = !marks.is_empty() && !marks.contains(symbol);
            let known = if is_unmarked { "your marks leave it out" } else { "an earlier step ruled it out" };
            let reason = self.board().exclusion(square, symbol).unwrap_or_else(|| known.to_owned());
            format!("{} cannot be {}: {reason}.", layout.name(square), symbols.name(symbol))
        };
        let is_other = |other: &Candidate| *other != placed && layout.symbols_of(other.square) == symbols;
        others.into_iter().filter(is_other).map(reason).collect()
    }
}
