//! The `check` command.

mod findings;
mod watch;

use super::batch::{self, Answer, Job, Shortcut};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Search};
use crate::budget::Stopped;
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
    batch::run_with(&arguments.inputs, &arguments.reporting, Some(Shortcut::Check), |job| answer(arguments, job))
}

fn answer(arguments: &Arguments, job: &Job<'_>) -> Result<Answer, Stopped> {
    let mut search = Search::new(job, EngineChoice::Auto);
    let mut findings = Findings::new(job.puzzle, search.solver.solve(&job.puzzle.start(), &search.options)?);
    let format = arguments.reporting.format;
    if format != Format::Line {
        findings.find_reasons(&job.budget, arguments.reporting.work.timeout.is_some(), arguments.redundant);
    }
    Ok(Answer {
        output: match format {
            Format::Text => findings.text(),
            Format::Line => findings.word().to_owned(),
            Format::Json => findings.json().to_string(),
        },
        notes: search.statistics(&arguments.reporting.work).into_iter().chain(findings.notes()).collect(),
        status: if findings.is_unique() { Status::Success } else { Status::Negative },
    })
}
