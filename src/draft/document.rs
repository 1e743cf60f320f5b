//! Changes to a TOML file that keep its comments and its layout.

use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use crate::error::Error;

#[derive(derive_more::Display)]
pub struct Document(DocumentMut);

impl Document {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut document = text.parse::<DocumentMut>().map_err(|error| Error::new(error.message()))?;
        // A file of comments alone would otherwise end with them.
        if document.is_empty() {
            let comments = document.trailing().clone();
            document.decor_mut().set_prefix(comments);
            document.set_trailing("");
        }
        Ok(Self(document))
    }

    pub fn get(&self, path: &[&str]) -> Option<&Item> {
        path.iter().try_fold(self.0.as_item(), |item, key| item.get(key))
    }

    /// The table at a path, which is made if need be. One within `[rules]` has dotted keys.
    fn table(&mut self, path: &[&str]) -> &mut dyn TableLike {
        path.iter().enumerate().fold(self.0.as_table_mut() as &mut dyn TableLike, |table, (depth, key)| {
            if !table.get(key).is_some_and(Item::is_table_like) {
                let mut inner = Table::new();
                inner.set_implicit(true);
                inner.set_dotted(depth > 0 && path[0] == "rules");
                table.insert(key, Item::Table(inner));
            }
            table.get_mut(key).and_then(Item::as_table_like_mut).expect("it was just made")
        })
    }

    /// Sets a key, or takes it away.
    pub fn set(&mut self, path: &[&str], value: Option<Value>) {
        let Some((key, parents)) = path.split_last().filter(|_| value.is_some() || self.get(path).is_some()) else {
            return;
        };
        let comments = assign(self.table(parents), key, value);
        self.keep(&comments);
    }

    /// Puts comments that have lost their place at the end of the file.
    fn keep(&mut self, comments: &str) {
        self.0.set_trailing(format!("{}{comments}", text(Some(self.0.trailing()))));
    }

    /// Adds an instance to those of a rule, on a line of its own.
    pub fn add(&mut self, key: &str, instance: InlineTable) {
        let rules = self.table(&["rules"]);
        match rules.get_mut(key) {
            Some(Item::ArrayOfTables(tables)) => tables.push(instance.into_table()),
            Some(Item::Value(Value::Array(items))) => push(items, instance),
            earlier => {
                let (mut items, earlier) = (Array::new(), earlier.and_then(|item| item.clone().into_value().ok()));
                let earlier = earlier.filter(|value| !value.is_bool());
                earlier.into_iter().for_each(|value| items.push_formatted(value.decorated("\n  ", "")));
                push(&mut items, instance);
                self.set(&["rules", key], Some(items.into()));
            }
        }
    }

    /// Changes a setting of the instance at a place among those that the file has of a rule.
    pub fn change(&mut self, key: &str, place: usize, name: &str, value: Option<Value>) {
        let table: Option<&mut dyn TableLike> = match self.table(&["rules"]).get_mut(key) {
            Some(Item::ArrayOfTables(tables)) => tables.get_mut(place).map(|table| table as _),
            Some(Item::Value(Value::Array(items))) => items.get_mut(place).and_then(as_table),
            Some(Item::Value(only)) => as_table(only),
            Some(Item::Table(table)) => Some(table),
            _ => None,
        };
        let comments = table.map(|table| assign(table, name, value)).unwrap_or_default();
        self.keep(&comments);
    }

    /// Takes away the instance at a place among those that the file has of a rule.
    pub fn remove(&mut self, key: &str, place: usize) {
        let (is_last, lost) = match self.table(&["rules"]).get_mut(key) {
            Some(Item::ArrayOfTables(tables)) => {
                let lost = tables.get(place).map(table_comments).unwrap_or_default();
                tables.remove(place);
                (tables.is_empty(), lost)
            }
            Some(Item::Value(Value::Array(items))) => {
                // A comment after the item before, or above this one, is in this one's prefix.
                let before = text(items.remove(place).decor().prefix()).trim_end().to_owned();
                match items.get_mut(place) {
                    Some(next) => {
                        let prefix = before + text(next.decor().prefix());
                        next.decor_mut().set_prefix(prefix);
                    }
                    None => items.set_trailing(on_new_line(&before, text(Some(items.trailing())))),
                }
                (items.is_empty(), String::new())
            }
            _ => (true, String::new()),
        };
        self.keep(&lost);
        if is_last {
            self.set(&["rules", key], None);
        }
    }
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Two stretches of blanks and comments, joined so that a comment in the first ends before the second.
fn on_new_line(first: &str, second: &str) -> String {
    format!("{first}{}{second}", if first.contains('#') && !second.starts_with('\n') { "\n" } else { "" })
}

/// The comments in some stretches that hold nothing else, a line each.
fn comments<'a>(stretches: impl IntoIterator<Item = Option<&'a RawString>>) -> String {
    let lines = stretches.into_iter().flat_map(|raw| text(raw).lines()).map(str::trim);
    lines.filter(|line| line.starts_with('#')).map(|line| format!("{line}\n")).collect()
}

fn table_comments(table: &Table) -> String {
    let inner = table.iter().map(|(key, _)| entry_comments(table, key));
    comments([table.decor().prefix(), table.decor().suffix()]) + &inner.collect::<String>()
}

fn entry_comments(table: &dyn TableLike, key: &str) -> String {
    let above = comments([table.key(key).and_then(|key| key.leaf_decor().prefix())]);
    above
        + &match table.get(key) {
            Some(Item::Table(inner)) => table_comments(inner),
            Some(Item::Value(value)) => comments([value.as_array().map(Array::trailing), value.decor().suffix()]),
            _ => String::new(),
        }
}

/// Sets a key where it stands, or takes it away. Gives the comments that went with it.
fn assign(table: &mut dyn TableLike, key: &str, value: Option<Value>) -> String {
    match (table.get_mut(key), value) {
        (Some(Item::Value(old)), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
            String::new()
        }
        (_, value) => {
            let lost = entry_comments(table, key);
            table.remove(key);
            if let Some(value) = value {
                // The blank before an inline table's closing brace belongs to its last value.
                for old in table.iter_mut().filter_map(|(_, item)| item.as_value_mut()) {
                    if text(old.decor().suffix()) == " " {
                        old.decor_mut().set_suffix("");
                    }
                }
                table.insert(key, Item::Value(value));
            }
            lost
        }
    }
}

/// An instance as a table, though it was written as its cells or as `true`.
fn as_table(value: &mut Value) -> Option<&mut dyn TableLike> {
    if !value.is_inline_table() {
        let mut table: InlineTable = value.as_str().map(|cells| ("cells", cells)).into_iter().collect();
        *table.decor_mut() = value.decor().clone();
        *value = table.into();
    }
    value.as_inline_table_mut().map(|table| table as _)
}

fn push(items: &mut Array, instance: InlineTable) {
    let only_cells = instance.get("cells").filter(|_| instance.len() == 1).cloned();
    if let Some(first) = items.get_mut(0).filter(|first| !text(first.decor().prefix()).contains('\n')) {
        first.decor_mut().set_prefix("\n  ");
    }
    // What follows the last item stays on its line.
    let mut before = String::new();
    if let Some(last) = items.iter_mut().last() {
        before += text(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    before += text(Some(items.trailing()));
    items.push_formatted(only_cells.unwrap_or(instance.into()).decorated(format!("{}\n  ", before.trim_end()), ""));
    items.set_trailing("\n");
    items.set_trailing_comma(true);
}
