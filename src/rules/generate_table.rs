//! A variant's `[generate]` table.

use std::borrow::Cow;
use std::sync::Arc;

use toml::Value;

use super::entry::Entry;
use super::language::Callable;
use super::{Canvas, Instance, Kind, Proposal, Proposing, Registry, RuleKind, with_shared};
use crate::error::Error;
use crate::marks::Colour;
use crate::words::list;

pub const GENERATE_KEYS: [&str; 2] = ["level", "givens"];
/// How often a rule is asked for a clue at one square, where some of them will not suit the settings.
const ATTEMPTS: usize = 8;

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
    pub kind: Arc<RuleKind>,
    pub proposing: Proposing,
    /// How many clues, if that is not the generator's choice.
    pub count: Option<usize>,
    /// Those that every clue gets.
    pub settings: toml::Table,
}

impl GenerateTable {
    /// Refuses a table with a key or a value that means nothing.
    pub fn read(table: &Instance, registry: &Registry) -> Result<Self, Error> {
        let mut wanted = Self::default();
        for entry in Entry::all(table) {
            match (entry.name, entry.value) {
                ("level", &Value::Integer(level @ 1..=7)) => wanted.level = Some(level as u8),
                ("level", _) => return Err(entry.must_be("a number from 1 to 7")),
                ("givens", _) => wanted.givens = Some(entry.natural()?),
                (key, value) => {
                    let mut request =
                        ClueRequest::usual(key, registry).map_err(|error| error.at(table.name_place(key)))?;
                    match value {
                        Value::Boolean(false) => continue,
                        Value::Boolean(true) => {}
                        Value::Table(_) => entry.fields("")?.iter().try_for_each(|field| request.adjust(field))?,
                        _ => return Err(entry.must_be("true, false, or a table such as { count = 6, size = [3, 5] }")),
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
        let kind = registry.find(key).ok().map(|(_, kind)| kind);
        if let Some(kind) = kind
            && let Some(proposing) = kind.proposing.clone()
        {
            let (key, kind, count) = (kind.key.clone(), Arc::clone(kind), proposing.count);
            return Ok(Self { key, kind, proposing, count, settings: toml::Table::new() });
        }
        let keys = registry.kinds().into_iter().filter(|kind| kind.proposing.is_some()).map(|kind| &*kind.key);
        let help = match kind.and_then(|kind| kind.program.as_ref()) {
            Some(program) if program.has_cells() => {
                "its definition says `generate = false`, or draws a setting's squares with `on`".to_owned()
            }
            Some(_) => format!("it has no `cells` to place, so write `{key} = true` under `[rules]`"),
            None => format!("it takes `level`, `givens`, and these rules: {}", list(keys.clone(), "and")),
        };
        Err(match kind {
            Some(_) => Error::new(format!("`[generate]` cannot invent `{key}`")).with_help(help),
            None => Error::new(format!("`[generate]` has no key `{key}`"))
                .with_help(help)
                .suggesting(key, keys.chain(GENERATE_KEYS)),
        })
    }

    fn adjust(&mut self, entry: &Entry<'_>) -> Result<(), Error> {
        match entry.name {
            "count" => self.count = Some(entry.natural()?),
            "size" => self.proposing.size = entry.size()?,
            "settings" => entry.fields("{ count = 3 }")?.iter().try_for_each(|setting| self.set(setting))?,
            _ => self.set(entry)?,
        }
        Ok(())
    }

    fn set(&mut self, entry: &Entry<'_>) -> Result<(), Error> {
        let parameters = with_shared(&self.kind.parameters).filter(|parameter| self.kind.can_fix(parameter));
        let Some(parameter) = parameters.clone().find(|parameter| parameter.name == entry.name) else {
            let names = ["count", "size"].into_iter().chain(parameters.map(|parameter| &*parameter.name));
            return Err(entry.unknown(&format!("`{}` under `[generate]`", self.key), names));
        };
        entry.check(parameter.kind)?;
        if parameter.kind == Kind::Text && ["colour", "color"].contains(&entry.name) {
            entry.text()?.parse::<Colour>().map_err(|error| error.at(entry.place()))?;
        }
        self.settings.insert(entry.name.to_owned(), entry.value.clone());
        Ok(())
    }

    /// Why no clue could be invented on a board, as far as can be told.
    pub fn advice(&self, load: impl FnOnce(Instance) -> Option<Error>) -> String {
        if self.kind.program.is_none() {
            return "try other settings, or another `size`, under `[generate]`".to_owned();
        }
        let mut sample = match self.kind.example.parse() {
            Ok(Value::Table(settings)) => Instance { settings: settings.into(), ..Instance::new(&*self.key) },
            cells => {
                cells.into_iter().fold(Instance::new(&*self.key), |sample, cells: Value| sample.with("cells", cells))
            }
        };
        sample.settings_mut().extend(self.settings.clone());
        match load(sample) {
            Some(error) => format!("a sample clue does not load: {error}"),
            None => "try another `size` under `[generate]`, or another `shape` in its definition's `generate`. A setting can \
                     be given numbers, and not squares".to_owned(),
        }
    }

    /// Whether the solution may have no place for a clue, through no fault of chance.
    pub fn may_never_fit(&self) -> bool {
        self.kind.program.is_some() || !self.settings.is_empty()
    }

    /// Whether each clue speaks of the others, so that taking one away or adding one may make the rest false.
    pub fn is_interlocked(&self) -> bool {
        self.kind.program.as_ref().is_some_and(|program| program.uses.others)
    }

    /// A clue at the canvas's anchor, with the settings that every clue gets.
    pub fn propose(&self, canvas: &mut Canvas<'_>) -> Option<Proposal> {
        if self.settings.is_empty() {
            return (self.proposing.propose)(canvas);
        }
        // A proposer in Rust may not heed a setting, so the rule itself judges the clue.
        let (board, filling) = (canvas.board(), canvas.filling());
        let is_sound = |proposal: &Proposal| {
            if self.kind.program.is_some() {
                return true;
            }
            let settings = proposal.instance(&self.key, board.layout).settings;
            // One that does not load is passed on, so that loading it reports why.
            let rule = self.kind.instantiate(Arc::unwrap_or_clone(settings), board, &mut 0);
            rule.map_or(true, |rule| rule.violations(board.layout, &filling).is_empty())
        };
        let proposals = std::iter::from_fn(|| (self.proposing.propose)(canvas)).take(ATTEMPTS);
        proposals.map(|proposal| proposal.with_all(&self.settings)).find(is_sound)
    }
}
