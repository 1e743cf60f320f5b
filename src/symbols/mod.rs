//! What a square or any other variable can hold: symbols, sets of them, and the alphabets that give them values.

mod alphabet;
mod set;

pub use alphabet::{MAX_SYMBOLS, MAX_VALUE, Symbols};
pub(crate) use set::set_operators;
pub use set::{Symbol, SymbolSet};
