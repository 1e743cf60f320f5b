//! A setter's questions, a call each, so that the quick answers do not wait for the slow.

use anydoku::{
    Candidate, CheckOptions, GenerateOptions, Generator, Outcome, Puzzle, Rated, Reason, SearchOptions, Square,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use anydoku_wasm::{Fallible, budget, json, parse};

fn search() -> SearchOptions {
    SearchOptions::default().with_budget(budget())
}

/// Whether it has no solution, one or many, and one of them.
#[wasm_bindgen]
pub fn verdict(toml: &str) -> Fallible<String> {
    let outcome = parse(toml)?.solve(&search())?;
    let count = match outcome {
        Outcome::NoSolution => "none",
        Outcome::Unique(_) => "one",
        _ => "many",
    };
    Ok(json!({ "count": count, "solution": outcome.solution() }).to_string())
}

/// For each square, the symbols that it holds in some solution. Pass it on as text: the numbers have 64 bits.
#[wasm_bindgen(js_name = trueCandidates)]
pub fn true_candidates(toml: &str) -> Fallible<String> {
    json(&parse(toml)?.candidates(&search())?)
}

/// The parts that clash if it has no solution, or those that are spare if it has one.
#[wasm_bindgen]
pub fn blame(toml: &str) -> Fallible<String> {
    let (puzzle, mut options) = (parse(toml)?, CheckOptions::default());
    (options.search, options.redundancy) = (search(), true);
    let check = puzzle.check(&options)?;
    let parts = match check.reason.clone().transpose()? {
        Some(Reason::Conflict(conflict)) => {
            let rules = conflict.rules.iter().map(|rule| json!({ "title": rule, "squares": [] }));
            parts(&puzzle, &conflict.givens, &conflict.clues).into_iter().chain(rules).collect()
        }
        Some(Reason::Redundancy(spare)) => parts(&puzzle, &spare.givens, &spare.clues),
        _ => Vec::new(),
    };
    let fault = check.claimed_solution_fault.as_deref();
    Ok(json!({ "parts": parts, "isCutShort": check.is_cut_short(), "claimFault": fault }).to_string())
}

fn parts(puzzle: &Puzzle, givens: &[Candidate], clues: &[usize]) -> Vec<Value> {
    let layout = puzzle.layout();
    let part = |title: String, squares: &[Square], clue| json!({ "title": title, "squares": squares, "clue": clue });
    let given = |&Candidate { square, symbol, .. }: &Candidate| {
        part(format!("the {} at {}", layout.symbols_of(square).name(symbol), layout.name(square)), &[square], None)
    };
    let blamed = puzzle.clues().enumerate().filter(|(place, _)| clues.contains(place));
    blamed.map(|(place, clue)| part(clue.title, &clue.squares, Some(place))).chain(givens.iter().map(given)).collect()
}

/// Its level and hardest technique, if it has one solution.
#[wasm_bindgen]
pub fn rate(toml: &str) -> Fallible<String> {
    let Rated::Unique(rating) = parse(toml)?.rate(&budget())? else { return json(&()) };
    let level = rating.level;
    Ok(json!({ "level": level.number(), "name": level.name(), "hardest": rating.hardest.title() }).to_string())
}

/// Its givens with those added that leave one solution, as a line.
#[wasm_bindgen]
pub fn finish(toml: &str, seed: u32) -> Fallible<String> {
    let mut options = GenerateOptions::default();
    (options.finish, options.seed) = (true, seed.into());
    let made = Generator::new(&parse(toml)?, &options)?.unrated_puzzles(&[0], &budget())?;
    Ok(made.iter().map(|puzzle| puzzle.layout().line(puzzle.givens())).collect())
}
