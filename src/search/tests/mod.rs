//! The search and the propagators, against brute force on random mixtures of primitives.

mod brute_force;
mod clauses;
mod grids;
mod kernels;
mod layers;
mod narrowing;
mod partition;
mod random;
mod searching;

/// How many random puzzles each property is tried on. `ANYDOKU_CASES` sets it.
fn cases() -> u64 {
    std::env::var("ANYDOKU_CASES").map_or(120, |cases| cases.parse().expect("ANYDOKU_CASES is a number"))
}
