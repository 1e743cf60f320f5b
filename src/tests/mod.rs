//! Tests that cross every floor.

#[cfg(test)]
mod differential;
#[cfg(test)]
mod misuse;
#[cfg(test)]
mod mutation;
pub mod targets;
