//! What clues say beyond units and peers, and what the graph derives from them, as things to reason from.

use std::ops::Deref;
use std::sync::Arc;

use super::score::Score;
use super::small_sum;
use super::technique::Technique;
use crate::constraint::{Constraint, Contradiction};
use crate::graph::{Derivation, Derived, Graph, Posted};
use crate::layout::{Layout, Square};
use crate::puzzle::Variant;
use crate::symbols::{SymbolSet, Symbols};

/// For a clue whose rule does not say how hard it is.
const USUAL_DIFFICULTY: Score = Score(17);
/// The most constraints of one clue that a step takes together, as it does the pairs along a thermometer.
const MAX_JOINED: usize = 64;

#[derive(Clone, Debug)]
pub enum Source {
    /// A clue, by its place in the variant, and the name of this part of it.
    Clue(usize, Arc<str>),
    /// A derived constraint, by its place in the graph.
    Derived(usize),
}

/// How hard it is to see what a condition allows.
#[derive(Clone, Copy)]
pub struct Grade {
    pub technique: Technique,
    /// With one square empty, and with two.
    last: Score,
    base: Score,
    /// The tenths that each further empty square adds.
    growth: usize,
}

impl Grade {
    fn posted(technique: Technique, base: Score, growth: usize) -> Self {
        Self { technique, last: base.min(Score(12)), base, growth }
    }

    pub fn derived(derivation: Derivation, unit_count: usize) -> Self {
        let more_units = unit_count.saturating_sub(1).min(5);
        let (technique, base, growth) = match derivation {
            Derivation::Innies | Derivation::Outies => (Technique::InniesAndOuties, Score(24).plus(2 * more_units), 3),
            Derivation::Difference => (Technique::InniesAndOuties, Score(32).plus(2 * more_units), 4),
            Derivation::Leftovers => (Technique::Leftovers, Score(30), 1),
            Derivation::LeftoverUnit | Derivation::Clique => (Technique::Leftovers, Score(32), 1),
        };
        Self { technique, last: Score(base.0 - 4), base, growth }
    }

    /// When so many squares are empty.
    pub fn difficulty(self, empty_count: usize) -> Score {
        if empty_count <= 1 { self.last } else { self.base.plus(self.growth * (empty_count - 2).min(5)) }
    }
}

/// A killer has five times as many derived constraints as cages, so those are left in the graph and not copied.
pub enum Constraints {
    Own(Vec<Constraint>),
    Derived(Graph, usize),
}

impl Deref for Constraints {
    type Target = [Constraint];

    fn deref(&self) -> &[Constraint] {
        match self {
            Self::Own(constraints) => constraints,
            Self::Derived(graph, index) => std::slice::from_ref(&graph.derived()[*index].constraint),
        }
    }
}

/// Constraints that a player takes in at one look.
pub struct Condition {
    pub constraints: Constraints,
    /// Each once.
    pub squares: Vec<Square>,
    pub grade: Grade,
    pub source: Source,
    /// Whether it says itself that all its squares differ.
    pub is_distinct: bool,
    is_small_sum: bool,
}

impl Condition {
    fn new(symbols: &Symbols, constraints: Constraints, grade: Grade, source: Source) -> Self {
        let mut squares = constraints[0].squares();
        constraints[1..].iter().for_each(|constraint| squares.extend(constraint.squares()));
        let listed = squares.len();
        squares.sort_unstable();
        squares.dedup();
        let is_distinct = matches!(&constraints[..], [only] if only.differing().is_some());
        let is_small_sum =
            squares.len() == listed && matches!(&constraints[..], [only] if small_sum::is_one(only, symbols));
        Self { constraints, squares, grade, source, is_distinct, is_small_sum }
    }

    pub fn is_derived(&self) -> bool {
        matches!(self.source, Source::Derived(_))
    }

    /// Narrows the candidates of the whole board until this condition has no more to say.
    pub fn narrow(&self, symbols: &Symbols, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        if self.is_small_sum
            && let Some(narrowed) = small_sum::narrow(&self.constraints[0], symbols, candidates)
        {
            return narrowed;
        }
        let size = |candidates: &[SymbolSet]| self.squares.iter().map(|square| candidates[square.index()].len()).sum();
        let mut before: usize = size(candidates);
        loop {
            self.constraints.iter().try_for_each(|constraint| constraint.narrow(symbols, candidates))?;
            let after = size(candidates);
            if std::mem::replace(&mut before, after) == after {
                return Ok(());
            }
        }
    }

    /// A rough measure of the work of narrowing it.
    pub fn cost(&self) -> usize {
        let cost = |constraint: &Constraint| match constraint {
            Constraint::Pair { .. } => 10,
            Constraint::Table { rows, .. } => 20 + rows.len(),
            Constraint::Automaton { squares, automaton } => (10 + automaton.transitions.len()) * squares.len(),
            _ => 25 * self.squares.len(),
        };
        self.constraints.iter().map(cost).sum()
    }
}

/// Whether squares, in order, are no more than the symbols and name none twice.
pub fn can_differ(layout: &Layout, squares: &[Square]) -> bool {
    squares.len() <= layout.symbols().count() && squares.windows(2).all(|pair| pair[0] != pair[1])
}

pub fn all(variant: &Variant) -> Vec<Condition> {
    let (graph, layout) = (variant.graph(), variant.layout());
    let posted = graph.constraints().map(|(_, posted)| posted);
    let posted: Vec<&Posted> = posted.filter(|posted| says_more(layout, &posted.constraint)).collect();
    let mut conditions = Vec::with_capacity(posted.len() + graph.derived().len());
    for group in posted.chunk_by(|one, other| one.origin.clue == other.origin.clue) {
        let clue = &variant.clues()[group[0].origin.clue];
        let joined = if clue.is_local() && group.len() <= MAX_JOINED { group.len() } else { 1 };
        let base = clue.plugin().reasoning.map_or(USUAL_DIFFICULTY, |reasoning| Score(reasoning.difficulty));
        let base = base.max(Score::LOWEST).plus(0);
        for part in group.chunks(joined) {
            let constraints: Vec<Constraint> = part.iter().map(|posted| posted.constraint.clone()).collect();
            let grade = match constraints[..] {
                [Constraint::DistinctSum { .. }] => Grade::posted(Technique::CageCombinations, base, 2),
                _ if constraints.iter().all(|each| matches!(each, Constraint::Pair { .. })) => {
                    Grade::posted(Technique::Clue, base, 0)
                }
                _ => Grade::posted(Technique::Clue, base, 1),
            };
            let name = if part.len() == 1 { Arc::clone(&part[0].origin.name) } else { clue.title().into() };
            conditions.push(Condition::new(
                layout.symbols(),
                Constraints::Own(constraints),
                grade,
                Source::Clue(part[0].origin.clue, name),
            ));
        }
    }
    // Where rectangles alone have leftovers, as a row and a box do, people see locked candidates.
    let mut rectangles = vec![false; graph.constraints().count()];
    graph.units().for_each(|(id, squares)| rectangles[id.0 as usize] = is_rectangle(layout, squares));
    let is_plain_overlap = |derived: &Derived| {
        derived.kind == Derivation::Leftovers
            && derived.added.iter().chain(&derived.subtracted).all(|id| rectangles[id.0 as usize])
    };
    let derived = graph.derived().iter().enumerate().filter(|(_, derived)| !is_plain_overlap(derived));
    conditions.extend(derived.map(|(index, derived)| from_derived(variant, index, derived)));
    conditions
}

fn is_rectangle(layout: &Layout, squares: &[Square]) -> bool {
    let positions = squares.iter().map(|&square| layout.position(square));
    let corners = positions.clone().next().zip(positions.clone().next_back());
    corners.is_some_and(|(first, last)| first.towards(last).eq(positions))
}

/// Whether the units, peers and allowed symbols leave anything of a constraint unsaid.
fn says_more(layout: &Layout, constraint: &Constraint) -> bool {
    let symbols = layout.symbols();
    match constraint {
        Constraint::Allowed { .. } => false,
        Constraint::Distinct(squares) => {
            let mut squares = squares.clone();
            squares.sort_unstable();
            !can_differ(layout, &squares)
        }
        Constraint::Pair { squares, relation } => {
            let only_differs = |symbol| relation.supports(0, symbol) == symbols.all() - SymbolSet::only(symbol);
            squares[0] == squares[1] || !symbols.iter().all(only_differs)
        }
        _ => true,
    }
}

fn from_derived(variant: &Variant, index: usize, derived: &Derived) -> Condition {
    let sources = derived.added.iter().chain(&derived.subtracted);
    let unit_count =
        sources.filter(|&&id| matches!(variant.graph().constraint(id).constraint, Constraint::Distinct(_)));
    let grade = Grade::derived(derived.kind, unit_count.count());
    let constraints = match &derived.constraint {
        // Stated so, a unit also narrows by the symbols that it must hold.
        Constraint::Distinct(squares) if squares.len() == variant.layout().symbols().count() => {
            let sets = [variant.layout().symbols().all()].into();
            Constraints::Own(vec![Constraint::Combinations { squares: squares.clone(), sets }])
        }
        _ => Constraints::Derived(variant.graph().clone(), index),
    };
    Condition::new(variant.layout().symbols(), constraints, grade, Source::Derived(index))
}
