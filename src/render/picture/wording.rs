//! The rules in words, for a solver who has only the page.

use std::collections::BTreeSet;

use crate::layout::{Extent, JOINED, Layer, Layout, Position};
use crate::marks::{LayerLook, ValueLook};
use crate::puzzle::{Puzzle, Variant};
use crate::rules::is_built_in_description;
use crate::symbols::Symbol;
use crate::words;

/// Stands for the symbols until the format is known, since that decides how they are written.
pub const SYMBOLS: &str = "\u{1}";

/// One paragraph: what to write, the variant's `rules`, and what the signs of given layers mean.
pub fn for_puzzle(puzzle: &Puzzle, rules: &str) -> String {
    let (layout, looks, givens) = (puzzle.layout(), puzzle.variant().value_looks(), puzzle.givens());
    let aim = match () {
        () if puzzle.has_only_layers_open() || looks.board.resting.is_some() => None,
        () if looks.board.is_pictured() => {
            Some(format!("Make each square {}.", words::list(looks.board.values.iter().map(ValueLook::in_words), "or")))
        }
        () => Some(format!("Fill each square with {SYMBOLS}.")),
    };
    // A value has a sign of its own only while others of its layer are open.
    let is_signed = |entries: &[Option<Symbol>], value| entries.contains(&None) && entries.contains(&Some(value));
    let mut signs = Vec::new();
    if looks.board.resting.is_some_and(|value| is_signed(&givens[..layout.square_count()], value)) {
        signs.push("A square with a cross stays empty.".to_owned());
    }
    for (layer, look) in looks.on_board(layout) {
        let entries = &givens[layer.range()];
        let lines = layer.symbols().iter().filter(|&value| look.of(value).line.is_some() && is_signed(entries, value));
        signs.extend(lines.map(|value| format!("A broad dot or line in a square means “{}”.", layer.state(value))));
        if let Some(value) = look.resting.filter(|&value| look.of(value).is_bare() && is_signed(entries, value)) {
            signs.push(format!("A small ring at a square's top right means “{}”.", layer.state(value)));
        } else if !look.is_pictured() && entries.iter().any(Option::is_some) {
            signs.push(format!("A small number at a square's top right is its “{}”.", layer.name));
        }
    }
    if layout.borders().is_some_and(|(layer, _)| is_signed(&givens[layer.range()], JOINED)) {
        signs.push("A short stroke across an edge ties two squares of one region.".to_owned());
    }
    let ranges = layout.layers().iter().zip(&looks.layers).filter_map(|(layer, look)| layer_values(layer, look));
    let sentences = aim.into_iter().chain([rules.to_owned()]).chain(ranges).chain(signs);
    words::join(sentences.filter(|text| !text.is_empty()), " ")
}

/// What may be written in a layer of numbers. No rule need say so, and the page has no pad to show it.
fn layer_values(layer: &Layer, look: &LayerLook) -> Option<String> {
    let (name, symbols) = (layer.name(), layer.symbols());
    let values = alphabet(&Vec::from_iter(symbols.iter().map(|symbol| symbols.name(symbol).to_owned())));
    match layer.extent {
        Extent::Group { .. } => Some(format!("Each box of “{name}” takes {values}.")),
        Extent::Board if !look.is_pictured() => Some(format!("Each square's “{name}” is {values}.")),
        _ => None,
    }
}

/// What holds for every puzzle of a variant.
pub fn rules(variant: &Variant, legend: &BTreeSet<&str>, in_colour: bool) -> String {
    let mut sentences = Vec::from_iter(values(variant));
    sentences.extend(grids(variant.layout()));
    sentences.extend(words::merged(&variant.looks().sentences(in_colour)));
    sentences.extend(legend.iter().map(|&sentence| sentence.to_owned()));
    sentences
        .extend(variant.fog().map(|_| "On a screen, fog hides some squares until right entries lift it.".to_owned()));
    let mut words = sentences.iter().flat_map(|sentence| sentence.split(|letter: char| !letter.is_alphanumeric()));
    if words.any(|word| word.parse::<Position>().is_ok()) {
        sentences.push("(r2c3 is row 2 from the top, column 3 from the left.)".to_owned());
    }
    sentences.join(" ")
}

/// The setter's own words, as a paragraph. Where they hold rules, they keep their lines.
pub fn description(puzzle: &Puzzle) -> Option<String> {
    let untold = puzzle.has_unchecked_rules().then_some("It may have other rules, which its source does not state.");
    let own = puzzle.description().filter(|text| !is_built_in_description(text));
    let lines = own.or(untold)?.lines().map(str::trim).filter(|line| !line.is_empty());
    Some(words::join(lines, if puzzle.has_unchecked_rules() { "\n" } else { " " })).filter(|text| !text.is_empty())
}

/// What the symbols are worth, if they do not say so themselves and some rule may ask.
fn values(variant: &Variant) -> Option<String> {
    let symbols = variant.layout().symbols();
    let are_numerals = symbols.iter().all(|symbol| symbols.name(symbol).parse() == Ok(symbols.value(symbol)));
    let only_differ = variant.graph().has_only_units();
    (!are_numerals && !only_differ).then(|| format!("In that order, they count as 1 to {}.", symbols.count()))
}

fn grids(layout: &Layout) -> Option<String> {
    let grids @ [_, _, ..] = layout.grids() else { return None };
    let list = words::list(grids, "and");
    Some(format!("The board is {} grids, each with rows and columns of its own: {list}.", grids.len()))
}

/// "a number from 1 to 9", "one of 1–9 and A–G".
pub fn alphabet(names: &[String]) -> String {
    let follows =
        |one: &String, next: &String| match (one.parse::<u32>(), next.parse(), one.as_bytes(), next.as_bytes()) {
            (Ok(one), Ok(next), ..) => one.checked_add(1) == Some(next),
            (.., [one @ (b'A'..=b'Y' | b'a'..=b'y')], [next]) => one + 1 == *next,
            _ => false,
        };
    let runs: Vec<&[String]> = names.chunk_by(follows).collect();
    if let [[first, _, .., last]] = runs[..] {
        let noun = if first.parse::<u32>().is_ok() { "number" } else { "letter" };
        return format!("a {noun} from {first} to {last}");
    }
    let shortened = runs.into_iter().flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("{first}–{last}")],
        _ => run.to_vec(),
    });
    format!("one of {}", words::list(shortened, "and"))
}
