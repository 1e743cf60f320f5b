//! A puzzle being filled in: what each square holds, what it could hold, and how it got there.

mod candidates;
mod colour;
mod contents;
mod ending;
mod history;
#[cfg(test)]
mod tests;
mod veil;

pub use colour::{Colour, ColourSet, MarkColours};
pub use contents::{Contents, PEN_LINES, PEN_SIDES};
pub use ending::Ending;
pub use history::{Command, History, Move};
pub use veil::Veil;

use std::mem::replace;

use candidates::Candidates;

use crate::constraint::Constraint;
use crate::layout::{Layout, Square};
use crate::puzzle::Puzzle;
use crate::rules::Violation;
use crate::symbols::{Symbol, SymbolSet};

/// A history, and what the rules make of its present values.
#[derive(Clone, Debug)]
pub struct Board {
    /// As far as it is in view.
    puzzle: Puzzle,
    veil: Option<Veil>,
    history: History,
    values: Vec<Option<Symbol>>,
    candidates: Candidates,
    violations: Vec<Violation>,
    /// Other values and what they break: those before the last move, or those of the next. A rule of the whole board
    /// takes long enough to check that once for each key is all there is time for.
    nearby: Option<(Vec<Option<Symbol>>, Vec<Violation>)>,
    ending: Ending,
}

/// A given that was under fog is no part of the history, and shows in place of any entry.
fn with_givens(mut values: Vec<Option<Symbol>>, puzzle: &Puzzle) -> Vec<Option<Symbol>> {
    values.iter_mut().zip(puzzle.givens()).for_each(|(value, given)| *value = given.or(*value));
    values
}

impl Board {
    pub fn new(puzzle: Puzzle) -> Self {
        let history = History::new(&puzzle.givens_in_view());
        Self::with_history(puzzle, history)
    }

    /// `history` must leave the givens alone.
    pub fn with_history(puzzle: Puzzle, history: History) -> Self {
        let veil = Veil::over(&puzzle, &history.values());
        let puzzle = veil.as_ref().map_or(puzzle, |veil| veil.whole.seen_round(&veil.cover));
        let values = with_givens(history.values(), &puzzle);
        let candidates = Candidates::new(puzzle.variant().player_graph(), &values);
        let violations = puzzle.variant().violations(&values);
        let mut board =
            Self { puzzle, veil, history, values, candidates, violations, nearby: None, ending: Ending::Unfinished };
        board.judge();
        board
    }

    fn judge(&mut self) {
        let whole = self.whole_puzzle();
        self.ending =
            if whole.has_unchecked_rules() { Ending::by_solution(whole, &self.values) } else { self.ending_by_rules() };
    }

    /// What the rules that are known make of it, with those that fog hides.
    pub fn ending_by_rules(&self) -> Ending {
        let breaks_hidden = |Veil { whole, .. }: &Veil| {
            with_givens(self.values.clone(), whole) != self.values || whole.variant().is_broken_by(&self.values)
        };
        if self.veil.as_ref().is_some_and(|veil| self.is_full() && breaks_hidden(veil)) {
            return Ending::Unfinished;
        }
        Ending::of(self.whole_puzzle(), &self.values, &self.violations)
    }

    fn violations_of(&self, values: &[Option<Symbol>]) -> Vec<Violation> {
        match &self.nearby {
            _ if values == self.values => self.violations.clone(),
            Some((nearby, violations)) if values == nearby => violations.clone(),
            _ => self.puzzle.variant().violations(values),
        }
    }

    /// Checks values that are about to be asked about, and then written.
    pub fn foresee(&mut self, values: Vec<Option<Symbol>>) {
        let violations = self.violations_of(&values);
        self.nearby = Some((values, violations));
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle with all that fog hides.
    pub fn whole_puzzle(&self) -> &Puzzle {
        self.veil.as_ref().map_or(&self.puzzle, |veil| &veil.whole)
    }

    pub fn veil(&self) -> Option<&Veil> {
        self.veil.as_ref()
    }

    pub fn layout(&self) -> &Layout {
        self.puzzle.layout()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn contents(&self, square: Square) -> Contents {
        Contents { value: self.values[square.index()], ..self.history.contents()[square.index()] }
    }

    pub fn values(&self) -> &[Option<Symbol>] {
        &self.values
    }

    pub fn is_given(&self, square: Square) -> bool {
        self.puzzle.givens()[square.index()].is_some()
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.layout().squares().filter(|square| self.values[square.index()].is_none())
    }

    /// For a filled square its value, and for an empty one what no single constraint excludes.
    pub fn candidates(&self) -> &[SymbolSet] {
        self.candidates.sets()
    }

    /// The candidates that other values would leave.
    pub fn candidates_with(&mut self, values: &[Option<Symbol>]) -> Vec<SymbolSet> {
        let graph = self.puzzle.variant().player_graph();
        self.candidates.update(graph, &self.values, values);
        let sets = self.candidates.sets().to_vec();
        self.candidates.update(graph, values, &self.values);
        sets
    }

    /// The candidates that a square would have if it were empty.
    pub fn candidates_if_empty(&self, square: Square) -> SymbolSet {
        let (mut candidates, mut values) = (self.candidates.clone(), self.values.clone());
        values[square.index()] = None;
        candidates.update(self.puzzle.variant().player_graph(), &self.values, &values);
        candidates.sets()[square.index()]
    }

    /// Whether writing a symbol in an empty square would break no rule. It need not be a candidate, since a clue can
    /// rule out more than it plainly forbids.
    pub fn is_legal(&self, square: Square, symbol: Symbol) -> bool {
        let mut constraints = self.puzzle.variant().player_graph().constraints_on(square.into());
        if constraints.all(|node| matches!(node.constraint, Constraint::Distinct(_))) {
            return self.candidates()[square.index()].contains(symbol);
        }
        self.objections(&[(square, symbol)]).is_empty()
    }

    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    pub fn is_solved(&self) -> bool {
        self.ending == Ending::Solved
    }

    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// Takes a search's word that an unproved ending is a solution, until a value changes.
    pub fn prove(&mut self) {
        if matches!(self.ending, Ending::Unproved(_)) {
            self.ending = Ending::Solved;
        }
    }

    /// Whether each unknown that the player owes has a value.
    pub fn is_full(&self) -> bool {
        self.puzzle.owed().iter().all(|(square, _)| self.values[square.index()].is_some())
    }

    /// How many of those the player has filled with more than they would be taken to hold.
    pub fn entry_count(&self) -> usize {
        let is_entry = |&(square, resting): &(Square, _)| {
            !self.is_given(square) && ![None, resting].contains(&self.values[square.index()])
        };
        self.puzzle.owed().into_iter().filter(is_entry).count()
    }

    /// Whether the history could carry it out. A move must leave the givens alone.
    pub fn apply(&mut self, command: &Command) -> bool {
        let is_done = self.history.apply(command);
        let values = self.history.values();
        if let Some(veil) = &self.veil
            && Veil::over(&veil.whole, &values).is_some_and(|now| now.cover != veil.cover)
        {
            *self = Self::with_history(veil.whole.clone(), self.history.clone());
        }
        let values = with_givens(values, &self.puzzle);
        if values != self.values {
            self.candidates.update(self.puzzle.variant().player_graph(), &self.values, &values);
            let violations = self.violations_of(&values);
            self.nearby = Some((replace(&mut self.values, values), replace(&mut self.violations, violations)));
            self.judge();
        }
        is_done
    }

    /// What writing these symbols in their squares would break, by rule and squares.
    pub fn objections(&self, entries: &[(Square, Symbol)]) -> Vec<String> {
        let (variant, layout) = (self.puzzle.variant(), self.layout());
        let violations_with = |is_written: bool| {
            let mut values = self.values.clone();
            entries.iter().for_each(|&(square, symbol)| values[square.index()] = is_written.then_some(symbol));
            self.violations_of(&values)
        };
        let mut caused = violations_with(true);
        if !caused.is_empty() {
            let known: std::collections::HashSet<_> =
                violations_with(false).into_iter().map(|violation| violation.message).collect();
            caused.retain(|violation| !known.contains(&violation.message));
        }
        let mut objections = Vec::new();
        // A lone repeat reads best from the player's side: the symbol is there already.
        if let (&[(square, symbol)], false) = (entries, caused.is_empty()) {
            let holds = |other: &Square| *other != square && self.values[other.index()] == Some(symbol);
            for unit in
                variant.player_graph().units().filter(|unit| unit.constraint.variables().contains(&square.into()))
            {
                let holders: Vec<Square> = unit.squares().filter(holds).collect();
                let is_repeat = |violation: &Violation| {
                    violation.squares.len() == holders.len() + 1
                        && violation.squares.iter().all(|other| *other == square || holders.contains(other))
                };
                if let Some(index) = caused.iter().position(is_repeat).filter(|_| !holders.is_empty()) {
                    caused.remove(index);
                    let (name, unit) = (layout.symbols_of(square).name(symbol), unit.name());
                    objections.push(format!("{name} is already in {unit}, at {}", layout.names(&holders)));
                }
            }
        }
        objections.extend(caused.into_iter().map(|violation| violation.message));
        objections
    }

    /// Why an empty square lacks a candidate, if it does.
    pub fn exclusion(&self, square: Square, symbol: Symbol) -> Option<String> {
        let id = self.candidates.excluder(square, symbol)?;
        self.objections(&[(square, symbol)]).into_iter().next().or_else(|| {
            let (layout, origin) = (self.layout(), self.puzzle.variant().player_graph().constraint(id));
            Some(format!(
                "{} rules out {} at {}",
                origin.name(),
                layout.symbols_of(square).name(symbol),
                layout.name(square)
            ))
        })
    }
}
