//! The `solve` command.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::answer::{Answer, Job, Row, json};
use super::batch::{self, Shortcut};
use super::common::{self, Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Progress};
use super::table::{Columns, TableReporting};
use crate::budget::Stopped;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::render::text::draw_filling;
use crate::report::{Solution, Verdict};
use crate::symbols::Symbol;

const EXAMPLES: &str = "\
Examples:
  anydoku solve killer.toml                     the solution, and whether it is the only one
  anydoku solve --format line puzzles.txt       a line for each puzzle
  anydoku solve --first --variant samurai -     any solution, with no proof
  anydoku solve --all --limit 10 4x4            ten of the empty 4×4's solutions";

const COLUMNS: Columns = Columns(&["id", "puzzle", "solution", "verdict"]);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop at the first solution, with no proof that it is the only one
    #[arg(long)]
    first: bool,
    /// Write every solution, as it is found
    #[arg(long, conflicts_with = "first")]
    all: bool,
    /// With --all, stop after this many solutions of each puzzle
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZeroU64>,
    /// Which engine to search with
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,
    #[command(flatten)]
    reporting: TableReporting,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (reporting, columns) = arguments.reporting.resolve(COLUMNS);
    if arguments.all && columns.is_some() {
        let error = Error::new("a table has one row for each puzzle, so `--all` cannot write one");
        return Err(error.with_help("`--format line` writes a solution on each line").into());
    } else if arguments.all {
        return list_all(arguments, &reporting);
    }
    let shortcut = if arguments.first { Shortcut::First } else { Shortcut::Solve };
    let shortcut = (arguments.engine == EngineChoice::Auto).then_some(shortcut);
    batch::tabulate(&arguments.inputs, &reporting, columns, shortcut, |job| answer(arguments, &reporting, job))
}

fn answer(arguments: &Arguments, reporting: &Reporting, job: &Job<'_>) -> Result<Answer, Stopped> {
    let (puzzle, format) = (job.puzzle, reporting.format);
    let progress = Progress::new(job, arguments.engine);
    let (verdict, mut output) = if arguments.first {
        let solution = puzzle.first_solution(&progress.options)?;
        let report = Solution::unproved(puzzle, solution.as_deref());
        (report.verdict, shown(puzzle, solution.as_deref(), report, format))
    } else {
        let outcome = puzzle.solve(&progress.options)?;
        let report = Solution::new(puzzle, &outcome);
        (report.verdict, shown(puzzle, outcome.solution(), report, format))
    };
    output += match (format, verdict) {
        (Format::Text, Verdict::Unique) => "This is the only solution.",
        (Format::Text, Verdict::Multiple) => {
            "This is one of several solutions. `anydoku check` shows where they differ."
        }
        (Format::Text, Verdict::Solved) => "This is a solution. There may be others.",
        (Format::Line, Verdict::Multiple) => " multiple",
        _ => "",
    };
    let mut answer = Answer::new(puzzle, verdict, output);
    answer.notes.splice(..0, progress.statistics(&reporting.work));
    Ok(answer)
}

fn shown(puzzle: &Puzzle, solution: Option<&[Symbol]>, report: Solution, format: Format) -> String {
    match (format, solution) {
        (Format::Text, Some(solution)) => draw_filling(puzzle.variant(), solution, &common::board_options(false)),
        (Format::Text, None) => "There is no solution.".to_owned(),
        (Format::Line, _) => report.solution.unwrap_or_else(|| report.verdict.to_string()),
        (Format::Json, _) => json(&Row::new(report, puzzle, None)),
    }
}

/// Solutions stream out, so the puzzles go one at a time, each with all the threads.
fn list_all(arguments: &Arguments, reporting: &Reporting) -> Result<Status, Failure> {
    let mut output = BufWriter::new(io::stdout().lock());
    let mut status = Status::Success;
    for puzzle in arguments.inputs.puzzles() {
        let answer = match &puzzle {
            Ok(puzzle) => list(arguments, reporting, puzzle, &mut output)?,
            Err(error) => Answer::invalid(error, reporting.format),
        };
        if !answer.output.is_empty() {
            writeln!(output, "{}", answer.output)?;
        }
        output.flush()?;
        answer.notes.iter().for_each(|note| common::note(note));
        status = status.max(answer.status);
        if status == Status::Interrupted {
            break;
        }
    }
    Ok(status)
}

/// Writes the solutions, and returns what is left to say.
fn list(arguments: &Arguments, reporting: &Reporting, puzzle: &Puzzle, output: &mut impl Write) -> io::Result<Answer> {
    /// Solutions that come slower than this are flushed one by one.
    const FLUSH_INTERVAL: Duration = Duration::from_micros(200);
    let Reporting { format, work } = reporting;
    let unproved = |solution: Option<&[Symbol]>| shown(puzzle, solution, Solution::unproved(puzzle, solution), *format);
    let progress =
        Progress::new(&Job { puzzle, budget: work.budget(), threads: work.threads(), alone: false }, arguments.engine);
    let (mut count, mut written, mut latest) = (0, Ok(()), Instant::now());
    let listed = puzzle.for_each_solution(&progress.options, |solution| {
        count += 1;
        written = writeln!(output, "{}", unproved(Some(solution)));
        if written.is_ok() && (count <= 100 || latest.elapsed() > FLUSH_INTERVAL) {
            written = output.flush();
        }
        latest = Instant::now();
        let goes_on = written.is_ok() && arguments.limit.is_none_or(|limit| count < limit.get());
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    let mut answer = match listed {
        Err(stopped) => progress.stopped(stopped, *format),
        Ok(()) if count > 0 => Answer::default(),
        Ok(()) => Answer::new(puzzle, Verdict::None, unproved(None)),
    };
    answer.notes.extend(progress.statistics(work));
    Ok(answer)
}
