//! A solving path: worked out in a worker, and drawn in the page.

use anydoku::print::Diagram;
use anydoku::{Ending, ExplainOptions, Explanation, Puzzle};
use anydoku_wasm::{Fallible, budget, json, labels, parse, theme};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Each step in words, how the path ends, and the whole of it as text for a `Board`.
#[wasm_bindgen]
pub fn explain(toml: &str) -> Fallible<String> {
    let puzzle = parse(toml)?;
    let path = puzzle.explain(&ExplainOptions::default().with_budget(budget()))?;
    let steps = path.steps.iter();
    let steps = steps.map(|step| json!({ "title": step.title, "text": step.text, "level": step.difficulty.level() }));
    let ending = match path.ending {
        Ending::Solved => "solved",
        Ending::Multiple { .. } => "many",
        Ending::NoSolution => "none",
        _ => "stalled",
    };
    let (title, steps, whole) = (puzzle.name(), Value::from_iter(steps), json(&path)?);
    Ok(json!({ "title": title, "rules": puzzle.rules(), "steps": steps, "ending": ending, "whole": whole }).to_string())
}

#[wasm_bindgen]
pub struct Board(Puzzle, Explanation);

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(toml: &str, path: &str) -> Fallible<Self> {
        Ok(Self(parse(toml)?, serde_json::from_str(path)?))
    }

    /// The picture of the step at a place, or after the last of where the path ends.
    pub fn show(&self, place: usize, is_dark: bool) -> String {
        let Self(puzzle, path) = self;
        let mut values = puzzle.givens().to_vec();
        for placed in path.steps.iter().take(place).flat_map(|step| step.placed()) {
            values[placed.square.index()] = Some(placed.symbol);
        }
        let mut candidates = path.start.clone();
        path.steps.iter().take(place).for_each(|step| step.apply(&mut candidates));
        let end = || Diagram::new(puzzle).with_values(&values).with_candidates(&path.end()).with_coordinates();
        let scene = Diagram::of_path(puzzle, path).nth(place).unwrap_or_else(end).scene(theme(is_dark));
        json!({ "scene": scene, "labels": labels(puzzle, &values, &candidates) }).to_string()
    }
}
