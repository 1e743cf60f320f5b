//! Supposes a candidate, and follows what that forces, nearest first, until something fails or nothing follows.

use std::collections::VecDeque;

use super::proof::{Cause, Failure, Inference, Proof, Record};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::grid::{Grid, is_single};
use crate::symbols::SymbolSet;

/// How strongly a trial propagates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Only the places of the supposed symbol.
    OneSymbol,
    /// Only the strong links that were there before the trial.
    Static,
    /// Singles and the posted clues, for a few rounds.
    Short,
    /// Singles and all conditions.
    Dynamic,
    /// Locked candidates as well.
    Locked,
    /// Trials within the trial as well.
    Nested,
}

const SHORT_ROUNDS: usize = 3;
/// A derived sum with more empty squares seldom narrows anything.
const MAX_DERIVED_SQUARES: usize = 6;

pub struct Trial<'a> {
    grid: &'a Grid<'a>,
    strength: Strength,
    candidates: Vec<SymbolSet>,
    places: Vec<u64>,
    /// The squares that have been forced to a symbol.
    forced: Vec<bool>,
    pub record: Record,
    /// The inferences that hold, by their place in the record, and how many have been followed up.
    holding: Vec<usize>,
    followed: usize,
    /// The conditions that have changed, and for each whether not to queue it: it is queued already, or ignored.
    changed: VecDeque<usize>,
    is_listed: Vec<bool>,
    narrowed: Vec<SymbolSet>,
    pub work: usize,
    /// A nested trial gives up once `work` passes this.
    pub work_limit: usize,
}

type TrialResult = Result<(), Failure>;

impl<'a> Trial<'a> {
    pub fn new(grid: &'a Grid<'a>, strength: Strength) -> Self {
        let is_ignored = grid.network.conditions.iter().map(|condition| {
            let is_remote = || strength == Strength::Short || grid.empty_in(condition).count() > MAX_DERIVED_SQUARES;
            strength < Strength::Short || (condition.is_derived() && is_remote())
        });
        Self {
            grid,
            strength,
            candidates: grid.candidates.clone(),
            places: grid.places.clone(),
            forced: grid.filled.clone(),
            record: Record::new(grid),
            holding: Vec::new(),
            followed: 0,
            changed: VecDeque::new(),
            is_listed: is_ignored.collect(),
            narrowed: Vec::new(),
            work: 0,
            work_limit: 0,
        }
    }

    /// Forgets any earlier trial, and makes this one.
    pub fn suppose(&mut self, candidate: Candidate) -> TrialResult {
        self.undo_to(0);
        self.record.refutations.clear();
        self.force(candidate, Cause::Supposed);
        self.propagate()?;
        while self.strength >= Strength::Locked
            && (self.lock()? || (self.strength == Strength::Nested && self.refute_within()?))
        {
            self.propagate()?;
        }
        Ok(())
    }

    /// The candidates that the trial has shown to hold.
    pub fn holding(&self) -> impl Iterator<Item = Candidate> {
        self.holding.iter().map(|&entry| self.record.inferences[entry].candidate)
    }

    fn undo_to(&mut self, length: usize) {
        let network = self.grid.network;
        self.work += 3 * (self.record.inferences.len() - length);
        for Inference { candidate: Candidate { square, symbol }, holds, .. } in self.record.inferences.drain(length..) {
            if holds {
                self.forced[square.index()] = false;
                self.holding.pop();
            } else {
                self.candidates[square.index()].insert(symbol);
                for member in network.memberships(square) {
                    self.places[network.slot(member.unit, symbol)] |= member.bit;
                }
            }
        }
        self.followed = self.holding.len();
        self.changed.drain(..).for_each(|condition| self.is_listed[condition] = false);
    }

    fn force(&mut self, candidate: Candidate, cause: Cause) {
        if !std::mem::replace(&mut self.forced[candidate.square.index()], true) {
            self.holding.push(self.record.inferences.len());
            self.record.inferences.push(Inference { candidate, holds: true, cause });
        }
    }

    fn strike(&mut self, candidate @ Candidate { square, symbol }: Candidate, cause: Cause) -> TrialResult {
        let (grid, network) = (self.grid, self.grid.network);
        let left = self.candidates[square.index()] - SymbolSet::only(symbol);
        if left == self.candidates[square.index()] {
            return Ok(());
        }
        self.candidates[square.index()] = left;
        self.record.strike(network.number(candidate), candidate, cause);
        let mut outcome = if left.is_empty() { Err(Failure::Empty(Truth::Square(square))) } else { Ok(()) };
        if let Some(last) = left.single().filter(|_| self.notices(Truth::Square(square))) {
            self.force(Candidate::new(square, last), Cause::Last(Truth::Square(square)));
        }
        for member in network.memberships(square) {
            let places = &mut self.places[network.slot(member.unit, symbol)];
            *places &= !member.bit;
            let (places, truth) = (*places, Truth::Unit(member.unit, symbol));
            if places & places.wrapping_sub(1) != 0 || !network.is_full(member.unit) {
                continue;
            }
            if places == 0 {
                outcome = outcome.and(Err(Failure::Empty(truth)));
            } else if self.notices(truth) {
                let last = grid.network.units[member.unit].squares[places.trailing_zeros() as usize];
                self.force(Candidate::new(last, symbol), Cause::Last(truth));
            }
        }
        for &condition in network.conditions_on(square) {
            if !std::mem::replace(&mut self.is_listed[condition], true) {
                self.changed.push_back(condition);
            }
        }
        outcome
    }

    /// Whether the last candidate of this truth is taken to hold.
    fn notices(&self, truth: Truth) -> bool {
        match self.strength {
            Strength::OneSymbol => matches!(truth, Truth::Unit(..)),
            Strength::Static => self.grid.size(truth) == 2,
            _ => true,
        }
    }

    fn propagate(&mut self) -> TrialResult {
        for _ in 0..if self.strength == Strength::Short { SHORT_ROUNDS } else { usize::MAX } {
            let round = self.followed..self.holding.len();
            if round.is_empty() && self.changed.is_empty() {
                break;
            }
            self.followed = round.end;
            round.into_iter().try_for_each(|index| self.follow(self.holding[index]))?;
            // Conditions cost far more than singles, so a long trial leaves them until nothing else follows.
            if self.strength == Strength::Short || self.followed == self.holding.len() {
                self.narrow_changed()?;
            }
        }
        Ok(())
    }

    /// Strikes the rivals of an inference that holds.
    fn follow(&mut self, entry: usize) -> TrialResult {
        let (grid, network) = (self.grid, self.grid.network);
        let Candidate { square, symbol } = self.record.inferences[entry].candidate;
        if self.strength != Strength::OneSymbol {
            let others = self.candidates[square.index()] - SymbolSet::only(symbol);
            Candidate::each(square, others).try_for_each(|rival| self.strike(rival, Cause::Clash(entry)))?;
            for arc in network.arcs(square).iter().filter(|arc| !grid.is_filled(arc.other)) {
                let mut rivals = Candidate::each(arc.other, self.candidates[arc.other.index()] - arc.allows(symbol));
                rivals.try_for_each(|rival| self.strike(rival, Cause::Arc(arc.condition, entry)))?;
            }
        }
        grid.seen_by(symbol, std::iter::once(square)).try_for_each(|rival| self.strike(rival, Cause::Clash(entry)))
    }

    fn narrow_changed(&mut self) -> TrialResult {
        let network = self.grid.network;
        for _ in 0..self.changed.len() {
            let Some(index) = self.changed.pop_front() else { break };
            let condition = &network.conditions[index];
            self.work += condition.cost;
            let mut sets = std::mem::take(&mut self.narrowed);
            sets.clear();
            sets.extend(condition.squares.iter().map(|square| self.candidates[square.index()]));
            let holds = condition.narrow_step(&network.domains, &mut self.candidates).is_ok();
            // The old sets are restored, so that `strike` can record each removal.
            for (set, square) in sets.iter_mut().zip(&condition.squares) {
                std::mem::swap(set, &mut self.candidates[square.index()]);
            }
            let cause = Cause::Condition(index, self.record.inferences.len());
            // A stepwise condition may have more to say after its own removals.
            self.is_listed[index] = !condition.is_stepwise;
            let outcome =
                if holds { self.strike_down_to(&condition.squares, &sets, cause) } else { Err(Failure::Broken(index)) };
            self.is_listed[index] &= condition.is_stepwise;
            self.narrowed = sets;
            outcome?;
        }
        Ok(())
    }

    fn strike_down_to(&mut self, squares: &[Square], sets: &[SymbolSet], cause: Cause) -> TrialResult {
        squares.iter().zip(sets).try_for_each(|(&square, &kept)| {
            Candidate::each(square, self.candidates[square.index()] - kept)
                .try_for_each(|lost| self.strike(lost, cause))
        })
    }

    /// Applies locked candidates to the truths that have shrunk, until one has an effect.
    fn lock(&mut self) -> Result<bool, Failure> {
        let (grid, before) = (self.grid, self.record.inferences.len());
        self.work += self.places.len();
        for (index, unit) in grid.network.full_units() {
            for symbol in grid.network.symbols() {
                let places = self.places[grid.network.slot(index, symbol)];
                if places != grid.places(index, symbol) && !is_single(places) {
                    let cause = Cause::Locked(Truth::Unit(index, symbol));
                    grid.seen_by(symbol, unit.squares_at(places)).try_for_each(|rival| self.strike(rival, cause))?;
                }
            }
        }
        Ok(self.record.inferences.len() > before)
    }

    /// Strikes each candidate that fails a trial of its own within this one, and says whether any did.
    fn refute_within(&mut self) -> Result<bool, Failure> {
        let (grid, before) = (self.grid, self.record.inferences.len());
        let mut survived = vec![false; grid.network.candidate_count()];
        for candidate @ Candidate { square, symbol } in grid.all() {
            let is_open = !self.forced[square.index()] && self.candidates[square.index()].contains(symbol);
            if !is_open || survived[grid.network.number(candidate)] || self.work > self.work_limit {
                continue;
            }
            let (mark, holding) = (self.record.inferences.len(), self.holding.len());
            self.force(candidate, Cause::Supposed);
            let Err(failure) = self.propagate() else {
                self.holding().skip(holding).for_each(|held| survived[grid.network.number(held)] = true);
                self.undo_to(mark);
                continue;
            };
            self.work += 5 * self.record.inferences.len();
            let cause = self.record.refute(grid, &self.candidates, mark, failure);
            self.undo_to(mark);
            self.strike(candidate, cause)?;
            self.propagate()?;
        }
        Ok(self.record.inferences.len() > before)
    }

    /// The part of the trial that led to its failure.
    pub fn proof(&self, failure: Failure) -> Proof {
        self.record.trace(self.grid, &self.candidates, 0, failure).0
    }
}
