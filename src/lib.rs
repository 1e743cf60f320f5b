//! Play, solve, explain, generate and print any Sudoku variant.
#![allow(dead_code, unused_imports)]

mod board;
mod budget;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod constraint;
mod error;
mod formats;
mod game;
mod generate;
mod graph;
mod layout;
mod logic;
mod marks;
mod puzzle;
mod render;
mod rules;
mod search;
#[cfg(feature = "cli")]
mod storage;
mod tables;
#[cfg(feature = "cli")]
mod tui;
mod words;

/// The binary's entry point, which is no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
