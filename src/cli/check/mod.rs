//! The `check` command.

mod watch;

use super::answer::{Answer, Job, json};
use super::batch::{self, Shortcut};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Progress};
use crate::budget::Stopped;
use crate::check::{CheckOptions, Reason};
use crate::report::Verdict;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  anydoku check my-killer.toml
  anydoku check --watch my-killer.toml
  anydoku check --redundant my-killer.toml
  anydoku check --format line puzzles.txt")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// List the givens and clues that the puzzle does not need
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
        return watch::run(&arguments.inputs, &arguments.reporting.work, |job| answer(arguments, job));
    }
    batch::run(&arguments.inputs, &arguments.reporting, Some(Shortcut::Check), |job| answer(arguments, job))
}

fn answer(arguments: &Arguments, job: &Job<'_>) -> Result<Answer, Stopped> {
    let Reporting { format, work } = &arguments.reporting;
    let progress = Progress::new(job, EngineChoice::Auto);
    let check = job.puzzle.check(&CheckOptions {
        search: progress.options.clone(),
        explain: *format != Format::Line,
        explain_time: CheckOptions::default().explain_time.filter(|_| work.timeout.is_none()),
        redundancy: *format != Format::Line && arguments.redundant,
    })?;
    if check.is_cut_short() && job.budget.check() == Err(Stopped::Cancelled) {
        return Err(Stopped::Cancelled);
    }
    progress.include_time_since();
    let verdict = Verdict::from(&check.outcome);
    let output = match format {
        Format::Text if check.is_cut_short() => {
            // A conflict ends in a list, and the other reasons in a sentence.
            let gap = if matches!(check.reason, Some(Ok(Reason::Conflict(_)))) { '\n' } else { ' ' };
            format!("{check}{gap}A longer --timeout gives it more time.")
        }
        Format::Text => check.to_string(),
        Format::Line => verdict.to_string(),
        Format::Json => json(&check),
    };
    let mut answer = Answer::new(job.puzzle, verdict, output);
    answer.notes.splice(..0, progress.statistics(work));
    let warning = |fault| format!("warning: the file's `solution` is wrong: {fault}");
    answer.notes.extend(check.claimed_solution_fault.map(warning));
    Ok(answer)
}
