//! Puzzles as plain text, which has no owner and so no one form.

pub mod alphabet;
pub mod cells;
pub mod grid;
pub mod header;
pub mod line;
pub mod line_type;
mod square;
