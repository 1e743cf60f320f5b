//! Tries the ways to fill one condition, keeping different any two of its squares that see each other.

use smallvec::SmallVec;

use super::candidate::Candidate;
use super::condition::Condition;
use super::grid::is_single;
use super::network::Network;
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

/// The most work spent on one condition.
const MAX_WORK: usize = 300_000;
/// The most known fillings that are adapted to one candidate, and how many such tests cost as much as one narrowing.
const MAX_SWAPS: usize = 6;
const SWAPS_PER_NARROWING: usize = 4;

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
    /// Whether all its squares see each other, once that has been asked.
    is_clique: Option<bool>,
    pub work: usize,
}

impl<'a> Filler<'a> {
    pub fn new(network: &'a Network, index: usize, candidates: &'a mut [SymbolSet]) -> Self {
        let condition = &network.conditions[index];
        Self { network, condition, candidates, overlooked: &[], saved: Vec::new(), is_clique: None, work: 0 }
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
        self.work += self.condition.cost;
        self.condition.narrow(&self.network.domains, self.candidates).is_ok()
    }

    /// Narrows by the condition and by peers to a fixed point.
    pub fn propagate(&mut self) -> bool {
        let mut spread = 0;
        self.spread(&mut spread);
        while self.has_no_empty() && self.narrow() {
            if !self.spread(&mut spread) {
                return true;
            }
        }
        false
    }

    /// The filled squares count too, since a failed narrowing may empty them.
    fn has_no_empty(&self) -> bool {
        self.condition.squares.iter().all(|&square| !self.at(square).is_empty())
    }

    /// Takes each decided square's symbol from its peers, and says whether any lost it. `done` has a bit for each of
    /// the first 64 squares whose peers have lost its symbol already.
    fn spread(&mut self, done: &mut u64) -> bool {
        let (squares, mut has_removed) = (&self.condition.squares[..], false);
        for (place, &square) in squares.iter().enumerate().filter(|_| !self.condition.is_distinct) {
            let (set, bit) = (self.candidates[square.index()], if place < 64 { 1 << place } else { 0 });
            if *done & bit != 0 || set.single().is_none() {
                continue;
            }
            *done |= bit;
            let peers = self.network.peer_words(square);
            for &peer in squares {
                if !self.overlooked.contains(&[square.min(peer), square.max(peer)]) {
                    // Multiplying avoids a branch that the processor cannot predict.
                    let sees = peers[peer.index() / 64] >> (peer.index() % 64) & 1;
                    let lost = self.candidates[peer.index()] & SymbolSet::from_bits(set.bits() * sees);
                    has_removed |= !lost.is_empty();
                    self.candidates[peer.index()] -= lost;
                }
            }
        }
        has_removed
    }

    fn is_clique(&mut self) -> bool {
        let Self { network, condition, overlooked, .. } = *self;
        overlooked.is_empty() && *self.is_clique.get_or_insert_with(|| network.all_see_each_other(&condition.squares))
    }

    /// Narrows by peers alone to a fixed point, and says whether the squares may still be filled.
    fn separate(&mut self, spread: &mut u64) -> bool {
        if !self.condition.is_distinct && self.is_clique() {
            return separate_clique(&self.condition.squares, self.candidates);
        }
        while self.spread(spread) {}
        self.has_no_empty()
    }

    /// The undecided square with the fewest candidates, by its place.
    fn tightest(&self) -> Option<(usize, SymbolSet)> {
        let sets = self.condition.squares.iter().map(|&square| self.at(square)).enumerate();
        sets.filter(|(_, set)| set.single().is_none()).min_by_key(|(_, set)| set.len())
    }

    fn narrow_once(&mut self) -> bool {
        self.work += self.condition.cost;
        self.condition.narrow_once(&self.network.domains, self.candidates).is_ok()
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
        if !self.separate(&mut spread) {
            return false;
        }
        let is_open = squares.iter().any(|&square| self.at(square).single().is_none());
        if is_open && !(self.narrow_once() && self.separate(&mut spread)) {
            return false;
        }
        let Some((next, symbols)) = self.tightest() else { return self.narrow_once() };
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
                    if !filler.adapt(known, place) && !filler.fill(0, &supported) {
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

    /// Tries to get a filling from one of the latest that are `known`, by a swap that gives the square at a place
    /// the one symbol that it has now. That is far quicker than a search. If it works, the filling is left in place.
    fn adapt(&mut self, known: &[SymbolSet], place: usize) -> bool {
        let all = &self.condition.squares[..];
        if known.is_empty() || !self.is_clique() {
            return false;
        }
        let (wanted, depth, mut tries) = (self.at(all[place]), self.saved.len(), 0);
        self.saved.extend(all.iter().map(|square| self.candidates[square.index()]));
        for filling in known.chunks_exact(all.len()).rev() {
            let holder = filling.iter().position(|&held| held == wanted);
            if holder.is_some_and(|holder| (self.saved[depth + holder] & filling[place]).is_empty()) {
                continue;
            }
            for (square, &held) in all.iter().zip(filling) {
                self.candidates[square.index()] = if held == wanted { filling[place] } else { held };
            }
            self.candidates[all[place].index()] = wanted;
            (tries, self.work) = (tries + 1, self.work + self.condition.cost / SWAPS_PER_NARROWING);
            if self.condition.narrow_once(&self.network.domains, self.candidates).is_ok() {
                self.saved.truncate(depth);
                return true;
            } else if tries == MAX_SWAPS {
                break;
            }
        }
        all.iter().zip(self.saved.drain(depth..)).for_each(|(square, set)| self.candidates[square.index()] = set);
        false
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

/// Takes the naked and hidden singles among squares that all see each other, and says whether they may still be filled.
fn separate_clique(squares: &[Square], candidates: &mut [SymbolSet]) -> bool {
    loop {
        let ([mut once, mut twice, mut placed], mut is_broken) = ([0; 3], false);
        for square in squares {
            let set = candidates[square.index()].bits();
            let single = if is_single(set) { set } else { 0 };
            is_broken |= (set == 0) | (placed & single != 0);
            (twice, once, placed) = (twice | once & set, once | set, placed | single);
        }
        let lone = match (once.count_ones() as usize).checked_sub(squares.len()).filter(|_| !is_broken) {
            None => return false,
            Some(0) => once & !twice & !placed,
            Some(_) => 0,
        };
        if placed & twice | lone == 0 {
            return true;
        }
        for square in squares {
            let set = candidates[square.index()].bits();
            let (hidden, open) = (set & lone, if is_single(set) { set } else { set & !placed });
            // A square that is the only place for two symbols gets neither.
            let kept = if is_single(hidden) { hidden } else { open * u64::from(hidden == 0) };
            candidates[square.index()] = SymbolSet::from_bits(kept);
        }
    }
}
