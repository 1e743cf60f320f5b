//! What a puzzle must be like, and how far one is from that.

use std::ops::RangeInclusive;

use crate::budget::{Budget, Stopped};
use crate::error::Error;
use crate::logic::{ExplainOptions, Level, Rating, Reasoner, Technique};
use crate::puzzle::Variant;
use crate::symbols::SymbolSet;
use crate::words::{counted, list};

/// The hardest level that needs no supposition.
pub const PLAIN_LEVEL: Level = Level::ALL[3];
/// The one with no upper bound.
pub const LAST_LEVEL: Level = Level::ALL[6];
/// On a board of more squares, a draft that can spare no given is far harder than the last level asks.
pub const MAX_UNRATED_BOARD: usize = 81;
/// How far a puzzle that is too hard to be rated counts as being from its level, in tenths.
const UNRATED_DISTANCE: usize = 40;

#[derive(Clone, Debug)]
pub struct Goal {
    /// The hardest level allowed, if ratings matter at all.
    pub ceiling: Option<Level>,
    /// The level to reach.
    pub level: Option<Level>,
    /// Whether `level` is only the variant's default, so that an easier puzzle will do.
    pub is_lenient: bool,
    pub minimal: bool,
    /// Whether to leave no given that the level can do without.
    pub is_sparing: bool,
    pub givens: RangeInclusive<usize>,
    pub requires: Option<Technique>,
}

impl Goal {
    /// How far a puzzle is from what must be met. It has no rating if it is above the ceiling, or if there is none.
    pub fn shortfall(&self, rating: Option<&Rating>, givens: usize) -> usize {
        let lacks =
            |technique| !rating.is_some_and(|rating| rating.techniques.iter().any(|&(used, _)| used == technique));
        let miscount = self.givens.start().saturating_sub(givens) + givens.saturating_sub(*self.givens.end());
        let level = if self.is_lenient && rating.is_some() { 0 } else { self.below_level(rating) };
        level + 3 * miscount + 3 * usize::from(self.requires.is_some_and(lacks))
    }

    /// A rating takes every step on offer, and an explanation only those that lead somewhere. So this strikes the
    /// required technique from a rating if the explanation does without it.
    pub fn confirm(
        &self,
        rating: &mut Rating,
        variant: &Variant,
        start: &[SymbolSet],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        if let Some(place) = rating.techniques.iter().position(|&(used, _)| Some(used) == self.requires) {
            let steps =
                Reasoner::new(variant).explain(start, &ExplainOptions::default().with_budget(budget.clone()))?.steps;
            if steps.iter().all(|step| Some(step.technique) != self.requires) {
                rating.techniques.remove(place);
            }
        }
        Ok(())
    }

    /// [`Goal::shortfall`], counting a level that is only the default as well.
    pub fn distance(&self, rating: Option<&Rating>, givens: usize) -> usize {
        self.shortfall(rating, givens) + if self.is_lenient { self.below_level(rating) } else { 0 }
    }

    fn below_level(&self, rating: Option<&Rating>) -> usize {
        let Some(rating) = rating else { return if self.ceiling.is_some() { UNRATED_DISTANCE } else { 0 } };
        let easier = self.level.and_then(|level| Level::new(level.number() - 1));
        easier.map_or(0, |easier| usize::from((easier.ceiling().tenths() + 1).saturating_sub(rating.score.tenths())))
    }

    /// Says that it was not met, and what came nearest: a level, if that is known, and a number of givens.
    pub fn missed(&self, nearest: Option<(Option<Level>, usize)>) -> Error {
        let givens = match (*self.givens.start(), *self.givens.end()) {
            (0, usize::MAX) => None,
            (fewest, most) if fewest == most => Some(format!("has {}", counted(most, "given"))),
            (fewest, usize::MAX) => Some(format!("has at least {}", counted(fewest, "given"))),
            (fewest, most) => Some(format!("has from {fewest} to {most} givens")),
        };
        let demands = [
            self.level.filter(|_| !self.is_lenient).map(|level| format!("is of level {level}")),
            self.minimal.then(|| "is minimal".to_owned()),
            givens,
            self.requires.map(|technique| format!("needs `{technique}`")),
        ];
        let demands: Vec<String> = demands.into_iter().flatten().collect();
        let demands = if demands.is_empty() { "has one solution".to_owned() } else { list(demands, "and") };
        let error = Error::new(format!("no puzzle of this variant was found that {demands}"));
        match nearest {
            Some((Some(level), givens)) => {
                error.with_help(format!("the nearest was of level {level}, with {}", counted(givens, "given")))
            }
            Some((None, givens)) => error.with_help(format!("the nearest had {}", counted(givens, "given"))),
            None => error,
        }
    }
}
