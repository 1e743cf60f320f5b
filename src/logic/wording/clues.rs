//! Words for what follows from a clue, or from a constraint that the graph derives.

use itertools::Itertools;

use super::Words;
use super::lists::gathered;
use super::reasons::Reasons;
use crate::constraint::Constraint;
use crate::graph::{ConstraintId, ConstraintNode, Derivation};
use crate::layout::Square;
use crate::logic::condition::{Condition, Source};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::premises;
use crate::rules::Reasoning;
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::Variable;
use crate::words;

/// In a puzzle with layers, a part of a rule with more squares is told by those that matter.
const MAX_PART: usize = 9;
const MAX_RULE_WORDS: usize = 36;
/// A rule is stated again if that takes fewer characters than this.
const SHORT: usize = 64;

impl Words<'_> {
    pub(super) fn condition_at(&self, index: usize) -> &Condition {
        &self.grid.network.conditions[index]
    }

    pub(super) fn reasoning(&self, index: usize) -> Option<&Reasoning> {
        let Source::Clue(clue, _) = self.condition_at(index).source else { return None };
        self.variant.clues()[clue].kind().reasoning.as_ref()
    }

    /// Whether it is a part of a rule of the whole board, and reads a layer or a board that has two symbols.
    fn is_layered_part(&self, index: usize) -> bool {
        let condition = self.condition_at(index);
        matches!(condition.source, Source::Clue(clue, _) if !self.variant.clues()[clue].is_local())
            && condition.squares.iter().any(|&square| {
                self.variant.layout().layer_of(square).is_some() || self.grid.network.is_two_valued(square)
            })
    }

    /// The unit or the whole line that a part of a rule is laid over, if there is one.
    fn unit_under(&self, index: usize) -> Option<String> {
        let (layout, places) = (self.variant.layout(), self.places(&self.condition_at(index).squares));
        if let Some(unit) = self.grid.network.units.iter().position(|unit| unit.squares == places) {
            return Some(self.unit(unit).to_owned());
        }
        let positions = places.iter().map(|&square| layout.position(square));
        match (positions.clone().map(|at| at.row).all_equal_value(), positions.map(|at| at.column).all_equal_value()) {
            (Ok(row), _) if places.len() == layout.columns() => Some(format!("row {}", row + 1)),
            (_, Ok(column)) if places.len() == layout.rows() => Some(format!("column {}", column + 1)),
            _ => None,
        }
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

    /// Its name where the squares that it joins are plain from what is said: "the white dot".
    pub(super) fn short_name(&self, index: usize) -> String {
        match &self.condition_at(index).source {
            Source::Clue(clue, name) if self.condition_at(index).squares.len() == 2 && !self.is_layered_part(index) => {
                let squares = self.variant.clues()[*clue].squares();
                let place = if squares.len() == 2 { self.variant.layout().names(squares) } else { String::new() };
                name.trim_end_matches(&format!(" between {place}")).to_owned()
            }
            Source::Clue(clue, name) if !self.variant.clues()[*clue].is_local() && !self.is_layered_part(index) => {
                format!("{name} at {}", self.square(self.condition_at(index).squares[0]))
            }
            _ => self.condition(index),
        }
    }

    /// " by the white dot and the cage at r1c1,", or nothing if there are no conditions.
    pub(super) fn by(&self, conditions: &[usize]) -> String {
        let names = gathered(conditions.iter().map(|&index| self.short_name(index)).unique());
        if conditions.is_empty() { names } else { format!(" by {names},") }
    }

    /// What a condition says, and why that rules out what the step does.
    pub(super) fn clue(&self, step: &Deduction, index: usize) -> String {
        let condition = self.condition_at(index);
        let Reasons { sentences, premises } =
            if self.is_layered_part(index) { Reasons::default() } else { self.reasons(step, index) };
        let is_known =
            self.is_named_by_total(index) || self.rule_of(step).is_some_and(|rule| self.known.contains(&rule));
        let statement = self.statement(step, index);
        let statement = match &premises {
            Some(premises) if is_known && sentences.is_empty() && !matches!(step.pattern, Pattern::Needs(..)) => {
                return words::capitalised(&format!("{premises}, so by {},", self.short_name(index)));
            }
            _ if is_known && (premises.is_some() || !sentences.is_empty()) => {
                std::cmp::min_by_key(statement, format!("Look at {}.", self.condition(index)), |text| {
                    text.len() / SHORT
                })
            }
            _ => statement,
        };
        let is_said = self.is_named_by_total(index)
            && sentences.first().is_some_and(|first| first.to_lowercase().contains(&self.condition(index)));
        let mut sentences = [
            Vec::from_iter((!is_said).then_some(statement)),
            sentences,
            Vec::from_iter(premises.map(|text| words::sentence(&text))),
        ]
        .concat();
        if let Pattern::Needs(_, symbol) = step.pattern {
            let places = self.grid.empty_in(condition).filter(|&square| self.grid.at(square).contains(symbol));
            let symbol = self.at(step.remove[0].square).symbol(symbol);
            sentences.push(format!("Every way to fill it puts {symbol} in {}.", self.squares(places, "or")));
        }
        sentences.join(" ")
    }

    /// What tells apart the rule that a step from one clue states, so that a path need not state it twice.
    pub fn rule_of(&self, step: &Deduction) -> Option<String> {
        let Source::Clue(clue, _) = self.condition_at(step.condition()?).source else { return None };
        let (clue, layout) = (&self.variant.clues()[clue], self.variant.layout());
        Some(format!(
            "{} {}",
            clue.kind().key,
            clue.rule().gist(layout).unwrap_or_else(|| clue.rule().describe(layout))
        ))
    }

    /// What a condition says, in a sentence or two.
    fn statement(&self, step: &Deduction, index: usize) -> String {
        let (layout, condition) = (self.variant.layout(), self.condition_at(index));
        let clue = match &condition.source {
            Source::Clue(clue, _) => &self.variant.clues()[*clue],
            Source::Derived(id, _) => return self.derivation(self.derived(*id)),
        };
        let sentence = |text: &str| words::sentence(&words::printable_line(text));
        if let Some(gist) = clue.rule().gist(layout) {
            let gist = if self.noun() == "digit" { gist.replace(" value", " digit") } else { gist };
            return sentence(&format!("{} {gist}", self.condition(index)));
        }
        let is_plain_pair = condition.squares.len() == 2 && !clue.is_local() && !self.is_layered_part(index);
        let place = if is_plain_pair { self.few_squares(&condition.squares) } else { self.condition_in(step, index) };
        match self.demand(step, index).unwrap_or_else(|| clue.rule().describe(layout)) {
            // Its setter's name for it says more than a long formula.
            rule if clue.name().is_some() && rule.split(' ').count() > MAX_RULE_WORDS => format!("Look at {place}."),
            rule => format!("Look at {place}. {}", sentence(&rule)),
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
            let own = violations.into_iter().filter(|violation| {
                !self.variant.layout().layers().is_empty() || violation.squares.contains(&lost.square)
            });
            own.filter_map(|violation| violation.demand).collect::<Vec<_>>()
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

    fn derived(&self, id: ConstraintId) -> ConstraintNode<'_> {
        self.variant.player_graph().with_derived().constraint(id)
    }

    /// What a constraint's squares add to, if that is plain.
    fn total_of(&self, node: ConstraintNode<'_>) -> Option<i64> {
        match node.constraint {
            Constraint::Distinct(squares) if node.is_full_unit() => {
                Some(self.grid.network.domains.shared(squares).values().iter().sum())
            }
            Constraint::DistinctSum { total, .. } => Some(*total),
            Constraint::Sum { terms, total } if terms.iter().all(|term| term.1 == 1) => {
                (total.start() == total.end()).then_some(*total.start())
            }
            _ => None,
        }
    }

    /// "columns 1 and 2 (90)", "the cages at r1c1 and r2c1 (19+5 = 24)".
    fn summands<'b>(&self, nodes: impl Iterator<Item = ConstraintNode<'b>> + Clone) -> String {
        let totals = nodes.clone().map(|node| self.total_of(node)).collect::<Option<Vec<i64>>>();
        let Some(totals) = totals.filter(|totals| !totals.is_empty()) else { return names(nodes) };
        let bare = nodes.clone().zip(&totals).map(|(node, total)| node.name().replacen(&format!(" {total} "), " ", 1));
        let sum = totals.iter().fold(0_i64, |sum, &total| sum.saturating_add(total));
        match totals.len() == 1 || nodes.clone().all(ConstraintNode::is_full_unit) {
            true => format!("{} ({sum})", gathered(bare)),
            false => format!("{} ({} = {sum})", gathered(bare), words::join(&totals, "+")),
        }
    }

    /// Whether its name says all of its rule, as "the 16 cage at r3c5" does.
    pub(super) fn is_named_by_total(&self, index: usize) -> bool {
        let condition = self.condition_at(index);
        matches!((&condition.constraints[..], &condition.source), ([Constraint::DistinctSum { total, .. }], Source::Clue(_, name))
            if name.contains(&format!(" {total} ")))
    }

    fn derivation(&self, derived: ConstraintNode<'_>) -> String {
        let (added, subtracted) = (names(derived.added()), names(derived.subtracted()));
        let all = |squares: &[Variable]| self.squares(squares.iter().map(|square| square.as_square()), "and");
        let totals = match (self.summands(derived.added()), self.summands(derived.subtracted())) {
            (added, taken) if taken.is_empty() => format!("Add up {added}"),
            (added, taken) => format!("Add up {added}, and take away {taken}"),
        };
        let written = |terms: &[(Variable, i64)]| self.terms(terms.iter().map(|term| (term.0.as_square(), term.1)));
        let noun = self.noun();
        match derived.constraint {
            Constraint::SameMultiset([inside, outside]) => format!(
                "Compare {added} with {subtracted}. Both hold the same {noun}s, so the squares that they do not share \
                 do too: {} on one side, and {} on the other.",
                all(inside),
                all(outside)
            ),
            Constraint::DistinctSum { variables, total } => {
                format!("{totals}: {} = {total}.", self.terms(variables.iter().map(|each| (each.as_square(), 1))))
            }
            Constraint::Sum { terms, total } if total.start() == total.end() => {
                format!("{totals}: {} = {}.", written(terms), total.start())
            }
            Constraint::Sum { terms, total } => {
                format!("{totals}: {} is from {} to {}.", written(terms), total.start(), total.end())
            }
            other if derived.added().next().is_none() => {
                format!("{} all see each other, so they hold every {noun} once.", all(&other.variables()))
            }
            other => format!(
                "Take {added}, less {subtracted}. What is left, {}, holds every {noun} once.",
                all(&other.variables())
            ),
        }
    }
}

/// The names of the plain units among some constraints, or of all if there is none.
fn units_among<'a>(nodes: impl Iterator<Item = ConstraintNode<'a>> + Clone) -> String {
    let units = nodes.clone().filter(|node| matches!(node.constraint, Constraint::Distinct(_)));
    if units.clone().next().is_some() { names(units) } else { names(nodes) }
}

fn names<'a>(nodes: impl Iterator<Item = ConstraintNode<'a>>) -> String {
    gathered(nodes.map(|node| node.name()))
}
