//! The kinds of slow work, and what each finds.

use std::error::Error;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::bounds::{InBounds, fills};
use super::faults::{Fault, FaultSearch, FullUnits};
use super::heading::Heading;
use super::mistakes::{MistakeFinder, Mistakes, OldValues, Solutions};
use super::portable::PortablePuzzle;
use super::shown_hint::NextMove;
use super::{Recipe, deduce};
use crate::budget::{Budget, Stopped};
use crate::generate::{GenerateError, GenerateOptions, Generator};
use crate::logic::Level;
use crate::puzzle::{Loader, Puzzle};
use crate::symbols::{Symbol, SymbolSet};

/// The longest that a player is kept waiting for a puzzle.
const GENERATING_TIME: Duration = Duration::from_secs(120);
/// The same for a hint, a check or a rewind.
const ADVISING_TIME: Duration = Duration::from_secs(30);
/// The longest spent on what nobody asked for: rating an opened puzzle, and deep errors.
const UNASKED_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    Generate(Recipe),
    /// Counts the solutions up to two, and rates the puzzle.
    Rate(PortablePuzzle),
    Advise {
        puzzle: PortablePuzzle,
        solutions: Option<Solutions>,
        values: Vec<Option<Symbol>>,
        question: Question,
    },
    Deduce {
        puzzle: PortablePuzzle,
        values: Vec<Option<Symbol>>,
        sets: Vec<SymbolSet>,
        search: FaultSearch,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    Hint,
    Check,
    /// With the moves so far, oldest first.
    Rewind(Vec<OldValues>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Finding {
    Generated(Box<(PortablePuzzle, Heading, Level)>),
    Rated(Solutions, Option<Level>),
    Hint(Mistakes, Option<Box<NextMove>>),
    Checked(Mistakes),
    /// With the number of moves to take back.
    Rewind(Mistakes, usize),
    Faults(Vec<Fault>),
}

impl Task {
    pub fn perform(&self, loader: &Loader, budget: &Budget) -> Result<Finding, Box<dyn Error>> {
        let within = |time| budget.clone().with_timeout(time);
        match self {
            Self::Generate(recipe) => generate(loader, recipe, &within(GENERATING_TIME)),
            Self::Rate(puzzle) => Ok(rate(&puzzle.build(loader)?, &within(UNASKED_TIME))?),
            Self::Advise { puzzle, solutions, values, question } => {
                let puzzle = puzzle.build(loader)?;
                let layout = puzzle.layout();
                let past = if let Question::Rewind(past) = question { &past[..] } else { &[] };
                let has_past = past.iter().flatten().all(|(square, old)| square.is_in(layout) && old.is_in(layout));
                check_job(has_past && fills(values, layout) && solutions.is_in(layout))?;
                Ok(advise(&puzzle, solutions.clone(), values, question, &within(ADVISING_TIME))?)
            }
            Self::Deduce { puzzle, values, sets, search } => {
                let puzzle = puzzle.build(loader)?;
                let agree = |(value, set): (&Option<Symbol>, &SymbolSet)| value.is_none() || *value == set.single();
                let are_in_bounds = fills(values, puzzle.layout()) && fills(sets, puzzle.layout());
                check_job(are_in_bounds && values.iter().zip(sets).all(agree))?;
                Ok(Finding::Faults(deduce::faults(puzzle.variant(), values, sets, *search, &within(UNASKED_TIME))?))
            }
        }
    }

    /// Whether this task could have found that, on this puzzle.
    pub fn could_find(&self, finding: &Finding, puzzle: &Puzzle) -> bool {
        let layout = puzzle.layout();
        let has =
            |mistakes: &Mistakes| if let Mistakes::Wrong(squares) = mistakes { squares.is_in(layout) } else { true };
        match (self, finding) {
            (Self::Generate(_), Finding::Generated(_)) => true,
            (Self::Rate(_), Finding::Rated(solutions, _)) => solutions.is_in(layout),
            (Self::Advise { question: Question::Hint, .. }, Finding::Hint(mistakes, next)) => {
                has(mistakes) && next.iter().all(|next| next.is_in(layout))
            }
            (Self::Advise { question: Question::Rewind(past), .. }, Finding::Rewind(mistakes, count)) => {
                has(mistakes) && *count <= past.len()
            }
            (Self::Advise { .. }, Finding::Checked(mistakes)) => has(mistakes),
            (Self::Deduce { .. }, Finding::Faults(faults)) => faults.iter().all(|fault| match fault {
                Fault::NoValue(square) => square.is_in(layout),
                Fault::NoPlace(unit, symbols) => {
                    *unit < FullUnits::of(puzzle.variant()).0.len() && symbols.is_in(layout)
                }
                Fault::SharedPlace(..) => false,
            }),
            _ => false,
        }
    }
}

fn check_job(fits_its_puzzle: bool) -> Result<(), &'static str> {
    if fits_its_puzzle { Ok(()) } else { Err("the job is damaged: it does not fit its puzzle") }
}

fn generate(loader: &Loader, recipe: &Recipe, budget: &Budget) -> Result<Finding, Box<dyn Error>> {
    let base = loader.combined(&recipe.variants)?;
    let options =
        GenerateOptions { level: recipe.level, symmetry: recipe.symmetry, seed: recipe.seed, ..Default::default() };
    let made = Generator::new(&base, &options)?.puzzle(0, budget).map_err(|error| match error {
        GenerateError::Stopped(stopped) => format!("no puzzle was made: {stopped}"),
        error => error.to_string(),
    })?;
    let variant = base.name().map_or_else(|| Heading::of(&base, loader).variant, str::to_owned);
    let heading = Heading { title: variant.clone(), variant, recipe: recipe.variants.clone(), typed: false };
    Ok(Finding::Generated(Box::new((PortablePuzzle::Built(made.puzzle), heading, made.rating.level))))
}

fn rate(puzzle: &Puzzle, budget: &Budget) -> Result<Finding, Stopped> {
    let solutions = MistakeFinder::new(puzzle, None, budget)?.solutions;
    let is_ratable = matches!(solutions, Solutions::One(_));
    let rated = is_ratable.then(|| puzzle.rate(budget).ok()).flatten();
    Ok(Finding::Rated(solutions, rated.and_then(|rated| Some(rated.rating()?.level))))
}

fn advise(
    puzzle: &Puzzle,
    solutions: Option<Solutions>,
    values: &[Option<Symbol>],
    question: &Question,
    budget: &Budget,
) -> Result<Finding, Stopped> {
    let mut finder = MistakeFinder::new(puzzle, solutions, budget)?;
    let mistakes = finder.find(values)?;
    Ok(match (question, &mistakes) {
        (Question::Hint, Mistakes::None) => {
            let hint = Puzzle::new(puzzle.variant().clone(), values.to_vec()).hint(budget)?;
            Finding::Hint(mistakes, hint.map(|hint| Box::new(hint.into())))
        }
        (Question::Hint, _) => Finding::Hint(mistakes, None),
        (Question::Rewind(past), Mistakes::Wrong(_) | Mistakes::Clash) => {
            Finding::Rewind(mistakes, finder.moves_back(values, past)?)
        }
        _ => Finding::Checked(mistakes),
    })
}
