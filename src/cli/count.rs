//! The `count` command.

use std::num::NonZeroU128;
use std::time::Duration;

use super::answer::{Answer, Job, json};
use super::batch::{self, Shortcut};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Progress};
use crate::budget::Stopped;
use crate::report::Count;
use crate::search::Shard;
use crate::words::counted;

/// An estimate ends when its standard error is this small, or after this long unless `--timeout` says otherwise.
const ESTIMATE_ERROR: f64 = 0.005;
const ESTIMATE_TIME: Duration = Duration::from_secs(8);

const EXAMPLES: &str = "\
Examples:
  anydoku count 4x4                             the empty 4×4 has 288 solutions
  anydoku count --limit 1000 draft.toml         stop at 1000, and write 1000+
  anydoku count --shard 2/8 draft.toml          one of eight parts that add up to the count
  anydoku count --estimate classic              an estimate, when there are too many to count";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop at this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU128>,
    /// Count only part K of N, to split the work; the parts add up to the full count
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Estimate by sampling, until the error is 0.5% or the time is up (8 seconds without --timeout)
    #[arg(long, conflicts_with_all = ["limit", "shard"])]
    estimate: bool,
    /// Which engine to search with
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let is_plain = arguments.engine == EngineChoice::Auto && arguments.shard.is_none() && !arguments.estimate;
    let limit = arguments.limit.map(|limit| limit.get().try_into()).transpose();
    let shortcut = limit.ok().filter(|_| is_plain).map(|limit| Shortcut::Count { limit });
    batch::run(&arguments.inputs, &arguments.reporting, shortcut, |job| {
        let progress = Progress::new(job, arguments.engine);
        let answer = if arguments.estimate { estimate } else { count };
        let mut answer = answer(arguments, job, &progress);
        answer.notes.extend(progress.statistics(&arguments.reporting.work));
        Ok(answer)
    })
}

fn count(arguments: &Arguments, job: &Job<'_>, progress: &Progress) -> Answer {
    let (format, limit) = (arguments.reporting.format, arguments.limit.map(NonZeroU128::get));
    let count = match arguments.shard {
        Some(shard) => job.puzzle.count_shard(shard, limit, &progress.options),
        None => job.puzzle.count(limit, &progress.options),
    };
    let report @ Count { count, exact } = match count {
        Ok(count) => Count::new(count, limit),
        Err(stopped) => return progress.stopped(stopped, format),
    };
    let output = match format {
        Format::Text => {
            let bound = if exact { "" } else { "At least " };
            let part = arguments.shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
            format!("{bound}{}{part}", counted(count, "solution"))
        }
        Format::Line => format!("{count}{}", if exact { "" } else { "+" }),
        Format::Json => json(&report),
    };
    let notes = if count == 0 { Vec::from_iter(job.puzzle.plain_fault()) } else { Vec::new() };
    Answer { output, notes, status: Status::Success }
}

fn estimate(arguments: &Arguments, job: &Job<'_>, progress: &Progress) -> Answer {
    let format = arguments.reporting.format;
    let mut options = progress.options.clone();
    if arguments.reporting.work.timeout.is_none() {
        options = options.with_budget(job.budget.clone().with_timeout(ESTIMATE_TIME));
    }
    let estimate = match job.puzzle.estimate(ESTIMATE_ERROR, &options) {
        Ok(estimate) => estimate,
        Err(stopped) => {
            let advice = "no random path had met a solution; if there are few or none, count without --estimate";
            return Answer::stopped(stopped, format!("{stopped}: {advice}"), format);
        }
    };
    let (percent, samples) = (100.0 * estimate.error, estimate.samples);
    let output = match format {
        Format::Text if let Some(count) = estimate.exact() => format!("Exactly {}", counted(count, "solution")),
        Format::Text => {
            format!("About {estimate} solutions, with a standard error of {percent:.1}%, from {samples} samples")
        }
        Format::Line => format!("{estimate} {percent:.1}%"),
        Format::Json => json(&estimate),
    };
    let status = if job.budget.check() == Err(Stopped::Cancelled) { Status::Interrupted } else { Status::Success };
    Answer { output, notes: Vec::new(), status }
}
