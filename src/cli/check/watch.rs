//! `check --watch`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::budget::Stopped;
use crate::cli::answer::{Answer, Job};
use crate::cli::common::{self, Failure, Status, Work};
use crate::cli::input::Inputs;
use crate::cli::interrupt;
use crate::error::Error;
use crate::puzzle::Puzzle;

const PAUSE: Duration = Duration::from_millis(80);

pub fn run(
    inputs: &Inputs,
    work: &Work,
    answer: impl Fn(&Job<'_>) -> Result<Answer, Stopped>,
) -> Result<Status, Failure> {
    let names = &inputs.inputs;
    if names.is_empty() || !names.iter().all(|name| Path::new(name).is_file() || common::loader().is_variant(name)) {
        return Err(Error::new("`--watch` needs a file to watch").into());
    }
    // Comparing what loads, and not the files' dates, also notices a change to a file that is extended.
    let load = || inputs.puzzles().collect::<Vec<_>>();
    let content = |puzzles: &[Result<Puzzle, Error>]| {
        puzzles.iter().map(|puzzle| puzzle.as_ref().map_or_else(Error::report, Puzzle::to_toml)).collect::<Vec<_>>()
    };
    interrupt::catch()?;
    let interrupted = Work::default().budget();
    loop {
        let puzzles = load();
        let checked = content(&puzzles);
        let is_stale = Arc::new(AtomicBool::new(false));
        thread::scope(|scope| {
            scope.spawn(|| {
                while !is_stale.load(Ordering::Relaxed) && interrupted.check().is_ok() && content(&load()) == checked {
                    thread::sleep(PAUSE);
                }
                is_stale.store(true, Ordering::Relaxed);
            });
            report(&puzzles, work, &answer, &is_stale).inspect_err(|_| is_stale.store(true, Ordering::Relaxed))
        })?;
        if interrupted.check().is_err() {
            return Ok(Status::Interrupted);
        }
        common::note("\n── changed ──\n");
    }
}

/// Checks each puzzle, unless a newer save makes that pointless.
fn report(
    puzzles: &[Result<Puzzle, Error>],
    work: &Work,
    answer: impl Fn(&Job<'_>) -> Result<Answer, Stopped>,
    is_stale: &Arc<AtomicBool>,
) -> io::Result<()> {
    for puzzle in puzzles {
        let job = |puzzle| Job {
            puzzle,
            budget: work.budget().with_cancel_flag(Arc::clone(is_stale)),
            threads: work.threads(),
            alone: true,
        };
        match puzzle.as_ref().map(|puzzle| answer(&job(puzzle))) {
            _ if is_stale.load(Ordering::Relaxed) => return Ok(()),
            Ok(Ok(answer)) => {
                answer.notes.iter().for_each(|note| common::note(note));
                writeln!(io::stdout(), "{}", answer.output)?;
            }
            Ok(Err(stopped)) => common::note(&stopped.to_string()),
            Err(error) => common::note(&common::diagnostic(error)),
        }
    }
    common::note("Watching for a save. Ctrl-C stops.");
    Ok(())
}
