//! A setter's questions: why a puzzle has no solution or several, and what it could do without.

mod ambiguity;
mod contradiction;
mod redundancy;
mod verdict;

pub use contradiction::Conflict;
pub use redundancy::Redundancy;
pub use verdict::{Check, CheckOptions, Reason};
