//! A puzzle that is being set.

use anydoku::draft::{self, ClueTool, Gesture};
use anydoku::play::Emphasis;
use anydoku::print::Diagram;
use anydoku::{ClueView, Error, Puzzle, Square, Symbol, SymbolSet};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use anydoku_wasm::{Fallible, json, labels, loader, theme};

/// While its text does not load, it shows the last puzzle that did.
#[wasm_bindgen]
pub struct Draft {
    draft: draft::Draft,
    loaded: draft::Draft,
    tools: Vec<ClueTool>,
}

/// What to draw on the board beside the puzzle.
#[derive(Deserialize)]
struct Notes {
    solution: Option<Vec<Option<Symbol>>>,
    candidates: Option<String>,
    selected: Vec<Square>,
    faults: Vec<Square>,
    noted: Vec<Square>,
}

#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        let loaded = draft::Draft::new(&loader(), "");
        let mut draft = Self { draft: loaded.clone(), loaded, tools: Vec::new() };
        draft.write(text);
        draft
    }

    pub fn write(&mut self, text: &str) {
        self.draft = draft::Draft::new(&loader(), text);
        if self.draft.puzzle().is_ok() {
            self.loaded = self.draft.clone();
        }
    }

    /// Gives a sentence on what else the edit took away, if anything.
    pub fn edit(&mut self, edit: &str) -> Fallible<Option<String>> {
        let note = self.draft.apply(&serde_json::from_str(edit)?)?;
        self.loaded = self.draft.clone();
        Ok(note)
    }

    pub fn text(&self) -> String {
        self.draft.text().to_owned()
    }

    /// The puzzle as TOML that depends on no variant and has no comments, if it loads.
    pub fn toml(&self) -> Option<String> {
        self.draft.puzzle().ok().map(Puzzle::to_toml)
    }

    /// Finds the tools afresh, as is needed when the file's own kinds change.
    pub fn tools(&mut self) -> Fallible<String> {
        self.tools = self.loaded.tools();
        json(&self.tools)
    }

    /// A close-up of the example of the tool with this key, as an SVG picture.
    pub fn example(&self, key: &str, is_dark: bool) -> Option<String> {
        let tool = self.tools.iter().find(|tool| tool.key == key)?;
        let example = tool.example.as_ref()?;
        let mut scene = Diagram::new(example).scene(theme(is_dark));
        let clue = example.clues().find(|clue| clue.definition.key() == key)?;
        let mut places: Vec<[f32; 4]> = clue.squares.iter().filter_map(|at| *scene.places.get(at.index())?).collect();
        if let (Gesture::Outside | Gesture::Diagonal, &[first, second, ..]) = (tool.gesture, &places[..]) {
            places = vec![first, std::array::from_fn(|part| 2.0 * first[part] - second[part])];
        }
        scene.frame = square_around(&places).unwrap_or(scene.frame);
        Some(scene.svg())
    }

    /// What could follow some text.
    pub fn completions(&self, before: &str) -> Fallible<String> {
        json(&self.loaded.completions(before, before.len()))
    }

    /// The board's picture, and what a screen reader says of each square.
    pub fn scene(&self, notes: &str, is_dark: bool) -> Fallible<String> {
        let (puzzle, notes) = (self.puzzle()?, serde_json::from_str::<Notes>(notes)?);
        let mut sets: Vec<SymbolSet> = serde_json::from_str(notes.candidates.as_deref().unwrap_or("[]"))?;
        // A square that could hold anything is left blank, so that what the clues have done stands out.
        sets.iter_mut().filter(|set| **set == puzzle.layout().symbols().all()).for_each(|set| *set = SymbolSet::EMPTY);
        let solution = notes.solution.unwrap_or_default();
        let scene = Diagram::new(puzzle).with_values(&solution).with_candidates(&sets).scene(theme(is_dark));
        let scene = scene.with_mist(puzzle).with(&notes.noted, Emphasis::Noted).with(&notes.faults, Emphasis::Fault);
        let scene = scene.with(&notes.selected, Emphasis::Selected);
        Ok(json!({ "scene": scene, "labels": labels(puzzle, &solution, &sets) }).to_string())
    }

    pub fn view(&self) -> Fallible<String> {
        let puzzle = self.puzzle()?;
        let (layout, symbols) = (puzzle.layout(), puzzle.layout().symbols());
        let clue = |clue: ClueView| {
            let key = clue.definition.key();
            let fields = self.tools.iter().filter(|tool| tool.key == key).flat_map(|tool| &tool.fields);
            json!({
                "key": key,
                "title": clue.title,
                "sentence": clue.sentence,
                "squares": clue.squares,
                "settings": Value::from_iter(fields.map(|field| (field.name.clone(), field.text_in(&clue)))),
            })
        };
        Ok(json!({
            "fault": self.draft.puzzle().err().map(|error| fault(error, self.draft.text())),
            "name": puzzle.name(),
            "author": puzzle.author(),
            "description": puzzle.description(),
            "size": [layout.rows(), layout.columns()],
            "symbols": Value::from_iter(symbols.iter().map(|symbol| symbols.name(symbol))),
            "givens": puzzle.givens(),
            "labels": labels(puzzle, &[], &[]),
            "clues": Value::from_iter(puzzle.clues().map(clue)),
            "isUnchecked": puzzle.has_unchecked_rules(),
        })
        .to_string())
    }

    fn puzzle(&self) -> Fallible<&Puzzle> {
        Ok(self.loaded.puzzle().map_err(Error::clone)?)
    }
}

/// Its place is counted as JavaScript counts.
fn fault(error: &Error, text: &str) -> Value {
    let span = error.span().filter(|_| error.file() == Some(draft::Draft::NAME)).unwrap_or(0..0);
    let units = |bytes: usize| text.get(..bytes).map_or(0, |before| before.encode_utf16().count());
    json!({
        "message": error.message(), "help": error.help(), "line": error.line(),
        "from": units(span.start), "to": units(span.end),
    })
}

/// The smallest square that holds some frames, with a margin. A frame is its left, top, width and height.
fn square_around(frames: &[[f32; 4]]) -> Option<[f32; 4]> {
    const MARGIN: f32 = 12.0;
    let span = |axis: usize| {
        let start = frames.iter().map(|frame| frame[axis]).reduce(f32::min)?;
        Some((start, frames.iter().map(|frame| frame[axis] + frame[axis + 2]).fold(start, f32::max) - start))
    };
    let ((left, width), (top, height)) = (span(0)?, span(1)?);
    let side = width.max(height) + 2.0 * MARGIN;
    Some([left - MARGIN, top - MARGIN, side, side])
}
