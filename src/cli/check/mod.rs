//! The `check` command.

mod findings;
mod watch;

use super::batch::{self, Answer};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use crate::budget::Stopped;
use crate::puzzle::Puzzle;
use crate::search::SearchOptions;
use findings::Findings;

/// Say whether a puzzle is valid and has one solution, and if not, why
#[derive(clap::Args)]
#[command(after_help = "Examples:
  anydoku check my-killer.toml
  anydoku check --watch my-killer.toml
  anydoku check --redundant my-killer.toml
  anydoku check --format line puzzles.txt")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// List the givens and clues that could go
    #[arg(long)]
    redundant: bool,
    /// Check again whenever the file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.watch {
        return watch::run(arguments);
    }
    batch::run(&arguments.inputs, &arguments.reporting, |job| {
        answer(
            arguments,
            job.puzzle,
            &SearchOptions::default().with_budget(job.budget.clone()).with_threads(job.threads),
        )
    })
}

fn answer(arguments: &Arguments, puzzle: &Puzzle, options: &SearchOptions) -> Result<Answer, Stopped> {
    let mut findings = Findings::verdict(puzzle, options)?;
    let format = arguments.reporting.format;
    if format != Format::Line {
        findings.find_reasons(options, arguments.reporting.work.timeout.is_some(), arguments.redundant);
    }
    Ok(Answer {
        output: match format {
            Format::Text => findings.text(),
            Format::Line => findings.word().to_owned(),
            Format::Json => findings.json().to_string(),
        },
        notes: findings.notes(),
        status: if findings.is_unique() { Status::Success } else { Status::Negative },
    })
}
