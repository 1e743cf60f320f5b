//! A loaded rule instance, with the parts that every rule shares: its title, squares and label.

use std::fmt;
use std::sync::Arc;

use super::{Instance, Plugin, Post, Rule, Settings, Violation};
use crate::error::Error;
use crate::graph::{Origin, Posted};
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::Symbol;
use crate::words::printable_line;

#[derive(Clone)]
pub struct Clue {
    plugin: Plugin,
    instance: Instance,
    rule: Arc<dyn Rule>,
    name: Option<String>,
    label: Option<String>,
    title: Arc<str>,
    squares: Vec<Square>,
    /// The steps that later clues may spend on tables and automata.
    pub(super) allowance: usize,
}

impl Clue {
    /// Loads an instance as the clue that follows `earlier`, and gives its constraints.
    pub fn load(
        plugin: Plugin,
        instance: &Instance,
        layout: &Layout,
        earlier: &[Clue],
    ) -> Result<(Self, Vec<Posted>), Error> {
        let settings = Settings::checked(&plugin, instance, layout, earlier)?;
        let rule: Arc<dyn Rule> = (plugin.load)(&settings).map_err(|error| error.at(instance.place()))?.into();
        let text = |name| Ok::<_, Error>(settings.optional::<String>(name)?.map(|text| printable_line(&text)));
        let (name, label) = (text("name")?, text("label")?);

        let mut post = Post::new(layout, settings.allowance.get());
        rule.post(&mut post);
        let mut squares = if settings.has("cells") { settings.cells("cells")? } else { Vec::new() };
        let title: Arc<str> = match (&name, squares.first().map(|&square| layout.position(square))) {
            (Some(name), Some(first)) if let Some(label) = &label => format!("the {label} {name} at {first}"),
            (Some(name), Some(first)) => format!("“{name}” at {first}"),
            (Some(name), None) => format!("“{name}”"),
            (None, Some(first)) if let Some(label) = &label => format!("the {label} clue at {first}"),
            (None, first) => rule.title(layout).unwrap_or_else(|| match first {
                Some(first) => format!("the {} at {first}", plugin.key.replace('-', " ")),
                None => format!("the {} rule", plugin.key),
            }),
        }
        .into();
        squares.extend(post.constraints.iter().flat_map(|(constraint, _)| constraint.squares()));
        if squares.iter().any(|square| square.index() >= layout.square_count()) {
            return Err(Error::new(format!("{title} posts a square of another board")).at(instance.place()));
        }
        let mut seen = layout.set_of([]);
        squares.retain(|square| !seen.put(square.index()));

        let allowance = post.allowance;
        let posted = post.constraints.into_iter().map(|(constraint, name)| Posted {
            constraint,
            origin: Origin { clue: earlier.len(), name: name.unwrap_or_else(|| Arc::clone(&title)) },
        });
        let posted = posted.collect();
        Ok((Self { plugin, instance: instance.clone(), rule, name, label, title, squares, allowance }, posted))
    }

    /// Those of one rule, among clues in the order of loading.
    pub(super) fn of_rule<'a>(mut clues: &'a [Clue], key: &str) -> &'a [Clue] {
        // Each rule's clues stand together, so the search can leap from one rule to the next.
        while let Some(first) = clues.first() {
            let (run, rest) = clues.split_at(clues.partition_point(|clue| clue.plugin.key == first.plugin.key));
            if first.plugin.key == key {
                return run;
            }
            clues = rest;
        }
        clues
    }

    pub fn plugin(&self) -> &Plugin {
        &self.plugin
    }

    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    pub fn rule(&self) -> &dyn Rule {
        self.rule.as_ref()
    }

    /// What a player calls it: "the cage at r1c1".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its `cells` in order, then any other square that it constrains, each once.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Whether it lists its squares, as a cage does, and is not a rule of the whole board.
    pub fn is_local(&self) -> bool {
        ["cells", "groups"].iter().any(|name| self.instance.settings.contains_key(*name))
    }

    /// This instance in a sentence.
    pub fn describe(&self, layout: &Layout) -> String {
        self.with_name(&self.rule.describe(layout))
    }

    /// What the rules of its puzzle say of it. Clues that their marks explain share one sentence.
    pub fn sentence(&self, layout: &Layout) -> String {
        match (&self.name, &self.label, self.rule.legend(layout)) {
            (Some(name), Some(_), _) => format!("Each {name} is outlined, with its clue in the corner."),
            (_, None, Some(legend)) => self.with_name(&legend),
            (_, None, None) if self.is_local() && !self.rule.draw(layout).is_empty() => self.plugin.summary.to_owned(),
            _ => self.describe(layout),
        }
    }

    pub fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let mut violations = self.rule.violations(layout, filling);
        for violation in &mut violations {
            violation.message = self.with_name(&violation.message);
            violation.squares.retain(|square| square.index() < layout.square_count());
        }
        violations
    }

    pub fn marks(&self, layout: &Layout) -> Vec<Mark> {
        let mut marks = self.rule.draw(layout);
        marks.retain(|mark| mark.squares().iter().max().is_some_and(|last| last.index() < layout.square_count()));
        if let Some(label) = &self.label {
            marks.retain(|mark| !matches!(mark, Mark::Outline { .. }));
            marks.push(Mark::Outline { squares: self.squares.clone(), label: label.clone() });
        }
        marks
    }

    fn with_name(&self, text: &str) -> String {
        match &self.name {
            Some(name) => format!("“{name}”: {}", printable_line(text)),
            None => printable_line(text),
        }
    }
}

impl fmt::Debug for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.title)
    }
}
