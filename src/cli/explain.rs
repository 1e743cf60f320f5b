//! The `explain` command.

use std::io;
use std::path::Path;

use super::answer::{Answer, Job, json};
use super::common::{self, Failure, Format, Reporting, Status};
use super::input::{Inputs, read_text};
use super::{batch, choices, progress};
use crate::budget::Stopped;
use crate::error::Error;
use crate::logic::{Ending, ExplainOptions, Repertoire, Technique};
use crate::report::{Boards, Explanation, Verdict};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  anydoku explain 1.........4..4..                      each step, and the candidates after it
  anydoku explain --boards marked killer.toml           each step's pattern on the board
  anydoku explain --techniques singles,pairs hard.txt   how far a beginner's techniques get
  anydoku explain --marks marks.txt hard.txt            go on from your own pencil marks";

/// Boards up to this size show their candidates after each step unless told not to.
const MAX_SMALL_BOARD: usize = 36;

/// Show how a person would solve puzzles, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n{EXAMPLES}", families()))]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Use only these: techniques, families or a level, with commas between (--help lists them)
    #[arg(long, value_name = "LIST")]
    techniques: Option<Repertoire>,
    /// Which board to show with each step [default: after, up to 6×6; else none]
    #[arg(long, value_parser = choices::boards())]
    boards: Option<Boards>,
    /// Start from pencil marks, as text or a file: each square's candidates, with spaces between squares
    #[arg(long, value_name = "MARKS")]
    marks: Option<String>,
    /// Draw boards with ASCII characters alone
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    reporting: Reporting,
}

fn families() -> String {
    let line = |family: &[Technique]| format!("  {:11} {}\n", family[0].family(), words::join(family, ", "));
    let lines: String = Technique::ALL.chunk_by(|one, other| one.family() == other.family()).map(line).collect();
    format!("Families and their techniques (`subsets` is pairs, triples and quads):\n{lines}")
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let marks = arguments.marks.as_deref().map(marks_text).transpose()?;
    batch::run(&arguments.inputs, &arguments.reporting, None, |job| {
        progress::timed(&arguments.reporting.work, || answer(arguments, marks.as_deref(), job))
    })
}

/// The text of `--marks`, which may name a file.
fn marks_text(argument: &str) -> Result<String, Error> {
    if argument.contains(char::is_whitespace) && !Path::new(argument).exists() {
        return Ok(argument.to_owned());
    }
    read_text(argument).map_err(|error| Error::cannot("read the pencil marks in", format!("`{argument}`"), &error))
}

fn answer(arguments: &Arguments, marks: Option<&str>, job: &Job<'_>) -> Result<Answer, Stopped> {
    let (puzzle, layout, format) = (job.puzzle, job.puzzle.layout(), arguments.reporting.format);
    let repertoire = arguments.techniques.unwrap_or_default();
    let options = ExplainOptions::default().with_repertoire(repertoire).with_budget(job.budget.clone());
    let path = match marks.map(|text| puzzle.parse_pencil_marks(text)) {
        None => puzzle.explain(&options)?,
        Some(Ok(marks)) => puzzle.explain_from(&marks, &options)?,
        Some(Err(error)) => return Ok(Answer::invalid(&error, format)),
    };
    let is_small = layout.square_count() <= MAX_SMALL_BOARD;
    let boards = arguments.boards.unwrap_or(if is_small { Boards::After } else { Boards::None });
    let mut report = Explanation::new(puzzle, &path, boards);
    (report.ascii, report.colour) = (arguments.ascii, format == Format::Text && common::wants_colour(&io::stdout()));
    let verdict = Verdict::from(path.ending);
    let end = || layout.pencil_marks_line(&path.end());
    let output = match (format, path.ending) {
        (Format::Text, Ending::NoSolution) if marks.is_some() => "There is no solution with those pencil marks.".into(),
        (Format::Text, _) => report.text(&job.budget)?,
        (Format::Json, _) => json(&report),
        (Format::Line, Ending::NoSolution) => verdict.to_string(),
        (Format::Line, Ending::Solved) => format!("solved {}", end()),
        (Format::Line, Ending::Stalled) => format!("stalled {}", end()),
        (Format::Line, Ending::Multiple { .. }) => format!("{verdict} {}", end()),
    };
    Ok(Answer::new(puzzle, verdict, output))
}
