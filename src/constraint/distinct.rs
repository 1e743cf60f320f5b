//! Variables that all differ, alone or with a total or a list of sets to match.

use super::combinations::sets_with_total;
use super::narrowing::{Contradiction, Log, Narrowing, RemovalReason};
use super::sum;
use crate::symbols::{MAX_SYMBOLS, Symbol, SymbolSet};
use crate::variables::{Domains, Variable};

/// Past this many steps, listing the sets with some total gives way to bounds.
const MOST_LISTING_STEPS: usize = 20_000;

pub(super) fn narrow(variables: &[Variable], board: &mut Narrowing<impl Log>) -> Result<(), Contradiction> {
    let mut used = [SymbolSet::EMPTY; MAX_SYMBOLS];
    find_used(variables, &[SymbolSet::lowest_few(MAX_SYMBOLS)], board.candidates, &mut used)?;
    variables.iter().zip(used).try_for_each(|(&variable, kept)| {
        board.keep(variable, kept, |sets| RemovalReason::Taken {
            by: hall_set(variables, &used, sets[variable.index()] - kept, sets),
        })
    })
}

/// The variables that use up some lost symbols, with those that use up their other candidates, and so on.
fn hall_set(variables: &[Variable], used: &[SymbolSet], mut taken: SymbolSet, sets: &[SymbolSet]) -> Vec<Variable> {
    loop {
        let users = variables.iter().zip(used).filter(|&(_, &used)| !(used & taken).is_empty());
        let users: Vec<Variable> = users.map(|(&variable, _)| variable).collect();
        let held = users.iter().fold(taken, |all, user| all | sets[user.index()]);
        if std::mem::replace(&mut taken, held) == held {
            return users;
        }
    }
}

/// Keeps what some filling uses in which the variables differ and all lie in one of the sets.
pub(super) fn narrow_to_sets(
    variables: &[Variable],
    sets: &[SymbolSet],
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    let mut used = [SymbolSet::EMPTY; MAX_SYMBOLS];
    find_used(variables, sets, board.candidates, &mut used)?;
    let reason = |candidates: &[SymbolSet]| {
        let fits = |&set: &SymbolSet| find_used(variables, &[set], candidates, &mut [SymbolSet::EMPTY; _]).is_ok();
        RemovalReason::Combinations { left: sets.iter().copied().filter(fits).collect() }
    };
    variables.iter().zip(used).try_for_each(|(&variable, used)| board.keep(variable, used, reason))
}

/// Fills `used` with what each variable holds in some filling that has no repeat and lies in one of the sets.
fn find_used(
    variables: &[Variable],
    sets: &[SymbolSet],
    candidates: &[SymbolSet],
    used: &mut [SymbolSet; MAX_SYMBOLS],
) -> Result<(), Contradiction> {
    if variables.len() > MAX_SYMBOLS || (1..variables.len()).any(|index| variables[..index].contains(&variables[index]))
    {
        return Err(Contradiction);
    }
    let mut within = [SymbolSet::EMPTY; MAX_SYMBOLS];
    let within = &mut within[..variables.len()];
    let mut fits = false;
    for &set in sets {
        for (within, variable) in within.iter_mut().zip(variables) {
            *within = candidates[variable.index()] & set;
        }
        let adds_nothing = fits && within.iter().zip(&*used).all(|(&within, &used)| (within - used).is_empty());
        if !adds_nothing && !within.contains(&SymbolSet::EMPTY) {
            fits |= add_used(within, used);
        }
    }
    if fits { Ok(()) } else { Err(Contradiction) }
}

pub(super) fn narrow_to_total(
    variables: &[Variable],
    total: i64,
    domains: &Domains,
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    let (symbols, available) = (domains.shared(variables), board.union(variables));
    if let Some(sets) = sets_with_total(symbols, available, variables.len(), total, MOST_LISTING_STEPS) {
        return narrow_to_sets(variables, &sets, board);
    }
    narrow(variables, board)?;
    // The other variables hold different symbols, so they add to no less than the lowest few.
    let values = || available.iter().map(|symbol| symbols.value(symbol));
    let least: i64 = values().take(variables.len() - 1).sum();
    let most: i64 = values().skip(available.len() + 1 - variables.len()).sum();
    let reachable = symbols.matching(|value| (least + value..=most + value).contains(&total));
    let reason =
        |_: &_| RemovalReason::OutOfBounds { weight: 1, others: least.into()..=most.into(), total: total..=total };
    for &variable in variables {
        board.keep(variable, reachable, reason)?;
    }
    let terms: Vec<_> = variables.iter().map(|&variable| (variable, 1)).collect();
    sum::narrow(&terms, &(total..=total), domains, board)
}

/// Adds to `used` what each variable holds in some filling with no repeats, and says whether there is one.
///
/// This is Régin's argument. Given one such filling, a variable can take a symbol exactly if the chain of
/// variables that it displaces can end at a free symbol, or at the one that it gave up.
fn add_used(choices: &[SymbolSet], used: &mut [SymbolSet]) -> bool {
    let mut matching = Matching { choices, holders: [0; MAX_SYMBOLS], taken: SymbolSet::EMPTY };
    if !(0..choices.len()).all(|index| matching.assign(index, &mut SymbolSet::default())) {
        return false;
    }
    let Matching { holders, taken, .. } = matching;
    let holder = |symbol: Symbol| usize::from(holders[symbol.index()]);
    let mut reach = [SymbolSet::EMPTY; MAX_SYMBOLS];
    let reach = &mut reach[..choices.len()];
    reach.copy_from_slice(choices);
    for through in taken.iter() {
        let onward = reach[holder(through)];
        reach.iter_mut().filter(|reach| reach.contains(through)).for_each(|reach| *reach |= onward);
    }
    for own in taken.iter() {
        let stuck = |&symbol: &Symbol| {
            let reach = reach[holder(symbol)];
            (reach - taken).is_empty() && !reach.contains(own)
        };
        let choices = choices[holder(own)];
        used[holder(own)] |= choices - (choices & taken).iter().filter(stuck).collect();
    }
    true
}

struct Matching<'a> {
    choices: &'a [SymbolSet],
    /// For each taken symbol, the index of the variable that holds it.
    holders: [u8; MAX_SYMBOLS],
    taken: SymbolSet,
}

impl Matching<'_> {
    /// Finds a symbol for a variable, moving others along if it must.
    fn assign(&mut self, index: usize, tried: &mut SymbolSet) -> bool {
        let mut found = (self.choices[index] - self.taken).lowest();
        while found.is_none() {
            let Some(symbol) = (self.choices[index] - *tried).lowest() else { return false };
            tried.insert(symbol);
            found = self.assign(usize::from(self.holders[symbol.index()]), tried).then_some(symbol);
        }
        if let Some(symbol) = found {
            self.taken.insert(symbol);
            self.holders[symbol.index()] = index as u8;
        }
        true
    }
}
