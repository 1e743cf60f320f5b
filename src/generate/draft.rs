//! Puzzles in the making, and made.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::layout::Square;
use crate::logic::Rating;
use crate::puzzle::{Puzzle, Variant};
use crate::rules::Proposal;
use crate::symbols::{Symbol, SymbolSet};

/// A clue that the generator has added. Its images under the symmetry come and go with it.
pub struct Invented {
    /// Its place among the plan's invented rules.
    pub request: usize,
    pub proposals: SmallVec<[Proposal; 1]>,
}

impl Invented {
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.proposals.iter().flat_map(Proposal::squares).copied()
    }
}

/// Every one of some clues with its owner's place among them, in the order that a variant lists them.
pub fn listed(clues: &[Rc<Invented>]) -> Vec<(usize, &Proposal)> {
    let owned = clues.iter().enumerate().flat_map(|(owner, clue)| clue.proposals.iter().map(move |each| (owner, each)));
    let mut listed = Vec::from_iter(owned);
    listed.sort_by_key(|&(owner, proposal)| (clues[owner].request, proposal.squares()));
    listed
}

/// Shared, since drafts are cloned often and most keep the same clues.
pub type InventedClues = Vec<Rc<Invented>>;

/// A puzzle in the making.
#[derive(Clone)]
pub struct Draft {
    pub solution: Rc<[Symbol]>,
    /// The frame, with `clues`.
    pub variant: Variant,
    pub clues: InventedClues,
    pub givens: Vec<Option<Symbol>>,
    pub rating: Option<Rating>,
    /// The squares that its clues and givens were last found not to settle.
    pub doubtful: Vec<Square>,
    /// Clues without which it would have a second solution, each with the squares in which that differs.
    pub pins: Rc<[(Rc<Invented>, Vec<Square>)]>,
}

impl Draft {
    /// With every square given.
    pub fn full(variant: &Variant, solution: Vec<Symbol>) -> Self {
        let givens = solution.iter().copied().map(Some).collect();
        let (clues, rating, doubtful, pins) = Default::default();
        Self { solution: solution.into(), variant: variant.clone(), clues, givens, rating, doubtful, pins }
    }

    pub fn is_pinned(&self, clue: &Rc<Invented>) -> bool {
        self.pins.iter().any(|(pinned, _)| Rc::ptr_eq(pinned, clue))
    }

    pub fn start(&self) -> Vec<SymbolSet> {
        self.variant.layout().start(&self.givens)
    }

    /// Those of layers are not counted.
    pub fn given_count(&self) -> usize {
        self.givens[..self.variant.layout().square_count()].iter().flatten().count()
    }

    /// It with these squares blank, and no rating.
    pub fn without(&self, orbits: &[&[Square]]) -> Self {
        let mut draft = Self { rating: None, ..self.clone() };
        orbits.iter().copied().flatten().for_each(|square| draft.givens[square.index()] = None);
        draft
    }
}

/// A puzzle, with its rating if that was worked out on the way. Rating can cost more than making.
pub(crate) struct Made {
    pub puzzle: Puzzle,
    pub(super) solution: Vec<Symbol>,
    pub(super) rating: Option<Rating>,
}
