//! Works out what is printed with each puzzle: its level, its candidates and its solution.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::board::Board;
use crate::budget::Stopped;
use crate::cli::batch::Job;
use crate::cli::common::{self, Failure, Status, Work};
use crate::cli::progress::{EngineChoice, Search};
use crate::formats::Found;
use crate::logic::{Rated, Reasoner};
use crate::puzzle::Puzzle;
use crate::render::picture::{Booklet, Extras};
use crate::search::Outcome;

/// A level is printed unasked, so without `--timeout` it gets only this long.
const RATING_TIME: Duration = Duration::from_secs(5);
/// Puzzles are worked on this many at a time, so that their compiled tables do not pile up.
const ROUND: usize = 128;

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

pub fn add_all(booklet: &mut Booklet, puzzles: Vec<Found>, wanted: Wanted, work: &Work) -> Result<Status, Failure> {
    let (alone, mut status) = (puzzles.len() == 1, Status::Success);
    let mut rest = puzzles.into_iter();
    while rest.len() > 0 {
        let round: Vec<Found> = rest.by_ref().take(ROUND).collect();
        let threads = (work.threads() / round.len()).max(1);
        let job = |puzzle| Job { puzzle, budget: work.budget(), threads, alone };
        let results = in_parallel(&round, work.threads(), |found| work_out(&job(&found.puzzle), wanted, work));
        // Once Ctrl-C is caught it shows only in the budget, and then no file must be written.
        if work.budget().check() == Err(Stopped::Cancelled) {
            return Err(Stopped::Cancelled.into());
        }
        for (found, worked) in round.iter().zip(results) {
            worked.statistics.iter().for_each(|line| common::note(line));
            worked.warning.iter().for_each(|warning| common::note(&format!("warning: {}: {warning}", found.location)));
            status = status.max(worked.status);
            booklet.add(&found.puzzle, worked.extras)?;
        }
    }
    Ok(status)
}

fn in_parallel<'a, T: Sync, R: Send>(items: &'a [T], threads: usize, work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let share = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        // If a thread cannot be had, the others do its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, share).ok();
        let helpers: Vec<_> = (1..threads.min(items.len())).filter_map(spawn).collect();
        let mut results = share();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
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
            Ok(Outcome::None) => Some(no_solution(puzzle)),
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

const SEVERAL: &str = "the puzzle has several solutions";

fn no_solution(puzzle: &Puzzle) -> String {
    let reason = common::plain_fault(puzzle).map(|fault| format!(": {fault}"));
    format!("the puzzle has no solution{}", reason.unwrap_or_default())
}
