//! A solving path for people: only the steps that are needed, in words.

use serde::{Deserialize, Serialize};

use super::step::Step;
use super::technique::Repertoire;
use crate::budget::Budget;
use crate::symbols::SymbolSet;

/// How a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// Every square is filled.
    Solved,
    /// The puzzle has one solution, but the techniques allowed do not reach it.
    Stalled,
    /// The puzzle has several solutions. The steps hold in all of them.
    Multiple {
        /// How many, if they are few enough to count quickly.
        count: Option<u64>,
    },
    /// The puzzle has no solution, and the path no steps.
    NoSolution,
}

/// A puzzle's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Each square's candidates before the first step, once the peers of the givens have lost their symbols.
    pub start: Vec<SymbolSet>,
    /// For each square, whether it is filled at the start. One that has a lone candidate may not be.
    pub filled: Vec<bool>,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Where they lead.
    pub ending: Ending,
}

/// The most key steps, and how many tenths easier than the hardest step one may be.
const MAX_KEY_STEPS: usize = 5;
const KEY_RANGE: u8 = 15;

impl Explanation {
    /// The places in `steps` of the few that a solver has to find, in order: the hardest, and never a single.
    pub fn key_steps(&self) -> Vec<usize> {
        let tenths = |&index: &usize| self.steps[index].difficulty.tenths();
        let mut key = Vec::from_iter((0..self.steps.len()).filter(|&index| !self.steps[index].technique.is_single()));
        key.sort_by_key(|index| std::cmp::Reverse(tenths(index)));
        let hardest = key.first().map_or(0, tenths);
        key.retain(|index| hardest - tenths(index) <= KEY_RANGE);
        key.truncate(MAX_KEY_STEPS);
        key.sort_unstable();
        key
    }

    /// Each square's candidates after the last step.
    pub fn end(&self) -> Vec<SymbolSet> {
        let mut candidates = self.start.clone();
        self.steps.iter().for_each(|step| step.apply(&mut candidates));
        candidates
    }
}

/// How to explain a puzzle.
#[derive(Clone, Debug, Default)]
pub struct ExplainOptions {
    pub(super) repertoire: Repertoire,
    pub(super) budget: Budget,
}

impl ExplainOptions {
    /// Uses only these techniques.
    #[must_use]
    pub fn with_repertoire(self, repertoire: Repertoire) -> Self {
        Self { repertoire, ..self }
    }

    /// Stops when this budget ends.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}
