//! What follows from several constraints together, as a person would see it.

mod balance;
mod combined;
mod totals;
mod units;

pub use totals::MOST_LEFT;

use super::{ConstraintId, Graph};
use crate::constraint::Constraint;

/// How a constraint was derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivation {
    /// As many squares as symbols all see each other, so they are a unit.
    Clique,
    /// Some units less others leave one unit, as in Windoku.
    LeftoverUnit,
    /// Some units less as many others leave two sets of squares with the same symbols.
    Leftovers,
    /// Units less the sums inside them leave squares with a known total.
    Innies,
    /// Sums less the units that they cover leave squares with a known total.
    Outies,
    /// Squares are left over on both sides, with a known difference.
    Difference,
}

/// A constraint that every solution satisfies, and the posted ones that it comes from.
#[derive(Clone, Debug)]
pub struct Derived {
    pub constraint: Constraint,
    pub kind: Derivation,
    pub added: Vec<ConstraintId>,
    pub subtracted: Vec<ConstraintId>,
}

pub(super) fn all(graph: &Graph) -> Vec<Derived> {
    let mut full = balance::full_units(graph);
    let mut derived = units::cliques(graph, &full);
    derived.extend(units::leftovers(graph, &mut full));
    derived.extend(totals::innies_and_outies(graph, &full));
    derived.sort_by_cached_key(|derived| derived.constraint.squares().len());
    derived
}
