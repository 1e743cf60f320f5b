//! The `explain` command.

use std::io;
use std::path::PathBuf;

use super::answer::{Answer, Job, json};
use super::common::{self, Failure, Format, Reporting, Status};
use super::input::{Inputs, marks_text};
use super::print::{PageFlags, Target, lesson};
use super::{batch, choices, progress};
use crate::budget::{Budget, Stopped};
use crate::logic::{self, Ending, ExplainOptions, Repertoire, Technique};
use crate::puzzle::Puzzle;
use crate::report::{Boards, Explanation, Verdict};
use crate::symbols::SymbolSet;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  anydoku explain 1.........4..4..                      each step, and the candidates after it
  anydoku explain --boards marked killer.toml           each step's pattern on the board
  anydoku explain killer.toml -o lesson.pdf             a picture of each step
  anydoku explain --techniques singles,pairs hard.txt   how far a beginner's techniques get
  anydoku explain --marks marks.txt hard.txt            go on from your own pencil marks";

/// Boards up to this size show their candidates after each step unless told not to.
const MAX_SMALL_BOARD: usize = 36;

/// Show how a person would solve puzzles, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n{EXAMPLES}", families()))]
#[command(mut_group("PageFlags", |flags| flags.requires("output")))]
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
    /// Write an illustrated lesson to this file, ending in .pdf, .svg or .png
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["format", "boards", "ascii"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    pages: PageFlags,
}

fn families() -> String {
    let line = |family: &[Technique]| format!("  {:11} {}\n", family[0].family(), words::join(family, ", "));
    let lines: String = Technique::ALL.chunk_by(|one, other| one.family() == other.family()).map(line).collect();
    format!("Families and their techniques (`subsets` is pairs, triples and quads):\n{lines}")
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let marks = arguments.marks.as_deref().map(marks_text).transpose()?;
    let Arguments { inputs, output, pages, .. } = arguments;
    if output.is_some() || pages.list_words {
        let target = Target::new(output.as_deref(), pages, inputs, arguments.marks.as_ref())?;
        return lesson::write(&target, pages, inputs, |puzzle| {
            let marks = marks.as_ref().map(|text| puzzle.parse_pencil_marks(text)).transpose()?.unwrap_or_default();
            Ok(explain(arguments, puzzle, &marks, arguments.reporting.work.budget())?)
        });
    }
    batch::run(&arguments.inputs, &arguments.reporting, None, |job| {
        progress::timed(&arguments.reporting.work, || answer(arguments, marks.as_deref(), job))
    })
}

fn explain(
    arguments: &Arguments,
    puzzle: &Puzzle,
    marks: &[SymbolSet],
    budget: Budget,
) -> Result<logic::Explanation, Stopped> {
    let repertoire = arguments.techniques.unwrap_or_default();
    puzzle.explain_from(marks, &ExplainOptions::default().with_repertoire(repertoire).with_budget(budget))
}

fn answer(arguments: &Arguments, marks: Option<&str>, job: &Job<'_>) -> Result<Answer, Stopped> {
    let (puzzle, layout, format) = (job.puzzle, job.puzzle.layout(), arguments.reporting.format);
    let path = match marks.map(|text| puzzle.parse_pencil_marks(text)).transpose() {
        Ok(marks) => explain(arguments, puzzle, &marks.unwrap_or_default(), job.budget.clone())?,
        Err(error) => return Ok(Answer::invalid(&error, format)),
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
