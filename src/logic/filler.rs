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
    /// The work of one narrowing.
    cost: usize,
    pub work: usize,
}

impl<'a> Filler<'a> {
    pub fn new(network: &'a Network, index: usize, candidates: &'a mut [SymbolSet]) -> Self {
        let condition = &network.conditions[index];
        Self { network, condition, candidates, overlooked: &[], saved: Vec::new(), cost: condition.cost(), work: 0 }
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
        self.work += self.cost;
        self.condition.narrow(&self.network.domains, self.candidates).is_ok()
    }

    /// Narrows by the condition and by peers to a fixed point.
    pub fn propagate(&mut self) -> bool {
        self.propagate_beyond(&mut 0)
    }

    /// The same, where `spread` has a bit for each of the first 64 squares whose peers have lost its symbol already.
    fn propagate_beyond(&mut self, spread: &mut u64) -> bool {
        // The filled squares count too, since a failed narrowing may empty them.
        let (squares, mut is_narrowed) = (&self.condition.squares[..], false);
        loop {
            for (place, &square) in squares.iter().enumerate().filter(|_| !self.condition.is_distinct) {
                let (set, bit) = (self.candidates[square.index()], if place < 64 { 1 << place } else { 0 });
                if *spread & bit != 0 || set.single().is_none() {
                    continue;
                }
                *spread |= bit;
                let peers = self.network.peer_words(square);
                for &peer in squares {
                    if !self.overlooked.contains(&[square.min(peer), square.max(peer)]) {
                        // Multiplying avoids a branch that the processor cannot predict.
                        let sees = peers[peer.index() / 64] >> (peer.index() % 64) & 1;
                        let lost = self.candidates[peer.index()] & SymbolSet::from_bits(set.bits() * sees);
                        is_narrowed &= lost.is_empty();
                        self.candidates[peer.index()] -= lost;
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
        self.fill(0, &[])
    }

    /// The same, trying last the symbols that each square has in `late`.
    fn fill(&mut self, mut spread: u64, late: &[SymbolSet]) -> bool {
        let squares = &self.condition.squares[..];
        if self.is_spent() {
            return true;
        }
        if !self.propagate_beyond(&mut spread) {
            return false;
        }
        let sets = squares.iter().map(|&square| self.candidates[square.index()]).enumerate();
        let Some((next, symbols)) = sets.filter(|(_, set)| set.single().is_none()).min_by_key(|(_, set)| set.len())
        else {
            return true;
        };
        let (depth, last) = (self.saved.len(), symbols & late.get(next).copied().unwrap_or_default());
        self.saved.extend(squares.iter().map(|square| self.candidates[square.index()]));
        let may = (symbols - last).iter().chain(last.iter()).any(|symbol| {
            squares.iter().zip(&self.saved[depth..]).for_each(|(square, &set)| self.candidates[square.index()] = set);
            self.candidates[squares[next].index()] = SymbolSet::only(symbol);
            self.fill(spread, late)
        });
        self.saved.truncate(depth);
        may
    }

    /// The candidates of some of its squares that are in no filling. `known` has fillings of all its squares from earlier
    /// calls, one after another. It loses those that no longer fit, and gains those that are found.
    pub fn unsupported(&mut self, squares: &[Square], known: &mut Vec<SymbolSet>) -> Vec<Candidate> {
        let all = &self.condition.squares[..];
        let (mut lost, mut supported) =
            (Vec::new(), SmallVec::<[SymbolSet; 9]>::from_elem(SymbolSet::EMPTY, all.len()));
        let mut kept = 0;
        for first in (0..known.len()).step_by(all.len()) {
            let filling = first..first + all.len();
            if known[filling.clone()].iter().zip(all).all(|(&held, &square)| (held - self.at(square)).is_empty()) {
                supported.iter_mut().zip(&known[filling.clone()]).for_each(|(set, &held)| *set |= held);
                known.copy_within(filling, kept);
                kept += all.len();
            }
        }
        known.truncate(kept);
        for (place, &square) in all.iter().enumerate().filter(|(_, square)| squares.contains(square)) {
            for candidate in Candidate::each(square, self.at(square)) {
                if supported[place].contains(candidate.symbol) || self.is_spent() {
                    continue;
                }
                // A filling of candidates that have none yet spares a search for each of them.
                self.with(candidate, |filler| {
                    if !filler.fill(0, &supported) {
                        lost.push(candidate);
                    } else if !filler.is_spent() {
                        supported.iter_mut().zip(all).for_each(|(set, &square)| *set |= filler.at(square));
                        known.extend(all.iter().map(|&square| filler.at(square)));
                    }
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
