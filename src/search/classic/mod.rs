//! The fast path for graphs that are the 27 classic units.
//!
//! It works across grids, not within one: each of a vector's sixteen lanes holds a grid, and one branch-free
//! round of deduction (`kernel`) advances them all. The lanes hold different puzzles where there are many
//! (`lines`, `thin`), and different branches of one search where there are few (`solver`, `count`).

mod count;
mod grids;
mod kernel;
mod lanes;
mod lines;
mod shape;
mod solver;
#[cfg(test)]
mod tests;
mod thin;
mod words;

pub use lines::Line;
pub use shape::ClassicShape;
pub use solver::{ClassicSolver, Counters, GuessLimits};
pub use thin::Thinning;

const SQUARES: usize = 81;

/// The mask of all nine symbols.
const ALL: u16 = 0x1ff;

/// Each square's candidates, a bit for each symbol, in reading order.
type Masks = [u16; SQUARES];
