//! The posted and derived constraints that units and peers do not cover, grouped as a player would use them.

use std::cell::LazyCell;
use std::sync::Arc;

use smallvec::SmallVec;

use super::score::Score;
use super::technique::Technique;
use crate::constraint::{Constraint, Contradiction, Removal, narrow_together, small_sum};
use crate::graph::{ConstraintId, ConstraintNode, Derivation, Derived, Graph, Posted};
use crate::layout::{Layout, Square};
use crate::puzzle::Variant;
use crate::symbols::SymbolSet;
use crate::variables::{Domains, Variable};

/// For a clue whose rule does not say how hard it is.
const USUAL_DIFFICULTY: Score = Score(17);
/// The most constraints of one clue that a step takes together, as it does the pairs along a thermometer.
const MAX_JOINED: usize = 64;
/// A sum of more units is no harder to see.
const MAX_GRADED_UNITS: usize = 6;

#[derive(Clone, Debug)]
pub enum Source {
    /// A clue, by its place in the variant, and the name of this part of it.
    Clue(usize, Arc<str>),
    /// A constraint of [`Graph::with_derived`]. In a network with a ceiling, which is never put into words, it is one of
    /// a smaller graph.
    Derived(ConstraintId, Derivation),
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
        let more_units = unit_count.clamp(1, MAX_GRADED_UNITS) - 1;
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

type Constraints = SmallVec<[Constraint; 1]>;

/// Constraints that one step uses together, such as all the pairs of a thermometer.
pub struct Condition {
    pub constraints: Constraints,
    /// Each once.
    pub squares: SmallVec<[Square; 8]>,
    pub grade: Grade,
    pub source: Source,
    /// Whether its own constraint makes all its squares differ.
    pub is_distinct: bool,
    /// Whether it spans the board, and what it rules out is parted into steps that each have one reason.
    pub is_stepwise: bool,
    /// A rough measure of the work of narrowing it.
    pub cost: usize,
    is_small_sum: bool,
    /// Whether a second pass could remove nothing more.
    settles_at_once: bool,
}

impl Condition {
    fn new(layout: &Layout, constraints: Constraints, grade: Grade, source: Source) -> Self {
        let mut squares = SmallVec::<[Square; 8]>::new();
        constraints.iter().for_each(|each| each.for_each_variable(|square| squares.push(square.as_square())));
        let listed = squares.len();
        squares.sort_unstable();
        squares.dedup();
        let is_distinct = matches!(&constraints[..], [only] if only.differing().is_some());
        let has_layer = squares.last().is_some_and(|last| last.index() >= layout.square_count());
        let is_small_sum = squares.len() == listed
            && !has_layer
            && matches!(&constraints[..], [only] if small_sum::is_one(only, layout.symbols()));
        let is_stepwise = has_layer
            && squares.len() == listed
            && matches!(&constraints[..], [Constraint::Connected { .. } | Constraint::Partition { .. }]);
        let settles_at_once = squares.len() == listed
            && matches!(
                &constraints[..],
                [Constraint::Pair { .. } | Constraint::Table { .. } | Constraint::Automaton { .. }]
            );
        let cost = constraints.iter().map(|constraint| constraint.cost(squares.len())).sum();
        Self { constraints, squares, grade, source, is_distinct, is_stepwise, cost, is_small_sum, settles_at_once }
    }

    pub fn is_derived(&self) -> bool {
        matches!(self.source, Source::Derived(..))
    }

    /// Whether it reads no layer.
    pub fn is_on_board(&self, domains: &Domains) -> bool {
        self.squares.last().is_some_and(|last| last.index() < domains.square_count())
    }

    /// Narrows the candidates of the whole board by this condition, to a fixed point.
    pub fn narrow(&self, domains: &Domains, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        self.narrow_passes(!self.settles_at_once, domains, candidates)
    }

    /// The same as far as one step goes, which for a stepwise condition is not to a fixed point.
    pub fn narrow_step(&self, domains: &Domains, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        self.narrow_passes(!self.settles_at_once && !self.is_stepwise, domains, candidates)
    }

    /// The same in one pass, which is enough to tell whether decided squares meet it.
    pub fn narrow_once(&self, domains: &Domains, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        self.narrow_passes(false, domains, candidates)
    }

    fn narrow_passes(&self, repeats: bool, domains: &Domains, sets: &mut [SymbolSet]) -> Result<(), Contradiction> {
        if self.is_small_sum
            && let Some(narrowed) = small_sum::narrow(&self.constraints[0], domains.of_squares(), sets)
        {
            narrowed
        } else if repeats {
            narrow_together(&*self.constraints, domains, sets, &mut ())
        } else {
            self.constraints.iter().try_for_each(|constraint| constraint.narrow(domains, sets))
        }
    }

    /// What [`Condition::narrow`] would take from these candidates, and why, up to any contradiction.
    pub fn reasons(&self, domains: &Domains, candidates: &[SymbolSet]) -> Vec<Removal> {
        let mut removals = Vec::new();
        _ = narrow_together(&*self.constraints, domains, &mut candidates.to_vec(), &mut removals);
        removals
    }
}

pub fn is_two_valued(layout: &Layout, square: Square) -> bool {
    layout.symbols_of(square).count() == 2
}

/// Whether sorted squares make a unit: none repeats, there are enough symbols, and each has peers.
pub fn can_be_unit(layout: &Layout, squares: &[Square]) -> bool {
    squares.last().is_none_or(|&last| squares.len() <= layout.symbols_of(last).count() && !is_two_valued(layout, last))
        && squares.windows(2).all(|pair| pair[0] != pair[1])
}

/// Those that are posted, and the derived ones that could give a step within the ceiling.
pub fn all(variant: &Variant, ceiling: Score) -> Vec<Condition> {
    let (graph, layout) = (variant.player_graph(), variant.layout());
    let posted: Vec<&Posted> = graph.posted().filter(|posted| says_more(layout, &posted.constraint)).collect();
    let derived = derived(graph, ceiling);
    let mut conditions = Vec::with_capacity(posted.len() + derived.len());
    for group in posted.chunk_by(|one, other| one.clue == other.clue) {
        let clue = &variant.clues()[group[0].clue];
        let joined = if clue.is_local() && group.len() <= MAX_JOINED { group.len() } else { 1 };
        let base = clue.kind().reasoning.as_ref().map_or(USUAL_DIFFICULTY, |reasoning| Score(reasoning.difficulty));
        let base = base.max(Score::LOWEST).plus(0);
        for part in group.chunks(joined) {
            let constraints: Constraints = part.iter().map(|posted| posted.constraint.clone()).collect();
            let grade = match constraints[..] {
                [Constraint::DistinctSum { .. }] => Grade::posted(Technique::CageCombinations, base, 2),
                _ if constraints.iter().all(|each| matches!(each, Constraint::Pair { .. })) => {
                    Grade::posted(Technique::Clue, base, 0)
                }
                _ => Grade::posted(Technique::Clue, base, 1),
            };
            let name = if part.len() == 1 { Arc::clone(&part[0].name) } else { clue.title().into() };
            conditions.push(Condition::new(layout, constraints, grade, Source::Clue(part[0].clue, name)));
        }
    }
    // Leftovers between rectangles, such as a row and a box, are skipped: players see them as locked candidates.
    let is_rectangle = |node: ConstraintNode<'_>| node.unit().is_some_and(|unit| is_rectangle(layout, unit));
    let rectangles = LazyCell::new(|| Vec::from_iter(graph.constraints().map(is_rectangle)));
    let is_unit = |node: ConstraintNode<'_>| node.is_full_unit() || matches!(node.constraint, Constraint::Distinct(_));
    let are_units = Vec::from_iter(graph.constraints().map(is_unit));
    for (id, Derived { constraint, derivation, added, subtracted }) in (are_units.len() as u32..).zip(derived) {
        let sources = added.iter().chain(&subtracted).map(|source| source.0 as usize);
        if derivation == Derivation::Leftovers && sources.clone().all(|source| rectangles[source]) {
            continue;
        }
        let grade = Grade::derived(derivation, sources.filter(|&source| are_units[source]).count());
        if grade.last <= ceiling {
            let source = Source::Derived(ConstraintId(id), derivation);
            conditions.push(Condition::new(layout, [strengthened(graph, constraint)].into(), grade, source));
        }
    }
    conditions
}

/// Deriving is most of the work of making conditions, so it leaves out what is sure to be above the ceiling.
fn derived(graph: &Graph, ceiling: Score) -> Vec<Derived> {
    let is_sum = |posted: &Posted| matches!(posted.constraint, Constraint::Sum { .. } | Constraint::DistinctSum { .. });
    let easiest = if graph.posted().any(is_sum) { Technique::InniesAndOuties } else { Technique::Leftovers };
    match (1..=MAX_GRADED_UNITS).find(|&units| Grade::derived(Derivation::Innies, units).last > ceiling) {
        _ if easiest.floor() > ceiling => Vec::new(),
        Some(too_many) => graph.derived_within(too_many - 1),
        // The graph keeps them only for the highest ceiling, at which words or a search may want them again.
        None if ceiling < Score::HIGHEST => graph.derived_within(usize::MAX),
        None => graph.derived().to_vec(),
    }
}

fn is_rectangle(layout: &Layout, unit: &[Variable]) -> bool {
    let positions = unit.iter().map(|square| layout.position(square.as_square()));
    let corners = positions.clone().next().zip(positions.clone().next_back());
    corners.is_some_and(|(first, last)| first.towards(last).eq(positions))
}

/// Whether a constraint says more than the units, peers and allowed symbols already do.
fn says_more(layout: &Layout, constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Allowed { .. } => false,
        Constraint::Distinct(squares) => {
            let mut squares: SmallVec<[Square; 16]> = squares.iter().map(|square| square.as_square()).collect();
            squares.sort_unstable();
            !can_be_unit(layout, &squares)
        }
        Constraint::Pair { variables, relation } => {
            let has_no_peers = |variable: &Variable| is_two_valued(layout, variable.as_square());
            variables[0] == variables[1] || !relation.only_differs() || variables.iter().any(has_no_peers)
        }
        _ => true,
    }
}

/// Unlike `Distinct`, `Combinations` also narrows by the symbols that a full unit must hold.
fn strengthened(graph: &Graph, constraint: Constraint) -> Constraint {
    match constraint {
        Constraint::Distinct(variables) if graph.domains().is_full(&variables) => {
            Constraint::Combinations { sets: [graph.domains().shared(&variables).all()].into(), variables }
        }
        other => other,
    }
}
