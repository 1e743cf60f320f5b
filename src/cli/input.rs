//! Turns the INPUT arguments into puzzles.

use super::common;
use crate::error::Error;
use crate::puzzle::Puzzle;

#[derive(Clone, Debug, clap::Args)]
pub struct Inputs {
    /// A file, `-` for standard input, a variant's name, or the puzzle itself
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<String>,
    /// The rules for input that carries none; repeat it to combine
    #[arg(long = "variant", value_name = "VARIANT")]
    pub variants: Vec<String>,
}

impl Inputs {
    pub fn puzzles(&self) -> impl Iterator<Item = Result<Puzzle, Error>> {
        let loader = common::loader();
        self.inputs.iter().map(move |input| {
            if loader.is_variant(input) || input.ends_with(".toml") {
                return loader.variant(input);
            }
            let mut definition = loader.combine(&self.variants)?;
            definition.givens = Some(input.clone().into());
            loader.build(&definition)
        })
    }
}
