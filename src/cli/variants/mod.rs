//! The `variants` command.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::common::{self, Failure, Format, Status};
use super::input::Inputs;
use crate::error::Error;
use crate::puzzle::{Loader, Puzzle};
use crate::render::text;
use crate::words::{join, printable, printable_line};

const STARTING_FILE: &str = include_str!("starting-file.toml");

#[derive(clap::Args)]
#[command(after_help = "Examples:
  anydoku variants
  anydoku variants show killer
  anydoku variants new mine          then: anydoku play --variant mine
  anydoku variants schema > anydoku.schema.json
  anydoku variants graph 4x4 | neato -Tsvg > graph.svg")]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    /// How to write the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show a variant's or a puzzle's rules in words, and its board
    Show(Inputs),
    /// Write a commented file to start a variant from
    New {
        /// A name, for a file in your variants folder, or a path that ends in .toml [default: standard output]
        name: Option<String>,
    },
    /// Print the TOML file of a variant, to copy from
    Source {
        /// The variant's name
        name: String,
    },
    /// List the rules that a file can use, with their settings
    Rules {
        /// A variant's name or a TOML file, to list only the rules that it defines or uses
        variant: Option<String>,
    },
    /// Write a JSON Schema, with which editors complete and check TOML files
    Schema {
        /// A variant's name or a TOML file, whose own kinds of clue the schema should include
        variant: Option<String>,
    },
    /// Write the constraint graph in Graphviz's DOT
    Graph(Inputs),
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let loader = common::loader();
    let text = match &arguments.action {
        None => return list(&loader, arguments.format),
        Some(Action::Show(inputs)) => return each(inputs, show),
        Some(Action::Graph(inputs)) => return each(inputs, Puzzle::to_dot),
        Some(Action::New { name: None }) => STARTING_FILE.to_owned(),
        Some(Action::New { name: Some(name) }) => create(name)?,
        Some(Action::Source { name }) => printable(&loader.variant_source(name)?).into_owned(),
        Some(Action::Rules { variant: None }) => loader.rule_reference(),
        Some(Action::Rules { variant: Some(name) }) => loader.variant(name)?.variant().rule_reference(),
        Some(Action::Schema { variant: None }) => loader.schema(),
        Some(Action::Schema { variant: Some(name) }) => loader.variant(name)?.variant().schema(),
    };
    writeln!(io::stdout(), "{}", text.trim_end())?;
    Ok(Status::Success)
}

fn each(inputs: &Inputs, write: impl Fn(&Puzzle) -> String) -> Result<Status, Failure> {
    let mut status = Status::Success;
    for puzzle in inputs.puzzles() {
        match puzzle {
            Ok(puzzle) => writeln!(io::stdout(), "{}", write(&puzzle).trim_end())?,
            Err(error) => status = Failure::from(error).report(),
        }
    }
    Ok(status)
}

fn list(loader: &Loader, format: Format) -> Result<Status, Failure> {
    let (mut output, mut status) = (io::stdout().lock(), Status::Success);
    let names = loader.variant_names();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for name in &names {
        let puzzle = match loader.variant(name) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                status = Failure::from(error).report();
                continue;
            }
        };
        let (name, layout, rules) = (printable_line(name), puzzle.layout(), puzzle.rules());
        let size = format!("{}×{}", layout.rows(), layout.columns());
        match format {
            Format::Text => writeln!(output, "{name:width$}  {size:5}  {}", summary(&puzzle)),
            Format::Line => writeln!(output, "{name}"),
            Format::Json => {
                let (size, title, about) = ([layout.rows(), layout.columns()], puzzle.name(), puzzle.description());
                let entry = json!({ "name": name, "title": title, "size": size, "description": about, "rules": rules });
                writeln!(output, "{entry}")
            }
        }?;
    }
    if let Some(folder) = common::variants_folder().filter(|_| format == Format::Text) {
        writeln!(output, "\nYour own go in {}; `anydoku variants new NAME` starts one.", folder.display())?;
    }
    Ok(status)
}

/// The first sentence of its description, or else its least usual rule.
fn summary(puzzle: &Puzzle) -> String {
    let variant = puzzle.variant();
    let promised = variant.promised_sentences().pop();
    let text =
        puzzle.description().map(str::to_owned).or(promised).or_else(|| puzzle.rules().pop()).unwrap_or_default();
    printable_line(text.split_inclusive(". ").next().unwrap_or_default())
}

fn show(puzzle: &Puzzle) -> String {
    let (layout, about) = (puzzle.layout(), &puzzle.about);
    let symbols = layout.symbols();
    let mut lines: Vec<String> =
        [about.name.clone(), about.author.as_ref().map(|author| format!("by {author}")), about.description.clone()]
            .into_iter()
            .flatten()
            .collect();
    lines.push(format!(
        "\nFill each square with one of {}.",
        join(symbols.iter().map(|symbol| symbols.name(symbol)), " ")
    ));
    lines.extend(puzzle.rules());
    lines.extend(puzzle.variant().promised_sentences());
    format!(
        "{}\n\n{}",
        lines.join("\n").trim_start(),
        text::draw_filling(puzzle.variant(), puzzle.givens(), &common::board_options(true))
    )
}

fn create(name: &str) -> Result<String, Error> {
    let path = match common::variants_folder() {
        _ if name.ends_with(".toml") => PathBuf::from(name),
        Some(folder) if !name.is_empty() && !name.contains(['/', '\\']) => folder.join(format!("{name}.toml")),
        _ => {
            return Err(Error::new(format!(
                "`{name}` is neither a name for your variants folder nor a path that ends in .toml"
            )));
        }
    };
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::File::create_new(&path)?.write_all(STARTING_FILE.as_bytes()));
    written.map_err(|error| Error::cannot("create", path.display(), &error))?;
    Ok(printable(&format!(
        "Wrote {}. Edit it, then try:\n  anydoku variants show {name}\n  anydoku play --variant {name}",
        path.display()
    ))
    .into_owned())
}
