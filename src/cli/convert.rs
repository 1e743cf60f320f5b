//! The `convert` command.

use std::io::{self, BufWriter, Write};

use super::choices::output_formats;
use super::common::{self, Failure, Status};
use super::input::Inputs;
use crate::error::prefixed;
use crate::formats::{self, Found, OutputFormat};

const EXAMPLES: &str = "\
Examples:
  anydoku convert --to line newspaper.txt       the givens on one line
  anydoku convert --to toml 'https://www.f-puzzles.com/?load=N4Ig…'
  anydoku convert --to sudokupad killer.toml    a link to share
  anydoku convert --to hodoku --position game.anydoku
  anydoku convert --to toml --variant diagonal grid.csv

`line` and `grid` write the givens alone, and name the rules left behind.
Every other format refuses a puzzle whose rules it cannot carry.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The format to write
    #[arg(long, value_parser = output_formats(), value_name = "FORMAT", ignore_case = true)]
    to: OutputFormat,
    /// Include the player's digits and pencil marks; only `hodoku` and `fpuzzles` can hold them
    #[arg(long)]
    position: bool,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let mut output = BufWriter::new(io::stdout().lock());
    let (mut status, mut separator, mut last_warnings) = (Status::Success, String::new(), Vec::new());
    for piece in (Inputs { keeps_position: arguments.position, ..arguments.inputs.clone() }).pieces() {
        for found in formats::puzzles_of(piece) {
            let mut notes = Vec::from_iter(found.iter().flat_map(Found::notes));
            let written = found.and_then(|Found { puzzle, location, .. }| {
                let placed = |error| prefixed(&format!("{location}: "), &error);
                let written =
                    if arguments.position { puzzle.export_position(arguments.to) } else { puzzle.export(arguments.to) };
                Ok((written.map_err(placed)?, location))
            });
            match written {
                Ok((written, location)) => {
                    write!(output, "{separator}{}", written.text)?;
                    separator = arguments.to.separator();
                    // A batch with one set of rules would say the same on every line.
                    if !written.warnings.is_empty() && written.warnings != last_warnings {
                        notes.extend(written.warnings.iter().map(|warning| format!("warning: {location}: {warning}")));
                        last_warnings = written.warnings;
                    }
                }
                Err(error) => {
                    if arguments.to == OutputFormat::Line {
                        writeln!(output, "invalid")?;
                    }
                    notes.push(common::diagnostic(&error));
                    status = Status::Invalid;
                }
            }
            if !notes.is_empty() {
                output.flush()?;
                notes.iter().for_each(|note| common::note(note));
            }
        }
        output.flush()?;
    }
    Ok(status)
}
