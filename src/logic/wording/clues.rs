//! Words for what follows from a clue, or from a constraint that the graph derives.

use super::Words;
use crate::constraint::Constraint;
use crate::graph::{ConstraintId, ConstraintNode, Derivation};
use crate::layout::Square;
use crate::logic::condition::{Condition, Source};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::premises;
use crate::logic::techniques::clues::cage_combinations;
use crate::rules::Reasoning;
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::Variable;
use crate::words;

/// The most combinations, and the most clues behind a derived sum, that are listed.
const MAX_LISTED: usize = 6;
/// In a puzzle with layers, a part of a rule with more squares is told by those that matter.
const MAX_PART: usize = 9;

impl Words<'_> {
    fn condition_at(&self, index: usize) -> &Condition {
        &self.grid.network.conditions[index]
    }

    pub(super) fn reasoning(&self, index: usize) -> Option<&Reasoning> {
        let Source::Clue(clue, _) = self.condition_at(index).source else { return None };
        self.variant.clues()[clue].kind().reasoning.as_ref()
    }

    /// Whether it is a part of a rule of the whole board, and reads a layer.
    fn is_layered_part(&self, index: usize) -> bool {
        let condition = self.condition_at(index);
        matches!(condition.source, Source::Clue(clue, _) if !self.variant.clues()[clue].is_local())
            && condition.squares.iter().any(|&square| self.variant.layout().layer_of(square).is_some())
    }

    /// The unit that a part of a rule is laid over, if there is one.
    fn unit_under(&self, index: usize) -> Option<&str> {
        let places = self.places(&self.condition_at(index).squares);
        self.grid.network.units.iter().position(|unit| unit.squares == places).map(|unit| self.unit(unit))
    }

    fn is_wide(&self, index: usize) -> bool {
        self.is_layered_part(index)
            && self.places(&self.condition_at(index).squares).len() > MAX_PART
            && self.unit_under(index).is_none()
    }

    pub(super) fn squares_that_matter(&self, step: &Deduction, index: usize) -> Vec<Square> {
        match step.pattern {
            Pattern::Clue(_) if self.is_wide(index) => premises::squares_that_matter(
                self.grid.network,
                self.condition_at(index),
                &self.grid.candidates,
                &step.remove,
            ),
            _ => self.condition_at(index).squares.to_vec(),
        }
    }

    /// The name and squares of the units that a derived sum adds up, if it is one.
    pub(super) fn totalled(&self, index: usize) -> Option<(String, Vec<Square>)> {
        let Source::Derived(id, Derivation::Innies | Derivation::Outies | Derivation::Difference) =
            self.condition_at(index).source
        else {
            return None;
        };
        let units = self.derived(id).sources().filter(|node| matches!(node.constraint, Constraint::Distinct(_)));
        let squares: Vec<Square> = units.clone().flat_map(ConstraintNode::squares).collect();
        (!squares.is_empty()).then(|| (names(units), squares))
    }

    /// A condition's name, with the squares that matter to a step.
    pub(super) fn condition_in(&self, step: &Deduction, index: usize) -> String {
        match self.is_wide(index) {
            true => format!("{} on {}", self.condition(index), self.few_places(&self.squares_that_matter(step, index))),
            false => self.condition(index),
        }
    }

    /// A condition's name.
    pub fn condition(&self, index: usize) -> String {
        let condition = self.condition_at(index);
        let squares = self.few_squares(&condition.squares);
        match &condition.source {
            Source::Clue(clue, name) if self.variant.clues()[*clue].is_local() => name.to_string(),
            Source::Clue(_, name) if condition.is_stepwise || self.is_wide(index) => name.to_string(),
            Source::Clue(_, name) if self.is_layered_part(index) => match self.unit_under(index) {
                Some(unit) => format!("{name} in {unit}"),
                None => format!("{name} on {}", self.few_places(&condition.squares)),
            },
            Source::Clue(_, name) => format!("{name} on {squares}"),
            Source::Derived(id, derivation) => {
                let (derived, name) = (self.derived(*id), derivation.name());
                match derivation {
                    Derivation::Innies => format!("{name} of {} ({squares})", units_among(derived.added())),
                    Derivation::Outies => {
                        format!("{name} of {} ({squares})", units_among(derived.subtracted()))
                    }
                    Derivation::Difference | Derivation::Leftovers => format!("{name} at {squares}"),
                    Derivation::LeftoverUnit | Derivation::Clique => format!("{name} of {squares}"),
                }
            }
        }
    }

    pub(super) fn clue(&self, step: &Deduction, index: usize, minds_peers: bool) -> String {
        let condition = self.condition_at(index);
        let mut text = self.statement(step, index);
        let combinations = self.combinations(condition);
        if minds_peers {
            text += " Try the ways to fill those squares, keeping different any two that see each other.";
        } else if let Some(combinations) = combinations {
            text += &combinations;
        }
        text
    }

    pub(super) fn needs(&self, step: &Deduction, index: usize, symbol: Symbol) -> String {
        let condition = self.condition_at(index);
        let places = self.grid.empty_in(condition).filter(|&square| self.grid.at(square).contains(symbol));
        format!(
            "{}{} Every way to fill it puts {} in {}.",
            self.statement(step, index),
            self.combinations(condition).unwrap_or_default(),
            self.symbol(symbol),
            self.squares(places, "or")
        )
    }

    /// What a condition says, in a sentence or two.
    fn statement(&self, step: &Deduction, index: usize) -> String {
        match &self.condition_at(index).source {
            Source::Clue(clue, _) => {
                let whole = || self.variant.clues()[*clue].rule().describe(self.variant.layout());
                let rule = self.demand(step, index).map_or_else(whole, |part| words::capitalised(&part));
                format!(
                    "Look at {}. {}",
                    self.condition_in(step, index),
                    words::sentence(&words::printable_line(&rule))
                )
            }
            Source::Derived(id, _) => self.derivation(self.derived(*id)),
        }
    }

    /// What the one test of a rule demands that a step rests on, if the rule has words for each. It is the test that is
    /// broken by a candidate that the step rules out, however the other squares that matter are filled.
    pub(super) fn demand(&self, step: &Deduction, index: usize) -> Option<String> {
        let Source::Clue(clue, _) = self.condition_at(index).source else { return None };
        let (lost, layout) = (step.remove.first().filter(|_| self.is_layered_part(index))?, self.variant.layout());
        let (squares, all) = (self.squares_that_matter(step, index), &self.condition_at(index).squares);
        let broken = |pick: &dyn Fn(Square) -> Option<Symbol>| {
            let mut filling = vec![None; layout.answer_count()];
            all.iter().for_each(|&square| filling[square.index()] = pick(square));
            filling[lost.square.index()] = Some(lost.symbol);
            let violations = self.variant.clues()[clue].rule().violations(layout, &filling);
            violations.into_iter().filter_map(|violation| violation.demand).collect::<Vec<_>>()
        };
        let known = broken(&|square| self.grid.at(square).single().filter(|_| squares.contains(&square)));
        known.into_iter().next().or_else(|| {
            let [low, high] =
                [broken(&|square| self.grid.at(square).lowest()), broken(&|square| self.grid.at(square).iter().last())];
            low.into_iter().find(|demand| high.contains(demand))
        })
    }

    /// How a supposition breaks a rule of the whole board, when it has come to these candidates.
    pub(super) fn breach(&self, index: usize, candidates: &[SymbolSet]) -> Option<String> {
        let (condition, layout) = (self.condition_at(index), self.variant.layout());
        let Source::Clue(clue, name) = &condition.source else { return None };
        let is_sound = self.is_layered_part(index) && !candidates.contains(&SymbolSet::EMPTY);
        let squares = is_sound.then(|| premises::squares_that_matter(self.grid.network, condition, candidates, &[]))?;
        let entry = |square: Square| candidates[square.index()].single().filter(|_| squares.contains(&square));
        let violations =
            self.variant.clues()[*clue].rule().violations(layout, &Vec::from_iter(layout.answer().map(entry)));
        let places = self.few_places(&squares);
        Some(
            match (violations.into_iter().min_by_key(|violation| violation.squares.len()), &condition.constraints[0]) {
                (Some(violation), Constraint::Partition { .. }) => format!("then {}", violation.message),
                (None, Constraint::Partition { .. }) => format!("then a region around {places} cannot be completed"),
                (violation, _) => {
                    let demand = violation.and_then(|violation| violation.demand).map(|demand| format!(": {demand}"));
                    format!("that breaks {name} on {places}{}", demand.unwrap_or_default())
                }
            },
        )
    }

    fn combinations(&self, condition: &Condition) -> Option<String> {
        let squares: Vec<Square> = self.grid.empty_in(condition).collect();
        let sets = cage_combinations(self.grid, condition, MAX_LISTED + 1)?;
        if squares.len() < 2 || !(1..=MAX_LISTED).contains(&sets.len()) {
            return None;
        }
        let words = self.at(squares[0]);
        let sum = |set: &SymbolSet| words::join(set.iter().map(|symbol| words.symbol(symbol)), "+");
        let whole = squares.len() == condition.squares.len();
        let subject = if whole { "That".to_owned() } else { format!("In {}, the rest", self.squares(squares, "and")) };
        Some(format!(" {subject} can only be {}.", words::list(sets.iter().map(sum), "or")))
    }

    fn derived(&self, id: ConstraintId) -> ConstraintNode<'_> {
        self.variant.player_graph().with_derived().constraint(id)
    }

    fn derivation(&self, derived: ConstraintNode<'_>) -> String {
        let (added, subtracted) = (names(derived.added()), names(derived.subtracted()));
        let all = |squares: &[Variable]| self.squares(squares.iter().map(|square| square.as_square()), "and");
        let totals = match derived.subtracted().next() {
            None => format!("Take the total of {added}"),
            _ => format!("Take the total of {added}, less that of {subtracted}"),
        };
        match derived.constraint {
            Constraint::SameMultiset([inside, outside]) => format!(
                "Compare {added} with {subtracted}. Both hold the same symbols, so the squares that they do not share \
                 do too: {} on one side, and {} on the other.",
                all(inside),
                all(outside)
            ),
            Constraint::DistinctSum { variables, total } => {
                let terms: Vec<_> = variables.iter().map(|&square| (square, 1)).collect();
                format!("{totals}: {} = {total}.", self.terms(&terms))
            }
            Constraint::Sum { terms, total } if total.start() == total.end() => {
                format!("{totals}: {} = {}.", self.terms(terms), total.start())
            }
            Constraint::Sum { terms, total } => {
                format!("{totals}: {} is from {} to {}.", self.terms(terms), total.start(), total.end())
            }
            other if derived.added().next().is_none() => {
                format!("{} all see each other, so they hold every symbol once.", all(&other.variables()))
            }
            other => format!(
                "Take {added}, less {subtracted}. What is left, {}, holds every symbol once.",
                all(&other.variables())
            ),
        }
    }

    /// "r1c1 + 2×r1c2 − r2c1".
    fn terms(&self, terms: &[(Variable, i64)]) -> String {
        let mut terms = terms.to_vec();
        terms.sort_by_key(|&(square, weight)| (weight < 0, square));
        let term = |&(square, weight): &(Variable, i64)| {
            let times = if weight.abs() == 1 { String::new() } else { format!("{}*", weight.abs()) };
            format!("{} {times}{}", if weight < 0 { '-' } else { '+' }, self.square(square.as_square()))
        };
        words::join(terms.iter().map(term), " ").trim_start_matches("+ ").to_owned()
    }
}

/// The names of the plain units among some constraints, or of all if there is none.
fn units_among<'a>(nodes: impl Iterator<Item = ConstraintNode<'a>> + Clone) -> String {
    let units = nodes.clone().filter(|node| matches!(node.constraint, Constraint::Distinct(_)));
    if units.clone().next().is_some() { names(units) } else { names(nodes) }
}

/// The names of some constraints, or of the first few.
fn names<'a>(nodes: impl Iterator<Item = ConstraintNode<'a>> + Clone) -> String {
    let count = nodes.clone().count();
    let listed = if count > 2 * MAX_LISTED { MAX_LISTED } else { count };
    let more = (listed < count).then(|| format!("{} more clues there", count - listed));
    words::list(nodes.take(listed).map(|node| node.name().to_owned()).chain(more), "and")
}
