//! The kinds of slow work, and what each finds.

use std::error::Error;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::bounds::{Held, InBounds, fills};
use super::faults::{Fault, FaultSearch, FullUnits};
use super::heading::Heading;
use super::mistakes::{MistakeFinder, Mistakes, OldValues, Solutions};
use super::portable::PortablePuzzle;
use super::practice::Exercise;
use super::syllabus::SYLLABUS;
use super::{Recipe, deduce, practice};
use crate::budget::{Budget, Stopped};
use crate::generate::{GenerateError, GenerateOptions, Generator};
use crate::layout::Square;
use crate::logic::{Advice, Candidate, ExplainOptions, Level, Progress, Step, Technique};
use crate::puzzle::{Loader, Puzzle};
use crate::symbols::{Symbol, SymbolSet};

/// The longest that a player is kept waiting for a puzzle.
const GENERATING_TIME: Duration = Duration::from_secs(120);
/// The same for a hint, a check or a rewind.
const ADVISING_TIME: Duration = Duration::from_secs(30);
/// The longest spent on what nobody asked for: rating an opened puzzle, and deep errors.
const UNASKED_TIME: Duration = Duration::from_secs(5);
/// The most puzzles that are searched for a position to practise.
const MAX_PRACTICE_TRIES: u64 = 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    Generate(Recipe),
    /// Counts the solutions up to two, and rates the puzzle.
    Rate(PortablePuzzle),
    Advise {
        puzzle: PortablePuzzle,
        solutions: Option<Solutions>,
        values: Vec<Option<Symbol>>,
        /// What the player holds that each square could be, or nothing.
        marks: Vec<SymbolSet>,
        /// What hints have ruled out besides.
        passed: Vec<Candidate>,
        question: Question,
    },
    Deduce {
        puzzle: PortablePuzzle,
        values: Vec<Option<Symbol>>,
        sets: Vec<SymbolSet>,
        search: FaultSearch,
    },
    /// Asks whether some solution has these values.
    Complete(PortablePuzzle, Option<Solutions>, Vec<Option<Symbol>>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    Hint,
    /// A hint that follows on from another. It is counted as a new one if that one filled a square.
    Step {
        is_new_hint: bool,
    },
    /// The next step that fills a square.
    Placement,
    /// A hint that is a step of this technique, if there is one.
    Practice(Technique),
    Check,
    /// With the moves so far, oldest first.
    Rewind(Vec<OldValues>),
}

impl Question {
    fn is_hint(&self) -> bool {
        matches!(self, Self::Hint | Self::Step { .. } | Self::Practice(_))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Made {
    pub puzzle: PortablePuzzle,
    pub heading: Heading,
    pub level: Level,
    /// The centre marks that it must start with.
    pub marks: Option<Vec<SymbolSet>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Finding {
    Generated(Box<Made>),
    Rated(Solutions, Option<Level>),
    Hint(Mistakes, Option<Box<Step>>),
    /// There is no hint until this square's marks are mended.
    Mismarked(Square),
    Placement(Option<Box<Step>>),
    /// With the squares whose marks leave out the answer.
    Checked(Mistakes, Vec<Square>),
    /// With the number of moves to take back.
    Rewind(Mistakes, usize),
    Faults(Vec<Fault>),
    Completed(bool),
}

impl Task {
    pub fn perform(&self, loader: &Loader, budget: &Budget) -> Result<Finding, Box<dyn Error>> {
        let within = |time| budget.clone().with_timeout(time);
        match self {
            Self::Generate(recipe) => generate(loader, recipe, &within(GENERATING_TIME)),
            Self::Rate(puzzle) => Ok(rate(&puzzle.build(loader)?, &within(UNASKED_TIME))?),
            Self::Advise { puzzle, solutions, values, marks, passed, question } => {
                let puzzle = puzzle.build(loader)?;
                let layout = puzzle.layout();
                let past = if let Question::Rewind(past) = question { &past[..] } else { &[] };
                let has_past = past.iter().flatten().all(|(square, old)| old.fits(*square, layout));
                check_job(
                    has_past
                        && passed.is_in(layout)
                        && fills(values, layout)
                        && fills(marks, layout)
                        && solutions.is_in(layout),
                )?;
                Ok(advise(&puzzle, solutions.clone(), values, (marks, passed), question, &within(ADVISING_TIME))?)
            }
            Self::Deduce { puzzle, values, sets, search } => {
                let puzzle = puzzle.build(loader)?;
                let agree = |(value, set): (&Option<Symbol>, &SymbolSet)| value.is_none() || *value == set.single();
                let are_in_bounds = fills(values, puzzle.layout()) && fills(sets, puzzle.layout());
                check_job(are_in_bounds && values.iter().zip(sets).all(agree))?;
                Ok(Finding::Faults(deduce::faults(puzzle.variant(), values, sets, *search, &within(UNASKED_TIME))?))
            }
            Self::Complete(puzzle, solutions, values) => {
                let puzzle = puzzle.build(loader)?;
                check_job(fills(values, puzzle.layout()) && solutions.is_in(puzzle.layout()))?;
                // A search from these values is quicker than one for the puzzle's own solutions.
                let solutions = solutions.clone().or(Some(Solutions::Several));
                Ok(Finding::Completed(MistakeFinder::new(&puzzle, solutions, &within(ADVISING_TIME))?.fits(values)?))
            }
        }
    }

    /// Whether this task could have found that, on this puzzle.
    pub fn could_find(&self, finding: &Finding, puzzle: &Puzzle) -> bool {
        let layout = puzzle.layout();
        let has =
            |mistakes: &Mistakes| if let Mistakes::Wrong(squares) = mistakes { squares.is_in(layout) } else { true };
        match (self, finding) {
            (Self::Generate(_), Finding::Generated(_)) | (Self::Complete(..), Finding::Completed(_)) => true,
            (Self::Rate(_), Finding::Rated(solutions, _)) => solutions.is_in(layout),
            (Self::Advise { question: Question::Placement, .. }, Finding::Placement(step)) => step.is_in(layout),
            (Self::Advise { question, .. }, Finding::Hint(mistakes, step)) => {
                question.is_hint() && has(mistakes) && step.is_in(layout)
            }
            (Self::Advise { question, marks, .. }, Finding::Mismarked(square)) => {
                question.is_hint() && marks.get(square.index()).is_some_and(|marks| !marks.is_empty())
            }
            (Self::Advise { question: Question::Rewind(past), .. }, Finding::Rewind(mistakes, count)) => {
                has(mistakes) && *count <= past.len()
            }
            (Self::Advise { .. }, Finding::Checked(mistakes, mismarked)) => has(mistakes) && mismarked.is_in(layout),
            (Self::Deduce { .. }, Finding::Faults(faults)) => faults.iter().all(|fault| match fault {
                Fault::NoValue(square) => square.is_in(layout),
                Fault::NoPlace(unit, symbols) => {
                    *unit < FullUnits::of(puzzle.variant()).0.len() && symbols.fits(Square::new(0), layout)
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
    let (variants, &Recipe { level, symmetry, seed, technique, .. }) = (recipe.chosen_variants(), recipe);
    let base = loader.combined(&variants)?;
    let options = GenerateOptions { level, symmetry, seed, requires: technique, ..Default::default() };
    let generator = Generator::new(&base, &options)?;
    let make = |index| {
        generator.puzzle(index, budget).map_err(|error| match error {
            GenerateError::Stopped(stopped) => format!("no puzzle was made: {stopped}"),
            error => error.to_string(),
        })
    };
    let variant = base.name().map_or_else(|| Heading::of(&base, loader).variant, str::to_owned);
    let mut heading = Heading { title: variant.clone(), variant, recipe: variants, ..Heading::default() };
    let found = |puzzle, heading, level, marks| {
        Ok(Finding::Generated(Box::new(Made { puzzle: PortablePuzzle::Built(puzzle), heading, level, marks })))
    };
    let Some(technique) = technique else {
        if recipe.daily {
            heading.title += &format!(" of {}-{:02}-{:02}", seed / 10_000, seed / 100 % 100, seed % 100);
        }
        let made = make(0)?;
        return found(made.puzzle, heading, made.rating.level, None);
    };
    // On its usual variant a technique of the menu is known to occur, though one search may miss it.
    let is_known = recipe.variants.is_empty() && level.is_none() && SYLLABUS.practice.contains_key(&technique);
    // A puzzle's rating may use a technique that its plainest path does without.
    for index in 0..MAX_PRACTICE_TRIES {
        let made = match make(index) {
            Err(_) if is_known && budget.check().is_ok() => continue,
            made => made?,
        };
        if let Some(position) = Exercise::find(&made.puzzle, &[], technique, budget)? {
            heading.title = format!("Practice: {}", technique.title());
            heading.lesson = Some(position.lesson(budget));
            return found(position.puzzle, heading, made.rating.level, position.marks);
        }
    }
    Err(format!("no position was found that needs `{technique}`").into())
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
    (marks, passed): (&[SymbolSet], &[Candidate]),
    question: &Question,
    budget: &Budget,
) -> Result<Finding, Stopped> {
    let mut finder = MistakeFinder::new(puzzle, solutions, budget)?;
    let mistakes = finder.find(values)?;
    let position = Puzzle::new(puzzle.variant().clone(), values.to_vec());
    Ok(match (question, &mistakes) {
        (Question::Placement, _) => {
            Finding::Placement(position.hint(budget)?.and_then(|mut hint| hint.steps.pop()).map(Box::new))
        }
        (Question::Rewind(past), Mistakes::Wrong(_) | Mistakes::Clash) => {
            Finding::Rewind(mistakes, finder.moves_back(values, past)?)
        }
        (Question::Check | Question::Rewind(_), _) => Finding::Checked(mistakes, finder.mismarked(marks)?),
        // Marks are trusted only once they are known to keep the answer.
        (_, Mistakes::None) => match finder.mismarked(marks)?.first() {
            Some(&square) => Finding::Mismarked(square),
            None => next_step(&position, marks, passed, question, budget)?,
        },
        _ => Finding::Hint(mistakes, None),
    })
}

fn next_step(
    position: &Puzzle,
    marks: &[SymbolSet],
    passed: &[Candidate],
    question: &Question,
    budget: &Budget,
) -> Result<Finding, Stopped> {
    let mut left = marks.to_vec();
    for &Candidate { square, symbol } in passed {
        let set = &mut left[square.index()];
        *set = if set.is_empty() { position.layout().symbols_of(square).all() } else { *set } - SymbolSet::only(symbol);
    }
    if let &Question::Practice(technique) = question
        && let Some(step) = practice::step(position, &left, technique, budget)?
    {
        return Ok(Finding::Hint(Mistakes::None, Some(Box::new(step))));
    }
    Ok(match position.next_step(Progress::new(&[], &left), &ExplainOptions::default().with_budget(budget.clone()))? {
        Advice::Step(step) => Finding::Hint(Mistakes::None, Some(step)),
        // With several solutions, marks that each keep one of them can still leave none together.
        Advice::MissingMark(square) if !marks[square.index()].is_empty() => Finding::Mismarked(square),
        _ => Finding::Hint(Mistakes::None, None),
    })
}
