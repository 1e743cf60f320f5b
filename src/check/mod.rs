//! A setter's questions: why a puzzle has no solution or several, and what it could do without.

mod ambiguity;
mod contradiction;
mod redundancy;
#[cfg(test)]
mod tests;

pub use ambiguity::settling_givens;
pub use contradiction::{Conflict, conflict, plain_fault};
pub use redundancy::{Redundancy, redundancy};
