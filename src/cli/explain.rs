//! The `explain` command.

use std::io;
use std::path::PathBuf;

use super::answer::{Answer, Job, json};
use super::common::{self, Failure, Format, Reporting, Status};
use super::input::{Inputs, marks_text};
use super::print::{PageFlags, Target, lesson};
use super::{batch, choices, progress};
use crate::budget::{Budget, Stopped};
use crate::logic::{ALIASES, Advice, Ending, ExplainOptions, MAX_SMALL_BOARD, Progress, Repertoire, Technique};
use crate::report::{Boards, Explanation, Offers, Verdict};
use crate::search::SearchOptions;
use crate::symbols::SymbolSet;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  anydoku explain 1.........4..4..                      each step, and the candidates after it
  anydoku explain --boards marked killer.toml           each step's pattern on the board
  anydoku explain killer.toml -o lesson.pdf             a picture of each step
  anydoku explain --techniques singles,pairs hard.txt   how far a beginner's techniques get
  anydoku explain --summary killer.toml                 only the key steps
  anydoku explain --offers --eureka hard.txt            every possible step, in Eureka notation
  anydoku explain --marks marks.txt hard.txt            go on from your own pencil marks";

/// The flags that mean nothing to an illustrated lesson.
const TEXT_FLAGS: [&str; 6] = ["format", "boards", "ascii", "offers", "summary", "eureka"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{}\n{EXAMPLES}", families()))]
#[command(group = clap::ArgGroup::new("lesson").args(["output", "list_words"]).multiple(true))]
#[command(mut_group("PageFlags", |flags| flags.requires("lesson")))]
#[command(mut_arg("list_words", |flag| flag.conflicts_with_all(TEXT_FLAGS)))]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Use only these techniques, families of techniques or levels, separated by commas (--help lists them)
    #[arg(long, value_name = "LIST")]
    techniques: Option<Repertoire>,
    /// Which board to show with each step [default: after for boards up to 6×6, otherwise none]
    #[arg(long, value_parser = choices::boards())]
    boards: Option<Boards>,
    /// Start from pencil marks, as text or a file: each square's candidates, with spaces between squares
    #[arg(long, value_name = "MARKS")]
    marks: Option<String>,
    /// Show only the key steps
    #[arg(long)]
    summary: bool,
    /// List the steps that are possible at the start, or after --marks, instead of solving
    #[arg(long, conflicts_with_all = ["summary", "boards"])]
    offers: bool,
    /// Write steps in Eureka notation
    #[arg(long)]
    eureka: bool,
    /// Draw boards with ASCII characters only
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    reporting: Reporting,
    /// Write an illustrated lesson to this file, ending in .pdf, .svg or .png
    #[arg(short, long, value_name = "FILE", conflicts_with_all = TEXT_FLAGS)]
    output: Option<PathBuf>,
    #[command(flatten)]
    pages: PageFlags,
}

fn families() -> String {
    let line = |family: &[Technique]| format!("  {:11} {}\n", family[0].family(), words::join(family, ", "));
    let lines: String = Technique::ALL.chunk_by(|one, other| one.family() == other.family()).map(line).collect();
    format!(
        "Families and their techniques (`subsets` is pairs, triples and quads):\n{lines}\nOther names: {}\n",
        words::join(ALIASES.map(|alias| alias.0), ", ")
    )
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let marks = arguments.marks.as_deref().map(marks_text).transpose()?;
    let Arguments { inputs, output, pages, .. } = arguments;
    if output.is_some() || pages.list_words {
        let target = Target::new(output.as_deref(), pages, inputs, arguments.marks.as_ref())?;
        return lesson::write(&target, pages, inputs, |puzzle| {
            let marks = marks.as_ref().map(|text| puzzle.parse_pencil_marks(text)).transpose()?.unwrap_or_default();
            Ok(puzzle.explain_from(&marks, &options(arguments, arguments.reporting.work.budget()))?)
        });
    }
    batch::run(&arguments.inputs, &arguments.reporting, None, |job| {
        progress::timed(&arguments.reporting.work, || answer(arguments, marks.as_deref(), job))
    })
}

fn options(arguments: &Arguments, budget: Budget) -> ExplainOptions {
    ExplainOptions::default().with_repertoire(arguments.techniques.unwrap_or_default()).with_budget(budget)
}

fn answer(arguments: &Arguments, marks: Option<&str>, job: &Job<'_>) -> Result<Answer, Stopped> {
    let (puzzle, layout, format) = (job.puzzle, job.puzzle.layout(), arguments.reporting.format);
    let options = options(arguments, job.budget.clone());
    let (marks, has_marks) = match marks.map(|text| puzzle.parse_pencil_marks(text)).transpose() {
        Ok(parsed) => (parsed.unwrap_or_default(), marks.is_some()),
        Err(error) => return Ok(Answer::invalid(&error, format)),
    };
    if arguments.offers {
        return offers(arguments, &marks, &options, job);
    }
    let path = puzzle.explain_from(&marks, &options)?;
    let is_small = layout.square_count() <= MAX_SMALL_BOARD;
    let boards = arguments.boards.unwrap_or(if is_small { Boards::After } else { Boards::None });
    let mut report = Explanation::new(puzzle, &path, boards);
    (report.ascii, report.colour) = (arguments.ascii, format == Format::Text && common::wants_colour(&io::stdout()));
    (report.summary, report.eureka) = (arguments.summary, arguments.eureka);
    let verdict = Verdict::from(path.ending);
    let end = || layout.pencil_marks_line(&path.end());
    let output = match (format, path.ending) {
        (Format::Text, Ending::NoSolution) if has_marks => fault(&marks, &options, job)?,
        (Format::Text, _) => report.text(&job.budget)?,
        (Format::Json, _) => json(&report),
        (Format::Line, Ending::NoSolution) => verdict.to_string(),
        (Format::Line, Ending::Solved) => format!("solved {}", end()),
        (Format::Line, Ending::Stalled) => format!("stalled {}", end()),
        (Format::Line, Ending::Multiple { .. }) => format!("{verdict} {}", end()),
    };
    Ok(Answer::new(puzzle, verdict, output))
}

/// Says that some marks leave no solution, and where they first go wrong.
fn fault(marks: &[SymbolSet], options: &ExplainOptions, job: &Job<'_>) -> Result<String, Stopped> {
    let place = match job.puzzle.next_step(Progress::new(&[], marks), options)? {
        Advice::MissingMark(square) => {
            format!(" The marks in {} leave out its answer.", job.puzzle.layout().name(square))
        }
        _ => String::new(),
    };
    Ok(format!("There is no solution with those pencil marks.{place}"))
}

fn offers(
    arguments: &Arguments,
    marks: &[SymbolSet],
    options: &ExplainOptions,
    job: &Job<'_>,
) -> Result<Answer, Stopped> {
    let (puzzle, values) = (job.puzzle, Vec::from_iter(marks.iter().map(|set| set.single())));
    let verdict = match puzzle.next_step(Progress::new(&values, marks), options)? {
        Advice::WrongValue(_) | Advice::MissingMark(_) => Verdict::None,
        _ => Verdict::from(&puzzle.solve(&SearchOptions::default().with_budget(job.budget.clone()))?),
    };
    let steps = if verdict == Verdict::None {
        Vec::new()
    } else {
        puzzle.steps_on_offer(Progress::new(&values, marks), options)?
    };
    let mut report = Offers::new(puzzle, &steps);
    report.eureka = arguments.eureka;
    let output = match arguments.reporting.format {
        Format::Json => json(&report),
        Format::Line if verdict == Verdict::None => verdict.to_string(),
        Format::Line => words::join(steps.iter().map(|step| step.technique), " "),
        Format::Text if verdict == Verdict::None && marks.is_empty() => "There is no solution.".to_owned(),
        Format::Text if verdict == Verdict::None => fault(marks, options, job)?,
        Format::Text => report.to_string(),
    };
    Ok(Answer::new(puzzle, verdict, output))
}
