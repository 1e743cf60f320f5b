//! Puzzles as plain text, which has no standard and so comes in many forms.

pub mod alphabet;
pub mod cells;
pub mod grid;
pub mod header;
pub mod line;
pub mod line_type;
mod square;
