//! Slow work, as values that a front end runs on any thread and can cancel.

use std::sync::Arc;
use std::time::Duration;

use super::mistakes::{Audit, Auditor};
use super::save::Heading;
use super::survey::Fault;
use super::{Options, deduce};
use crate::board::Move;
use crate::budget::{Budget, Stopped};
use crate::generate::{GenerateError, GenerateOptions, Generator, Symmetry};
use crate::logic::{Hint, Level, Reasoner};
use crate::puzzle::{Loader, Puzzle};
use crate::search::Outcome;
use crate::symbols::{Symbol, SymbolSet};

/// The longest that a player is kept waiting for a puzzle.
const GENERATING_TIME: Duration = Duration::from_secs(120);
/// The same for a hint, a check or a rewind.
const ADVISING_TIME: Duration = Duration::from_secs(30);
/// The longest spent on what nobody asked for: rating an opened puzzle, and deep errors.
const UNASKED_TIME: Duration = Duration::from_secs(5);

/// What to generate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Names or paths, combined in order. None means rows, columns and boxes at 9×9.
    pub variants: Vec<String>,
    /// None leaves it to the variant.
    pub level: Option<Level>,
    /// None leaves it to the variant.
    pub symmetry: Option<Symmetry>,
    /// The same recipe makes the same puzzle.
    pub seed: u64,
}

/// Work that a game is waiting for. Give its result back as [`Action::Finish`](super::Action::Finish).
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) id: u64,
    pub(super) task: Arc<Task>,
}

/// The jobs that a game wants now.
#[derive(Clone, Debug, Default)]
pub struct Jobs {
    /// The one that the player is waiting for.
    pub asked: Option<Job>,
    pub study: Option<Job>,
    pub errors: Option<Job>,
    count: u64,
}

impl Jobs {
    pub fn next(&mut self, task: Task) -> Option<Job> {
        self.count += 1;
        Some(Job { id: self.count, task: Arc::new(task) })
    }

    /// Drops a hint, a check or a rewind that is waited for, since its answer would be stale.
    pub fn cancel_advice(&mut self) {
        self.asked.take_if(|job| matches!(*job.task, Task::Advise { .. }));
    }
}

#[derive(Debug)]
pub enum Task {
    Generate(Loader, Recipe),
    /// Counts the solutions up to two, and rates the puzzle.
    Study(Puzzle),
    Advise {
        puzzle: Puzzle,
        solutions: Option<Outcome>,
        values: Vec<Option<Symbol>>,
        question: Question,
    },
    Deduce {
        puzzle: Puzzle,
        values: Vec<Option<Symbol>>,
        sets: Vec<SymbolSet>,
        options: Options,
    },
}

#[derive(Debug)]
pub enum Question {
    Hint,
    Check,
    Rewind(Vec<Move>),
}

/// The result of a [`Job`].
#[derive(Clone, Debug)]
pub struct Done {
    pub(super) id: u64,
    /// An error is the reason, as a clause.
    pub(super) finding: Result<Finding, String>,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Generated(Box<(Puzzle, Heading, Level)>),
    Studied(Outcome, Option<Level>),
    Hint(Audit, Option<Box<Hint>>),
    Checked(Audit),
    Rewind(Audit, usize),
    Faults(Vec<Fault>),
}

impl Job {
    /// Tells it from every other job of the same game.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Does the work, within the budget and a time limit of the job's own.
    pub fn run(&self, budget: &Budget) -> Done {
        let time = match *self.task {
            Task::Generate(..) => GENERATING_TIME,
            Task::Advise { .. } => ADVISING_TIME,
            Task::Study(_) | Task::Deduce { .. } => UNASKED_TIME,
        };
        let budget = budget.clone().with_timeout(time);
        let stopped = |stopped: Stopped| stopped.to_string();
        let finding = match &*self.task {
            Task::Generate(loader, recipe) => generate(loader, recipe, &budget),
            Task::Study(puzzle) => study(puzzle, &budget).map_err(stopped),
            Task::Advise { puzzle, solutions, values, question } => {
                advise(puzzle, solutions.clone(), values, question, &budget).map_err(stopped)
            }
            Task::Deduce { puzzle, values, sets, options } => {
                deduce::faults(puzzle.variant(), values, sets.clone(), options, &budget)
                    .map(Finding::Faults)
                    .map_err(stopped)
            }
        };
        Done { id: self.id, finding }
    }

    /// The result of a job that could not be run.
    pub(crate) fn failed(&self, reason: &str) -> Done {
        Done { id: self.id, finding: Err(reason.to_owned()) }
    }
}

fn generate(loader: &Loader, recipe: &Recipe, budget: &Budget) -> Result<Finding, String> {
    let base =
        loader.combine(&recipe.variants).and_then(|rules| loader.build(&rules)).map_err(|error| error.to_string())?;
    let options =
        GenerateOptions { level: recipe.level, symmetry: recipe.symmetry, seed: recipe.seed, ..Default::default() };
    let generator = Generator::new(&base, &options).map_err(|error| error.to_string())?;
    let made = generator.puzzle(0, budget).map_err(|error| match error {
        GenerateError::Stopped(stopped) => format!("no puzzle was made: {stopped}"),
        error => error.to_string(),
    })?;
    let variant = base.name().map_or_else(|| Heading::of(&base, loader).variant, str::to_owned);
    let heading = Heading { title: variant.clone(), variant, recipe: recipe.variants.clone(), typed: false };
    Ok(Finding::Generated(Box::new((made.puzzle, heading, made.rating.level))))
}

fn study(puzzle: &Puzzle, budget: &Budget) -> Result<Finding, Stopped> {
    let solutions = Auditor::new(puzzle, None, budget)?.solutions;
    let is_ratable = matches!(solutions, Outcome::Unique(_));
    let rated = is_ratable.then(|| Reasoner::new(puzzle.variant()).rate(&puzzle.start(), budget).ok()).flatten();
    Ok(Finding::Studied(solutions, rated.and_then(|rated| Some(rated.rating()?.level))))
}

fn advise(
    puzzle: &Puzzle,
    solutions: Option<Outcome>,
    values: &[Option<Symbol>],
    question: &Question,
    budget: &Budget,
) -> Result<Finding, Stopped> {
    let mut auditor = Auditor::new(puzzle, solutions, budget)?;
    let audit = auditor.audit(values)?;
    Ok(match (question, &audit) {
        (Question::Hint, Audit::Sound) => {
            Finding::Hint(audit, Reasoner::new(puzzle.variant()).hint(values, budget)?.map(Box::new))
        }
        (Question::Hint, _) => Finding::Hint(audit, None),
        (Question::Rewind(past), Audit::Wrong(_) | Audit::Clash) => {
            Finding::Rewind(audit, auditor.moves_back(values, past)?)
        }
        _ => Finding::Checked(audit),
    })
}
