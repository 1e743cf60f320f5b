//! The `candidates` command.

use serde_json::json;

use super::batch::{self, Answer};
use super::common::{Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Search};
use crate::check;
use crate::render::text::{self, TextOptions};

/// Show the symbols that each square holds in some solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  anydoku candidates my-killer.toml
  anydoku candidates --format line 1.........4..4..")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    batch::run(&arguments.inputs, &arguments.reporting, |job| {
        let (puzzle, symbols) = (job.puzzle, job.puzzle.layout().symbols());
        let mut search = Search::new(job, EngineChoice::Auto);
        let candidates = search.solver.candidates(&puzzle.start(), &search.options)?;
        let is_solvable = candidates.iter().all(|set| !set.is_empty());
        let texts = || candidates.iter().map(|&set| symbols.text(set)).collect::<Vec<_>>();
        let output = match arguments.reporting.format {
            Format::Text if is_solvable => {
                text::draw(puzzle.variant(), &texts(), &TextOptions::NUMBERED).trim_end().to_owned()
            }
            Format::Text => "No solution, so no square has a candidate.".to_owned(),
            Format::Line if is_solvable => texts().join(" "),
            Format::Line => "none".to_owned(),
            Format::Json => {
                let names: Vec<Vec<&str>> =
                    candidates.iter().map(|set| set.iter().map(|symbol| symbols.name(symbol)).collect()).collect();
                json!({ "solvable": is_solvable, "candidates": names }).to_string()
            }
        };
        let fault = if is_solvable { None } else { check::plain_fault(puzzle) };
        Ok(Answer {
            output,
            notes: search.statistics(&arguments.reporting.work).into_iter().chain(fault).collect(),
            status: Status::Success,
        })
    })
}
