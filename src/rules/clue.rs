//! A loaded rule instance, with the parts that every rule shares: its title, squares and label.

use std::fmt;
use std::sync::Arc;

use super::counterpart::Counterpart;
use super::instance::Instance;
use super::kind::RuleKind;
use super::post::Post;
use super::rule::{LoadedRule, Rule, Violation};
use super::settings::Settings;
use crate::error::Error;
use crate::graph::Posted;
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::Symbol;
use crate::words::printable_line;

pub struct Clue {
    kind: Arc<RuleKind>,
    instance: Instance,
    loaded: Arc<LoadedRule>,
    name: Option<String>,
    label: Option<String>,
    title: Arc<str>,
}

impl Clue {
    /// Loads an instance as the clue that follows `earlier`, and gives its constraints.
    pub fn load(
        kind: &Arc<RuleKind>,
        instance: &Instance,
        earlier: &[Arc<LoadedRule>],
        post: &mut Post<'_>,
    ) -> Result<(Self, Vec<Posted>), Error> {
        let layout = post.layout();
        let settings = Settings::new(instance, layout, earlier, post.allowance);
        settings.check(&kind.parameters)?;
        let rule = (kind.load)(&settings).map_err(|error| error.at(instance.place()))?;
        let text = |name| Ok::<_, Error>(settings.optional::<String>(name)?.map(|text| printable_line(&text)));
        let (name, label) = (text("name")?, text("label")?);
        let mut squares = if settings.has("cells") { settings.cells("cells")? } else { Vec::new() };
        let title: Arc<str> = match (&name, squares.first().map(|&square| layout.position(square))) {
            (Some(name), Some(first)) if let Some(label) = &label => format!("the {label} {name} at {first}"),
            (Some(name), Some(first)) => format!("“{name}” at {first}"),
            (Some(name), None) => format!("“{name}”"),
            (None, Some(first)) if let Some(label) = &label => format!("the {label} clue at {first}"),
            (None, first) => rule.title(layout).unwrap_or_else(|| match first {
                Some(first) => format!("the {} at {first}", kind.key.replace('-', " ")),
                None => format!("the {} rule", kind.key),
            }),
        }
        .into();

        post.allowance = settings.allowance.get();
        rule.post(post);
        let posted = post.take(earlier.len(), &title).map_err(|error| error.at(instance.place()))?;
        for Posted { constraint, .. } in &posted {
            squares.extend(constraint.variables().iter().map(|variable| variable.as_square()));
        }
        let mut seen = layout.set_of([]);
        squares.retain(|square| square.index() < layout.square_count() && !seen.put(square.index()));
        let loaded = Arc::new(LoadedRule { key: kind.key.clone(), rule, squares });
        Ok((Self { kind: Arc::clone(kind), instance: instance.clone(), loaded, name, label, title }, posted))
    }

    pub fn kind(&self) -> &RuleKind {
        &self.kind
    }

    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    pub fn loaded(&self) -> &Arc<LoadedRule> {
        &self.loaded
    }

    pub fn rule(&self) -> &dyn Rule {
        self.loaded.rule.as_ref()
    }

    /// What it is in other programs, if its kind says.
    pub fn counterpart(&self, layout: &Layout) -> Option<Counterpart> {
        self.kind.counterpart.as_ref()?(&Settings::new(&self.instance, layout, &[], 0))
    }

    /// What a player calls it: "the cage at r1c1".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its `cells` in order, then any other square that it constrains, each once.
    pub fn squares(&self) -> &[Square] {
        &self.loaded.squares
    }

    /// Whether it lists its squares, as a cage does, and is not a rule of the whole board.
    pub fn is_local(&self) -> bool {
        ["cells", "groups"].iter().any(|name| self.instance.settings.contains_key(*name))
    }

    /// This instance in a sentence.
    pub fn describe(&self, layout: &Layout) -> String {
        self.with_name(&self.rule().describe(layout))
    }

    /// What the rules of its puzzle say of it. Clues that their marks explain share one sentence.
    pub fn sentence(&self, layout: &Layout) -> String {
        match (&self.name, &self.label, self.rule().legend(layout)) {
            (Some(name), Some(_), _) => format!("Each {name} is outlined, with its clue in the corner."),
            (_, None, Some(legend)) => self.with_name(&legend),
            (_, None, None) if self.is_local() && !self.rule().draw(layout).is_empty() => self.kind.summary.to_string(),
            _ => self.describe(layout),
        }
    }

    pub fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let mut violations = self.rule().violations(layout, filling);
        for violation in &mut violations {
            violation.message = self.with_name(&violation.message);
            violation.squares.retain(|square| square.index() < layout.square_count());
        }
        violations
    }

    pub fn marks(&self, layout: &Layout) -> Vec<Mark> {
        let mut marks = self.rule().draw(layout);
        marks.retain(|mark| mark.squares().iter().max().is_some_and(|last| last.index() < layout.square_count()));
        if let Some(label) = &self.label {
            marks.retain(|mark| !matches!(mark, Mark::Outline { .. }));
            marks.push(Mark::Outline { squares: self.squares().to_vec(), label: label.clone() });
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
