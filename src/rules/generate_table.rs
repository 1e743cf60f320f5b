//! A variant's `[generate]` table.

use std::borrow::Cow;
use std::sync::Arc;

use toml::Value;

use super::{Instance, Proposing, Registry, RuleKind};
use crate::error::Error;
use crate::words::list;

const OWN_KEYS: [&str; 2] = ["level", "givens"];
/// The most squares in an invented clue.
const MAX_SIZE: i64 = 64;

/// What a variant asks of the generator.
#[derive(Clone, Default)]
pub struct GenerateTable {
    /// The level to aim for when none is asked for.
    pub level: Option<u8>,
    /// Clues are added or redrawn until no more givens than this are needed, if that can be done.
    pub givens: Option<usize>,
    /// The rules to invent, in the order written.
    pub rules: Vec<ClueRequest>,
}

/// A rule whose clues are to be invented.
#[derive(Clone)]
pub struct ClueRequest {
    pub key: Cow<'static, str>,
    pub proposing: Proposing,
    /// How many clues, if that is not the generator's choice.
    pub count: Option<usize>,
}

impl GenerateTable {
    /// Refuses a table with a key or a value that means nothing.
    pub fn read(table: &Instance, registry: &Registry) -> Result<Self, Error> {
        let mut wanted = Self::default();
        for (key, value) in &table.settings {
            let misfit = |expected: &str| Error::new(format!("`{key}` must be {expected}")).at(table.value_place(key));
            match (key.as_str(), value) {
                ("level", &Value::Integer(level @ 1..=7)) => wanted.level = Some(level as u8),
                ("level", _) => return Err(misfit("a number from 1 to 7")),
                ("givens", value) => wanted.givens = Some(natural(value).ok_or_else(|| misfit("a number, 0 or more"))?),
                (_, value) => {
                    let mut request =
                        ClueRequest::usual(key, registry).map_err(|error| error.at(table.name_place(key)))?;
                    match value {
                        Value::Boolean(false) => continue,
                        Value::Boolean(true) => {}
                        Value::Table(settings) => request.adjust(settings, table)?,
                        _ => return Err(misfit("true, false, or a table such as { count = 6, size = [3, 5] }")),
                    }
                    wanted.rules.push(request);
                }
            }
        }
        Ok(wanted)
    }
}

impl ClueRequest {
    pub fn usual(key: &str, registry: &Registry) -> Result<Self, Error> {
        let request = |kind: &Arc<RuleKind>| {
            Some(Self { key: kind.key.clone(), proposing: kind.proposing.clone()?, count: None })
        };
        registry.kinds().iter().find(|kind| kind.key == key).and_then(request).ok_or_else(|| {
            let keys = registry.kinds().iter().filter(|kind| kind.proposing.is_some()).map(|kind| &*kind.key);
            let help = format!("it takes `level`, `givens`, and these rules: {}", list(keys.clone(), "and"));
            match registry.rank(key) {
                Ok(_) => Error::new(format!("`[generate]` cannot invent `{key}`")).with_help(help),
                Err(_) => Error::new(format!("`[generate]` has no key `{key}`"))
                    .with_help(help)
                    .suggesting(key, keys.chain(OWN_KEYS)),
            }
        })
    }

    fn adjust(&mut self, settings: &toml::Table, table: &Instance) -> Result<(), Error> {
        for (name, value) in settings {
            let fault =
                |message: String| Error::new(message).at(table.value_place(&self.key).map(|place| place.find(name, 0)));
            match (name.as_str(), value.as_array().map(Vec::as_slice)) {
                ("count", _) => {
                    self.count =
                        Some(natural(value).ok_or_else(|| fault("`count` must be a number, 0 or more".into()))?)
                }
                ("size", Some(&[Value::Integer(fewest @ 1..), Value::Integer(most @ ..=MAX_SIZE)]))
                    if fewest <= most =>
                {
                    self.proposing.size = [fewest as usize, most as usize];
                }
                ("size", _) => {
                    return Err(fault(format!(
                        "`size` must be the fewest squares and the most, from 1 to {MAX_SIZE}, such as [3, 5]"
                    )));
                }
                _ => {
                    return Err(fault(format!("`[generate]` has no setting `{name}` for a rule"))
                        .with_help("it takes `count` and `size`"));
                }
            }
        }
        Ok(())
    }
}

fn natural(value: &Value) -> Option<usize> {
    value.as_integer()?.try_into().ok()
}
