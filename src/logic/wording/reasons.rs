//! Why one clue rules out what it does: its rule's own argument, its combinations, the bounds of its sum, the few ways to
//! fill it, or else the least that must be known of its squares.

use itertools::Itertools;

use super::Words;
use crate::constraint::Constraint;
use crate::layout::Square;
use crate::logic::condition::{Condition, Source};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::filler::{Filler, Filling};
use crate::logic::premises::{self, Reliance};
use crate::logic::techniques::clues::cage_combinations;
use crate::logic::techniques::joint::bounds::Equation;
use crate::symbols::SymbolSet;
use crate::words;

/// The most combinations or fillings that are listed, and the most squares of a filling.
const MAX_LISTED: usize = 6;
const MAX_FILLED: usize = 5;
/// The most combinations that are each tried against the candidates.
const MAX_TRIED: usize = 40;
/// The most squares whose candidates are spelt out, and the most pairs that are named as seeing each other.
const MAX_PREMISES: usize = 8;
const MAX_PAIRS: usize = 3;

#[derive(Default)]
pub struct Reasons {
    pub sentences: Vec<String>,
    /// What else must be known of the clue's squares, as a clause.
    pub premises: Option<String>,
}

impl From<Vec<String>> for Reasons {
    fn from(sentences: Vec<String>) -> Self {
        Self { sentences, premises: None }
    }
}

impl Words<'_> {
    pub(super) fn reasons(&self, step: &Deduction, index: usize) -> Reasons {
        let (grid, condition) = (self.grid, self.condition_at(index));
        if let Source::Clue(clue, _) = condition.source
            && let Some(own) = self.variant.clues()[clue].rule().argument(self.variant.layout(), &grid.candidates)
        {
            return vec![words::printable_line(&own)].into();
        }
        let empty = grid.empty_in(condition).collect_vec();
        let sums = condition.constraints.iter().filter_map(|each| Equation::of(grid, each));
        let sums = sums.filter(|sum| !sum.terms.is_empty()).collect_vec();
        let (is_touched, is_pair) = (empty.len() < condition.squares.len(), condition.squares.len() == 2);
        if let Some(sum) = sums
            .iter()
            .find(|sum| matches!(sum.terms[..], [(only, _)] if step.remove.iter().all(|lost| lost.square == only)))
        {
            let filled = condition.squares.iter().copied().filter(|&square| grid.is_filled(square));
            if (condition.constraints.len() > 1 && !is_pair) || filled.clone().count() > MAX_FILLED {
                return Vec::from_iter(is_touched.then(|| format!("That leaves {}.", self.equation(sum)))).into();
            }
            let facts = self.present_facts(filled.map(|square| (square, true, grid.at(square))));
            return Reasons { sentences: Vec::new(), premises: is_touched.then(|| words::list(facts, "and")) };
        }
        let combinations = self.combinations(index, &empty);
        if let Some((sentence, pool)) = &combinations
            && (matches!(step.pattern, Pattern::Needs(..))
                || step.remove.iter().all(|lost| !pool.contains(lost.symbol)))
        {
            return vec![sentence.clone()].into();
        }
        if let Some(mut bounds) =
            (!is_pair && (!is_touched || empty.len() != 2)).then(|| self.bounded(step, &sums)).flatten()
        {
            if let Some(first) = bounds.first_mut().filter(|_| is_touched) {
                *first = format!("After the {}s already placed, {first}", self.noun());
            }
            return bounds.into();
        }
        let reliance = premises::reliance(grid, step, condition);
        let is_plain = reliance.differing.is_empty()
            && !matches!(step.pattern, Pattern::Needs(..))
            && condition.constraints.iter().any(|each| matches!(each, Constraint::Pair { .. }))
            && (!is_pair || !reliance.squares.is_empty());
        let rest = sums.iter().exactly_one().ok().filter(|_| is_touched && !is_pair);
        let rest = rest.map(|sum| format!("That leaves {}.", self.equation(sum)));
        if let Some(listed) = self.listed(index, &empty).filter(|_| !is_plain) {
            return Vec::from_iter(rest.into_iter().chain([listed])).into();
        }
        let lead = combinations.map(|combinations| combinations.0).or(rest);
        let premises = self.premises(&reliance, condition, lead.is_some());
        Reasons { sentences: lead.into_iter().collect(), premises }
    }

    /// The sets of symbols that the empty squares of a cage can hold, if they are few, and all their symbols.
    fn combinations(&self, index: usize, squares: &[Square]) -> Option<(String, SymbolSet)> {
        let condition = self.condition_at(index);
        let mut sets = cage_combinations(self.grid, condition, MAX_TRIED).filter(|sets| sets.len() < MAX_TRIED)?;
        let mut candidates = self.grid.candidates.clone();
        let (mut filler, pool) = (Filler::new(self.grid.network, index, &mut candidates), self.union(squares));
        sets.retain(|&set| filler.without(pool - set, squares, Filler::may_fill));
        let words =
            self.at(*squares.first().filter(|_| squares.len() > 1 && (1..=MAX_LISTED).contains(&sets.len()))?);
        let sum = |set: &SymbolSet| words::join(set.iter().map(|symbol| words.symbol(symbol)), "+");
        let subject = match (self.is_named_by_total(index), squares.len() == condition.squares.len()) {
            (true, true) => words::capitalised(&self.condition(index)),
            (true, false) => format!("The rest of {}", self.condition(index)),
            (false, is_whole) => if is_whole { "That" } else { "The rest" }.to_owned(),
        };
        let sentence = format!("{subject} can only be {}.", words::list(sets.iter().map(sum), "or"));
        Some((sentence, sets.iter().fold(SymbolSet::EMPTY, |all, &set| all | set)))
    }

    /// The ways to fill a clue or, failing that, the sets of symbols that they use, if those are few.
    fn listed(&self, index: usize, squares: &[Square]) -> Option<String> {
        let is_listed = (2..=MAX_FILLED).contains(&squares.len())
            && self.condition_at(index).is_on_board(&self.grid.network.domains);
        let mut candidates = self.grid.candidates.clone();
        let fillings = is_listed
            .then(|| Filler::new(self.grid.network, index, &mut candidates).fillings(squares, MAX_TRIED))??;
        let sets: Vec<Filling> = fillings.iter().map(|each| each.iter().copied().sorted().collect()).unique().collect();
        // The sets tell all only if no symbol is lost for standing in the wrong square.
        let pool: SymbolSet = sets.iter().flatten().copied().collect();
        let is_anywhere = |(place, &square): (usize, &Square)| {
            fillings.iter().map(|each| each[place]).collect::<SymbolSet>() == self.grid.at(square) & pool
        };
        if sets.len() <= MAX_LISTED && sets.len() < fillings.len() && squares.iter().enumerate().all(is_anywhere) {
            let is_whole_pair = self.condition_at(index).squares.len() == 2;
            let subject = if is_whole_pair { "They".to_owned() } else { self.subjects(squares) };
            return Some(format!("{subject} can only be {}, in some order.", self.fillings(&sets)));
        }
        (fillings.len() * squares.len() <= 3 * MAX_LISTED && fillings.len() <= MAX_LISTED)
            .then(|| format!("{} can only be {}.", self.subjects(squares), self.fillings(&fillings)))
    }

    /// "1-2 or 2-4".
    pub(super) fn fillings(&self, fillings: &[Filling]) -> String {
        let written = |filling: &Filling| words::join(filling.iter().map(|&symbol| self.symbol(symbol)), "-");
        words::list(fillings.iter().map(written), "or")
    }

    /// If the filled squares have been `counted`, they are not told again.
    fn premises(&self, reliance: &Reliance, condition: &Condition, is_counted: bool) -> Option<String> {
        let squares = reliance.squares.iter().filter(|premise| !is_counted || !self.grid.is_filled(premise.0));
        let fact = |&(square, barred): &(Square, SymbolSet)| {
            let (held, all) = (self.grid.at(square), self.variant.layout().symbols_of(square).all());
            match all - barred {
                class if self.class_name(square, class).is_some() && held.len() > 1 => (square, true, class),
                _ if held.len() <= barred.len() || held.len() == 1 => (square, true, held),
                _ => (square, false, barred),
            }
        };
        let mut clauses = self.present_facts(squares.clone().map(fact));
        if clauses.len() > MAX_PREMISES || squares.clone().count() > 2 * MAX_PREMISES {
            let squares = self.few_places(&squares.map(|premise| premise.0).collect_vec());
            clauses = vec![format!("{squares} have too few candidates left for anything else")];
        }
        let pair = |pair: &[Square; 2]| self.squares(pair.iter().copied(), "sees");
        match reliance.differing.len() {
            0 => {}
            count if count > 1 && self.grid.network.all_see_each_other(&condition.squares) => {
                clauses.push("its squares all differ".to_owned())
            }
            1..=MAX_PAIRS => clauses.push(words::list(reliance.differing.iter().map(pair), "and")),
            _ => clauses.push("its squares that see each other differ".to_owned()),
        }
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }
}
