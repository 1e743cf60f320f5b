//! Taking a puzzle in, and giving it out as text.

use anydoku::play::{Action, Game, Options, is_save};
use anydoku::{Importer, OutputFormat};
use anydoku_wasm::{Fallible, loader, parse};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The first puzzle in a file of any format, or a saved game: as a save, as TOML, and with any warnings.
#[wasm_bindgen]
pub fn open(bytes: &[u8], name: &str) -> Fallible<String> {
    let (mut game, mut warnings) = (Game::without_formats(loader(), Options::default()), Vec::new());
    if is_save(bytes) {
        game.load(bytes, name)?;
    } else {
        let mut all = Importer::new(&loader()).read(bytes, name);
        let found = all.next().ok_or_else(|| JsError::new(&format!("{name} holds no puzzle")))??;
        warnings = found.warnings;
        warnings.extend(all.next().map(|_| format!("only the first puzzle of {name} is used")));
        game.apply(Action::Open(found.puzzle));
    }
    let toml = game.playthrough().puzzle().to_toml();
    Ok(json!({ "save": game.save(), "toml": toml, "warnings": warnings }).to_string())
}

/// A link to SudokuPad, with warnings of what it leaves behind.
#[wasm_bindgen(js_name = sudokuPadLink)]
pub fn sudokupad_link(toml: &str) -> Fallible<String> {
    let exported = parse(toml)?.export(OutputFormat::Sudokupad)?;
    Ok(json!({ "text": exported.text.trim_end(), "warnings": exported.warnings }).to_string())
}
