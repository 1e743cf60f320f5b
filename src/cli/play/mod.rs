//! The `play` command: the full-screen game, or the line game.

mod commands;
mod console;
mod layers;
mod main_loop;
mod notes;
mod reports;
mod squares;
mod starting;

use std::io::{self, IsTerminal};

#[cfg(any(test, fuzzing))]
pub use main_loop::run_script;

use super::common::{self, Failure, Status};
use super::input::{Inputs, Reading};
use crate::formats::InputFormat;
use crate::game::{Action, Recipe};
use crate::generate::Symmetry;
use crate::logic::{Level, Technique};
use crate::storage::{Folders, Session};
use crate::tui;
use console::Manner;

const EXAMPLES: &str = "\
Examples:
  anydoku                                   continue your game, or start one
  anydoku play --variant killer --level 3   a new puzzle
  anydoku play --daily                      today's puzzle
  anydoku play --practise x-wing            a position that needs an X-Wing
  anydoku play puzzle.toml                  a puzzle, or a saved game, from a file
  anydoku play --plain                      type commands, or pipe them in
  anydoku play --spoken                     the same with no drawings, for a screen reader";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, a saved game, a variant's name (its empty board), or the puzzle itself
    #[arg(value_name = "INPUT")]
    input: Option<String>,
    /// The variant to generate, or the rules for an INPUT that has none; repeat it to combine variants
    #[arg(long = "variant", value_name = "VARIANT")]
    variants: Vec<String>,
    /// The INPUT's format, if it is not recognised correctly
    #[arg(
        long,
        value_name = "FORMAT",
        value_parser = super::choices::input_formats(),
        hide_possible_values = true,
        ignore_case = true,
        requires = "input"
    )]
    from: Option<InputFormat>,
    #[command(flatten)]
    reading: Reading,
    /// Generate a puzzle at this level, from 1 to 7
    #[arg(long, alias = "difficulty", conflicts_with = "input")]
    level: Option<Level>,
    /// Generate a puzzle whose givens have this symmetry
    #[arg(long, conflicts_with = "input")]
    symmetry: Option<Symmetry>,
    /// Generate the puzzle from this seed, so that you can get it again
    #[arg(long, value_name = "N", conflicts_with = "input")]
    seed: Option<u64>,
    /// Play today's puzzle, which is the one that `generate --daily` makes
    #[arg(long, conflicts_with_all = ["input", "seed"])]
    daily: bool,
    /// Open a puzzle at the position where this technique applies
    #[arg(long, alias = "practice", value_name = "TECHNIQUE", conflicts_with_all = ["input", "daily"])]
    practise: Option<Technique>,
    /// Learn how to play, on a small puzzle
    #[arg(long, conflicts_with_all = ["input", "variants", "level", "symmetry", "seed", "daily", "practise"])]
    tutorial: bool,
    /// Play by typing commands, with the board described in words, for a screen reader
    #[arg(long)]
    spoken: bool,
    /// Play by typing commands; this is automatic when the input or output is not a terminal
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let has_screen = io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_plain = arguments.plain
        || arguments.spoken
        || !has_screen
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let mut session = Session::new(common::loader(), Folders::usual(), is_plain);
    let &Arguments { ref variants, level, symmetry, seed, daily, practise: technique, .. } = arguments;
    let recipe = Recipe { variants: variants.clone(), level, symmetry, seed: 0, daily, technique };
    let is_asked = arguments.input.is_some() || arguments.tutorial || seed.is_some() || recipe != Recipe::default();
    if let Some(input) = &arguments.input {
        starting::open_input(
            &mut session,
            input,
            Inputs {
                variants: variants.clone(),
                from: arguments.from,
                reading: arguments.reading.clone(),
                ..Inputs::default()
            },
        )?;
    } else if arguments.tutorial {
        session.queue(Action::Tutorial);
    } else if is_asked {
        let recipe = if daily {
            Session::daily(recipe)
        } else {
            Recipe { seed: seed.unwrap_or(session.recipe().seed), ..recipe }
        };
        recipe.check(session.loader())?;
        session.queue(Action::New(recipe));
    }
    if is_plain {
        return main_loop::run(session, is_asked, Manner { is_ascii: arguments.ascii, is_spoken: arguments.spoken });
    }
    tui::run(session, !is_asked, arguments.ascii)?;
    Ok(Status::Success)
}
