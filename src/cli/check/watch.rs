//! `check --watch`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::Arguments;
use crate::cli::batch::Job;
use crate::cli::common::{self, Failure, Status, Work};
use crate::cli::interrupt;
use crate::error::Error;
use crate::puzzle::Puzzle;

const PAUSE: Duration = Duration::from_millis(80);

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let inputs = &arguments.inputs.inputs;
    if inputs.is_empty() || !inputs.iter().all(|input| Path::new(input).is_file() || common::loader().is_variant(input))
    {
        return Err(Error::new("`--watch` needs a file to watch").into());
    }
    // Comparing what loads, and not the files' dates, also notices a change to a file that is extended.
    let load = || arguments.inputs.puzzles().collect::<Vec<_>>();
    let content = |puzzles: &[Result<Puzzle, Error>]| {
        puzzles.iter().map(|puzzle| puzzle.as_ref().map_or_else(Error::report, Puzzle::to_toml)).collect::<Vec<_>>()
    };
    interrupt::catch()?;
    let interrupted = Work::default().budget();
    loop {
        let puzzles = load();
        let checked = content(&puzzles);
        let over = Arc::new(AtomicBool::new(false));
        thread::scope(|scope| {
            scope.spawn(|| {
                while !over.load(Ordering::Relaxed) && interrupted.check().is_ok() && content(&load()) == checked {
                    thread::sleep(PAUSE);
                }
                over.store(true, Ordering::Relaxed);
            });
            report(arguments, &puzzles, &over).inspect_err(|_| over.store(true, Ordering::Relaxed))
        })?;
        if interrupted.check().is_err() {
            return Ok(Status::Interrupted);
        }
        common::note("\n── changed ──\n");
    }
}

/// Checks each puzzle, unless a newer save makes that pointless.
fn report(arguments: &Arguments, puzzles: &[Result<Puzzle, Error>], over: &Arc<AtomicBool>) -> io::Result<()> {
    let work = &arguments.reporting.work;
    for puzzle in puzzles {
        let job = |puzzle| Job {
            puzzle,
            budget: work.budget().with_cancel_flag(Arc::clone(over)),
            threads: work.threads(),
            alone: true,
        };
        match puzzle.as_ref().map(|puzzle| super::answer(arguments, &job(puzzle))) {
            _ if over.load(Ordering::Relaxed) => return Ok(()),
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
