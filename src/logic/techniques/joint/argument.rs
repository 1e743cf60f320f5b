//! What a step that joins clues rests on, as data for its words.

use itertools::Itertools;

use super::bounds::Bound;
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::filler::Filling;
use crate::symbols::SymbolSet;

#[derive(Clone, Debug)]
pub struct Joint {
    pub conditions: Vec<usize>,
    /// The units that it is about, besides those of its truths.
    pub units: Vec<usize>,
    pub argument: Argument,
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// Every way to fill the squares of the conditions.
    Cases {
        squares: Vec<Square>,
        fillings: Vec<Filling>,
    },
    /// The conditions each hold at least so many of some symbols in the unit. With the `squares`, they use them all.
    Shares {
        symbols: SymbolSet,
        least: Vec<usize>,
        squares: Vec<Square>,
    },
    Classes(ClassCount),
    /// Some squares hold one symbol, which in the unit can go only in the `twin`.
    Equal {
        squares: Vec<Square>,
        twin: Square,
    },
    /// The conditions and then the units, each taken so many times, add up to the bounded sum.
    Total {
        times: Vec<i64>,
        bound: Bound,
    },
    /// Each way to say how often each symbol occurs. Unless it goes by those cases, it uses only what they share.
    Tally {
        cases: Vec<Vec<usize>>,
        is_by_cases: bool,
        /// How many of the conditions, at the end, are other clues that rule out some ways.
        clues: usize,
    },
    Chain(ClueChain),
}

/// Squares whose classes are tied together, and a count in the unit that settles them.
#[derive(Clone, Debug)]
pub struct ClassCount {
    /// Each of these squares is in its class, or none is.
    pub tied: Vec<(Square, SymbolSet)>,
    /// Which of those two the count shows.
    pub holds: bool,
    /// The other squares of the unit that would lose candidates otherwise.
    pub lost: Vec<Candidate>,
    /// The symbols that are counted, and the squares that would have to hold them or, if there are fewer, that could.
    pub symbols: SymbolSet,
    pub squares: Vec<Square>,
}

/// Why one of some candidates holds.
#[derive(Clone, Copy, Debug)]
pub enum Ground {
    Truth(Truth),
    /// A condition holds at least one of these symbols.
    Clue(usize, SymbolSet),
}

#[derive(Clone, Debug)]
pub struct StrongLink {
    pub ground: Ground,
    /// In a chain of one link the second is empty.
    pub ends: [Vec<Candidate>; 2],
    /// How clues set its first end against the link before.
    pub via: Vec<Clash>,
}

#[derive(Clone, Debug)]
pub struct ClueChain {
    pub links: Vec<StrongLink>,
    /// How clues set the removals against the ends.
    pub closing: Vec<Clash>,
}

impl ClueChain {
    pub fn clashes(&self) -> impl Iterator<Item = &Clash> {
        self.links.iter().flat_map(|link| &link.via).chain(&self.closing)
    }

    /// How many things a reader must see that a clue forces.
    pub fn forcings(&self) -> usize {
        let forcing = self.clashes().filter(|clash| clash.forces);
        forcing.unique_by(|clash| (clash.cause.symbol, clash.effect.symbol)).count()
    }
}

/// Why a clue keeps two candidates from holding together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub condition: usize,
    pub cause: Candidate,
    /// The other candidate or, if the cause `forces` it, one that sees the other.
    pub effect: Candidate,
    pub forces: bool,
}
