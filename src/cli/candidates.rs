//! The `candidates` command.

use super::answer::{Answer, json};
use super::batch;
use super::common::{self, Failure, Format, Reporting, Status};
use super::input::Inputs;
use super::progress::{EngineChoice, Progress};
use crate::layout::{Extent, Layer, Layout, Square};
use crate::render::text;
use crate::report::Candidates;
use crate::symbols::SymbolSet;
use crate::words::join;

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
    batch::run(&arguments.inputs, &arguments.reporting, None, |job| {
        let puzzle = job.puzzle;
        let progress = Progress::new(job, EngineChoice::Auto);
        let candidates = puzzle.candidates(&progress.options)?;
        let is_solvable = candidates.iter().all(|set| !set.is_empty());
        let output = match arguments.reporting.format {
            Format::Text if is_solvable => {
                text::draw_candidates(puzzle.variant(), &candidates, &common::board_options(true)).trim_end().to_owned()
            }
            Format::Text => "No solution, so no square has a candidate.".to_owned(),
            Format::Line if is_solvable => line(puzzle.layout(), &candidates),
            Format::Line => "none".to_owned(),
            Format::Json => json(&Candidates::new(puzzle, &candidates)),
        };
        let fault = if is_solvable { None } else { puzzle.plain_fault() };
        Ok(Answer {
            output,
            notes: progress.statistics(&arguments.reporting.work).into_iter().chain(fault).collect(),
            status: Status::Success,
        })
    })
}

/// The candidates of each square, and after each ` / ` those of a layer. Regions are written as in a solution.
fn line(layout: &Layout, candidates: &[SymbolSet]) -> String {
    let text = |square: Square| layout.symbols_of(square).text(candidates[square.index()]);
    let of_layer = |layer: &Layer| match layer.extent {
        Extent::Borders(_) => layout.layer_line(layer, &Vec::from_iter(candidates.iter().map(|set| set.single()))),
        _ => join(layer.squares().map(text), " "),
    };
    join([join(layout.squares().map(text), " ")].into_iter().chain(layout.layers().iter().map(of_layer)), " / ")
}
