//! What clues say beyond units and peers, and what the graph derives from them, as things to reason from.

use std::sync::Arc;

use super::score::Score;
use super::technique::Technique;
use crate::constraint::{Constraint, Contradiction};
use crate::graph::{Derivation, Derived, Posted};
use crate::layout::{Layout, Square, SymbolSet, Symbols};
use crate::puzzle::Variant;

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

/// Constraints that a player takes in at one look.
pub struct Condition {
    pub constraints: Vec<Constraint>,
    /// Each once.
    pub squares: Vec<Square>,
    pub technique: Technique,
    /// With two squares empty.
    base: Score,
    /// The tenths that each further empty square adds.
    growth: usize,
    pub source: Source,
}

impl Condition {
    fn new(constraints: Vec<Constraint>, (technique, base, growth): (Technique, Score, usize), source: Source) -> Self {
        let mut squares: Vec<Square> = constraints.iter().flat_map(Constraint::squares).collect();
        squares.sort_unstable();
        squares.dedup();
        Self { constraints, squares, technique, base, growth, source }
    }

    pub fn is_derived(&self) -> bool {
        matches!(self.source, Source::Derived(_))
    }

    /// How hard it is to see what it allows, when so many of its squares are empty.
    pub fn difficulty(&self, empty_count: usize) -> Score {
        match empty_count {
            ..=1 if self.is_derived() => Score(self.base.0 - 4),
            ..=1 => self.base.min(Score(12)),
            _ => self.base.plus(self.growth * (empty_count - 2).min(5)),
        }
    }

    /// Narrows the candidates of the whole board until this condition has no more to say.
    pub fn narrow(&self, symbols: &Symbols, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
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
    let mut conditions = Vec::new();
    for group in posted.chunk_by(|one, other| one.origin.clue == other.origin.clue) {
        let clue = &variant.clues()[group[0].origin.clue];
        let joined = if clue.is_local() && group.len() <= MAX_JOINED { group.len() } else { 1 };
        let base = clue.plugin().reasoning.map_or(USUAL_DIFFICULTY, |reasoning| Score(reasoning.difficulty));
        let base = base.max(Score::LOWEST).plus(0);
        for part in group.chunks(joined) {
            let constraints: Vec<Constraint> = part.iter().map(|posted| posted.constraint.clone()).collect();
            let kind = match constraints[..] {
                [Constraint::DistinctSum { .. }] => (Technique::CageCombinations, base, 2),
                _ if constraints.iter().all(|each| matches!(each, Constraint::Pair { .. })) => {
                    (Technique::Clue, base, 0)
                }
                _ => (Technique::Clue, base, 1),
            };
            let name = if part.len() == 1 { Arc::clone(&part[0].origin.name) } else { clue.title().into() };
            conditions.push(Condition::new(constraints, kind, Source::Clue(part[0].origin.clue, name)));
        }
    }
    let derived = graph.derived().iter().enumerate().filter(|(_, derived)| !is_plain_overlap(variant, derived));
    conditions.extend(derived.map(|(index, derived)| from_derived(variant, index, derived)));
    conditions
}

/// Whether these are the leftovers of rectangles alone, as of a row and a box. People see locked candidates there.
fn is_plain_overlap(variant: &Variant, derived: &Derived) -> bool {
    let is_rectangle = |&id| {
        let squares = variant.graph().constraint(id).constraint.squares();
        let [first, last] = [squares[0], squares[squares.len() - 1]].map(|square| variant.layout().position(square));
        first.towards(last).eq(squares.iter().map(|&square| variant.layout().position(square)))
    };
    derived.kind == Derivation::Leftovers && derived.added.iter().chain(&derived.subtracted).all(is_rectangle)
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
    let more_units = unit_count.count().saturating_sub(1).min(5);
    let kind = match derived.kind {
        Derivation::Innies | Derivation::Outies => (Technique::InniesAndOuties, Score(24).plus(2 * more_units), 3),
        Derivation::Difference => (Technique::InniesAndOuties, Score(32).plus(2 * more_units), 4),
        Derivation::Leftovers => (Technique::Leftovers, Score(30), 1),
        Derivation::LeftoverUnit | Derivation::Clique => (Technique::Leftovers, Score(32), 1),
    };
    let constraint = match &derived.constraint {
        // Stated so, a unit also narrows by the symbols that it must hold.
        Constraint::Distinct(squares) if squares.len() == variant.layout().symbols().count() => {
            Constraint::Combinations { squares: squares.clone(), sets: [variant.layout().symbols().all()].into() }
        }
        other => other.clone(),
    };
    Condition::new(vec![constraint], kind, Source::Derived(index))
}

/// Up to `limit` sets of `count` symbols of the pool whose values add to `total`, or `None` if that is too much work.
pub fn combinations(
    symbols: &Symbols,
    pool: SymbolSet,
    count: usize,
    total: i64,
    limit: usize,
) -> Option<Vec<SymbolSet>> {
    const MAX_TRIES: usize = 2000;
    let value =
        |set: SymbolSet, skipped, taken| set.iter().skip(skipped).take(taken).map(|symbol| symbols.value(symbol)).sum();
    let mut found = Vec::new();
    let mut waiting = vec![(SymbolSet::EMPTY, pool, total)];
    for _ in 0..MAX_TRIES {
        let Some((chosen, pool, total)) = waiting.pop().filter(|_| found.len() < limit) else { return Some(found) };
        let wanted = count - chosen.len();
        let Some(spare) = pool.len().checked_sub(wanted) else { continue };
        if !(value(pool, 0, wanted)..=value(pool, spare, wanted)).contains(&total) {
            continue;
        }
        match pool.lowest().filter(|_| wanted > 0) {
            Some(lowest) => {
                let taken = SymbolSet::only(lowest);
                waiting.extend([
                    (chosen, pool - taken, total),
                    (chosen | taken, pool - taken, total - symbols.value(lowest)),
                ]);
            }
            None => found.push(chosen),
        }
    }
    None
}
