//! The `solve` command.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::json;

use super::batch::{self, Answer, Job, Shortcut};
use super::common::{self, Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Search};
use crate::budget::Stopped;
use crate::check::plain_fault;
use crate::puzzle::Puzzle;
use crate::render::text::{TextOptions, draw_filling};
use crate::search::Outcome;
use crate::symbols::Symbol;

const EXAMPLES: &str = "\
Examples:
  anydoku solve killer.toml                     the solution, and whether it is the only one
  anydoku solve --format line puzzles.txt       a line for each puzzle
  anydoku solve --first --variant samurai -     any solution, with no proof
  anydoku solve --all --limit 10 4x4            ten of the empty 4×4's solutions";

/// Solve puzzles, and prove each solution unique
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
    reporting: Reporting,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.all {
        return list_all(arguments);
    }
    let shortcut = if arguments.first { Shortcut::First } else { Shortcut::Solve };
    let shortcut = (arguments.engine == EngineChoice::Auto).then_some(shortcut);
    batch::run_with(&arguments.inputs, &arguments.reporting, shortcut, |job| answer(arguments, job))
}

fn answer(arguments: &Arguments, job: &Job<'_>) -> Result<Answer, Stopped> {
    let (puzzle, start) = (job.puzzle, job.puzzle.start());
    let mut search = Search::new(job, arguments.engine);
    let (verdict, solution) = if arguments.first {
        search.solver.first(&start, &search.options)?.map_or(("none", None), |solution| ("solved", Some(solution)))
    } else {
        match search.solver.solve(&start, &search.options)? {
            Outcome::NoSolution => ("none", None),
            Outcome::Unique(solution) => ("unique", Some(solution)),
            Outcome::Multiple(solution, _) => ("multiple", Some(solution)),
        }
    };
    let mut notes = Vec::from_iter(search.statistics(&arguments.reporting.work));
    let Some(solution) = solution else {
        notes.extend(plain_fault(puzzle));
        return Ok(Answer { output: no_solution(arguments.reporting.format), notes, status: Status::Negative });
    };
    let mut output = shown(puzzle, &solution, verdict, arguments.reporting.format);
    match (arguments.reporting.format, verdict) {
        (Format::Text, "unique") => output += "This is the only solution.",
        (Format::Text, "multiple") => {
            output += "This is one of several solutions. `anydoku check` shows where they differ."
        }
        (Format::Text, _) => output += "This is a solution. There may be others.",
        (Format::Line, "multiple") => output += " multiple",
        _ => {}
    }
    Ok(Answer { output, notes, status: if verdict == "multiple" { Status::Negative } else { Status::Success } })
}

fn no_solution(format: Format) -> String {
    match format {
        Format::Text => "There is no solution.".to_owned(),
        Format::Line => "none".to_owned(),
        Format::Json => json!({ "verdict": "none", "solution": null }).to_string(),
    }
}

fn shown(puzzle: &Puzzle, solution: &[Symbol], verdict: &str, format: Format) -> String {
    match format {
        Format::Text => draw_filling(puzzle.variant(), solution, &TextOptions::default()),
        Format::Line => puzzle.layout().line(solution),
        Format::Json => json!({ "verdict": verdict, "solution": puzzle.layout().line(solution) }).to_string(),
    }
}

/// Solutions stream out, so the puzzles go one at a time, each with all the threads.
fn list_all(arguments: &Arguments) -> Result<Status, Failure> {
    let mut output = BufWriter::new(io::stdout().lock());
    let mut status = Status::Success;
    for puzzle in arguments.inputs.puzzles() {
        let answer = match &puzzle {
            Ok(puzzle) => list(arguments, puzzle, &mut output)?,
            Err(error) => Answer::invalid(error, arguments.reporting.format),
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
fn list(arguments: &Arguments, puzzle: &Puzzle, output: &mut impl Write) -> io::Result<Answer> {
    /// Solutions that come slower than this are flushed one by one.
    const TRICKLE: Duration = Duration::from_micros(200);
    let Reporting { format, work } = &arguments.reporting;
    let mut search =
        Search::new(&Job { puzzle, budget: work.budget(), threads: work.threads(), alone: false }, arguments.engine);
    let (mut count, mut written, mut latest) = (0, Ok(()), Instant::now());
    let listed = search.solver.for_each(&puzzle.start(), &search.options, |solution| {
        count += 1;
        written = writeln!(output, "{}", shown(puzzle, solution, "solved", *format));
        if written.is_ok() && (count <= 100 || latest.elapsed() > TRICKLE) {
            written = output.flush();
        }
        latest = Instant::now();
        let goes_on = written.is_ok() && arguments.limit.is_none_or(|limit| count < limit.get());
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    let mut answer = match listed {
        Err(stopped) => search.stopped(stopped, *format),
        Ok(()) if count > 0 => Answer::default(),
        Ok(()) => {
            let notes = Vec::from_iter(plain_fault(puzzle));
            Answer { output: no_solution(*format), notes, status: Status::Negative }
        }
    };
    answer.notes.extend(search.statistics(work));
    Ok(answer)
}
