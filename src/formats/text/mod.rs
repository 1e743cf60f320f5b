//! Puzzles as plain text, which has no owner and so no one form.

pub mod alphabet;
pub mod cells;
pub mod grid;
pub mod kind;
pub mod line;
mod square;
