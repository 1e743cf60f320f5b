//! The `print` command.

pub mod lesson;
mod page_flags;
mod pending;
mod target;

pub use page_flags::PageFlags;
pub use target::Target;

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::answer::{Answer, Job};
use super::choices::per_page;
use super::common::{self, Failure, Status, Work};
use super::input::{Inputs, marks_text};
use super::pool;
use super::progress::{EngineChoice, Progress};
use crate::budget::Stopped;
use crate::error::Error;
use crate::formats::{Found, Importer, InputFormat};
use crate::logic::Technique;
use crate::print::{Booklet, PerPage, PrintOptions, Printable, Warning};
use pending::PendingPuzzle;

const EXAMPLES: &str = "\
Examples:
  anydoku print killer.toml -o killer.pdf                  a page, with the solution on the next
  anydoku generate --count 24 --variant 4x4 | anydoku print --name-line -o worksheet.pdf
  anydoku print week.txt --per-page 4 --paper letter --title 'Week 12' -o week.pdf
  anydoku print all.txt --paper 6x9in --gutter 5mm --title 'Winter' --title-page --sections -o book.pdf
  anydoku generate --requires x-wing --count 4 | anydoku print --practise x-wing -o x-wing.pdf
  anydoku print killer.toml --paper board -o killer.png    the board alone, for another document
  anydoku print week.txt -o page-%d.svg                    an SVG file for each page";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write, ending in .pdf, .svg or .png; for SVG and PNG, %d in the name becomes the page number
    #[arg(short, long, value_name = "FILE", required_unless_present = "list_words")]
    output: Option<PathBuf>,
    /// How many puzzles to put on each page [default: as many as leave enough room to write]
    #[arg(long, value_name = "N", value_parser = per_page())]
    per_page: Option<PerPage>,
    /// Begin with a page for the title and the author, and one for the contents
    #[arg(long, requires = "title")]
    title_page: bool,
    /// A line under the title on the title page
    #[arg(long, value_name = "TEXT", requires = "title_page")]
    subtitle: Option<String>,
    /// Sort the puzzles by level, and start each level on a new page
    #[arg(long)]
    sections: bool,
    /// Put a line for a name and a date on each page of puzzles
    #[arg(long)]
    name_line: bool,
    /// Pencil in each square's candidates
    #[arg(long)]
    candidates: bool,
    /// Print the puzzle at this position, which is the output of `explain --format line`, as text or a file
    #[arg(long, value_name = "MARKS")]
    marks: Option<String>,
    /// Print each puzzle at the position where this technique applies, with the step as its solution
    #[arg(long, alias = "practice", value_name = "TECHNIQUE")]
    practise: Option<Technique>,
    /// Put the solutions at the back [default for PDF]
    #[arg(long, overrides_with = "no_solutions")]
    solutions: bool,
    /// Leave out the solutions [default for SVG and PNG]
    #[arg(long)]
    no_solutions: bool,
    /// Leave out the level
    #[arg(long)]
    no_level: bool,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    pages: PageFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let Arguments { inputs, output, pages, marks, work, .. } = arguments;
    let target = Target::new(output.as_deref(), pages, inputs, marks.as_ref())?;
    let options = PrintOptions {
        per_page: arguments.per_page,
        title_page: arguments.title_page,
        subtitle: arguments.subtitle.clone(),
        sections: arguments.sections,
        name_line: arguments.name_line,
        levels: !arguments.no_level && arguments.practise.is_none(),
        rating_time: PrintOptions::default().rating_time.filter(|_| work.timeout.is_none()),
        candidates: arguments.candidates,
        practice: arguments.practise,
        solutions: arguments.solutions || target.is_document() && !arguments.no_solutions,
        ..pages.options()?
    };
    options.check()?;
    let marks = marks.as_deref().map(marks_text).transpose()?;
    let puzzles = pending::read_all(inputs, options.candidates || options.practice.is_some() || marks.is_some())?;
    let (booklet, status) = booklet(puzzles, marks.as_deref(), &options, work)?;
    if booklet.is_empty() {
        let error = Error::new("no puzzle has a position to practise, so nothing was printed");
        common::note(&common::diagnostic(&error.with_help("`generate --requires` makes puzzles that have one")));
        return Ok(status);
    }
    target.write(&booklet)?;
    Ok(status)
}

/// Prepares the puzzles on all threads, and adds them in order.
fn booklet(
    puzzles: Vec<PendingPuzzle>,
    marks: Option<&str>,
    options: &PrintOptions,
    work: &Work,
) -> Result<(Booklet, Status), Failure> {
    let (count, threads) = (puzzles.len().max(1), work.threads());
    let importer = Importer::new(&common::loader()).with_format(InputFormat::Toml);
    // Once Ctrl-C is caught it shows only in the budget.
    let is_cancelled = || work.budget().check() == Err(Stopped::Cancelled);
    let (mut booklet, mut worst, mut added) = (Booklet::new(options), Status::Success, Ok(()));
    let add = |prepared: Result<(Printable, Answer), Error>| {
        if is_cancelled() {
            return ControlFlow::Break(());
        }
        added = prepared.and_then(|(printable, Answer { notes, status, .. })| {
            notes.iter().for_each(|note| common::note(note));
            worst = worst.max(status);
            booklet.add(printable)
        });
        if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    pool::run(threads.min(count), puzzles.into_iter(), add, |queue| {
        while let Some((ticket, pending)) = queue.take(Iterator::next).filter(|_| !is_cancelled()) {
            queue.finish(
                ticket,
                pending.compile(&importer).and_then(|found| prepare(found, marks, count, options, work)),
                0,
            );
        }
    });
    if is_cancelled() { Err(Stopped::Cancelled.into()) } else { Ok(added.map(|()| (booklet, worst))?) }
}

/// Prepares one of `count` puzzles, with its share of the threads.
fn prepare(
    found: Found,
    marks: Option<&str>,
    count: usize,
    options: &PrintOptions,
    work: &Work,
) -> Result<(Printable, Answer), Error> {
    let (Found { puzzle, location, .. }, threads) = (found, (work.threads() / count).max(1));
    let job = Job { puzzle: &puzzle, budget: work.budget(), threads, alone: count == 1 };
    let progress = Progress::new(&job, EngineChoice::Auto);
    let marks = marks.map(|text| puzzle.parse_pencil_marks(text)).transpose()?.unwrap_or_default();
    let printable = Printable::with_marks(puzzle, &marks, options, &progress.options);
    let (advice, status) = match printable.warning.as_ref() {
        Some(&(Warning::Unsolved(stopped) | Warning::Unsearched(stopped))) => ("", stopped.into()),
        Some(Warning::Unneeded(_)) => ("", Status::Negative),
        Some(&Warning::Unrated(stopped)) => {
            ("; `--timeout` sets the time", if work.timeout.is_some() { stopped.into() } else { Status::Success })
        }
        _ => ("", Status::Success),
    };
    let warning = printable.warning.as_ref().map(|warning| format!("warning: {location}: {warning}{advice}"));
    let notes = progress.statistics(work).into_iter().chain(warning).collect();
    Ok((printable, Answer { notes, status, ..Answer::default() }))
}
