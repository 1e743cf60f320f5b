//! What the two WebAssembly modules share. They give JavaScript the library's public interface: whatever is not a number
//! or plain text crosses as JSON, whose types are in `web/src/core/types.ts`, and a failure is thrown as an `Error`.

use std::time::Duration;

use anydoku::play::Theme;
use anydoku::{Budget, Layout, Loader, Puzzle, Square, Symbol, SymbolSet};
use wasm_bindgen::JsError;

pub type Fallible<T> = Result<T, JsError>;

/// The longest that a setter or a learner is kept waiting.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn loader() -> Loader {
    Loader::new().without_files()
}

pub fn parse(toml: &str) -> Fallible<Puzzle> {
    Ok(loader().parse(toml)?)
}

pub fn budget() -> Budget {
    Budget::unlimited().with_timeout(PATIENCE)
}

pub fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

pub fn json(value: &impl serde::Serialize) -> Fallible<String> {
    Ok(serde_json::to_string(value)?)
}

/// What a screen reader calls a square.
pub fn label(layout: &Layout, square: Square, value: Option<Symbol>, is_given: bool) -> String {
    let value = value.map_or("empty", |value| layout.symbols_of(square).name(value));
    format!("{}, {value}{}", layout.name(square), if is_given { ", given" } else { "" })
}

/// The same for each square of a board that is not in play. An empty one is followed by any candidates.
pub fn labels(puzzle: &Puzzle, values: &[Option<Symbol>], candidates: &[SymbolSet]) -> Vec<String> {
    let layout = puzzle.layout();
    let at = |square: Square| {
        let value = values.get(square.index()).copied().flatten().or(puzzle.givens()[square.index()]);
        let label = label(layout, square, value, puzzle.givens()[square.index()].is_some());
        let Some(set) = candidates.get(square.index()).filter(|set| value.is_none() && !set.is_empty()) else {
            return label;
        };
        format!("{label}, could be {}", Vec::from_iter(set.iter().map(|own| layout.symbols().name(own))).join(" "))
    };
    layout.squares().map(at).collect()
}
