//! Predicts the level of a board of cages with no givens, in a small fraction of the time that rating it takes.
//!
//! It needs no compiled variant, records no steps, and knows only the techniques that such puzzles mostly need.
//! So it can be wrong, and serves to choose what is worth rating.

mod board;

use std::ops::Range;

use crate::constraint::small_sum::{self, MAX_DISTINCT};
use crate::graph::Derivation;
use crate::layout::{Square, SquareMask};
use crate::logic::{Grade, Level, Score};
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::Variable;

/// Innies and outies of more units are seldom needed.
const MAX_UNITS: usize = 3;
/// The two levels that it can predict, and so tell from higher ones. Lower ones depend on a player's effort, which it does not model.
const EASIER: Level = Level::ALL[2];
const HARDER: Level = Level::ALL[3];

/// What is known of a board before it has cages.
pub struct Forecast {
    symbols: SymbolSet,
    squares: SquareMask,
    peers: Vec<SquareMask>,
    full_units: Vec<(SquareMask, Vec<Square>)>,
    regions: Vec<Region>,
}

/// Adjacent full units, whose known total gives the sums of their innies and outies.
struct Region {
    units: Range<usize>,
    /// The most of those that may be empty, for a step of the easier level and of the harder.
    most_empty: [usize; 2],
}

impl Forecast {
    /// Whether it can tell puzzles of this level from others.
    pub fn knows(level: Level) -> bool {
        level >= EASIER
    }

    /// There is one for a small board whose rules only make squares differ.
    pub fn new(frame: &Variant) -> Option<Self> {
        let (graph, layout) = (frame.graph(), frame.layout());
        let symbols = layout.symbols();
        let can_add = small_sum::suits(symbols) && small_sum::can_add(symbols.count(), MAX_DISTINCT);
        if !graph.posted().all(|posted| posted.constraint.only_differs())
            || !can_add
            || layout.square_count() > SquareMask::CAPACITY
        {
            return None;
        }
        let (full_units, runs) = graph.summed_regions();
        let region = |units: Range<usize>| {
            let grade = Grade::derived(Derivation::Innies, units.len());
            let most = |limit: Score| (1..=MAX_DISTINCT).take_while(|&empty| grade.difficulty(empty) <= limit).count();
            Region { units, most_empty: [EASIER, HARDER].map(|level| most(level.ceiling())) }
        };
        let peers = |square| graph.peers(square).map(Variable::as_square).collect();
        Some(Self {
            symbols: symbols.all(),
            squares: layout.squares().collect(),
            peers: layout.squares().map(|square| peers(square.into())).collect(),
            full_units: full_units.into_iter().map(|unit| (unit, unit.iter().collect())).collect(),
            regions: runs.into_iter().filter(|run| run.len() <= MAX_UNITS).map(region).collect(),
        })
    }

    /// Squares in which two symbols could change places unnoticed. That is the usual flaw, and quick to see.
    fn swappable(&self, solution: &[Symbol], cage_at: &[SquareMask]) -> Option<SquareMask> {
        // For each symbol, its squares and their cages.
        let mut places = vec![[SquareMask::EMPTY; 2]; self.symbols.len()];
        for (square, symbol) in self.squares.iter().zip(solution) {
            places[symbol.index()][0] |= SquareMask::only(square);
            places[symbol.index()][1] |= cage_at[square.index()];
        }
        let mut pairs =
            places.iter().enumerate().flat_map(|(symbol, one)| places[..symbol].iter().map(move |other| (one, other)));
        pairs.find_map(|(one, other)| {
            let both = one[0] | other[0];
            let mut free = both & one[1] & other[1];
            while let Some(pinned) = free.iter().find(|square| self.peers[square.index()].meets(both - free)) {
                free -= cage_at[pinned.index()];
            }
            Some(free).filter(|free| !free.is_empty())
        })
    }
}
