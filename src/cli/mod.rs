//! The command line.

mod answer;
mod batch;
mod candidates;
mod check;
mod choices;
mod common;
mod convert;
mod count;
mod explain;
mod generate;
mod input;
mod interrupt;
mod manual;
mod play;
mod pool;
mod print;
mod progress;
mod rate;
mod solve;
mod table;
mod variants;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Error;
use crate::search::SimdLevel;
use crate::storage::STACK_BYTES;
use common::{Failure, Status};
#[cfg(any(test, fuzzing))]
pub use play::run_script;

const AFTER_HELP: &str = "\
Examples:
  anydoku                                    play
  anydoku play --variant killer              play a new puzzle of a variant
  anydoku solve puzzles.txt --format line    solve a file of any length
  anydoku check --watch mine.toml            check a puzzle each time you save it
  anydoku explain 1.........4..4..           solve step by step, in words
  anydoku generate --count 24 --variant 4x4 | anydoku print -o worksheet.pdf

Exit status: 1 no solution or several, 2 bad usage or input, 3 out of time.
Environment: NO_COLOR turns colour off. ANYDOKU_SIMD (avx512, avx2, neon or portable) forces one instruction set.";

/// Play, solve, explain, generate and print any Sudoku variant
#[derive(Parser)]
#[command(name = "anydoku", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

// Only the chosen command's flags are built, which saves a fifth of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play a puzzle of any variant
    Play(play::Arguments),
    /// Solve puzzles, and prove each solution unique
    Solve(solve::Arguments),
    /// Count solutions
    Count(count::Arguments),
    /// Say whether a puzzle is valid and has one solution, and if not, why
    Check(check::Arguments),
    /// Show the digits that each square holds in at least one solution
    Candidates(candidates::Arguments),
    /// Show how a person would solve puzzles, step by step
    Explain(explain::Arguments),
    /// Say how hard puzzles are for a person
    Rate(rate::Arguments),
    /// Make new puzzles of any variant
    Generate(generate::Arguments),
    /// Write puzzles in another format
    Convert(convert::Arguments),
    /// Print puzzles as PDF, SVG or PNG
    Print(print::Arguments),
    /// List the variants, show one, or start your own
    Variants(variants::Arguments),
    /// Write a script that completes commands in a shell
    #[command(after_help = "Example:\n  anydoku completions bash > ~/.local/share/bash-completion/completions/anydoku")]
    Completions { shell: clap_complete::Shell },
    /// Write the man page; given a folder, write a page for each command into it
    #[command(after_help = "Examples:\n  anydoku man | man -l -\n  anydoku man ~/.local/share/man/man1")]
    Man { folder: Option<PathBuf> },
}

/// Runs the `anydoku` program.
pub fn main() -> ExitCode {
    // glibc keeps twice as much spare memory as the largest block that was freed. With less, a batch returns its
    // memory to the system after each puzzle and faults it in again, which takes up to a fifth of the time.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
    let arguments = Arguments::parse();
    let command = arguments
        .command
        .unwrap_or_else(|| Arguments::parse_from(["anydoku", "play"]).command.expect("play is a command"));
    let run = || run(command).unwrap_or_else(Failure::report).into();
    if !cfg!(windows) {
        return run();
    }
    // Windows gives the first thread a small stack.
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(ExitCode::FAILURE)
}

fn run(command: Command) -> Result<Status, Failure> {
    SimdLevel::forced().map_err(Error::new)?;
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
        Command::Completions { shell } => manual::completions(Arguments::command(), shell),
        Command::Man { folder } => manual::pages(Arguments::command(), folder.as_deref()),
    }
}
