//! The making of one puzzle: drafts, the judging of them, and the search for one that meets the goal.

use super::draft::{Draft, Made};
use super::error::{Attempt, GenerateError};
use super::goal::{LAST_LEVEL, PLAIN_LEVEL};
use super::grid::{self, Filler, MAX_FILLING_WORK};
use super::plan::Plan;
use super::rivals::Rivals;
use crate::budget::{Budget, Stopped};
use crate::error::Error;
use crate::layout::Square;
use crate::logic::{Level, Reasoner};
use crate::puzzle::{Puzzle, Variant};
use crate::rules::Random;
use crate::search::{Outcome, SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

/// The effort after which a goal is given up. A unit takes very roughly a microsecond.
const MAX_EFFORT: u64 = 1_600_000;
/// How many times as much a high level gets where it can be rare: without layers, and with them, where a unit is slower.
const STRAINING_FACTORS: [u64; 2] = [3, 2];
/// The share of the usual effort that one draft may spend on having fewer givens or clues than it must.
const SPARE_SHARE: u64 = 6;
/// The share of it that one rating may take, at first and in the end.
const RATING_SHARES: [u64; 2] = [24, 3];
/// About how much of logic's work makes a unit.
const LOGIC_WORK_PER_UNIT: u64 = 250;
/// The effort for each unit of a search's work on a board with layers, whose kernels are slower than they count.
const LAYERED_SEARCH_FACTOR: u64 = 4;
/// How many changes in a row may bring a draft no nearer before it is put aside.
const PATIENCE: usize = 12;
/// The same, when the level is only the variant's default, and the draft will do as it is.
const LENIENT_PATIENCE: usize = 3;
/// How many more solutions are tried, within so much effort, for a puzzle with the variant's usual level and givens.
const LENIENT_ATTEMPTS: usize = 8;
const LENIENT_EFFORT: u64 = 150_000;
/// The most work for one proof of uniqueness. A puzzle that needs more is far harder than any level asks.
const MAX_PROOF_WORK: u64 = 20_000;
/// The same for a minimal puzzle, where every proof must be finished.
const MAX_MINIMAL_PROOF_WORK: u64 = 3_000_000;

pub struct Construction<'a> {
    pub plan: &'a Plan,
    pub budget: &'a Budget,
    /// The hardest level that a draft may have at present.
    pub ceiling: Option<Level>,
    pub random: Random,
    /// Draws solutions of the frame, on the board of the present attempt.
    pub filler: Filler,
    /// The solution that a small board deals to this puzzle.
    dealt: Option<Vec<Symbol>>,
    /// The latest solver, and its variant.
    solver: Option<(Variant, Solver)>,
    /// The rivals of the latest solution that had clues.
    rivals: Option<Rivals>,
    pub effort: u64,
    /// The effort when work on the present draft began.
    effort_before: u64,
    /// Whether forecasts have failed to give a puzzle, as on a board too small for the level.
    pub distrusts_forecasts: bool,
    /// How many solutions in a row have had no place for some kind of clue.
    pub barren: usize,
    /// How many items in a row the draft being stripped could not do without.
    pub refusals: usize,
    /// How many drafts have fallen short of a high level. After each, the next one gets weaker clues.
    pub setbacks: usize,
}

/// What is wrong with a draft, the gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    /// How far it is from what must be met.
    shortfall: usize,
    idle_rules: usize,
    /// How far it is from the variant's usual level and givens.
    unusual: usize,
}

impl<'a> Construction<'a> {
    pub fn new(plan: &'a Plan, index: u64, round: u64, budget: &'a Budget) -> Self {
        let (random, filler) = (plan.random(index, round), Filler::new(&plan.frame));
        Self {
            plan,
            budget,
            ceiling: plan.goal.ceiling,
            random,
            filler,
            dealt: grid::enumerated_solution(plan, index).filter(|_| round == 0),
            solver: None,
            rivals: None,
            effort: 0,
            effort_before: 0,
            distrusts_forecasts: false,
            barren: 0,
            refusals: 0,
            setbacks: 0,
        }
    }

    pub fn make(mut self) -> Attempt<Made> {
        let (goal, mut nearest) = (&self.plan.goal, None::<(Faults, Draft)>);
        for attempt in 0.. {
            self.renew_spare_effort();
            if let Some(draft) = self.attempt(attempt)? {
                let judged = (self.faults(&draft)?, draft);
                nearest = nearest.into_iter().chain([judged]).min_by_key(|&(faults, _)| faults);
            }
            let has_tried_enough = attempt >= LENIENT_ATTEMPTS || self.effort > LENIENT_EFFORT;
            let will_do = |(faults, _): &mut (Faults, Draft)| {
                faults.shortfall == 0
                    && (faults.idle_rules == 0 || self.effort > self.most_effort() / 2)
                    && (faults.unusual == 0 || has_tried_enough || self.is_out_of_effort())
            };
            if let Some((_, mut draft)) = nearest.take_if(will_do) {
                self.drop_idle_clues(&mut draft)?;
                let (solution, rating) = (draft.solution.to_vec(), draft.rating);
                return Ok(Made { puzzle: Puzzle::new(draft.variant, draft.givens), solution, rating });
            } else if self.is_out_of_effort() {
                break;
            }
        }
        let nearest = nearest.map(|(_, draft)| draft);
        let error = goal.missed(nearest.as_ref().map(|draft| (self.level_of(draft), draft.given_count())));
        Err(GenerateError::Impossible(match nearest {
            None if self.plan.has_pattern => {
                error.with_help("no puzzle with that pattern had one solution: give it more givens")
            }
            None => error.with_help("no invented board or clues fitted the other rules"),
            Some(_) => error,
        }))
    }

    fn faults(&mut self, draft: &Draft) -> Attempt<Faults> {
        let shortfall = self.plan.goal.shortfall(draft.rating.as_ref(), draft.given_count());
        let idle_rules = if shortfall == 0 { self.idle_rules(draft)? } else { 0 };
        Ok(Faults { shortfall, idle_rules, unusual: self.distance(draft) + self.excess_givens(draft) })
    }

    fn level_of(&self, draft: &Draft) -> Option<Level> {
        let rate = || {
            let (ceiling, patience) = (Level::ALL[5], self.rating_patience(Level::ALL[5]));
            let reach = Reasoner::new(&draft.variant).reach(&draft.start(), ceiling, patience, self.budget).ok()?;
            reach.rating.map(|rating| rating.level).or((reach.work <= patience).then_some(Level::ALL[6]))
        };
        draft.rating.as_ref().map(|rating| rating.level).or_else(rate)
    }

    fn most_effort(&self) -> u64 {
        // A tiny board has little to explore, and a large one's first digging takes a trial for each square.
        let area = (self.plan.frame.layout().square_count() as u64).pow(2);
        MAX_EFFORT.clamp(40 * area, 1000 * area)
    }

    pub fn is_out_of_effort(&self) -> bool {
        let factor = STRAINING_FACTORS[usize::from(!self.plan.frame.layout().layers().is_empty())];
        self.effort > self.most_effort() * if self.plan.strains_for_level() { factor } else { 1 }
    }

    /// Whether the present draft may be improved in ways that the goal does not demand.
    pub fn has_spare_effort(&self) -> bool {
        self.effort - self.effort_before < self.most_effort() / SPARE_SHARE
    }

    /// Gives the present draft its spare effort again.
    pub fn renew_spare_effort(&mut self) {
        self.effort_before = self.effort;
    }

    /// Starts the count afresh, for the last touches to a draft that will do.
    pub fn renew_effort(&mut self) {
        (self.effort, self.effort_before) = (0, 0);
    }

    pub fn distance(&self, draft: &Draft) -> usize {
        self.plan.goal.distance(draft.rating.as_ref(), draft.given_count())
    }

    /// The best that can be made of one solution, if anything can.
    fn attempt(&mut self, attempt: usize) -> Attempt<Option<Draft>> {
        let listed = self.dealt.clone().filter(|_| attempt < PATIENCE && self.barren == 0);
        let solution = if listed.is_some() { listed } else { self.solution()? };
        let Some(solution) = solution else { return Ok(None) };
        if self.plan.has_pattern {
            return self.fit_pattern(solution);
        }
        if let Some(draft) = self.cage_draft(&solution)? {
            return Ok(Some(draft));
        }
        if self.is_out_of_effort() {
            return Ok(None);
        }
        let Some(mut draft) = self.full_draft(solution)? else { return Ok(None) };
        self.halve_clues(&mut draft)?;
        self.dig_all(&mut draft)?;
        let mut stalled = 0;
        while self.distance(&draft) > 0 && !self.is_out_of_effort() && stalled < self.patience(&draft) {
            let changed = self.changed(&draft)?;
            stalled += 1;
            if let Some(changed) = changed.filter(|changed| self.distance(changed) <= self.distance(&draft)) {
                stalled *= usize::from(self.distance(&changed) == self.distance(&draft));
                draft = changed;
            }
        }
        self.setbacks += usize::from(self.is_straining() && self.distance(&draft) > 0);
        Ok(Some(draft))
    }

    /// Whether the variant's usual clues seem too strong for the level. For the last level they often are.
    fn is_straining(&self) -> bool {
        self.plan.strains_for_level() && (self.plan.goal.level == Some(LAST_LEVEL) || self.effort > self.most_effort())
    }

    /// Whether a new draft with weaker clues is likelier to reach the level than more work on this one.
    pub fn should_start_again(&self) -> bool {
        let can_weaken = (0..self.plan.invented.len()).any(|place| self.plan.is_adjustable(place));
        self.is_straining() && can_weaken && !self.has_spare_effort()
    }

    fn patience(&self, draft: &Draft) -> usize {
        let goal = &self.plan.goal;
        match goal.shortfall(draft.rating.as_ref(), draft.given_count()) {
            0 => LENIENT_PATIENCE,
            _ if self.should_start_again() => 0,
            // Reducing the number of givens takes a long local search.
            _ if draft.given_count() > *goal.givens.end() => 100 * PATIENCE,
            _ => PATIENCE,
        }
    }

    /// A solution, on a new board if the variant invents those. Such a board may have none.
    fn solution(&mut self) -> Attempt<Option<Vec<Symbol>>> {
        let start = self.plan.frame.layout().start(&self.plan.givens);
        self.effort += start.len() as u64;
        if self.plan.shaping.is_empty() {
            return grid::required(self.fill(&start, MAX_FILLING_WORK)).map(Some);
        }
        self.filler = Filler::new(&self.reshaped_frame()?);
        let work = (start.len() * start.len() / 4 + 200) as u64;
        self.effort += 4 * work;
        match self.fill(&start, work) {
            Err(Stopped::OutOfWork) => Ok(None),
            found => Ok(found?),
        }
    }

    fn fill(&mut self, start: &[SymbolSet], work: u64) -> Result<Option<Vec<Symbol>>, Stopped> {
        match self.plan.frame.layout().layers() {
            [] => self.filler.fill(start, work, &mut self.random, self.budget),
            _ => self.layered_solution(start, work),
        }
    }

    pub fn solver(&mut self, variant: &Variant) -> &mut Solver {
        let known = self.solver.take().filter(|(known, _)| known.is_same(variant));
        let new = || {
            self.effort += tabling_effort(variant);
            (variant.clone(), Solver::new(variant))
        };
        &mut self.solver.insert(known.unwrap_or_else(new)).1
    }

    pub fn rivals(&mut self, draft: &Draft) -> &mut Rivals {
        let known = self.rivals.take().filter(|known| known.are_of(draft));
        let rivals = known.unwrap_or_else(|| {
            self.effort += draft.givens.len() as u64;
            Rivals::new(self.filler.variant(), draft)
        });
        self.rivals.insert(rivals)
    }

    /// Whether a draft with clues plainly has a second solution. That is far quicker to see than by logic or search.
    pub fn has_rival(&mut self, draft: &Draft) -> bool {
        self.effort += 1;
        !draft.clues.is_empty() && self.plan.frame.layout().layers().is_empty() && self.rivals(draft).any_solves(draft)
    }

    /// The fast path is not promised to take the same work everywhere, so it gets no limit.
    pub fn search_options(&mut self, variant: &Variant, work: u64) -> SearchOptions {
        let options = SearchOptions::default().with_budget(self.budget.clone());
        if self.solver(variant).classic().is_some() { options } else { options.with_work_limit(work) }
    }

    /// Whether a draft has one solution, if search can tell without long work.
    fn is_unique(&mut self, draft: &mut Draft) -> Attempt<Option<bool>> {
        let (start, minimal) = (draft.start(), self.plan.goal.minimal);
        let options =
            self.search_options(&draft.variant, if minimal { MAX_MINIMAL_PROOF_WORK } else { MAX_PROOF_WORK });
        let solver = self.solver(&draft.variant);
        let outcome = solver.solve(&start, &options);
        let work = if solver.classic().is_some() { 0 } else { solver.statistics().work_units() };
        let factor = if self.plan.frame.layout().layers().is_empty() { 1 } else { LAYERED_SEARCH_FACTOR };
        self.effort += factor * work + start.len() as u64 / 8 + 1;
        match outcome {
            Err(Stopped::OutOfWork) if minimal => {
                let error = Error::new("on this board it takes too long to prove that no given can be spared");
                Err(GenerateError::Impossible(error.with_help("ask for a level instead of a minimal puzzle")))
            }
            Err(Stopped::OutOfWork) => Ok(None),
            // Which two the fast path finds depends on the instruction set.
            Ok(Outcome::Multiple(one, other)) if self.solver(&draft.variant).classic().is_none() => {
                draft.doubtful = (0..one.len()).filter(|&at| one[at] != other[at]).map(Square::new).collect();
                Ok(Some(false))
            }
            outcome => Ok(Some(matches!(outcome?, Outcome::Unique(_)))),
        }
    }

    /// The work after which a draft is put aside unrated. Suppositions can take seconds to rate, and a draft that needs
    /// fewer is soon found, so it starts low and grows as the search goes on.
    fn rating_patience(&self, ceiling: Level) -> usize {
        // At the last level, a draft that is slow to rate is likely to be just what is wanted.
        if ceiling <= PLAIN_LEVEL || ceiling == LAST_LEVEL {
            return usize::MAX;
        }
        let (goal, [least, most]) = (&self.plan.goal, RATING_SHARES.map(|share| self.most_effort() / share));
        let effort = if goal.is_sparing || goal.minimal { most } else { (self.effort / 2).clamp(least, most) };
        usize::try_from(effort * LOGIC_WORK_PER_UNIT).unwrap_or(usize::MAX)
    }

    /// Gives a draft its rating, if the goal asks for one and the draft is within the ceiling.
    pub fn rate(&mut self, draft: &mut Draft) -> Attempt<()> {
        let Some(ceiling) = self.ceiling else { return Ok(()) };
        let start = draft.start();
        let reach =
            Reasoner::reach_within(&draft.variant, &start, ceiling, self.rating_patience(ceiling), self.budget)?;
        (draft.rating, draft.doubtful) = (reach.rating, reach.empty);
        let reached = draft.rating.as_ref().map_or(ceiling, |rating| rating.level);
        let weight =
            [1, 1, 1, 2, 3, 6, 12][usize::from(reached.number()) - 1] * if draft.clues.is_empty() { 1 } else { 2 };
        let effort = weight * start.len() as u64 + reach.work as u64 / LOGIC_WORK_PER_UNIT;
        self.effort += effort;
        if let Some(rating) = &mut draft.rating {
            let is_explained = rating.techniques.iter().any(|&(used, _)| Some(used) == self.plan.goal.requires);
            self.effort += if is_explained { 4 * effort } else { 0 };
            self.plan.goal.confirm(rating, &draft.variant, &start, self.budget)?;
        }
        Ok(())
    }

    /// Whether a changed draft may stand: it has one solution, and is within the ceiling unless it must be minimal.
    pub fn admits(&mut self, draft: &mut Draft) -> Attempt<bool> {
        let ceiling = self.ceiling.filter(|_| !self.plan.goal.minimal);
        let Some(ceiling) = ceiling.map(Level::number) else { return Ok(self.is_unique(draft)? == Some(true)) };
        // Rating proves uniqueness too, but with many techniques to try it is slow to give up. With clues or layers,
        // search is slower still until those take in suppositions.
        let quickest = if draft.clues.is_empty() && self.plan.layer_orbits.is_empty() { 3 } else { 4 };
        if ceiling > quickest && !self.is_unique(draft)?.unwrap_or(ceiling < 6) {
            return Ok(false);
        }
        self.rate(draft)?;
        Ok(draft.rating.is_some())
    }
}

/// The effort of compiling what the search needs, on top of the graph.
fn tabling_effort(variant: &Variant) -> u64 {
    let costs = variant.graph().posted().map(|posted| posted.constraint.cost(posted.constraint.variables().len()));
    costs.sum::<usize>() as u64 / 40
}
