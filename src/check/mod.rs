//! A setter's questions: why a puzzle has no solution or several, and what it could do without.

mod ambiguity;
mod contradiction;
mod redundancy;
#[cfg(test)]
mod tests;
mod verdict;

pub use contradiction::{Conflict, plain_fault};
pub use redundancy::Redundancy;
pub use verdict::{Check, CheckOptions, Reason};
