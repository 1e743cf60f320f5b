//! `check --watch`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::Arguments;
use crate::budget::Stopped;
use crate::cli::common::{self, Failure, Status};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::search::SearchOptions;

const PAUSE: Duration = Duration::from_millis(200);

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
    loop {
        let puzzles = load();
        let checked = content(&puzzles);
        let over = Arc::new(AtomicBool::new(false));
        thread::scope(|scope| {
            scope.spawn(|| {
                while !over.load(Ordering::Relaxed) && content(&load()) == checked {
                    thread::sleep(PAUSE);
                }
                over.store(true, Ordering::Relaxed);
            });
            report(arguments, &puzzles, &over).inspect_err(|_| over.store(true, Ordering::Relaxed))
        })?;
        common::note("\n── changed ──\n");
    }
}

/// Checks each puzzle, unless a newer save makes that pointless.
fn report(arguments: &Arguments, puzzles: &[Result<Puzzle, Error>], over: &Arc<AtomicBool>) -> io::Result<()> {
    let work = &arguments.reporting.work;
    for puzzle in puzzles {
        let options = SearchOptions::default()
            .with_budget(work.budget().with_cancel_flag(Arc::clone(over)))
            .with_threads(work.threads());
        match puzzle.as_ref().map(|puzzle| super::answer(arguments, puzzle, &options)) {
            _ if over.load(Ordering::Relaxed) => return Ok(()),
            Ok(Ok(answer)) => {
                answer.notes.iter().for_each(|note| common::note(note));
                writeln!(io::stdout(), "{}", answer.output)?;
            }
            Ok(Err(stopped)) => common::note(&Stopped::to_string(&stopped)),
            Err(error) => common::note(&common::diagnostic(error)),
        }
    }
    common::note("Watching for a save. Ctrl-C stops.");
    Ok(())
}
