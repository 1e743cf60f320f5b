//! Steps as data, with no words yet, and the collector that techniques offer them to.

use super::candidate::{Candidate, Truth};
use super::grid::Grid;
use super::network::Network;
use super::score::Score;
use super::technique::{Repertoire, Technique};
use super::techniques::finding::Finding;
use super::techniques::joint::argument::Joint;
use super::techniques::proof::Proof;
use crate::budget::Budget;
use crate::layout::Square;
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};

#[derive(Clone, Debug)]
pub struct Deduction {
    pub technique: Technique,
    pub difficulty: Score,
    pub place: Option<Candidate>,
    pub remove: Vec<Candidate>,
    /// The premises. The step stays valid in any position where these hold no other candidates than now.
    pub truths: Vec<Truth>,
    pub pattern: Pattern,
}

/// What wording needs to know besides the truths.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// The truths are enough.
    Plain,
    /// A subset of this unit.
    Subset(usize),
    /// The squares of each covering line, and the fins.
    Fish {
        symbol: Symbol,
        covers: Vec<Vec<Square>>,
        fins: Vec<Square>,
    },
    /// Groups of candidates that are false and true by turns, two for each truth.
    Chain(Vec<Vec<Candidate>>),
    /// Two almost-locked sets, and the symbols that they cannot share.
    Sets {
        sets: [Vec<Square>; 2],
        restricted: SymbolSet,
    },
    /// Three almost-locked sets, and the symbols that the middle one cannot share with the first and with the last.
    SetWing {
        sets: [Vec<Square>; 3],
        links: [Symbol; 2],
    },
    /// Squares that would have two fillings but for one of the `extras`.
    Deadly {
        squares: Vec<Square>,
        extras: Vec<Candidate>,
        escape: Escape,
    },
    /// What a condition allows.
    Clue(usize),
    /// What a condition allows once its squares that see each other differ.
    Fillings(usize),
    /// A condition that must hold this symbol.
    Needs(usize, Symbol),
    /// One thing that follows from a condition that spans the board.
    Finding(usize, Finding),
    /// What follows from clues together with each other, or with units.
    Joint(Box<Joint>),
    Refutation(Proof),
}

/// How a deadly pattern's extra candidates lead to a removal.
#[derive(Clone, Debug)]
pub enum Escape {
    /// The removals clash with every extra.
    Direct,
    /// The squares with extras are the only places for the symbol in the unit.
    Conjugate(usize, Symbol),
    /// In the two units of one corner, the symbol fits only in the rectangle.
    Hidden([usize; 2], Symbol),
    /// The extras and these squares make a naked subset of the unit.
    Subset(usize, Vec<Square>),
}

impl Deduction {
    pub fn removing(
        (technique, difficulty): (Technique, Score),
        remove: Vec<Candidate>,
        truths: Vec<Truth>,
        pattern: Pattern,
    ) -> Self {
        Self { technique, difficulty, place: None, remove, truths, pattern }
    }

    /// The value that each of its removals leaves to an unknown that had two.
    pub fn decided(&self, network: &Network) -> impl Iterator<Item = Candidate> {
        let lost = self.remove.iter().filter(|lost| network.is_two_valued(lost.square));
        lost.map(|lost| Candidate::new(lost.square, Symbol::new(1 - lost.symbol.index())))
    }

    /// Whether it fills anything.
    pub fn fills(&self, network: &Network) -> bool {
        self.place.is_some() || self.decided(network).next().is_some()
    }

    /// Whether it goes without saying.
    pub fn is_routine(&self) -> bool {
        matches!(self.pattern, Pattern::Finding(_, Finding::Routine))
    }

    /// The condition that it follows from, if there is just one.
    pub fn condition(&self) -> Option<usize> {
        self.conditions().first().copied().filter(|_| !matches!(self.pattern, Pattern::Joint(_)))
    }

    /// The conditions that it is about. A supposition has none, whatever it meets on its way.
    pub fn conditions(&self) -> &[usize] {
        match &self.pattern {
            Pattern::Clue(index) | Pattern::Fillings(index) | Pattern::Needs(index, _) | Pattern::Finding(index, _) => {
                std::slice::from_ref(index)
            }
            Pattern::Joint(joint) => &joint.conditions,
            _ => &[],
        }
    }

    /// How many candidates its truths hold.
    pub fn candidate_count(&self, grid: &Grid) -> usize {
        self.truths.iter().map(|&truth| grid.size(truth)).sum()
    }

    /// Takes the step, drops the removals that were already made, and says whether it did anything.
    pub fn apply(&mut self, grid: &mut Grid) -> bool {
        self.remove.retain(|&candidate| {
            let is_new = grid.has(candidate);
            if is_new {
                grid.remove(candidate);
                grid.pencilled[candidate.square.index()] = true;
            }
            is_new
        });
        self.place = self.place.filter(|&candidate| grid.has(candidate));
        for candidate in self.place.into_iter().chain(self.decided(grid.network)) {
            if grid.has(candidate) {
                grid.place(candidate);
            }
        }
        self.place.is_some() || !self.remove.is_empty()
    }
}

/// The work between two checks of the budget.
const WORK_PER_CHECK: usize = 50_000;

/// From this score on, steps that are this many tenths apart may count as equally easy.
const HARD: Score = Score(35);
const LEEWAY: usize = 10;

type Readable = fn(&Variant, &Grid, &Deduction) -> bool;

/// Keeps the easiest steps that it is offered, and meters the work of looking for them.
pub struct Collector<'a> {
    pub steps: Vec<Deduction>,
    repertoire: Repertoire,
    /// No harder step is of interest, since one this easy has been found.
    limit: Score,
    /// Steps up to this score count as equally easy. A rating cares only for the hardest step.
    allowance: Score,
    /// When teaching, the hardest step so far. A hard step may give way to one a little harder, up to this, that does more.
    pub taught: Option<Score>,
    /// When teaching, a test that a step can be told briefly enough.
    pub is_readable: Option<(&'a Variant, Readable)>,
    /// Whether a step need tell no more than its score and what it does.
    pub is_rating: bool,
    budget: &'a Budget,
    pub work_left: usize,
    /// The grid's clock when this finder last found nothing. It may skip units and symbols unchanged since then.
    pub exhausted_at: u32,
    since_check: usize,
    /// Whether the budget has ended.
    pub is_stopped: bool,
}

impl<'a> Collector<'a> {
    pub fn new(repertoire: Repertoire, allowance: Score, budget: &'a Budget) -> Self {
        let (steps, limit) = (Vec::new(), Score::HIGHEST);
        Self {
            steps,
            repertoire,
            limit,
            allowance,
            taught: None,
            is_readable: None,
            is_rating: false,
            budget,
            work_left: 0,
            exhausted_at: 0,
            since_check: 0,
            is_stopped: false,
        }
    }

    pub fn wants(&self, (technique, difficulty): (Technique, Score)) -> bool {
        difficulty <= self.limit && self.repertoire.allows(technique, difficulty)
    }

    /// Whether a step of this score, or a harder one, might be wanted.
    pub fn is_within_reach(&self, difficulty: Score) -> bool {
        (difficulty <= self.limit) & self.repertoire.reaches(difficulty)
    }

    /// Whether it matters that a step of this score might be easier. A rating's repertoire is a plain ceiling, so it takes
    /// any step below its hardest so far, and that changes no score.
    pub fn needs_exact_score(&self, difficulty: Score) -> bool {
        !self.is_rating || difficulty >= self.allowance
    }

    /// Whether a technique whose easiest step has this score could improve on what is here.
    pub fn could_improve(&self, floor: Score) -> bool {
        self.steps.is_empty() || (floor < self.limit && self.limit > self.allowance)
    }

    /// Offers a step that may be long, unless it is too long to teach. Says whether it did.
    pub fn offer_if_readable(&mut self, grid: &Grid, step: Deduction) -> bool {
        let is_offered = !step.remove.is_empty()
            && self.wants((step.technique, step.difficulty))
            && self.is_readable.is_none_or(|(variant, is_readable)| is_readable(variant, grid, &step));
        if is_offered {
            self.offer(step);
        }
        is_offered
    }

    pub fn offer(&mut self, step: Deduction) {
        if !self.wants((step.technique, step.difficulty)) || (step.place.is_none() && step.remove.is_empty()) {
            return;
        }
        let leeway = self.taught.filter(|_| step.difficulty >= HARD).map(|most| most.min(step.difficulty.plus(LEEWAY)));
        let limit = step.difficulty.max(leeway.unwrap_or(self.allowance)).max(self.allowance);
        if limit < self.limit {
            self.limit = limit;
            self.steps.retain(|kept| kept.difficulty <= limit);
        }
        self.steps.push(step);
    }

    /// Counts work, in units of a few nanoseconds, and says whether the search may go on.
    pub fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.since_check += work;
        if self.since_check > WORK_PER_CHECK {
            self.since_check = 0;
            self.is_stopped = self.budget.check().is_err();
        }
        self.work_left > 0 && !self.is_stopped
    }
}
