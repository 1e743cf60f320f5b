//! Not built yet.

use crate::support::{Bench, Outcome};

pub fn run(_: &Bench) -> Outcome {
    Ok(())
}
