//! The vectors under both engines: one set of operations, for each instruction set and width of word.

mod level;
mod packed;
#[cfg(test)]
mod tests;
mod vector;

pub use level::{OnLevel, SimdLevel};
pub use packed::{Instructions, Words16, Words32, Words64};
pub use vector::{LANES, LaneSet, Vector};
