//! The `print` command.

mod extras;
mod shelf;
mod target;

use std::path::PathBuf;

use super::common::{Failure, Status, Work};
use super::input::Inputs;
use crate::error::Error;
use crate::render::picture::{Booklet, Paper, PerPage, PrintOptions};
use extras::Wanted;
use target::Target;

const EXAMPLES: &str = "\
Examples:
  anydoku print killer.toml -o killer.pdf                  a page, with the solution on the next
  anydoku generate --count 24 --variant 4x4 | anydoku print -o worksheet.pdf
  anydoku print week.txt --per-page 4 --paper letter --title 'Week 12' -o week.pdf
  anydoku print killer.toml --paper board -o killer.svg    the board alone, for another document
  anydoku print week.txt -o page-%d.svg                    an SVG file for each page";

/// Print puzzles as PDF or SVG
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write, ending in .pdf or .svg; in an SVG's name, %d stands for the page's number
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The size of the pages
    #[arg(long, value_enum, ignore_case = true, default_value_t = Paper::A4)]
    paper: Paper,
    /// How many puzzles to a page [default: as many as leave room to write]
    #[arg(long, value_name = "N", value_enum)]
    per_page: Option<PerPage>,
    /// A heading for every page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The author of puzzles that name none
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Pencil in the candidates that the givens leave
    #[arg(long)]
    candidates: bool,
    /// Put the solutions at the back [default for PDF]
    #[arg(long, overrides_with = "no_solutions")]
    solutions: bool,
    /// Leave out the solutions [default for SVG]
    #[arg(long)]
    no_solutions: bool,
    /// Leave out the level
    #[arg(long)]
    no_level: bool,
    /// Leave out the description and the rules
    #[arg(long)]
    no_rules: bool,
    #[command(flatten)]
    work: Work,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let target = Target::new(&arguments.output)?;
    let paper = arguments.paper;
    if paper == Paper::Board && arguments.per_page.is_some_and(|count| count != PerPage::One) {
        return Err(Error::new("`--paper board` has one board to a page").with_help("leave out `--per-page`").into());
    }
    let wanted = Wanted {
        level: !arguments.no_level && paper != Paper::Board,
        candidates: arguments.candidates,
        solution: arguments.solutions || target.is_pdf() && !arguments.no_solutions,
    };
    let puzzles = shelf::read_all(&arguments.inputs, wanted.candidates)?;

    let mut booklet = Booklet::new(&PrintOptions {
        paper,
        per_page: arguments.per_page,
        title: arguments.title.clone(),
        author: arguments.author.clone(),
        rules: !arguments.no_rules,
    });
    let status = extras::add_all(&mut booklet, puzzles, wanted, &arguments.work)?;
    target.write(&booklet)?;
    Ok(status)
}
