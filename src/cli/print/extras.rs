//! Works out what is printed with each puzzle: its level, its candidates and its solution.

use std::ops::ControlFlow;
use std::time::Duration;

use super::shelf::Shelved;
use crate::board::Board;
use crate::budget::Stopped;
use crate::check;
use crate::cli::batch::Job;
use crate::cli::batch::queue::{Queue, Sink};
use crate::cli::common::{self, Failure, Status, Work};
use crate::cli::progress::{EngineChoice, Search};
use crate::error::Error;
use crate::formats::{Found, Maker};
use crate::logic::{Rated, Reasoner};
use crate::puzzle::Puzzle;
use crate::render::picture::{Booklet, Extras};
use crate::search::Outcome;

/// A level is printed unasked, so without `--timeout` it gets only this long.
const RATING_TIME: Duration = Duration::from_secs(5);
const SEVERAL: &str = "the puzzle has several solutions";

#[derive(Clone, Copy)]
pub struct Wanted {
    pub level: bool,
    pub candidates: bool,
    pub solution: bool,
}

#[derive(Default)]
struct Worked {
    extras: Extras,
    warning: Option<String>,
    statistics: Option<String>,
    status: Status,
}

/// Takes each puzzle in its turn, and lets go of its compiled tables.
struct Binder<'a> {
    booklet: &'a mut Booklet,
    status: Result<Status, Error>,
}

impl Sink for Binder<'_> {
    type Result = Result<(Found, Worked), Error>;

    fn write(&mut self, result: Self::Result) -> ControlFlow<()> {
        self.status = result.and_then(|(found, worked)| self.bind(&found, worked));
        if self.status.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Binder<'_> {
    fn bind(&mut self, found: &Found, worked: Worked) -> Result<Status, Error> {
        worked.statistics.iter().for_each(|line| common::note(line));
        worked.warning.iter().for_each(|warning| common::note(&format!("warning: {}: {warning}", found.location)));
        self.booklet.add(&found.puzzle, worked.extras)?;
        Ok(worked.status.max(self.status.clone()?))
    }
}

pub fn add_all(booklet: &mut Booklet, puzzles: Vec<Shelved>, wanted: Wanted, work: &Work) -> Result<Status, Failure> {
    let (count, threads) = (puzzles.len().max(1), work.threads());
    let maker = Maker::plain(&common::loader());
    // Once Ctrl-C is caught it shows only in the budget.
    let is_cancelled = || work.budget().check() == Err(Stopped::Cancelled);
    let queue = Queue::new(puzzles.into_iter(), Binder { booklet, status: Ok(Status::Success) });
    let binder = queue.run(threads.min(count), |queue| {
        let with_extras = |found: Found| {
            let (budget, threads) = (work.budget(), (threads / count).max(1));
            let worked = work_out(&Job { puzzle: &found.puzzle, budget, threads, alone: count == 1 }, wanted, work);
            (found, if is_cancelled() { Worked::default() } else { worked })
        };
        while let Some((ticket, shelved)) = queue.take(Iterator::next).filter(|_| !is_cancelled()) {
            queue.finish(ticket, shelved.take(&maker).map(with_extras), 0);
        }
    });
    if is_cancelled() { Err(Stopped::Cancelled.into()) } else { Ok(binder.status?) }
}

fn work_out(job: &Job<'_>, wanted: Wanted, work: &Work) -> Worked {
    let (puzzle, start, mut worked) = (job.puzzle, job.puzzle.start(), Worked::default());
    worked.extras.candidates = wanted.candidates.then(|| Board::new(puzzle.clone()).candidates().to_vec());
    if wanted.solution {
        let mut search = Search::new(job, EngineChoice::Auto);
        let outcome = search.solver.solve(&start, &search.options);
        worked.statistics = search.statistics(work);
        worked.warning = match &outcome {
            Ok(Outcome::Unique(_)) => None,
            Ok(Outcome::NoSolution) => Some(no_solution(puzzle)),
            Ok(Outcome::Multiple(..)) => Some(SEVERAL.to_owned()),
            Err(stopped) => Some(format!("{stopped}, so the puzzle is printed without its solution")),
        };
        worked.status = outcome.as_ref().err().map_or(Status::Success, |&stopped| stopped.into());
        worked.extras.outcome = Some(outcome);
    }
    if wanted.level && worked.warning.is_none() {
        let budget = if work.timeout.is_some() { job.budget.clone() } else { work.budget().with_timeout(RATING_TIME) };
        match Reasoner::new(puzzle.variant()).rate(&start, &budget) {
            Ok(Rated::Unique(rating)) => worked.extras.level = Some(rating.level),
            Ok(Rated::NoSolution) => worked.warning = Some(no_solution(puzzle)),
            Ok(Rated::Multiple) => worked.warning = Some(SEVERAL.to_owned()),
            Err(stopped) => {
                worked.warning =
                    Some(format!("{stopped}, so the puzzle is printed without its level; `--timeout` sets the time"));
                worked.status = if work.timeout.is_some() { stopped.into() } else { Status::Success };
            }
        }
    }
    worked
}

fn no_solution(puzzle: &Puzzle) -> String {
    let reason = check::plain_fault(puzzle).map(|fault| format!(": {fault}"));
    format!("the puzzle has no solution{}", reason.unwrap_or_default())
}
