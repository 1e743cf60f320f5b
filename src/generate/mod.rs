//! Makes puzzles of any variant, each with one solution and a true rating.
//!
//! A [`construction::Construction`] draws a solution, lets rules propose clues that fit it, takes givens away while the
//! puzzle stays within its level, and then swaps givens and redraws clues until it meets the [`goal::Goal`].
//! Every choice comes from the seed and every limit counts work, so nothing depends on the machine or the clock.

mod cages;
mod classic;
mod clues;
mod construction;
mod digging;
mod draft;
mod error;
mod forecast;
mod goal;
mod grid;
mod layers;
mod mirroring;
mod options;
mod pattern;
mod pinning;
mod plan;
mod rivals;
mod steering;
mod symmetry;
#[cfg(test)]
mod tests;
mod thinning;

pub(crate) use draft::Made;
pub use error::GenerateError;
pub use options::{GenerateOptions, daily_seed};
pub use symmetry::Symmetry;

use std::sync::OnceLock;

use crate::budget::Budget;
use crate::error::Error;
use crate::logic::{Rating, Reasoner};
use crate::puzzle::{Definition, Loader, Puzzle};
use crate::symbols::Symbol;
use construction::Construction;
use plan::Plan;

/// How many puzzles of a series must be missed before its request counts as one that cannot be met.
const PROBES: u64 = 3;
/// How many rounds of attempts a puzzle gets in a series whose request can be met.
const MAX_ROUNDS: u64 = 12;

/// A puzzle with one solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Vec<Symbol>,
    /// How hard it is.
    pub rating: Rating,
    /// The seed of its series.
    pub seed: u64,
    /// Its number in the series, counted from 0.
    pub index: u64,
}

/// An endless numbered series of puzzles. Each depends only on the variant, the options and its number.
#[derive(derive_more::Debug)]
pub struct Generator {
    #[debug(skip)]
    plan: Plan,
    /// For a batch, whether any of the first puzzles can be made, once a miss has raised the question.
    #[debug(skip)]
    is_attainable: Option<OnceLock<bool>>,
}

impl Generator {
    /// A generator of puzzles that keep the rules, clues and givens of `base`, which is usually a bare variant.
    pub fn new(base: &Puzzle, options: &GenerateOptions) -> Result<Self, GenerateError> {
        Ok(Self { plan: Plan::new(base, options)?, is_attainable: None })
    }

    /// One that does not give a puzzle up so soon, if others of the series can be made.
    pub(crate) fn for_batch(self) -> Self {
        Self { is_attainable: Some(OnceLock::new()), ..self }
    }

    /// Whether a puzzle that was missed was bad luck, so that the batch should go on.
    pub(crate) fn misses_by_chance(&self) -> bool {
        self.is_attainable.as_ref().and_then(OnceLock::get) == Some(&true)
    }

    /// What the puzzles will lack of the request, a sentence each.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        let requests = self.plan.invented.iter().enumerate().filter(|_| !self.plan.mirrors.is_empty());
        requests.filter_map(|(place, request)| {
            let reason = self.plan.asymmetry(place)?;
            Some(format!("the symmetry does not shape the `{}` clues, since {reason}", request.key))
        })
    }

    /// The puzzle with this number, counted from 0.
    pub fn puzzle(&self, index: u64, budget: &Budget) -> Result<Generated, GenerateError> {
        self.rated(self.several(&[index], budget)?.remove(0), index, budget)
    }

    /// How many puzzles are best asked of [`Generator::puzzles`] at a time.
    pub fn batch_size(&self) -> usize {
        // A demanding goal can take a second or more, and the puzzles before it should not wait.
        let goal = &self.plan.goal;
        match goal.ceiling {
            _ if !self.plan.is_classic || goal.requires.is_some() || goal.givens != (0..=usize::MAX) => 1,
            None => 128,
            Some(_) if goal.minimal => 1,
            Some(_) => 32,
        }
    }

    /// The puzzles with these numbers, neither rated nor named.
    pub(crate) fn several(&self, indices: &[u64], budget: &Budget) -> Result<Vec<Made>, GenerateError> {
        let mut made = self.round(indices, 0, budget);
        let is_missed = |made: &Result<_, _>| matches!(made, Err(GenerateError::Impossible(_)));
        let Some(known) = self.is_attainable.as_ref().filter(|_| is_missed(&made)) else { return made };
        if known.get().is_none() {
            let mut probes =
                (0..PROBES).filter(|&probe| indices != [probe]).map(|probe| self.round(&[probe], 0, budget));
            let is_attainable = probes.find(|made| !is_missed(made)).transpose()?.is_some();
            known.get_or_init(|| is_attainable);
        }
        if indices.len() > 1 && self.misses_by_chance() {
            return indices.iter().map(|&index| Ok(self.several(&[index], budget)?.remove(0))).collect();
        }
        for round in (1..MAX_ROUNDS).take_while(|_| self.misses_by_chance()) {
            made = self.round(indices, round, budget);
            if !is_missed(&made) {
                break;
            }
        }
        made
    }

    fn round(&self, indices: &[u64], round: u64, budget: &Budget) -> Result<Vec<Made>, GenerateError> {
        if self.plan.is_classic {
            return classic::several(&self.plan, indices, round, budget);
        }
        indices.iter().map(|&index| Construction::new(&self.plan, index, round, budget).make()).collect()
    }

    /// Rates a puzzle, and names it.
    pub(crate) fn rated(&self, made: Made, index: u64, budget: &Budget) -> Result<Generated, GenerateError> {
        let Made { mut puzzle, solution, rating } = made;
        let rating = match rating {
            Some(known) => Some(known),
            None => Reasoner::new(puzzle.variant()).rate(&puzzle.start(), budget)?.rating(),
        };
        let rating = rating.ok_or_else(|| Error::new("the puzzle that was made does not have exactly one solution"))?;
        puzzle.about = self.plan.about.clone();
        puzzle.about.source.get_or_insert_with(|| {
            let (level, name) = (rating.level, rating.level.name());
            format!("anydoku, seed {}, puzzle {}, level {level} ({name})", self.plan.seed, index.wrapping_add(1))
        });
        Ok(Generated { puzzle, solution, rating, seed: self.plan.seed, index })
    }

    /// Whether every puzzle has the very rules of the base, so that its givens alone describe it.
    pub fn keeps_rules(&self) -> bool {
        self.plan.shaping.is_empty() && self.plan.invented.is_empty()
    }
}

impl Loader {
    /// [`Loader::combined`], less a sample map of regions that every puzzle draws anew. It may not fit the other variants.
    pub(crate) fn combined_to_generate(&self, names: &[impl AsRef<str>]) -> Result<Puzzle, Error> {
        let mut definition = self.combine(names)?;
        let draws_regions = |definition: &Definition| {
            definition.generate.as_ref().is_some_and(|table| table.settings.get("regions") == Some(&true.into()))
        };
        if names.len() > 1 && draws_regions(&definition) && !plan::is_written_over(&definition, "regions") {
            // A board that is named after a jigsaw would bring back the boxes that its regions replace.
            let mut parts = names.iter().filter_map(|name| self.combine(&[name]).ok());
            let lacks_boxes =
                parts.any(|part| draws_regions(&part) && part.rules.iter().all(|rule| rule.key != "boxes"));
            definition.rules.retain(|rule| rule.key != "regions" && !(lacks_boxes && rule.key == "boxes"));
        }
        self.build(&definition)
    }
}
