//! The command line.

mod batch;
mod candidates;
mod check;
mod common;
mod convert;
mod count;
mod explain;
mod generate;
mod input;
mod play;
mod print;
mod progress;
mod rate;
mod solve;
mod variants;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use common::{Failure, Status};

/// Play, solve, explain, generate and print any Sudoku variant
#[derive(Parser)]
#[command(name = "anydoku", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Solve(solve::Arguments),
    Count(count::Arguments),
    Check(check::Arguments),
    Candidates(candidates::Arguments),
    Explain(explain::Arguments),
    Rate(rate::Arguments),
    Generate(generate::Arguments),
    Convert(convert::Arguments),
    Print(print::Arguments),
    Variants(variants::Arguments),
}

/// Runs the `anydoku` program.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let command = arguments
        .command
        .unwrap_or_else(|| Arguments::parse_from(["anydoku", "play"]).command.expect("play is a command"));
    run(command).unwrap_or_else(Failure::report).into()
}

fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Play(arguments) => play::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Count(arguments) => count::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Candidates(arguments) => candidates::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Rate(arguments) => rate::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Print(arguments) => print::run(&arguments),
        Command::Variants(arguments) => variants::run(&arguments),
    }
}
