//! The primitives that rules post and engines propagate.

mod combinations;
mod conditional;
mod connected;
mod count;
mod distinct;
mod layers;
mod narrowing;
mod pair;
mod partition;
mod precedence;
mod sequence;
pub mod small_sum;
mod sum;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

pub use combinations::{first_sets_with_total, sets_with_total};
pub use connected::{Adjacency, Connectivity, Membership, can_connect};
pub use layers::{Layers, Limits};
pub use narrowing::{Contradiction, Inference, Log, Propagator, RegionNeed, Removal, RemovalReason};
pub use pair::Relation;
pub use partition::Partition;
pub use sequence::Automaton;
pub use sum::merged_terms;

use crate::symbols::{Symbol, SymbolSet};
use crate::variables::{Domains, Variable};
use narrowing::{Narrowing, Watching};

/// A primitive. A variable may occur more than once in one, with the plain meaning of that.
///
/// `Distinct`, `DistinctSum`, `Combinations`, `Count`, `SameMultiset` and `Precedes` compare one variable's symbol with
/// another's, so their variables must share a domain. The others can mix domains.
#[derive(Clone, Debug)]
pub enum Constraint {
    /// The variable holds one of the symbols.
    Allowed { variable: Variable, symbols: SymbolSet },
    /// A unit: no two hold the same symbol.
    Distinct(Vec<Variable>),
    /// The two symbols are in the relation.
    Pair { variables: [Variable; 2], relation: Arc<Relation> },
    /// The values, each times its weight, add to a total in the range.
    Sum { terms: Vec<(Variable, i64)>, total: RangeInclusive<i64> },
    /// No two hold the same symbol, and the values add to the total.
    DistinctSum { variables: Vec<Variable>, total: i64 },
    /// No two hold the same symbol, and together they hold one of the sets, each as large as the list.
    Combinations { variables: Vec<Variable>, sets: Arc<[SymbolSet]> },
    /// The number of variables that hold one of the symbols is in the range.
    Count { variables: Vec<Variable>, symbols: SymbolSet, count: RangeInclusive<usize> },
    /// The two lists hold the same symbols, as often, in any order.
    SameMultiset([Vec<Variable>; 2]),
    /// The symbols, in order, are one of the rows, which lie end to end in `rows`.
    Table { variables: Vec<Variable>, rows: Arc<[Symbol]> },
    /// The automaton accepts the symbols, in order.
    Automaton { variables: Vec<Variable>, automaton: Arc<Automaton> },
    /// The list of the pairs' first variables comes before that of their second, as in a dictionary. Unless it is
    /// strict, they may be equal.
    Precedes { pairs: Vec<[Variable; 2]>, is_strict: bool },
    /// The nodes whose variables hold one of their symbols form one group, or there are none.
    Connected { variables: Vec<Variable>, connectivity: Arc<Connectivity> },
    /// The nodes fall into connected regions, each of which holds every symbol once. The nodes' variables come first, and
    /// then one for each pair, which is 1 if the two are in different regions.
    Partition { variables: Vec<Variable>, partition: Arc<Partition> },
    /// Another primitive holds if the variable holds one of the symbols. It makes no peers, and nothing is derived from it.
    Conditional { variable: Variable, symbols: SymbolSet, constraint: Arc<Constraint> },
    /// A rule's own propagator, and any known work of a call beyond what its variables suggest.
    Own { variables: Vec<Variable>, propagator: Arc<dyn Propagator>, extra_cost: usize },
}

impl Constraint {
    /// One that nothing satisfies. The first of the variables is the one to blame.
    pub fn never(variables: &[Variable]) -> Self {
        Self::Allowed { variable: variables.first().copied().unwrap_or(Variable::new(0)), symbols: SymbolSet::EMPTY }
    }

    /// The same on other variables, of the same domains.
    pub fn renamed(&self, new: &dyn Fn(Variable) -> Variable) -> Self {
        let mut copy = self.clone();
        let rename = |variable: &mut Variable| *variable = new(*variable);
        match &mut copy {
            Self::Allowed { variable, .. } => rename(variable),
            Self::Pair { variables, .. } => variables.iter_mut().for_each(rename),
            Self::Sum { terms, .. } => {
                terms.iter_mut().for_each(|(variable, _)| rename(variable));
                terms.sort_unstable();
            }
            Self::Precedes { pairs, .. } => pairs.iter_mut().flatten().for_each(rename),
            Self::SameMultiset(sides) => sides.iter_mut().flatten().for_each(rename),
            Self::Conditional { variable, constraint, .. } => {
                rename(variable);
                *constraint = Arc::new(constraint.renamed(new));
            }
            Self::Distinct(variables)
            | Self::DistinctSum { variables, .. }
            | Self::Combinations { variables, .. }
            | Self::Count { variables, .. }
            | Self::Table { variables, .. }
            | Self::Automaton { variables, .. }
            | Self::Connected { variables, .. }
            | Self::Partition { variables, .. }
            | Self::Own { variables, .. } => variables.iter_mut().for_each(rename),
        }
        copy
    }

    /// Removes from the board's candidates symbols that no filling of this primitive uses: all such, wherever that
    /// is affordable. A second call may remove more. If all its variables are decided, it fails exactly if they break it.
    ///
    /// This is the plain reference, for logic and for tests. The search has quicker forms of most primitives.
    pub fn narrow(&self, domains: &Domains, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        self.narrow_and_log(domains, candidates, &mut ())
    }

    /// The same, and notes each removal with its reason.
    pub fn narrow_and_log(
        &self,
        domains: &Domains,
        candidates: &mut [SymbolSet],
        log: &mut impl Log,
    ) -> Result<(), Contradiction> {
        let board = &mut Narrowing { candidates, log };
        match self {
            Self::Allowed { variable, symbols } => board.keep(*variable, *symbols, |_| RemovalReason::Forbidden),
            Self::Distinct(variables) => distinct::narrow(variables, board),
            Self::Pair { variables, relation } => relation.narrow(*variables, board),
            Self::Sum { terms, total } => sum::narrow(terms, total, domains, board),
            Self::DistinctSum { variables, total } => distinct::narrow_to_total(variables, *total, domains, board),
            Self::Combinations { variables, sets } => distinct::narrow_to_sets(variables, sets, board),
            Self::Count { variables, symbols, count } => count::narrow(variables, *symbols, count, board),
            Self::SameMultiset(sides) => count::narrow_to_same(sides, board),
            Self::Table { variables, rows } => sequence::narrow_to_rows(variables, rows, board),
            Self::Automaton { variables, automaton } => automaton.narrow(variables, board),
            Self::Precedes { pairs, is_strict } => precedence::narrow(pairs, *is_strict, board),
            Self::Conditional { variable, symbols, constraint } => {
                let narrow = |candidates: &mut _| constraint.narrow(domains, candidates);
                conditional::narrow(*variable, *symbols, &constraint.variables(), narrow, board)
            }
            Self::Connected { variables, connectivity } => connectivity.narrow(variables, board),
            Self::Partition { variables, partition } => partition.narrow(variables, board),
            Self::Own { variables, propagator, .. } => narrow_own(variables, propagator.as_ref(), board),
        }
    }

    /// For candidates that it is known to rule out: symbols for some of its variables, which include their candidates, and
    /// which cannot all hold one of theirs. It has none to offer unless it knows of fewer than all its variables.
    pub fn blame(&self, domains: &Domains, candidates: &[SymbolSet]) -> Option<Vec<(Variable, SymbolSet)>> {
        match self {
            Self::Connected { variables, connectivity } => {
                connectivity.blame(variables, candidates, SymbolSet::lowest_few(domains.widest()))
            }
            Self::Conditional { variable, symbols, constraint }
                if (candidates[variable.index()] - *symbols).is_empty() =>
            {
                let mut blamed = constraint.blame(domains, candidates)?;
                blamed.push((*variable, *symbols));
                Some(blamed)
            }
            _ => None,
        }
    }

    /// Some of what it would remove, each with its premises, if it is a primitive that can give those at once.
    pub fn inferences(&self, candidates: &[SymbolSet]) -> Option<Vec<Inference>> {
        if let Self::Partition { variables, partition } = self {
            Some(partition.inferences(variables, candidates))
        } else {
            None
        }
    }

    /// For candidates that it has just ruled out, the few variables that are most to blame, if it can tell.
    pub fn suspects(&self, domains: &Domains, candidates: &[SymbolSet]) -> Vec<Variable> {
        match self {
            Self::Partition { variables, partition } => {
                let failure = partition.contradiction(variables, candidates).into_iter();
                failure
                    .flat_map(|failure| failure.premises.into_iter().map(|premise| premise.0).chain([failure.variable]))
                    .collect()
            }
            _ => self.blame(domains, candidates).into_iter().flatten().map(|(variable, _)| variable).collect(),
        }
    }

    /// Its variables in order, with any repeats.
    pub fn variables(&self) -> Cow<'_, [Variable]> {
        match self {
            Self::Allowed { variable, .. } => std::slice::from_ref(variable).into(),
            Self::Pair { variables, .. } => variables.into(),
            Self::Sum { terms, .. } => terms.iter().map(|&(variable, _)| variable).collect(),
            Self::Precedes { pairs, .. } => pairs.as_flattened().into(),
            Self::SameMultiset(sides) => sides.concat().into(),
            Self::Conditional { variable, constraint, .. } => [&[*variable], &*constraint.variables()].concat().into(),
            Self::Distinct(variables)
            | Self::DistinctSum { variables, .. }
            | Self::Combinations { variables, .. }
            | Self::Count { variables, .. }
            | Self::Table { variables, .. }
            | Self::Automaton { variables, .. }
            | Self::Connected { variables, .. }
            | Self::Partition { variables, .. }
            | Self::Own { variables, .. } => variables.into(),
        }
    }

    /// Visits the same, and allocates nothing for a sum.
    #[inline]
    pub fn for_each_variable(&self, mut visit: impl FnMut(Variable)) {
        match self {
            Self::Sum { terms, .. } => terms.iter().for_each(|&(variable, _)| visit(variable)),
            _ => self.variables().iter().copied().for_each(visit),
        }
    }

    /// A rough measure of the work of narrowing it, in a clue of so many variables.
    pub fn cost(&self, size: usize) -> usize {
        match self {
            Self::Pair { .. } => 10,
            Self::Table { rows, .. } => 20 + rows.len(),
            Self::Automaton { variables, automaton } => (10 + automaton.transitions.len()) * variables.len(),
            Self::Conditional { constraint, .. } => 20 + constraint.cost(size),
            Self::Partition { .. } => 100 * size,
            Self::Own { extra_cost, .. } => 25 * size + extra_cost,
            _ => 25 * size,
        }
    }

    /// Whether all that it says is that some variables differ.
    pub fn only_differs(&self) -> bool {
        match self {
            Self::Pair { relation, .. } => relation.only_differs(),
            other => matches!(other, Self::Distinct(_)),
        }
    }

    /// Its variables, if it lets no two of them hold the same symbol.
    pub fn differing(&self) -> Option<&[Variable]> {
        match self {
            Self::Distinct(variables) | Self::DistinctSum { variables, .. } | Self::Combinations { variables, .. } => {
                Some(variables)
            }
            Self::Pair { variables, relation } if relation.differs() => Some(variables),
            _ => None,
        }
    }
}

/// Narrows by some constraints until none has more to say.
pub fn narrow_together<'a>(
    constraints: impl IntoIterator<Item = &'a Constraint> + Clone,
    domains: &Domains,
    candidates: &mut [SymbolSet],
    log: &mut impl Log,
) -> Result<(), Contradiction> {
    let log = &mut Watching { log, has_removed: true };
    while std::mem::take(&mut log.has_removed) {
        constraints
            .clone()
            .into_iter()
            .try_for_each(|constraint| constraint.narrow_and_log(domains, candidates, log))?;
    }
    Ok(())
}

fn narrow_own(
    variables: &[Variable],
    propagator: &dyn Propagator,
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    let mut own: SmallVec<[SymbolSet; 16]> = smallvec![SymbolSet::EMPTY; variables.len()];
    own.iter_mut().zip(variables).for_each(|(own, &variable)| *own = board[variable]);
    if own.contains(&SymbolSet::EMPTY) {
        return Err(Contradiction);
    }
    propagator.narrow(&mut own)?;
    board.keep_used(variables, &own)
}
