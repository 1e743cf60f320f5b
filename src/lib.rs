#![doc = include_str!("../docs/library.md")]
// Much of the library serves only the program, and is not public.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod bits;
mod board;
mod budget;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod constraint;
pub mod draft;
mod encoding;
mod error;
mod facade;
mod formats;
mod game;
mod generate;
mod graph;
mod layout;
mod logic;
mod marks;
mod pencil_marks;
pub mod print;
mod puzzle;
mod render;
pub mod report;
mod rules;
mod search;
#[cfg(feature = "cli")]
mod storage;
mod symbols;
mod tables;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
mod tests;
#[cfg(feature = "cli")]
mod tui;
mod variables;
mod words;

pub use budget::{Budget, Stopped};
pub use check::{Check, CheckOptions, Conflict, Reason, Redundancy};
pub use constraint::{Contradiction, Propagator, RegionNeed, Removal, RemovalReason};
pub use error::Error;
pub use formats::{Exported, Found, Importer, InputFormat, Location, OutputFormat};
pub use generate::{GenerateError, GenerateOptions, Generated, Generator, Symmetry, daily_seed};
pub use graph::{ConstraintNode, Derivation, Graph, Origin};
pub use layout::{Layer, Layout, Position, Square};
pub use logic::{
    Advice, Blocker, Candidate, Ending, ExplainOptions, Explanation, Hint, Level, Link, Premise, Progress, Rated,
    Rating, Repertoire, Score, Step, Technique,
};
pub use marks::{Colour, Mark, Shape, Sign, Stroke};
pub use puzzle::{ClueDefinition, ClueView, FileSource, Loader, Puzzle, PuzzleBuilder};
pub use rules::{
    Canvas, Kind, Machine, MachineInput, Plugin, Post, Proposal, Proposer, Rule, Setting, Settings, Violation,
};
pub use search::{Estimate, Outcome, SearchOptions, Shard, Statistics};
pub use symbols::{Symbol, SymbolSet, Symbols};
pub use variables::Variable;

/// A game as a pure state machine, for a front end of your own.
///
/// ```
/// use anydoku::play::{Action, Entry, Game, Options};
///
/// let mut game = Game::new(anydoku::Loader::new(), Options::default());
/// game.apply(Action::Open(".234341221434321".parse()?));
/// // Slow work comes out as jobs, to run on any thread.
/// for job in game.jobs().cloned().collect::<Vec<_>>() {
///     game.apply(Action::Finish(job.run(&anydoku::Budget::unlimited())));
/// }
/// let (square, symbol) = (game.layout().square_named("r1c1")?, game.layout().symbols().named("1"));
/// game.apply(Action::Write(vec![square], Entry::Value(symbol)));
/// assert!(game.is_solved());
/// # Ok::<(), anydoku::Error>(())
/// ```
pub mod play {
    pub use crate::game::{
        Action, Colour, ColourSet, Direction, Done, Entry, Event, Game, HintMarks, HintRole, HintView, Job, Last,
        LastKind, LessonView, Message, Options, PadView, Page, PenStroke, Playthrough, Preference, Preset, Recipe,
        Sound, SquareView, SymbolView, Tally, Tone, Tool, Win, WinRecord, clock_text, is_save,
    };
    pub use crate::render::picture::{Emphasis, Scene, Theme};
}

/// The binary's entry point, which is no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;

#[cfg(fuzzing)]
pub use tests::targets::{TARGETS, Target};
