//! The `explain` command.

mod position;
mod text;

use serde_json::{Value, json};

use super::batch::{self, Answer, Job};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use crate::budget::Stopped;
use crate::check;
use crate::layout::Layout;
use crate::logic::{Candidate, Ending, ExplainOptions, Explanation, Reasoner, Repertoire, Technique};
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
    #[arg(long, value_enum)]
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Boards {
    /// The steps alone
    None,
    /// The candidates after the step
    After,
    /// The candidates before the step, with its pattern and conclusions marked
    Marked,
}

fn families() -> String {
    let line = |family: &[Technique]| format!("  {:11} {}\n", family[0].family(), words::join(family, ", "));
    let lines: String = Technique::ALL.chunk_by(|one, other| one.family() == other.family()).map(line).collect();
    format!("Families and their techniques (`subsets` is pairs, triples and quads):\n{lines}")
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let marks = arguments.marks.as_deref().map(position::text_of).transpose()?;
    batch::run(&arguments.inputs, &arguments.reporting, |job| {
        super::rate::timed(&arguments.reporting, || answer(arguments, marks.as_deref(), job))
    })
}

fn answer(arguments: &Arguments, marks: Option<&str>, job: &Job<'_>) -> Result<Answer, Stopped> {
    let (puzzle, layout, format) = (job.puzzle, job.puzzle.layout(), arguments.reporting.format);
    let start = match marks.map_or_else(|| Ok(puzzle.start()), |marks| position::read(puzzle, marks)) {
        Ok(start) => start,
        Err(error) => return Ok(Answer::invalid(&error, format)),
    };
    let options = ExplainOptions::default().with_repertoire(arguments.techniques.unwrap_or_default());
    let path = Reasoner::new(puzzle.variant()).explain(&start, &options.with_budget(job.budget.clone()))?;
    let is_small = layout.square_count() <= MAX_SMALL_BOARD;
    let boards = arguments.boards.unwrap_or(if is_small { Boards::After } else { Boards::None });
    let (verdict, status) = match path.ending {
        Ending::Solved | Ending::Stalled => ("unique", Status::Success),
        Ending::Multiple { .. } => ("multiple", Status::Negative),
        Ending::NoSolution => ("none", Status::Negative),
    };
    let output = match (format, path.ending) {
        (Format::Text, _) => text::Page::new(arguments, job, boards).write(&path)?,
        (Format::Json, _) => as_json(layout, &path, verdict, boards != Boards::None).to_string(),
        (Format::Line, Ending::NoSolution) => verdict.to_owned(),
        (Format::Line, ending) => {
            let word = match ending {
                Ending::Solved => "solved",
                Ending::Stalled => "stalled",
                _ => verdict,
            };
            format!("{word} {}", position::line(layout, &path.end()))
        }
    };
    let fault = check::plain_fault(puzzle).filter(|_| path.ending == Ending::NoSolution);
    Ok(Answer { output, notes: Vec::from_iter(fault), status })
}

fn as_json(layout: &Layout, path: &Explanation, verdict: &str, shows_candidates: bool) -> Value {
    let pairs = |candidates: &[Candidate]| -> Value {
        let pair =
            |each: &Candidate| json!([layout.position(each.square).to_string(), layout.symbols().name(each.symbol)]);
        candidates.iter().map(pair).collect()
    };
    let mut candidates = path.start.clone();
    let mut steps = Vec::new();
    for step in &path.steps {
        let mut entry = json!({
            "technique": step.technique.name(),
            "title": step.title,
            "difficulty": step.difficulty.value(),
            "text": step.text,
            "place": pairs(step.place.as_slice()),
            "remove": pairs(&step.remove),
            "pattern": pairs(&step.pattern),
        });
        step.apply(&mut candidates);
        if shows_candidates {
            entry["candidates"] = position::line(layout, &candidates).into();
        }
        steps.push(entry);
    }
    json!({
        "solved": path.ending == Ending::Solved,
        "verdict": verdict,
        "start": position::line(layout, &path.start),
        "steps": steps,
        "end": position::line(layout, &candidates),
    })
}
