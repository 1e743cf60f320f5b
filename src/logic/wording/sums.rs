//! Words for sums, and for the least and the most that their parts can be.

use itertools::Itertools;

use super::Words;
use super::lists::gathered;
use crate::constraint::Constraint;
use crate::layout::Square;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::techniques::joint::argument::Joint;
use crate::logic::techniques::joint::bounds::{Bound, Bounds, Equation, Group};
use crate::symbols::SymbolSet;
use crate::words;

/// The most bounds that one step from a clue gives.
const MAX_BOUNDS: usize = 2;

impl Words<'_> {
    /// "r1c1+2*r1c2-r2c1".
    pub(super) fn terms(&self, terms: impl Iterator<Item = (Square, i64)>) -> String {
        let term = |(square, weight): (Square, i64)| {
            let times = if weight.abs() == 1 { String::new() } else { format!("{}*", weight.abs()) };
            format!("{}{times}{}", if weight < 0 { '-' } else { '+' }, self.square(square))
        };
        let terms = terms.sorted_by_key(|&(square, weight)| (weight < 0, square));
        words::join(terms.map(term), "").trim_start_matches('+').to_owned()
    }

    /// "r1c1+r1c2 = 7", "r1c1+r1c2 = r1c3+2".
    pub(super) fn equation(&self, Equation { terms, total }: &Equation) -> String {
        let side = |sign: i64| {
            self.terms(terms.iter().filter(|term| term.1.signum() == sign).map(|term| (term.0, term.1.abs())))
        };
        match (side(1), side(-1)) {
            (left, right) if right.is_empty() => format!("{left} = {total}"),
            (left, right) if left.is_empty() => format!("{right} = {}", -total),
            (left, right) if *total == 0 => format!("{left} = {right}"),
            (left, right) if *total < 0 => format!("{left}+{} = {right}", -total),
            (left, right) => format!("{left} = {right}+{total}"),
        }
    }

    /// The bounds of a clue's sums that account for all that a step removes, if a few do.
    pub(super) fn bounded(&self, step: &Deduction, sums: &[Equation]) -> Option<Vec<String>> {
        let mut bounds = Bounds::new(self.grid);
        let both_ways = sums.iter().flat_map(|sum| [sum.clone(), sum.negated()]);
        let is_grouped = !matches!(step.pattern, Pattern::Clue(index) if !self.condition_at(index).is_distinct);
        let each = both_ways.map(|sum| {
            let bound = if is_grouped { bounds.grouped(&sum) } else { bounds.ungrouped(&sum) };
            (bounds.removals(&bound), bound)
        });
        let (all, mut left, mut sentences) = (each.collect_vec(), step.remove.clone(), Vec::new());
        while !left.is_empty() && sentences.len() < MAX_BOUNDS {
            let (removed, bound) =
                all.iter().max_by_key(|(removed, _)| left.iter().filter(|lost| removed.contains(lost)).count())?;
            left.retain(|lost| !removed.contains(lost));
            let terms = bound.groups.iter().flat_map(|group| &group.terms);
            let reaches_out = !matches!(step.pattern, Pattern::Needs(..))
                && step.remove.iter().any(|lost| terms.clone().all(|term| term.0 != lost.square));
            let kept = if reaches_out { self.kept_symbols(step, bound) } else { String::new() };
            sentences.push(self.bound(bound) + &kept);
        }
        left.is_empty().then_some(sentences)
    }

    /// "r1c1+r1c2 (at least 3) plus r2c2 (at least 4) must make 9, with 2 to spare."
    fn bound(&self, bound: &Bound) -> String {
        let sign_of = |group: &Group| if group.terms.iter().all(|term| term.1 < 0) { -1 } else { 1 };
        let side = |sign: i64| {
            let groups = bound.groups.iter().filter(|group| sign_of(group) == sign);
            let (alone, grouped): (Vec<&Group>, Vec<&Group>) = groups.partition(|group| group.terms.len() == 1);
            let part = |groups: &[&Group]| {
                let terms = groups.iter().flat_map(|group| &group.terms).map(|term| (term.0, sign * term.1));
                let (limit, least) = (if sign > 0 { "least" } else { "most" }, groups.iter().map(|group| group.least));
                format!("{} (at {limit} {})", self.terms(terms), sign * least.sum::<i64>())
            };
            words::join(grouped.chunks(1).chain(alone.chunks(alone.len().max(1))).map(part), " plus ")
        };
        let sum = match (side(1), side(-1), bound.total) {
            (low, high, total) if high.is_empty() => format!("{low} must make {total}"),
            (low, high, total) if low.is_empty() => format!("{high} must make {}", -total),
            (low, high, 0) => format!("{low} must equal {high}"),
            (low, high, total @ 1..) => format!("{low} must be {total} more than {high}"),
            (low, high, total) => format!("{low} must be {} less than {high}", -total),
        };
        format!(
            "{sum}, with {} to spare.",
            if bound.slack() == 0 { "nothing".to_owned() } else { bound.slack().to_string() }
        )
    }

    /// Which clues and units are added, and the bound of what they leave.
    pub(super) fn total(&self, step: &Deduction, joint: &Joint, times: &[i64], bound: &Bound) -> String {
        let clues = joint.conditions.iter().map(|&index| {
            let is_balance = self
                .condition_at(index)
                .constraints
                .iter()
                .any(|each| matches!(each, Constraint::Sum { terms, .. } if terms.iter().any(|term| term.1 < 0)));
            (self.condition(index), is_balance)
        });
        let parts =
            clues.chain(joint.units.iter().map(|&unit| (self.unit(unit).to_owned(), false))).zip(times).collect_vec();
        // It reads best with the first plain total added, and a balance has no side to take.
        let sign = parts.iter().find(|part| !part.0.1 && *part.1 != 0).map_or(1, |part| part.1.signum());
        let names = |is_added: bool| {
            let parts =
                parts.iter().filter(|((_, is_balance), times)| is_added == (*is_balance || sign * **times >= 0));
            let name = |((name, is_balance), times): &((String, bool), &i64)| match times.abs() {
                2 if !is_balance => format!("twice {name}"),
                times @ 3.. if !is_balance => format!("{times} times {name}"),
                _ => name.clone(),
            };
            gathered(parts.map(name))
        };
        let lead = match (names(true), names(false)) {
            (added, _) if parts.len() == 1 => format!("Look at {added}"),
            (added, taken) if taken.is_empty() => format!("Add up {added}"),
            (added, taken) => format!("Add up {added}, and take away {taken}"),
        };
        format!("{lead}: {}{}", self.bound(bound), self.kept_symbols(step, bound))
    }

    /// Which symbols a bound's groups cannot do without, where that is why other squares lose them.
    fn kept_symbols(&self, step: &Deduction, bound: &Bound) -> String {
        let mut bounds = Bounds::new(self.grid);
        let kept = bound.groups.iter().filter_map(|group| {
            let own = bounds.removals(&Bound { groups: vec![group.clone()], total: group.least + bound.slack() });
            let squares = group.terms.iter().map(|term| term.0);
            let outside =
                own.iter().filter(|lost| !squares.clone().contains(&lost.square) && step.remove.contains(lost));
            let symbols: SymbolSet = outside.map(|lost| lost.symbol).collect();
            let squares = self.squares(squares, "and");
            (!symbols.is_empty()).then(|| format!("{} among {squares}", self.symbols(symbols, "and")))
        });
        let kept = words::join(kept, "; ");
        if kept.is_empty() { kept } else { format!(" That needs {kept}.") }
    }
}
