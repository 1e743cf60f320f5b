//! What the nodes and edges of the graph hold.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::constraint::Constraint;
use crate::variables::Variable;

/// A constraint's place in its graph, in the order of posting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub u32);

/// Where a constraint came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// A clue posted it: the one at this place in [`Puzzle::clues`](crate::Puzzle::clues).
    Clue(usize),
    /// It follows from other constraints.
    Derived(Derivation),
}

/// How a constraint follows from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

impl Derivation {
    /// What a player calls the result.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Clique | Self::LeftoverUnit => "the hidden unit",
            Self::Leftovers => "the leftovers",
            Self::Innies => "the innies",
            Self::Outies => "the outies",
            Self::Difference => "the innies and outies",
        }
    }
}

/// A constraint that a clue states.
#[derive(Clone, Debug)]
pub struct Posted {
    pub constraint: Constraint,
    /// The place of its clue among the variant's clues.
    pub clue: usize,
    /// What a player calls it: "row 3", "the cage at r1c1", "the knight's-move rule".
    pub name: Arc<str>,
}

/// A killer derives over a hundred sums, so their short lists of sources stay off the heap.
pub type Sources = SmallVec<[ConstraintId; 16]>;

/// A constraint that every solution satisfies, and the posted ones that it comes from.
#[derive(Clone, Debug)]
pub struct Derived {
    pub constraint: Constraint,
    pub derivation: Derivation,
    pub added: Sources,
    pub subtracted: Sources,
}

#[derive(Clone, Debug)]
pub enum Node {
    Variable(Variable),
    Posted(Posted),
    Derived(Constraint, Derivation),
}

impl Node {
    pub fn constraint(&self) -> Option<&Constraint> {
        match self {
            Self::Posted(Posted { constraint, .. }) | Self::Derived(constraint, _) => Some(constraint),
            Self::Variable(_) => None,
        }
    }

    pub fn posted(&self) -> Option<&Posted> {
        if let Self::Posted(posted) = self { Some(posted) } else { None }
    }
}

/// Every edge starts at a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// To a variable of a constraint that lets no two of its variables hold the same symbol. These make peers.
    Differs,
    /// To a variable of any other constraint.
    Constrains,
    /// From a derived constraint to a posted one that was added, or subtracted, to get it.
    Added,
    Subtracted,
}
