//! Walks a puzzle's path, always by the easiest step. Ratings, explanations and hints are all made from a walk.

use super::deduction::{Collector, Deduction};
use super::finders::{FINDERS, Finder, LinkGraphs};
use super::grid::Grid;
use super::network::Network;
use super::score::Score;
use super::technique::Repertoire;
use super::techniques::clues::{ClueCheck, Clues};
use super::techniques::joint::Facts;
use super::techniques::singles::{self, Single, Singles};
use super::{premises, progress, telling};
use crate::budget::{Budget, Stopped};
use crate::puzzle::Variant;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::SymbolSet;

/// The most work that one technique may do in one position.
const MAX_SEARCH_WORK: usize = 30_000_000;
const MAX_WHAT_IF_WORK: usize = 60_000_000;
/// An explanation that has needed no forcing chain yet works harder to do without one, in a position and in all.
const MAX_HOPEFUL_WHAT_IF_WORK: usize = 300_000_000;
const MAX_HOPEFUL_WORK: usize = 2_000_000_000;
/// The most work for one path. After it, what needs more than a short search is settled by case splits.
const MAX_RATING_WORK: usize = 200_000_000;
const MAX_TEACHING_WORK: usize = 1_000_000_000;
const SHORT_SEARCH_WORK: usize = 100_000;
/// An explanation takes any pattern up to this score before a supposition.
const MAX_BEFORE_SUPPOSING: Score = Score(74);
/// Once a single appears, the other steps of a round are dropped, unless there are more than this to find again.
const MAX_SOUGHT_AGAIN: usize = 100;

/// What a walk is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only the hardest step counts, so it takes at once all steps that are no harder than one before.
    /// It gives up on a puzzle with several solutions.
    Rating,
    /// Each step is the easiest there is.
    Teaching,
}

impl Purpose {
    fn most_work(self) -> usize {
        if self == Self::Rating { MAX_RATING_WORK } else { MAX_HOPEFUL_WORK }
    }
}

/// Facts about one search for steps, from which a rating estimates a player's effort.
pub struct Round {
    /// How many moves there were to choose from.
    pub on_offer: usize,
    /// The share of the board that was empty.
    pub emptiness: f64,
}

pub struct Walk<'a> {
    pub grid: Grid<'a>,
    variant: &'a Variant,
    start: &'a [SymbolSet],
    repertoire: Repertoire,
    purpose: Purpose,
    budget: &'a Budget,
    singles: Singles,
    clues: Clues,
    facts: Facts,
    /// What search says of the puzzle. It is found on demand, since most paths prove uniqueness by themselves.
    outcome: Option<Outcome>,
    hardest: Score,
    work_left: usize,
    is_hurried: bool,
    /// It stops once it has done more work than this, and its last steps may then not have been the easiest.
    pub patience: usize,
    is_hopeful: bool,
    /// For each finder, the grid's clock when it last searched everything and found nothing.
    exhausted_at: [u32; FINDERS.len()],
}

impl<'a> Walk<'a> {
    pub fn new(
        (variant, network): (&'a Variant, &'a Network),
        start: &'a [SymbolSet],
        (repertoire, purpose): (Repertoire, Purpose),
        budget: &'a Budget,
    ) -> Self {
        let grid = Grid::new(network, start);
        let (singles, clues) = (Singles::new(&grid), Clues::new(&grid));
        let (outcome, hardest, work_left) = (None, Score::LOWEST, purpose.most_work());
        Self {
            grid,
            variant,
            start,
            repertoire,
            purpose,
            budget,
            singles,
            clues,
            facts: Facts::default(),
            outcome,
            hardest,
            work_left,
            is_hurried: false,
            patience: usize::MAX,
            is_hopeful: purpose == Purpose::Teaching,
            exhausted_at: [0; FINDERS.len()],
        }
    }

    pub fn outcome(&mut self) -> Result<&Outcome, Stopped> {
        let outcome = match self.outcome.take() {
            Some(known) => known,
            None if self.is_broken() => Outcome::NoSolution,
            None => {
                let options = SearchOptions::default().with_budget(self.budget.clone());
                Solver::new(self.variant).solve(self.start, &options)?
            }
        };
        Ok(self.outcome.insert(outcome))
    }

    pub fn work_done(&self) -> usize {
        self.purpose.most_work() - self.work_left
    }

    /// From now on it seeks only patterns, and stalls once they have taken this much work.
    pub fn hurry(&mut self, work: usize) {
        (self.work_left, self.is_hurried) = (work, true);
    }

    /// Every step that can be taken now, easiest first, less those that do nothing beyond the ones before them.
    /// Suppositions are sought only if there is nothing else, since nearly any false candidate falls to one.
    pub fn steps_on_offer(&mut self) -> Result<Vec<Deduction>, Stopped> {
        self.singles.scan(&self.grid, self.repertoire);
        let mut steps: Vec<Deduction> = self.singles.found.iter().map(|single| single.step()).collect();
        let graphs = LinkGraphs::default();
        for &finder in FINDERS {
            let mut collector = Collector::new(self.repertoire, Score::HIGHEST, self.budget);
            collector.taught = Some(self.hardest);
            if self.is_broken() || (finder.supposes() && !steps.is_empty()) || !finder.is_wanted(&collector) {
                continue;
            }
            if !finder.needs_solution() || matches!(self.outcome()?, Outcome::Unique(_)) {
                self.search(finder, &graphs, &mut collector)?;
                steps.append(&mut collector.steps);
            }
        }
        steps.sort_by_key(|step| (step.difficulty, step.truths.len(), usize::MAX - step.remove.len()));
        let mut is_struck = vec![false; self.grid.network.candidate_count()];
        steps.retain(|step| {
            let numbers = step.remove.iter().map(|&lost| self.grid.network.number(lost));
            let new = numbers.filter(|&number| !std::mem::replace(&mut is_struck[number], true)).count();
            !self.is_broken() && (new > 0 || step.place.is_some())
        });
        Ok(steps)
    }

    pub fn is_broken(&self) -> bool {
        self.grid.broken || self.clues.broken
    }

    /// Whether every square is filled and every clue met.
    pub fn is_solved(&self) -> bool {
        let network = self.grid.network;
        let mut posted = network.conditions.iter().filter(|condition| !condition.is_derived());
        let mut solution = self.grid.candidates.clone();
        // Narrowing alone may not show that helpers cannot be filled.
        let filling = || Vec::from_iter(self.grid.candidates.iter().map(|set| set.single()));
        self.grid.empty_count == 0
            && !self.is_broken()
            && posted.all(|condition| condition.narrow(&network.domains, &mut solution).is_ok())
            && (!self.variant.graph().domains().has_helpers() || self.variant.violations(&filling()).is_empty())
    }

    /// Takes the next step, or several that are as easy, and shows each to `taken`. Says whether there was any.
    pub fn advance(&mut self, mut taken: impl FnMut(Deduction, &Round)) -> Result<bool, Stopped> {
        self.budget.check()?;
        if self.is_broken() || self.grid.empty_count == 0 || self.work_done() > self.patience {
            return Ok(false);
        }
        let emptiness = self.grid.empty_count as f64 / self.grid.filled.len() as f64;
        self.singles.scan(&self.grid, self.repertoire);
        let single = self.singles.easiest();
        let on_layers = single.map(|single| self.steps_on_layers(single)).transpose()?.unwrap_or_default();
        let mut steps = match single {
            _ if !on_layers.is_empty() => on_layers,
            Some(single) if single.kind.1 <= singles::IN_LINE.1 => Vec::new(),
            _ => self.easiest_steps(single)?,
        };
        if let Some(single) =
            single.filter(|single| steps.first().is_none_or(|step| step.place == Some(single.candidate)))
        {
            self.take_singles(single, emptiness, taken);
            return Ok(true);
        }
        let round = Round { on_offer: steps.len(), emptiness };
        let is_teaching = self.purpose == Purpose::Teaching;
        if is_teaching {
            steps.sort_by_key(|step| (step.truths.len(), usize::MAX - step.remove.len()));
            steps = progress::most_useful(&self.grid, steps);
        }
        let counts: Vec<usize> =
            steps.iter().filter(|_| is_teaching).map(|step| step.candidate_count(&self.grid)).collect();
        let (found_any, yields_to_singles) = (!steps.is_empty(), is_teaching && steps.len() <= MAX_SOUGHT_AGAIN);
        for (index, mut step) in steps.into_iter().enumerate() {
            // If an earlier step removed one of its candidates, its wording would not match the board.
            let mut is_stale = is_teaching && counts[index] != step.candidate_count(&self.grid);
            let condition = step.condition().map(|condition| &self.grid.network.conditions[condition]);
            if let Some(condition) = condition.filter(|condition| is_teaching && condition.is_stepwise) {
                is_stale = index > 0;
                step.truths = if is_stale { Vec::new() } else { premises::truths(&self.grid, &step, condition) };
            }
            if !is_stale && step.apply(&mut self.grid) {
                self.hardest = self.hardest.max(step.difficulty);
                if self.is_hopeful && ["forcing", "search"].contains(&step.technique.family()) {
                    (self.is_hopeful, self.work_left) = (false, self.work_left.min(MAX_TEACHING_WORK));
                }
                taken(step, &round);
                if self.is_broken() || (yields_to_singles && singles::is_any_ready(&self.grid)) {
                    break;
                }
            }
        }
        Ok(found_any)
    }

    /// The steps that decide something in a layer, and are as easy as a single. Teaching takes those first, or the digits
    /// would often be done before a layer is begun.
    fn steps_on_layers(&mut self, single: Single) -> Result<Vec<Deduction>, Stopped> {
        let network = self.grid.network;
        if self.purpose == Purpose::Rating || self.variant.layout().layers().is_empty() {
            return Ok(Vec::new());
        }
        let mut collector = Collector::new(self.repertoire, single.kind.1, self.budget);
        collector.offer(single.step());
        self.search(Finder::Clues(ClueCheck::Allows), &LinkGraphs::default(), &mut collector)?;
        collector.steps.retain(|step| step.decided(network).next().is_some());
        Ok(collector.steps)
    }

    /// A rating takes all that are as easy at once, so that it does not depend on which comes first.
    fn take_singles(&mut self, easiest: Single, emptiness: f64, mut taken: impl FnMut(Deduction, &Round)) {
        let limit = easiest.kind.1.max(singles::IN_REGION.1);
        // Players look for a naked single last, so one counts as a choice only if nothing is easier.
        let on_offer =
            self.singles.found.iter().filter(|single| single.kind.1 <= limit.max(singles::IN_LINE.1)).count();
        let chosen = if self.purpose == Purpose::Rating { &self.singles.found[..] } else { &[easiest] };
        for single in chosen {
            if single.kind.1 <= limit && self.grid.has(single.candidate) {
                self.grid.place(single.candidate);
                self.hardest = self.hardest.max(single.kind.1);
                taken(single.step(), &Round { on_offer, emptiness });
            }
        }
    }

    /// The easiest steps that the finders offer, or the single if none is easier.
    fn easiest_steps(&mut self, single: Option<Single>) -> Result<Vec<Deduction>, Stopped> {
        let allowance = if self.purpose == Purpose::Rating { self.hardest } else { Score::LOWEST };
        let mut collector = Collector::new(self.repertoire, allowance, self.budget);
        collector.is_rating = self.purpose == Purpose::Rating;
        if self.purpose == Purpose::Teaching {
            collector.taught = Some(self.hardest);
            collector.is_readable = Some((self.variant, telling::is_readable));
        }
        single.into_iter().for_each(|single| collector.offer(single.step()));
        let graphs = LinkGraphs::default();
        if self.purpose == Purpose::Teaching {
            // A pattern teaches more than a supposition, even where it scores higher.
            let is_pattern = |finder: Finder| !finder.supposes() && finder.plainest().1 <= MAX_BEFORE_SUPPOSING;
            let is_short = |finder: Finder| !is_pattern(finder) && !finder.is_forcing();
            for is_run in [&is_pattern as &dyn Fn(Finder) -> bool, &is_short, &Finder::is_forcing] {
                if collector.steps.is_empty() {
                    self.collect(is_run, &graphs, &mut collector)?;
                }
            }
        } else {
            self.collect(|_| true, &graphs, &mut collector)?;
        }
        Ok(collector.steps)
    }

    /// Runs some of the finders in order, for as long as one could improve on what has been found.
    fn collect(
        &mut self,
        is_run: impl Fn(Finder) -> bool,
        graphs: &LinkGraphs,
        collector: &mut Collector,
    ) -> Result<(), Stopped> {
        for (index, &finder) in FINDERS.iter().enumerate().filter(|&(_, &finder)| is_run(finder)) {
            if !collector.could_improve(finder.plainest().1) || self.is_broken() {
                break;
            }
            let is_too_slow = self.is_hurried && (self.work_left == 0 || finder.supposes() || finder.needs_solution());
            if is_too_slow || !finder.is_wanted(collector) {
                continue;
            }
            if finder.needs_solution() && !matches!(self.outcome()?, Outcome::Unique(_)) {
                match self.purpose {
                    Purpose::Rating => {
                        collector.steps.clear();
                        break;
                    }
                    Purpose::Teaching => continue,
                }
            }
            collector.exhausted_at = self.exhausted_at[index];
            self.search(finder, graphs, collector)?;
            if collector.steps.is_empty() && collector.work_left > 0 {
                self.exhausted_at[index] = self.grid.clock;
            }
        }
        Ok(())
    }

    fn search(&mut self, finder: Finder, graphs: &LinkGraphs, collector: &mut Collector) -> Result<(), Stopped> {
        let solution = if let Some(Outcome::Unique(solution)) = &self.outcome { Some(&solution[..]) } else { None };
        let most = match finder {
            Finder::WhatIf if self.is_hopeful => MAX_HOPEFUL_WHAT_IF_WORK,
            Finder::WhatIf => MAX_WHAT_IF_WORK,
            _ => MAX_SEARCH_WORK,
        };
        let Some(spare) = self.patience.checked_sub(self.work_done()) else { return Ok(()) };
        let granted = self.work_left.clamp(SHORT_SEARCH_WORK, most).min(spare.saturating_add(1));
        if self.work_left == 0 && matches!(finder, Finder::WhatIf | Finder::Forcing(_)) {
            return Ok(());
        }
        collector.work_left = granted;
        finder.find(&self.grid, graphs, (&mut self.clues, &mut self.facts), solution, collector);
        self.work_left = self.work_left.saturating_sub(granted - collector.work_left);
        self.budget.check()
    }
}
