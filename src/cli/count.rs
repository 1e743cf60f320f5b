//! The `count` command.

use std::num::NonZeroU128;
use std::time::Duration;

use serde_json::json;

use super::batch::{self, Answer, Job, Shortcut};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Search};
use crate::budget::Stopped;
use crate::check::plain_fault;
use crate::search::{Estimate, Shard};
use crate::words::counted;

/// An estimate ends when its standard error is this small, or after this long unless `--timeout` says otherwise.
const ESTIMATE_ERROR: f64 = 0.005;
const ESTIMATE_TIME: Duration = Duration::from_secs(8);
/// Random paths miss a few solutions, so fewer than this many are counted instead, if that takes little work.
const FEW: u128 = 100;
const LITTLE_WORK: u64 = 100_000;

const EXAMPLES: &str = "\
Examples:
  anydoku count 4x4                             the empty 4×4 has 288 solutions
  anydoku count --limit 1000 draft.toml         stop at 1000, and write 1000+
  anydoku count --shard 2/8 draft.toml          one of eight parts that add up to the count
  anydoku count --estimate classic              a figure with its error, for counts too large to list";

/// Count solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop at this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU128>,
    /// Count part K of N; the parts share nothing, and add up to the whole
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
    batch::run_with(&arguments.inputs, &arguments.reporting, shortcut, |job| {
        let mut search = Search::new(job, arguments.engine);
        let answer =
            if arguments.estimate { estimate(arguments, job, &mut search) } else { count(arguments, job, &mut search) };
        let mut answer = answer.unwrap_or_else(|stopped| search.stopped(stopped, arguments.reporting.format));
        answer.notes.extend(search.statistics(&arguments.reporting.work));
        Ok(answer)
    })
}

fn count(arguments: &Arguments, job: &Job<'_>, search: &mut Search) -> Result<Answer, Stopped> {
    let (start, limit) = (job.puzzle.start(), arguments.limit.map(NonZeroU128::get));
    let count = match arguments.shard {
        Some(shard) => search.solver.count_shard(&start, shard, limit, &search.options)?,
        None => search.solver.count(&start, limit, &search.options)?,
    };
    let is_exact = limit != Some(count);
    let output = match arguments.reporting.format {
        Format::Text => {
            let bound = if is_exact { "" } else { "At least " };
            let part = arguments.shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
            format!("{bound}{}{part}", counted(count, "solution"))
        }
        Format::Line => format!("{count}{}", if is_exact { "" } else { "+" }),
        // Written by hand, since a JSON value's numbers stop at 64 bits.
        Format::Json => format!(r#"{{"count":{count},"exact":{is_exact}}}"#),
    };
    let notes = if count == 0 { Vec::from_iter(plain_fault(job.puzzle)) } else { Vec::new() };
    Ok(Answer { output, notes, status: Status::Success })
}

fn estimate(arguments: &Arguments, job: &Job<'_>, search: &mut Search) -> Result<Answer, Stopped> {
    let format = arguments.reporting.format;
    let mut options = search.options.clone();
    if arguments.reporting.work.timeout.is_none() {
        options = options.with_budget(job.budget.clone().with_timeout(ESTIMATE_TIME));
    }
    let start = job.puzzle.start();
    let few = search.solver.count(&start, Some(FEW), &options.clone().with_threads(1).with_work_limit(LITTLE_WORK));
    let few = few.ok().filter(|&count| count < FEW);
    let Estimate { log10, error, samples, hits } = match few {
        Some(count) => Estimate { log10: (count as f64).log10(), error: 0.0, samples: 0, hits: 0 },
        None => search.solver.estimate(&start, ESTIMATE_ERROR, &options)?,
    };
    let stopped = job.budget.check().err();
    if hits == 0 && few.is_none() {
        let note = format!(
            "none of {samples} random paths met a solution, so there are few or none: count without --estimate"
        );
        return Ok(Answer::stopped(stopped.unwrap_or(Stopped::OutOfTime), note, format));
    }
    let (figure, percent) = (scientific(log10), 100.0 * error);
    let output = match format {
        Format::Text if let Some(count) = few => format!("Exactly {}", counted(count, "solution")),
        Format::Text => {
            format!("About {figure} solutions, with a standard error of {percent:.1}%, from {samples} samples")
        }
        Format::Line => format!("{figure} {percent:.1}%"),
        Format::Json => json!({ "estimate": figure, "log10": log10, "error": error, "samples": samples }).to_string(),
    };
    let status = if stopped == Some(Stopped::Cancelled) { Status::Interrupted } else { Status::Success };
    Ok(Answer { output, notes: Vec::new(), status })
}

/// "6.67e21", from its logarithm.
fn scientific(log10: f64) -> String {
    if log10 == f64::NEG_INFINITY {
        return "0.00e0".to_owned();
    }
    let mut exponent = log10.floor();
    let mut digits = (10f64.powf(log10 - exponent) * 100.0).round();
    if digits >= 1000.0 {
        (digits, exponent) = (100.0, exponent + 1.0);
    }
    format!("{:.2}e{exponent}", digits / 100.0)
}
