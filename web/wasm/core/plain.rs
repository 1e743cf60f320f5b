//! Solving, counting and generating as the command line does them, for scripts.

use anydoku::{Budget, GenerateOptions, Generator, Level, Outcome, SearchOptions, report};
use wasm_bindgen::prelude::*;

use anydoku_wasm::{Fallible, json, loader, parse};

/// The verdict and the solution of a puzzle in TOML, as JSON.
#[wasm_bindgen]
pub fn solve(toml: &str) -> Fallible<String> {
    let puzzle = parse(toml)?;
    json(&report::Solution::new(&puzzle, &puzzle.solve(&SearchOptions::default())?))
}

/// For each line of classic givens, a line with its solution, followed by ` multiple` if there is another, or else `none`.
/// Both are ASCII bytes, which cross to and from JavaScript faster than strings.
#[wasm_bindgen(js_name = solveLines)]
pub fn solve_lines(lines: &[u8]) -> Fallible<Vec<u8>> {
    let (mut answers, mut fault) = (Vec::with_capacity(lines.len()), None);
    loader().variant("classic")?.solve_lines(str::from_utf8(lines)?, &SearchOptions::default(), |result| {
        let Ok(outcome) = result.map_err(|error| _ = fault.get_or_insert(error)) else { return };
        answers.extend(outcome.solution().unwrap_or_default().iter().map(|symbol| b'1' + symbol.index() as u8));
        answers.extend_from_slice(match outcome {
            Outcome::Unique(_) => b"\n",
            Outcome::NoSolution => b"none\n",
            _ => b" multiple\n",
        });
    })?;
    fault.map_or(Ok(answers), |error| Err(error.into()))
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
