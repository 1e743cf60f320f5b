//! Boards of cages with no givens, which are steered by forecasts, and compiled and rated only once they look right.

use std::rc::Rc;

use super::clues::Bias;
use super::construction::Construction;
use super::draft::{Draft, Invented, InventedClues};
use super::error::Attempt;
use super::forecast::Forecast;
use super::goal::{LAST_LEVEL, PLAIN_LEVEL};
use super::plan::Plan;
use crate::budget::Budget;
use crate::constraint::Constraint;
use crate::layout::{Position, SquareMask};
use crate::logic::Level;
use crate::symbols::Symbol;

/// How often a solution is covered anew before the slower search takes over.
const MAX_TILINGS: usize = 60;
/// How often cages of one tiling are redrawn.
const MAX_REDRAWINGS: usize = 24;
/// The most squares that logic may leave empty in a tiling that is worth redrawing.
const MAX_UNSOLVED: usize = 16;
/// The fewest that it must leave empty for a higher level. Fewer mostly mean a second solution.
const MIN_STUBBORN: usize = 30;

impl Construction<'_> {
    /// The level to steer for, if the puzzle is to be nothing but one kind of clue, all over the board.
    fn cage_level(&self) -> Option<Level> {
        let (plan, goal) = (self.plan, &self.plan.goal);
        let is_tiled = plan.invented.len() == 1 && plan.is_tiling(0) && plan.is_adjustable(0) && !plan.is_finishing;
        let has_only_digits = plan.frame.layout().layers().is_empty();
        let is_bare =
            plan.usual_givens == Some(0) && plan.fixed.is_empty() && goal.givens.contains(&0) && has_only_digits;
        goal.level.filter(|&level| is_tiled && is_bare && goal.requires.is_none() && Forecast::knows(level))
    }

    /// Asks the kind for one clue, and says whether that posts just a distinct sum. Forecasts only choose what to rate,
    /// so one clue is evidence enough. It is drawn for a puzzle of its own, so that every puzzle gets the same answer.
    fn invents_cages(plan: &Plan) -> bool {
        let (request, frame, budget) = (&plan.invented[0], &plan.frame, Budget::unlimited());
        let mut probe = Construction::new(plan, 0, 0, &budget);
        let symbols = frame.layout().symbols().count();
        let values = Vec::from_iter(frame.layout().squares().map(|square| {
            let Position { row, column } = frame.layout().position(square);
            Symbol::new((3 * row + column) % symbols)
        }));
        let placed = probe.placed_clues(&values, Vec::new());
        let mut anchors = frame.layout().squares();
        let sample = anchors.find_map(|anchor| probe.proposal(&placed, request, request.proposing.size, anchor, None));
        let alone = sample.and_then(|clue| frame.with_rules(vec![clue.instance(&request.key, frame.layout())]).ok());
        alone.is_some_and(|alone| {
            let posted = Vec::from_iter(alone.graph().constraints().map(|node| node.constraint));
            matches!(posted[..], [Constraint::DistinctSum { .. }])
        })
    }

    /// A draft that meets the goal, if forecasts apply and lead to one, or the nearest if no effort is left to try another way.
    pub(super) fn cage_draft(&mut self, solution: &[Symbol]) -> Attempt<Option<Draft>> {
        let Some(level) = self.cage_level().filter(|_| !self.distrusts_forecasts) else { return Ok(None) };
        let frame = self.filler.variant().clone();
        let forecast = frame.compiled(|| Forecast::new(&frame));
        let Some(forecast) = forecast.as_ref() else { return Ok(None) };
        if !self.plan.invents_cages.get_or_init(|| Self::invents_cages(self.plan)) {
            return Ok(None);
        }
        let blank = Draft { givens: vec![None; solution.len()], ..Draft::full(&frame, solution.to_vec()) };
        let mut nearest = None;
        for _ in 0..MAX_TILINGS * if level > PLAIN_LEVEL { 5 } else { 1 } {
            self.budget.check()?;
            if let Some(clues) = self.promising_tiling(forecast, solution, level) {
                let mut draft = self.with_clues(&blank, clues)?;
                if self.plan.goal.minimal {
                    self.rate(&mut draft)?;
                } else {
                    self.admits(&mut draft)?;
                }
                if self.distance(&draft) == 0 {
                    return Ok(Some(draft));
                }
                let rated = nearest.into_iter().chain([draft].into_iter().filter(|draft| draft.rating.is_some()));
                nearest = rated.min_by_key(|draft| self.distance(draft));
                if self.is_out_of_effort() {
                    return Ok(nearest);
                }
            }
        }
        self.distrusts_forecasts = true;
        Ok(None)
    }

    /// A new tiling, redrawn where a few squares stay unsolved. If it is too easy or hard, starting again is quicker.
    fn promising_tiling(&mut self, forecast: &Forecast, solution: &[Symbol], level: Level) -> Option<InventedClues> {
        let unsolved = |cages: &[SquareMask]| {
            let empty = forecast.left_empty(solution, cages, level);
            empty.filter(|empty| if level > PLAIN_LEVEL { !empty.is_empty() } else { empty.len() <= MAX_UNSOLVED })
        };
        let is_promising =
            |empty: SquareMask| if level > PLAIN_LEVEL { empty.len() >= MIN_STUBBORN } else { empty.is_empty() };
        let mut clues = self.invent(solution, if level == LAST_LEVEL { Bias::Harder } else { Bias::Neither }).clues;
        let first = cages(&clues);
        let mut empty = unsolved(&first)?;
        let mut split = parts(&first, empty);
        for _ in 0..MAX_REDRAWINGS {
            let anchor = empty.iter().nth(self.random.below(empty.len()));
            let Some(anchor) = anchor.filter(|_| !is_promising(empty)) else { break };
            let Some(redrawn) = self.reinvent(solution, &clues, anchor, Bias::Neither) else { continue };
            // Cages that split the empty squares in the same way add no information about them.
            let cages = cages(&redrawn);
            if parts(&cages, empty) != split {
                (empty, clues) = (unsolved(&cages)?, redrawn);
                split = parts(&cages, empty);
            }
        }
        is_promising(empty).then_some(clues)
    }
}

fn cages(clues: &[Rc<Invented>]) -> Vec<SquareMask> {
    let mut cages = Vec::with_capacity(clues.len());
    for clue in clues {
        clue.proposals.iter().for_each(|cage| cages.push(cage.squares().iter().copied().collect()));
    }
    cages
}

fn parts(cages: &[SquareMask], squares: SquareMask) -> Vec<SquareMask> {
    let mut parts = Vec::from_iter(cages.iter().map(|&cage| cage & squares).filter(|part| !part.is_empty()));
    parts.sort_unstable();
    parts
}
