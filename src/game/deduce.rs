//! Errors of depth 2 and 3: those that show only after some deductions.
//!
//! Every step removes only candidates that no solution has, so a board that can be finished shows none.

use super::faults::{Fault, FaultSearch};
use crate::budget::{Budget, Stopped};
use crate::logic::{Reasoner, SingleFinder};
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};

/// The first errors that deductions lead to.
pub fn faults(
    variant: &Variant,
    values: &[Option<Symbol>],
    sets: &[SymbolSet],
    search: FaultSearch,
    budget: &Budget,
) -> Result<Vec<Fault>, Stopped> {
    let reasoner = Reasoner::new(variant);
    let mut deducer = Deducer { variant, values, singles: reasoner.singles(values, sets), budget };
    loop {
        budget.check()?;
        let mut faults = Fault::all(variant, deducer.singles.candidates(), None);
        faults.retain(|fault| if matches!(fault, Fault::NoValue(_)) { search.no_value } else { search.no_place });
        let is_changed = faults.is_empty()
            && (deducer.singles.apply() || (search.is_deep && (deducer.narrow()? || deducer.try_pairs()?)));
        if !is_changed {
            return Ok(faults);
        }
    }
}

/// Each of its methods says whether it removed a candidate.
struct Deducer<'a> {
    variant: &'a Variant,
    values: &'a [Option<Symbol>],
    singles: SingleFinder<'a>,
    budget: &'a Budget,
}

impl Deducer<'_> {
    /// Applies what each constraint can tell alone, such as a cage's combinations.
    fn narrow(&mut self) -> Result<bool, Stopped> {
        let (graph, mut is_changed) = (self.variant.player_graph(), false);
        let mut trial = self.singles.candidates().to_vec();
        for node in graph.constraints() {
            self.budget.check()?;
            let squares: Vec<_> = node.squares().collect();
            if node.constraint.narrow(graph.domains(), &mut trial).is_ok() {
                squares.iter().for_each(|&square| is_changed |= self.singles.restrict(square, trial[square.index()]));
                continue;
            }
            // No value in any of its squares can satisfy it, so the error is shown on the first open one.
            let mut open = squares.iter().filter(|square| self.values[square.index()].is_none());
            if open.any(|&square| self.singles.restrict(square, SymbolSet::EMPTY)) {
                return Ok(true);
            }
            squares.iter().for_each(|square| trial[square.index()] = self.singles.candidates()[square.index()]);
        }
        Ok(is_changed)
    }

    /// Finds a square with two candidates of which one leads by singles to a fault, and removes that.
    fn try_pairs(&mut self) -> Result<bool, Stopped> {
        for square in self.variant.layout().squares() {
            let pair = self.singles.candidates()[square.index()];
            for supposed in pair.iter().filter(|_| pair.len() == 2).map(SymbolSet::only) {
                let mut trial = self.singles.clone();
                trial.restrict(square, supposed);
                while trial.apply() {
                    self.budget.check()?;
                }
                if !Fault::all(self.variant, trial.candidates(), None).is_empty() {
                    return Ok(self.singles.restrict(square, pair - supposed));
                }
            }
        }
        Ok(false)
    }
}
