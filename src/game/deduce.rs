//! Errors of depth 2 and 3: those that show only after some deductions.
//!
//! Every step removes only candidates that no solution has, so a board that can be finished shows none.

use super::survey::{Fault, FullUnits, tally};
use super::{Options, Preference};
use crate::budget::{Budget, Stopped};
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};

/// The first errors that deductions lead to, of the kinds and at the depth that the options ask for.
pub fn faults(
    variant: &Variant,
    values: &[Option<Symbol>],
    mut sets: Vec<SymbolSet>,
    options: &Options,
    budget: &Budget,
) -> Result<Vec<Fault>, Stopped> {
    let deducer = Deducer { variant, units: &FullUnits::of(variant), values, budget };
    let is_deep = options.text(Preference::Depth) == "3";
    loop {
        budget.check()?;
        let mut faults = Fault::all(variant, &sets);
        faults.retain(|fault| !matches!(fault, Fault::SharedPlace(..)) && options.is_on(fault.preference()));
        let before = sets.clone();
        if faults.is_empty() {
            deducer.singles(&mut sets);
        }
        if faults.is_empty() && is_deep && sets == before {
            deducer.narrow(&mut sets)?;
            if sets == before {
                deducer.try_pairs(&mut sets)?;
            }
        }
        if sets == before {
            return Ok(faults);
        }
    }
}

struct Deducer<'a> {
    variant: &'a Variant,
    units: &'a FullUnits,
    values: &'a [Option<Symbol>],
    budget: &'a Budget,
}

impl Deducer<'_> {
    /// One round of the singles that are on the board now.
    fn singles(&self, sets: &mut [SymbolSet]) {
        let before = sets.to_vec();
        let is_open = |index: &usize| self.values[*index].is_none();
        for square in self.variant.layout().squares().filter(|square| is_open(&square.index())) {
            if let Some(symbol) = before[square.index()].single() {
                self.variant.graph().peers(square).ones().filter(is_open).for_each(|peer| sets[peer].remove(symbol));
            }
        }
        for (_, unit) in &self.units.0 {
            let (_, once) = tally(unit.iter().copied(), &before);
            for index in unit.iter().map(|square| square.index()) {
                if let Some(symbol) = (before[index] & once).lowest() {
                    sets[index] &= SymbolSet::only(symbol);
                }
            }
        }
    }

    /// What each constraint can tell alone, such as a cage's combinations.
    fn narrow(&self, sets: &mut [SymbolSet]) -> Result<(), Stopped> {
        let mut trial = sets.to_vec();
        for (_, posted) in self.variant.graph().constraints() {
            self.budget.check()?;
            let (constraint, symbols) = (&posted.constraint, self.variant.layout().symbols());
            let indices = constraint.squares().into_iter().map(|square| square.index());
            if constraint.narrow(symbols, &mut trial).is_ok() {
                indices.for_each(|index| sets[index] = trial[index]);
                continue;
            }
            // No value in any of its squares can satisfy it, so the first open one takes the blame.
            if let Some(index) = indices.clone().find(|&index| self.values[index].is_none() && !sets[index].is_empty())
            {
                sets[index] = SymbolSet::EMPTY;
                return Ok(());
            }
            indices.for_each(|index| trial[index] = sets[index]);
        }
        Ok(())
    }

    /// Finds a square with two candidates of which one leads by singles to a fault, and removes that.
    fn try_pairs(&self, sets: &mut [SymbolSet]) -> Result<(), Stopped> {
        for index in 0..sets.len() {
            for symbol in sets[index].iter().filter(|_| sets[index].len() == 2).collect::<Vec<_>>() {
                let (mut trial, mut before) = (sets.to_vec(), Vec::new());
                trial[index] = SymbolSet::only(symbol);
                while trial != before {
                    self.budget.check()?;
                    before.clone_from(&trial);
                    self.singles(&mut trial);
                }
                if !Fault::all(self.variant, &trial).is_empty() {
                    sets[index].remove(symbol);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
