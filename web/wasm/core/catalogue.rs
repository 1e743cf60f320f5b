//! What the menus offer, and the statistics.

use anydoku::play::{Colour, Preset, Recipe, Tally, WinRecord, clock_text};
use anydoku::print::Diagram;
use anydoku::{Level, Symmetry};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use anydoku_wasm::{Fallible, loader, parse, theme};

/// The variants, levels, techniques, presets and colours.
#[wasm_bindgen]
pub fn catalogue() -> Fallible<String> {
    let loader = loader();
    let variant = |name: String| {
        let puzzle = loader.variant(&name)?;
        Ok(json!({ "title": puzzle.name(), "about": puzzle.description(), "name": name }))
    };
    let technique = |(technique, idea): (anydoku::Technique, &str)| json!({ "id": technique, "title": technique.title(), "level": technique.level().number(), "idea": idea });
    let variants = Recipe::variant_choices(&loader).into_iter().map(variant).collect::<Fallible<Value>>()?;
    let presets = Preset::ALL.iter().map(|preset| json!({ "name": preset.name(), "about": preset.about() }));
    Ok(json!({
        "variants": variants,
        "levels": Value::from_iter(Level::ALL.map(Level::name)),
        "techniques": Value::from_iter(Recipe::technique_choices().into_iter().map(technique)),
        "presets": Value::from_iter(presets),
        "colours": Value::from_iter(Colour::ALL.iter().map(|colour| colour.name())),
    })
    .to_string())
}

/// The names of the symmetries that fit the board of some variants.
#[wasm_bindgen]
pub fn symmetries(variants: Vec<String>) -> Fallible<Vec<String>> {
    let puzzle = loader().combined(&variants)?;
    Ok(Symmetry::ALL.iter().filter(|symmetry| symmetry.fits(puzzle.layout())).map(|it| it.name().into()).collect())
}

/// A puzzle's board as an SVG picture.
#[wasm_bindgen]
pub fn picture(toml: &str, is_dark: bool) -> Fallible<String> {
    let puzzle = parse(toml)?;
    Ok(Diagram::new(&puzzle).scene(theme(is_dark)).svg())
}

/// What some records of wins add up to: in all, and then by variant and level.
#[wasm_bindgen]
pub fn statistics(wins: Vec<String>, today: u32) -> String {
    let wins: Vec<WinRecord> = wins.iter().filter_map(|win| serde_json::from_str(win).ok()).collect();
    let row = |tally: Tally| {
        json!({
            "variant": tally.best.variant,
            "level": tally.best.level.map(Level::number),
            "solved": tally.solved,
            "best": clock_text(tally.best.time),
            "average": clock_text(tally.average),
            "streak": tally.streak,
            "longestStreak": tally.longest_streak,
        })
    };
    Value::from_iter(Tally::of(&wins, today).into_iter().chain(Tally::by_kind(&wins, today)).map(row)).to_string()
}
