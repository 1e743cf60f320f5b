//! Tries the ways to fill one condition, keeping different any two of its squares that see each other.

use smallvec::SmallVec;

use super::candidate::Candidate;
use super::condition::Condition;
use super::network::Network;
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

/// The most work spent on one condition.
const MAX_WORK: usize = 300_000;

/// A symbol for each of some squares.
pub type Filling = SmallVec<[Symbol; 8]>;

pub struct Filler<'a> {
    network: &'a Network,
    pub condition: &'a Condition,
    /// Those of the whole board. Only the condition's squares are changed.
    pub candidates: &'a mut [SymbolSet],
    /// Pairs of squares, in order, that are treated as if they did not see each other.
    pub overlooked: &'a [[Square; 2]],
    /// The candidates of its squares before each guess.
    saved: Vec<SymbolSet>,
    pub work: usize,
}

impl<'a> Filler<'a> {
    pub fn new(network: &'a Network, index: usize, candidates: &'a mut [SymbolSet]) -> Self {
        Self { network, condition: &network.conditions[index], candidates, overlooked: &[], saved: Vec::new(), work: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.work > MAX_WORK
    }

    pub fn at(&self, square: Square) -> SymbolSet {
        self.candidates[square.index()]
    }

    /// Runs something, and then puts the candidates back.
    pub fn attempt<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let (squares, depth) = (&self.condition.squares, self.saved.len());
        self.saved.extend(squares.iter().map(|square| self.candidates[square.index()]));
        let result = run(self);
        squares.iter().zip(self.saved.drain(depth..)).for_each(|(square, set)| self.candidates[square.index()] = set);
        result
    }

    /// The same with a candidate in place.
    pub fn with<T>(&mut self, candidate: Candidate, run: impl FnOnce(&mut Self) -> T) -> T {
        self.attempt(|filler| {
            filler.candidates[candidate.square.index()] &= SymbolSet::only(candidate.symbol);
            run(filler)
        })
    }

    /// The same with some symbols taken from some squares.
    pub fn without<T>(&mut self, symbols: SymbolSet, squares: &[Square], run: impl FnOnce(&mut Self) -> T) -> T {
        self.attempt(|filler| {
            squares.iter().for_each(|square| filler.candidates[square.index()] -= symbols);
            run(filler)
        })
    }

    /// Narrows by the condition alone, and says whether it can be met.
    pub fn narrow(&mut self) -> bool {
        self.work += self.condition.cost();
        self.condition.narrow(&self.network.domains, self.candidates).is_ok()
    }

    /// Narrows by the condition and by peers to a fixed point.
    pub fn propagate(&mut self) -> bool {
        // The filled squares count too, since a failed narrowing may empty them.
        let (squares, mut is_narrowed) = (&self.condition.squares[..], false);
        loop {
            for &square in squares.iter().filter(|_| !self.condition.is_distinct) {
                let set = self.candidates[square.index()];
                if set.single().is_none() {
                    continue;
                }
                for &peer in squares.iter().filter(|&&peer| self.network.sees(square, peer)) {
                    if !self.overlooked.contains(&[square.min(peer), square.max(peer)]) {
                        is_narrowed &= (self.candidates[peer.index()] & set).is_empty();
                        self.candidates[peer.index()] -= set;
                    }
                }
            }
            if is_narrowed {
                return true;
            }
            if squares.iter().any(|square| self.candidates[square.index()].is_empty()) || !self.narrow() {
                return false;
            }
            is_narrowed = true;
        }
    }

    /// Whether the squares have a filling, which it leaves in place. Past the work limit it says yes, which is sound.
    pub fn may_fill(&mut self) -> bool {
        let squares = &self.condition.squares[..];
        if self.is_spent() {
            return true;
        }
        if !self.propagate() {
            return false;
        }
        let sets = squares.iter().map(|&square| (square, self.candidates[square.index()]));
        let Some((next, symbols)) = sets.filter(|(_, set)| set.single().is_none()).min_by_key(|(_, set)| set.len())
        else {
            return true;
        };
        let depth = self.saved.len();
        self.saved.extend(squares.iter().map(|square| self.candidates[square.index()]));
        let may = symbols.iter().any(|symbol| {
            squares.iter().zip(&self.saved[depth..]).for_each(|(square, &set)| self.candidates[square.index()] = set);
            self.candidates[next.index()] = SymbolSet::only(symbol);
            self.may_fill()
        });
        self.saved.truncate(depth);
        may
    }

    /// The candidates of some of its squares that are in no filling.
    pub fn unsupported(&mut self, squares: &[Square]) -> Vec<Candidate> {
        let (mut lost, mut supported) =
            (Vec::new(), SmallVec::<[SymbolSet; 9]>::from_elem(SymbolSet::EMPTY, squares.len()));
        for (place, &square) in squares.iter().enumerate() {
            for candidate in Candidate::each(square, self.at(square)) {
                if supported[place].contains(candidate.symbol) || self.is_spent() {
                    continue;
                }
                self.with(candidate, |filler| match filler.may_fill() {
                    true => supported.iter_mut().zip(squares).for_each(|(set, &square)| *set |= filler.at(square)),
                    false => lost.push(candidate),
                });
            }
        }
        lost
    }

    /// The ways to fill some of its squares that narrowing allows, unless there are more than `most`, or they take too
    /// long to list.
    pub fn fillings(&mut self, squares: &[Square], most: usize) -> Option<Vec<Filling>> {
        let mut all = Vec::new();
        self.attempt(|filler| filler.list(squares, 0, most, &mut all)).then_some(all)
    }

    fn list(&mut self, squares: &[Square], place: usize, most: usize, all: &mut Vec<Filling>) -> bool {
        if self.is_spent() || !self.propagate() {
            return !self.is_spent();
        }
        let Some(next) = (place..squares.len()).find(|&next| self.at(squares[next]).single().is_none()) else {
            all.push(squares.iter().filter_map(|&square| self.at(square).single()).collect());
            return all.len() <= most;
        };
        let mut guesses = Candidate::each(squares[next], self.at(squares[next]));
        guesses.all(|guess| self.with(guess, |filler| filler.list(squares, next + 1, most, all)))
    }
}
