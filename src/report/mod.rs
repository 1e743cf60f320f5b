//! Results as the command line's `--format json` prints them, with squares and symbols by name.
//!
//! [`Check`](crate::Check), [`Rated`](crate::Rated), [`Estimate`](crate::Estimate) and
//! [`Generated`](crate::Generated) are `Serialize` as they are. The other results are bare numbers and indices, and
//! the types here add what they need.

mod check;
mod check_text;
mod explanation;
mod explanation_notation;
mod explanation_offers;
mod explanation_step;
mod explanation_text;
mod logic;
mod names;
mod search;
mod verdict;

pub use explanation::{Boards, Explanation};
pub use explanation_offers::Offers;
pub use search::{Candidates, Count, Solution};
pub use verdict::{Failure, Verdict};
