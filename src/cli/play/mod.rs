//! The `play` command: the full-screen game, or the line game.

mod commands;
mod console;
mod main_loop;
mod reports;
mod squares;

use std::io::{self, IsTerminal};

#[cfg(any(test, fuzzing))]
pub use main_loop::run_script;

use super::common::{self, Failure, Status};
use super::input::Inputs;
use crate::formats::InputFormat;
use crate::game::{Action, Recipe};
use crate::generate::Symmetry;
use crate::logic::Level;
use crate::storage::{Folders, Session};
use crate::tui;

const EXAMPLES: &str = "\
Examples:
  anydoku                                   continue your game, or start one
  anydoku play --variant killer --level 3   a new puzzle
  anydoku play puzzle.toml                  a puzzle, or a saved game, from a file
  anydoku play --plain                      a command a line, for a screen reader or a script";

/// Play a puzzle of any variant
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, a saved game, a variant's name (its empty board), or the puzzle itself
    #[arg(value_name = "INPUT")]
    input: Option<String>,
    /// The variant to generate, or the rules for an INPUT that carries none; repeat it to combine
    #[arg(long = "variant", value_name = "VARIANT")]
    variants: Vec<String>,
    /// The INPUT's format, where it cannot be told
    #[arg(
        long,
        value_name = "FORMAT",
        value_parser = super::choices::input_formats(),
        hide_possible_values = true,
        ignore_case = true,
        requires = "input"
    )]
    from: Option<InputFormat>,
    /// Generate a puzzle at this level, from 1 to 7
    #[arg(long, alias = "difficulty", conflicts_with = "input")]
    level: Option<Level>,
    /// Generate a puzzle whose givens have this symmetry
    #[arg(long, conflicts_with = "input")]
    symmetry: Option<Symmetry>,
    /// Generate the puzzle of this seed
    #[arg(long, value_name = "N", conflicts_with = "input")]
    seed: Option<u64>,
    /// Play line by line, as is also done when input or output is not a terminal
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters alone
    #[arg(long)]
    ascii: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let has_screen = io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_plain = arguments.plain || !has_screen || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let mut session = Session::new(common::loader(), Folders::usual(), is_plain);
    let Arguments { variants, level, symmetry, seed, .. } = arguments;
    let is_asked =
        arguments.input.is_some() || !variants.is_empty() || level.is_some() || symmetry.is_some() || seed.is_some();
    if let Some(input) = &arguments.input {
        commands::open_input(
            &mut session,
            input,
            Inputs { variants: variants.clone(), from: arguments.from, ..Inputs::default() },
        )?;
    } else if is_asked {
        let seed = seed.unwrap_or(session.recipe().seed);
        let recipe = Recipe { variants: variants.clone(), level: *level, symmetry: *symmetry, seed };
        recipe.check(session.loader())?;
        session.queue(Action::New(recipe));
    }
    if is_plain {
        return main_loop::run(session, is_asked, arguments.ascii);
    }
    tui::run(session, !is_asked, arguments.ascii)?;
    Ok(Status::Success)
}
