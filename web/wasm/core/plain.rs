//! Solving, counting and generating as the command line does them, for scripts.

use anydoku::{Budget, GenerateOptions, Generator, Level, SearchOptions, report};
use wasm_bindgen::prelude::*;

use anydoku_wasm::{Fallible, json, loader, parse};

/// The line that `anydoku solve --format json` prints for a puzzle in TOML.
#[wasm_bindgen]
pub fn solve(toml: &str) -> Fallible<String> {
    let puzzle = parse(toml)?;
    json(&report::Solution::new(&puzzle, &puzzle.solve(&SearchOptions::default())?))
}

/// How many solutions a puzzle has, in decimal, counted up to any limit.
#[wasm_bindgen]
pub fn count(toml: &str, limit: Option<u32>) -> Fallible<String> {
    Ok(parse(toml)?.count(limit.map(u128::from), &SearchOptions::default())?.to_string())
}

/// As TOML, the first puzzle of `anydoku generate --variant VARIANT --seed SEED --level LEVEL`.
#[wasm_bindgen]
pub fn generate(variant: &str, seed: u32, level: Option<u8>) -> Fallible<String> {
    let mut options = GenerateOptions::default();
    (options.seed, options.level) = (seed.into(), level.and_then(Level::new));
    Ok(Generator::new(&loader().variant(variant)?, &options)?.puzzle(0, &Budget::unlimited())?.to_toml())
}
