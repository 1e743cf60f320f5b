//! Tests that cross every floor.

#[cfg(test)]
mod differential;
#[cfg(test)]
mod misuse;
#[cfg(test)]
mod mutation;
pub mod targets;

/// How many seeded cases a test tries. `ANYDOKU_CASES` sets it.
#[cfg(test)]
fn cases(usual: usize) -> usize {
    std::env::var("ANYDOKU_CASES").map_or(usual, |cases| cases.parse().expect("ANYDOKU_CASES is a number"))
}
