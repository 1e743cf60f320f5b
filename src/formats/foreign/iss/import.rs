//! Goes through the items, and puts each clue in the puzzle or in a choice of an `Or`.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::sync::LazyLock;

use itertools::Itertools;
use toml::{Table, Value};

use super::arguments::{has_bit, number, sextets};
use super::cell::{Cell, Group, Groups};
use super::either::{self, Claim};
use super::grid::Grid;
use super::items::Item;
use super::types::{Form, WITH_ZERO, form};
use crate::error::{Error, prefixed};
use crate::formats::foreign::draft::{Draft, cells_text, on, weight};
use crate::rules::Instance;

static KINDS: LazyLock<Table> =
    LazyLock::new(|| include_str!("kinds.toml").parse().expect("the built-in kinds are TOML"));

pub struct Import<'a> {
    pub draft: Draft,
    pub grid: Grid,
    pub groups: Groups<'a>,
    /// The values that givens leave to cells of a `Var`.
    pub limits: HashMap<Cell<'a>, Vec<i64>>,
    /// The groups that a `ConnectedValues` is about.
    pub connected_groups: HashSet<Group<'a>>,
    /// The key of each machine's kind and whether it reads breaks, by its type, its code and its name.
    pub machines: HashMap<[&'a str; 3], (String, bool)>,
    /// What the choice of an `Or` that is being read says so far.
    choice: Option<Vec<Claim<'a>>>,
    /// How far down and right a `Replicate` moves each square.
    shift: Option<[isize; 2]>,
    /// How many kinds have been defined for an `Or`.
    eithers: usize,
}

/// Lists of squares as the setting of a defined kind.
pub fn groups<T: Display>(lists: &[Vec<T>]) -> Value {
    let group = |cells: &Vec<T>| Vec::from_iter((!cells.is_empty()).then(|| cells_text(cells)));
    lists.iter().map(group).collect_vec().into()
}

impl<'a> Import<'a> {
    pub fn new(text: &'a str) -> Result<Self, Error> {
        let (grid, draft) = Grid::read(text)?;
        let (groups, (limits, connected_groups, machines)) = (Groups::read(text, draft.board)?, Default::default());
        Ok(Self { draft, grid, groups, limits, connected_groups, machines, choice: None, shift: None, eithers: 0 })
    }

    pub fn all(&mut self, items: &[Item<'a>]) -> Result<(), Error> {
        items.iter().try_for_each(|item| self.item(item))
    }

    fn item(&mut self, item: &Item<'a>) -> Result<(), Error> {
        if self.shift.is_some() {
            // Copies of copies take time even if they add no rule.
            self.draft.spend(1 + item.arguments.iter().map(|argument| 1 + argument.len()).sum::<usize>() / 20)?;
        }
        match item.name {
            "And" => self.all(&item.members),
            "Or" => self.either(&item.members),
            "Replicate" => self.replicate(item),
            name => self.clue(item).map_err(|error| prefixed(&format!("in `.{name}~…`, "), &error)),
        }
    }

    fn clue(&mut self, item: &Item<'a>) -> Result<(), Error> {
        let (first, rest) = item.first_and_rest();
        self.check_grid(item.name)?;
        self.check_regions(item)?;
        match form(item.name).unwrap_or(Form::Special) {
            Form::Setting | Form::Everywhere(_) | Form::Layout if self.is_choice() || self.shift.is_some() => {
                Err(Error::new("this type cannot be inside an `Or` or a `Replicate`"))
            }
            Form::Setting | Form::Group => Ok(()),
            Form::Everywhere(key) => self.add(Instance::new(key)),
            Form::Layout => self.layout(item.name, item.arguments.last().unwrap_or(&"")),
            Form::Squares(key) => self.add(on(key, &self.squares(&item.arguments)?)),
            Form::Number(key, setting) => self.add(on(key, &self.squares(rest)?).with(setting, number(first)?)),
            Form::Neighbours(key) => self.neighbours(key, &item.arguments),
            Form::Outside("full-rank", setting) if self.grid.allows_ties => {
                self.outside("rank-with-ties", setting, first, rest)
            }
            Form::Outside(key, setting) => self.outside(key, setting, first, rest),
            Form::Special => self.special(item),
        }
    }

    fn either(&mut self, items: &[Item<'a>]) -> Result<(), Error> {
        if let [_] = items {
            return self.all(items);
        }
        let outer = self.choice.take();
        let mut choices = Vec::new();
        for item in items {
            self.choice = Some(Vec::new());
            self.item(item)?;
            choices.extend(self.choice.take());
        }
        self.choice = outer;
        self.draft.spend(1 + choices.len())?;
        if choices.iter().any(Vec::is_empty) {
            return Ok(());
        }
        if let Some(choice) = &mut self.choice {
            choice.push(Claim::Either(choices));
            return Ok(());
        }
        self.eithers += 1;
        let key = format!("either-{}", self.eithers);
        self.draft.define(either::kind(&key, &choices))?;
        self.draft.add(Instance::new(key))
    }

    /// A bit for each square from the origin on, in reading order, says where a copy of the origin goes.
    fn replicate(&mut self, item: &Item<'a>) -> Result<(), Error> {
        let (targets, rest) = item.first_and_rest();
        let named = |error| prefixed("in `.Replicate~…`, ", &error);
        let origin = rest.first().filter(|name| !name.is_empty()).unwrap_or(&"R1C1");
        let (origin, targets) = (self.groups.cell(origin).map_err(named)?, sextets(targets).map_err(named)?);
        let outer = self.shift;
        let [down, right] = outer.unwrap_or_default();
        for index in (0..targets.len() * 6).filter(|&bit| has_bit(&targets, bit)).map(|bit| origin.index() + bit) {
            let target = origin.group.cell(index).ok_or_else(|| named(Error::new("a copy is not on the board")))?;
            let (rows, columns) = origin.position.offset(target.position);
            self.draft.spend(1)?;
            self.shift = Some([down + rows, right + columns]);
            self.all(&item.members)?;
        }
        self.shift = outer;
        Ok(())
    }

    /// Whether a clue would go into an expression, which can hold no text.
    pub fn is_choice(&self) -> bool {
        self.choice.is_some()
    }

    pub fn lowest(&self) -> i64 {
        self.draft.symbols.values()[0]
    }

    /// Adds a clue, and defines its kind if `kinds.toml` has it.
    pub fn add(&mut self, mut clue: Instance) -> Result<(), Error> {
        if let Some((_, key)) = WITH_ZERO.iter().find(|(key, _)| *key == clue.key && self.lowest() == 0) {
            clue.key = (*key).to_owned();
        }
        if let Some(kind) = KINDS.get(&clue.key).and_then(Value::as_table).filter(|_| !self.draft.defines(&clue.key)) {
            self.draft.define(Instance { settings: kind.clone().into(), ..Instance::new(&clue.key) })?;
        }
        let Some(choice) = &mut self.choice else { return self.draft.add(clue) };
        if clue.settings.get("cells").and_then(Value::as_str).is_some_and(str::is_empty) {
            return Err(Error::new(format!("a `{}` among the choices of an `Or` names no square", clue.key)));
        }
        self.draft.spend(weight(&clue))?;
        choice.push(Claim::Clue(clue));
        Ok(())
    }

    /// Limits a square to some values.
    pub fn give(&mut self, cell: Cell<'a>, values: Vec<i64>) -> Result<(), Error> {
        self.valued(cell.group)?;
        match &mut self.choice {
            None if cell.group.layer.is_none() => return self.draft.give(cell.position, &values),
            None => {
                let left = self.limits.entry(cell).or_insert_with(|| self.draft.symbols.values().to_vec());
                left.retain(|value| values.contains(value));
            }
            Some(choice) => choice.push(Claim::Given(cell, values.clone())),
        }
        self.draft.spend(1 + values.len())
    }

    /// The cell of this name, or its copy.
    pub fn square(&self, name: &str) -> Result<Cell<'a>, Error> {
        let cell = self.groups.cell(name)?;
        cell.moved(self.shift.unwrap_or_default())
            .ok_or_else(|| Error::new(format!("`Replicate` moves {cell} off the board")))
    }

    pub fn squares(&self, names: &[&str]) -> Result<Vec<Cell<'a>>, Error> {
        names.iter().map(|name| self.square(name)).collect()
    }

    /// Refuses to copy a clue that is outside the grid.
    pub fn check_unmoved(&self) -> Result<(), Error> {
        self.shift.map_or(Ok(()), |_| Err(Error::new("this type cannot be inside a `Replicate`")))
    }
}
