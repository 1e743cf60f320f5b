//! Writes a definition as TOML that a person would want to edit.

use itertools::Itertools;
use toml::{Table, Value};

use super::{Alphabet, Definition, FORMAT_VERSION, SEPARATOR, drawings};
use crate::layout::{Extent, Layer, Layout, Position, Square};
use crate::rules::Instance;
use crate::symbols::{Symbol, Symbols};
use crate::words::{is_unprintable, join};

impl Definition {
    pub fn to_toml(&self) -> String {
        let about = &self.about;
        let size = self.size.as_ref().map(|size| match size.value.map(|side| side as i64) {
            [rows, columns] if rows == columns => Value::from(rows),
            sides => Value::from(sides.to_vec()),
        });
        let symbols = self.symbols.as_ref().map(|symbols| match symbols.value.clone() {
            Alphabet::Count(count) => Value::from(count as i64),
            Alphabet::Characters(characters) => Value::from(characters),
            Alphabet::Names(names) => Value::from(names),
        });
        let top = [
            ("format", Some(Value::from(FORMAT_VERSION))),
            ("name", about.name.clone().map(Value::from)),
            ("author", about.author.clone().map(Value::from)),
            ("source", about.source.clone().map(Value::from)),
            ("description", about.description.clone().map(Value::from)),
            ("size", size),
            ("symbols", symbols),
            ("look", self.look.as_ref().and_then(|table| table.settings.get("look").cloned())),
            ("grids", self.grids.clone().map(|grids| grids.value.into())),
            ("shape", self.shape.clone().map(|shape| shape.value.into())),
            ("givens", self.givens.clone().map(|givens| givens.value.into())),
            ("solution", self.solution.clone().map(|solution| solution.value.into())),
            ("unchecked", self.is_unchecked().then_some(Value::from(true))),
            ("fog", self.fog.as_ref().map(|fog| fog.value.written())),
        ];
        let mut text: String =
            top.iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", written(value.as_ref()?)))).collect();
        if !self.drawings.is_empty() {
            let lines =
                self.drawings.iter().map(|drawing| format!("  {},\n", written(&drawings::written(drawing).into())));
            text += &format!("drawings = [\n{}]\n", lines.collect::<String>());
        }
        for (section, tables) in [("layers", &self.layers), ("define", &self.defined)] {
            for table in tables {
                text += &format!("\n[{section}.{}]\n", key(&table.key));
                text.extend(assignments(&table.settings).map(|line| line + "\n"));
            }
        }
        text += "\n[rules]\n";
        for key in self.rules.iter().map(|instance| &instance.key).unique() {
            text += &rule(&self.rules.iter().filter(|instance| instance.key == *key).collect_vec());
        }
        if let Some(generate) = &self.generate {
            text += "\n[generate]\n";
            text.extend(assignments(&generate.settings).map(|line| line + "\n"));
        }
        text
    }
}

/// A filling as a picture of the board.
pub fn filling(layout: &Layout, filling: &[Option<Symbol>]) -> String {
    picture(layout, layout.symbols(), filling)
}

/// One layer of a filling, in the same way.
pub fn layer_filling(layout: &Layout, layer: &Layer, filling: &[Option<Symbol>]) -> String {
    let (symbols, entries) = (layer.symbols(), &filling[layer.range()]);
    match layer.extent {
        Extent::Board | Extent::Regions => picture(layout, symbols, entries),
        Extent::Group { columns, .. } => {
            join(entries.chunks(columns).map(|row| join(row.iter().map(|&entry| symbols.entry(entry)), " ")), "\n")
        }
        Extent::Borders(_) => match layout.region_names(filling) {
            Some(names) => in_rows(layout, names.iter().map(String::len).max(), |square| &names[square.index()]),
            None => layout.known_borders(filling).chunks(8).map(|line| line.join(" ") + "\n").collect(),
        },
    }
}

fn picture(layout: &Layout, symbols: &Symbols, entries: &[Option<Symbol>]) -> String {
    let width = symbols.iter().map(|symbol| symbols.name(symbol).chars().count()).max();
    in_rows(layout, width, |square| symbols.entry(entries[square.index()]))
}

fn in_rows<'a>(layout: &Layout, width: Option<usize>, text: impl Fn(Square) -> &'a str) -> String {
    let (width, entry) = (width.unwrap_or(1), |position| layout.square_at(position).map_or("", &text));
    let row =
        |row| join((0..layout.columns()).map(|column| format!("{:>width$}", entry(Position::new(row, column)))), " ");
    (0..layout.rows()).map(|index| row(index).trim_end().to_owned() + "\n").collect()
}

/// All the instances of one rule.
fn rule(instances: &[&Instance]) -> String {
    let key = key(&instances[0].key);
    let push_item = |text: &mut String, instance: &Instance| match instance.settings.iter().exactly_one() {
        Ok((name, cells @ Value::String(_))) if name == "cells" => push_value(text, cells),
        _ => push_table(text, &instance.settings),
    };
    let [before, after, end] = match instances {
        [only] if only.settings.is_empty() => return format!("{key} = true\n"),
        [only] if !only.settings.contains_key("cells") => {
            return assignments(&only.settings).map(|line| format!("{key}.{line}\n")).collect();
        }
        [_] => ["", "", "]\n"],
        _ => ["\n  ", ",", "\n]\n"],
    };
    let mut text = key + " = [";
    for instance in instances {
        text += before;
        push_item(&mut text, instance);
        text += after;
    }
    text + end
}

fn assignments(table: &Table) -> impl Iterator<Item = String> {
    table.iter().map(|(name, value)| format!("{} = {}", key(name), written(value)))
}

fn key(name: &str) -> String {
    let mut text = String::new();
    push_key(&mut text, name);
    text
}

fn written(value: &Value) -> String {
    let mut text = String::new();
    push_value(&mut text, value);
    text
}

fn push_key(text: &mut String, name: &str) {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_bare { *text += name } else { push_quoted(text, name, false) }
}

fn push_value(text: &mut String, value: &Value) {
    match value {
        // A line `# ---` would part a stream of puzzles, so text with one stays on one line.
        Value::String(own) => push_quoted(text, own, own.contains('\n') && !own.contains(SEPARATOR)),
        Value::Array(items) => {
            text.push('[');
            for (place, item) in items.iter().enumerate() {
                *text += if place == 0 { "" } else { ", " };
                push_value(text, item);
            }
            text.push(']');
        }
        Value::Table(table) => push_table(text, table),
        Value::Integer(number) => *text += &number.to_string(),
        other => *text += &other.to_string(),
    }
}

fn push_table(text: &mut String, table: &Table) {
    text.push('{');
    for (place, (name, value)) in table.iter().enumerate() {
        *text += if place == 0 { " " } else { ", " };
        push_key(text, name);
        *text += " = ";
        push_value(text, value);
    }
    *text += if table.is_empty() { "}" } else { " }" };
}

/// The `toml` crate would write some characters that a terminal obeys as they are.
fn push_quoted(text: &mut String, own: &str, has_lines: bool) {
    *text += if has_lines { "\"\"\"\n" } else { "\"" };
    for character in own.chars() {
        match character {
            '"' | '\\' => text.extend(['\\', character]),
            '\n' => *text += if has_lines { "\n" } else { "\\n" },
            _ if is_unprintable(character) => *text += &format!("\\u{:04X}", u32::from(character)),
            _ => text.push(character),
        }
    }
    *text += if has_lines { "\"\"\"" } else { "\"" };
}
