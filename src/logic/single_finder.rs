//! The singles of a board in play, for the game's assists.

use super::Reasoner;
use super::candidate::Candidate;
use super::grid::Grid;
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

/// Candidates that may contradict each other. Nothing is deduced from them unless it is asked for.
#[derive(Clone)]
pub struct SingleFinder<'a>(Grid<'a>);

impl Reasoner {
    pub fn singles(&self, filling: &[Option<Symbol>], candidates: &[SymbolSet]) -> SingleFinder<'_> {
        let filled = filling.iter().map(Option::is_some).collect();
        SingleFinder(Grid::with_candidates(&self.network, candidates.to_vec(), filled))
    }
}

impl SingleFinder<'_> {
    pub fn candidates(&self) -> &[SymbolSet] {
        &self.0.candidates
    }

    /// The candidates that are alone in an empty square.
    pub fn naked(&self) -> impl Iterator<Item = Candidate> {
        self.0.naked.iter().filter_map(|&square| Some(Candidate::new(square, self.0.at(square).single()?)))
    }

    /// Units, each with an empty square and the symbols that have no other place in that unit.
    pub fn hidden(&self) -> impl Iterator<Item = (&[Square], Square, SymbolSet)> {
        let units = self.0.network.full_units().filter(|&(index, _)| !self.0.hidden_singles[index].is_empty());
        let squares = units.flat_map(move |(index, unit)| {
            let empty = unit.squares_at(self.0.empty_places[index]);
            empty.map(move |square| (&unit.squares[..], square, self.0.at(square) & self.0.hidden_singles[index]))
        });
        squares.filter(|(.., symbols)| !symbols.is_empty())
    }

    /// Removes an empty square's other candidates, and says whether it had any.
    pub fn restrict(&mut self, square: Square, symbols: SymbolSet) -> bool {
        let lost = self.0.at(square) - symbols;
        Candidate::each(square, lost).for_each(|candidate| self.0.remove(candidate));
        !lost.is_empty()
    }

    /// Removes what the present singles rule out, ignoring any new singles. Says whether anything was removed.
    pub fn apply(&mut self) -> bool {
        let mut lost: Vec<Candidate> =
            self.naked().flat_map(|single| self.0.seen_by(single.symbol, [single.square].into_iter())).collect();
        for (_, square, symbols) in self.hidden() {
            lost.extend(Candidate::each(square, self.0.at(square) - symbols.iter().take(1).collect()));
        }
        for &Candidate { square, symbol } in &lost {
            self.restrict(square, self.0.at(square) - SymbolSet::only(symbol));
        }
        !lost.is_empty()
    }
}
