//! Reads the tables under `[layers]`.

use super::Definition;
use crate::error::Error;
use crate::layout::{Extent, Layer, Layout, Position, REGION};
use crate::rules::{Entry, Instance, Kind, is_free_name, is_layer_name};
use crate::symbols::{Symbol, Symbols};
use crate::variables::MAX_VARIABLES;
use crate::words::{counted, printable_line};

/// Each key of a layer, with what it holds.
pub const LAYER_KEYS: &[(&str, &str)] = &[
    ("values", "the whole numbers that each unknown can be ([0, 1])"),
    ("states", "what each value says of a square, such as [\"unshaded\", \"shaded\"]"),
    ("givens", "a value or `.` for each unknown"),
    ("solution", "a value for each unknown"),
    ("helper", "true if it is no part of the answer"),
    ("size", "a count, or [rows, columns], for unknown numbers next to the board"),
    ("look", "how its values are drawn, such as { fill = \"grey\" }"),
];

/// The keys that belong to one puzzle, and not to its variant.
const FILLINGS: [&str; 2] = ["givens", "solution"];

const MAX_LAYERS: usize = 64;

/// A board with a definition's layers and, if the solver finds the regions, with their borders.
pub fn laid(layout: Layout, definition: &Definition, finds_regions: bool) -> Result<Layout, Error> {
    if definition.layers.is_empty() && !finds_regions {
        return Ok(layout);
    }
    let mut layers = if finds_regions { layout.region_layers().into() } else { Vec::new() };
    for table in &definition.layers {
        if table.key == REGION && finds_regions {
            match Entry::all(table).find(|entry| !FILLINGS.contains(&entry.name)) {
                Some(extra) => return Err(extra.unknown("the layer that `chaos` makes", FILLINGS.into_iter())),
                None => continue,
            }
        }
        let same = |layer: &Layer| layer.name.replace('-', "_") == table.key.replace('-', "_");
        if layers.len() >= MAX_LAYERS {
            return Err(Error::new(format!("a puzzle has at most {MAX_LAYERS} layers")).at(table.key_place()));
        } else if layers.iter().any(same) {
            return Err(Error::new(format!("`{}` has the name of another layer", table.key)).at(table.key_place()));
        }
        layers.push(layer(table)?);
    }
    let count = layout.square_count() + layers.iter().map(|layer| layout.size_of(&layer.extent)).sum::<usize>();
    if count > MAX_VARIABLES {
        let error =
            Error::new(format!("the squares and layers come to {count} unknowns, and the limit is {MAX_VARIABLES}"));
        return Err(error.at(definition.layers.last().and_then(Instance::key_place)));
    }
    let layout = layout.with_layers(layers);
    let mut layers = layout.all_layers().to_vec();
    for layer in layers.iter_mut().filter(|layer| layer.is_helper && layer.extent != Extent::Regions) {
        layer.fixed = written(&layout, layer, definition, "givens")?.unwrap_or_default();
    }
    Ok(layout.with_layers(layers))
}

fn layer(table: &Instance) -> Result<Layer, Error> {
    let (name, keys) = (&table.key, LAYER_KEYS.iter().map(|&(key, _)| key));
    if !is_layer_name(&name.replace('-', "_")) || name.split('-').any(|part| part.parse::<Position>().is_ok()) {
        let help = match name.as_str() {
            REGION => "the rule `chaos = true` makes that layer",
            _ => "start with a letter, and avoid the names of squares and the words of expressions, such as `row`",
        };
        return Err(Error::new(format!("`{name}` cannot name a layer")).with_help(help).at(table.key_place()));
    } else if let Some(extra) = Entry::all(table).find(|entry| keys.clone().all(|known| known != entry.name)) {
        return Err(extra.unknown("a layer", keys));
    }
    let entry = |key| Entry::of(table, key);
    let values: Vec<i64> = match entry("values") {
        Some(values) => values
            .check(Kind::Integers)
            .map(|()| values.items())?
            .iter()
            .filter_map(|item| item.value.as_integer())
            .collect(),
        None => vec![0, 1],
    };
    let at_values = |error: Error| error.at(table.value_place("values"));
    let symbols = Symbols::of_values(values.iter().copied()).map_err(at_values)?;
    if symbols.count() < values.len() {
        return Err(at_values(Error::new("a value is listed twice")));
    }
    let mut layer = Layer::new(name, symbols, entry("size").as_ref().map_or(Ok(Extent::Board), group)?);
    layer.is_helper = entry("helper").as_ref().map_or(Ok(false), Entry::switch)?;
    if let Some(solution) = entry("solution").filter(|_| layer.is_helper) {
        return Err(solution.name_error("a helper is no part of the answer, so it has no `solution`"));
    } else if layer.extent != Extent::Board && !is_free_name(name) {
        let error = Error::new(format!("`{name}` means something else in a test, so it cannot name a group"));
        return Err(error.with_help("choose a longer name, such as `total`").at(table.key_place()));
    }
    if let Some(states) = entry("states") {
        let words = states.items().iter().map(|item| item.text().map(printable_line)).collect::<Result<Vec<_>, _>>()?;
        if words.len() != values.len() || words.iter().any(|word| word.trim().is_empty()) {
            return Err(states.must_be(&format!("a word for each of the {}", counted(values.len(), "value"))));
        }
        let mut paired: Vec<_> = values.into_iter().zip(words).collect();
        paired.sort();
        layer.states = paired.into_iter().map(|(_, word)| word).collect();
    }
    Ok(layer)
}

fn group(size: &Entry<'_>) -> Result<Extent, Error> {
    let side = |item: &Entry<'_>| item.natural().ok().filter(|side| (1..=MAX_VARIABLES).contains(side));
    match size.items().iter().map(side).collect::<Vec<_>>()[..] {
        [Some(columns)] => Ok(Extent::Group { rows: 1, columns }),
        [Some(rows), Some(columns)] => Ok(Extent::Group { rows, columns }),
        _ => Err(size.must_be(&format!("a count from 1 to {MAX_VARIABLES}, or [rows, columns]"))),
    }
}

/// What a layer's table has under `givens` or `solution`.
fn written(
    layout: &Layout,
    layer: &Layer,
    definition: &Definition,
    key: &str,
) -> Result<Option<Vec<Option<Symbol>>>, Error> {
    let table = definition.layers.iter().find(|table| table.key == layer.name);
    let entry = table.and_then(|table| Entry::of(table, key));
    entry.map(|entry| layout.layer_filling(layer, entry.text()?, entry.place().as_ref())).transpose()
}

/// Puts in a filling what the layers of a definition have under `givens` or `solution`.
pub fn fill(
    layout: &Layout,
    definition: &Definition,
    key: &str,
    filling: &mut Option<Vec<Option<Symbol>>>,
) -> Result<(), Error> {
    for layer in layout.layers() {
        if let Some(entries) = written(layout, layer, definition, key)? {
            let own = &mut filling.get_or_insert_with(|| vec![None; layout.answer_count()])[layer.range()];
            if own.iter().any(Option::is_some) {
                let place = definition
                    .layers
                    .iter()
                    .find(|table| table.key == layer.name)
                    .and_then(|table| table.name_place(key));
                return Err(Error::new(format!("the board's `{key}` has this layer too, after a `/`")).at(place));
            }
            own.copy_from_slice(&entries);
        }
    }
    Ok(())
}

impl Definition {
    /// Its board and rules, without what belongs to one puzzle.
    pub fn rules_alone(&self) -> Self {
        let mut rules = Self { about: Default::default(), givens: None, solution: None, ..self.clone() };
        for table in &mut rules.layers {
            let is_helper = table.settings.get("helper").and_then(toml::Value::as_bool) == Some(true);
            table.settings_mut().retain(|key, _| is_helper || !FILLINGS.contains(&key));
        }
        rules.layers.retain(|table| table.key != REGION || !table.settings.is_empty());
        rules
    }

    /// Sets one key of a layer's table, which it adds if need be.
    pub(super) fn set_in_layer(&mut self, layer: &str, key: &str, text: String) {
        match self.layers.iter_mut().find(|table| table.key == layer) {
            Some(table) => _ = table.settings_mut().insert(key.to_owned(), text.into()),
            None => self.layers.push(Instance::new(layer).with(key, text)),
        }
    }
}
