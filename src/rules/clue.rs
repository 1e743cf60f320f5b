//! A loaded rule instance, with the parts that every rule shares: its title, squares, label and colour.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::counterpart::Counterpart;
use super::instance::Instance;
use super::kind::RuleKind;
use super::laid;
use super::loading::Loading;
use super::post::Post;
use super::rule::{LoadedRule, Rule, Violation};
use super::setting::Kind;
use super::settings::Settings;
use crate::error::Error;
use crate::graph::Posted;
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark};
use crate::symbols::Symbol;
use crate::words::{join, printable_line};

#[derive(Clone)]
pub struct Clue {
    kind: Arc<RuleKind>,
    instance: Arc<Instance>,
    loaded: Arc<LoadedRule>,
    name: Option<String>,
    /// One that its rule does not draw itself.
    label: Option<String>,
    colour: Option<Colour>,
    is_hidden: bool,
    title: Arc<str>,
    /// The defined kinds whose every possible clue it demands to be shown.
    shown_kinds: Vec<String>,
}

impl Clue {
    /// Loads an instance as the clue that follows `earlier`, and gives its constraints.
    pub fn load(
        kind: &Arc<RuleKind>,
        instance: &Instance,
        earlier: &[Arc<LoadedRule>],
        loading: &Loading<'_>,
        post: &mut Post<'_>,
    ) -> Result<(Self, Vec<Posted>), Error> {
        let layout = post.layout();
        let settings = Settings::new(instance, layout, earlier, post.allowance).within(loading);
        settings.check(&kind.parameters)?;
        let rule = kind.load(&settings).map_err(|error| error.at(instance.place()))?;
        let text = |name| match kind.parameters.iter().any(|own| own.name == name && own.kind == Kind::Value) {
            true => Ok::<_, Error>(None),
            false => Ok(settings.optional::<String>(name)?.map(|text| printable_line(&text))),
        };
        let (name, label) = (text("name")?, text("label")?);
        let is_shared = |name: &&str| settings.has(name) && kind.parameters.iter().all(|own| own.name != *name);
        let is_hidden = is_shared(&"hidden") && settings.required("hidden")?;
        let colour = match ["colour", "color"].into_iter().filter(is_shared).collect::<Vec<_>>()[..] {
            [] => None,
            [name] => Some(
                Colour::from_str(&settings.required::<String>(name)?)
                    .map_err(|error| error.at(instance.value_place(name)))?,
            ),
            [_, extra, ..] => return Err(settings.error(extra, "give `colour` or `color`, not both")),
        };
        let mut squares = if settings.has("cells") { settings.cells("cells")? } else { Vec::new() };
        let layer = laid::layer(&settings, &kind.parameters)?;
        if let Some(layer) = layer {
            squares.iter_mut().for_each(|square| *square = layout.on_layer(*square, layer).unwrap_or(*square));
        }
        let title: Arc<str> = match (&name, squares.first().map(|&square| layout.name(square))) {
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
        let label = label.filter(|label| {
            !rule.draw(layout).iter().any(|mark| matches!(mark, Mark::Outline { label: own, .. } if own == label))
        });

        post.allowance = settings.allowance.get();
        rule.post(post);
        let posted = post.take(earlier.len(), &title).map_err(|error| error.at(instance.place()))?;
        let mut seen = layout.set_of([]);
        squares.retain(|square| !seen.put(square.index()));
        for Posted { constraint, .. } in &posted {
            constraint
                .for_each_variable(|own| squares.extend(post.square(own).filter(|square| !seen.put(square.index()))));
        }
        let is_laid = squares.iter().any(|&square| layout.layer_of(square).is_some());
        if is_laid {
            squares = squares.into_iter().flat_map(|square| layout.squares_under(square)).unique().collect();
        }
        let (is_binding, is_laid) = (!posted.is_empty(), is_laid || layer.is_some());
        let loaded = Arc::new(LoadedRule { key: kind.key.clone(), rule, squares, is_binding, is_laid });
        let (kind, instance, shown_kinds) = (Arc::clone(kind), Arc::new(instance.clone()), settings.shown_kinds.take());
        Ok((Self { kind, instance, loaded, name, label, colour, is_hidden, title, shown_kinds }, posted))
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
        let counterpart =
            self.kind.counterpart.as_ref().filter(|_| self.shown_kinds.is_empty() && !self.loaded.is_laid)?;
        counterpart(&Settings::new(&self.instance, layout, &[], 0))
    }

    /// The keys of the rules whose every possible clue it demands to be shown.
    pub fn shows_all(&self) -> Vec<&str> {
        self.shown_kinds
            .iter()
            .map(String::as_str)
            .chain(self.rule().shows_all().into_iter().map(|key| key as &str))
            .collect()
    }

    /// What its setter called it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether its setter's label stands in place of what its rule would show.
    pub fn is_labelled(&self) -> bool {
        self.label.is_some()
    }

    /// What a player calls it: "the cage at r1c1".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its `cells` in order, then any other square that it constrains, each once. For a layer's, it has the squares under them.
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

    /// [`Clue::describe`], with all that its marks would tell of its place.
    pub fn describe_in_full(&self, layout: &Layout) -> String {
        self.with_name(&self.with_squares(layout))
    }

    /// What the rules of its puzzle say of it. Clues that their marks explain share one sentence.
    pub fn sentence(&self, layout: &Layout) -> String {
        match self.shared_sentence(layout) {
            Some(shared) if shared == self.kind.summary => printable_line(&shared),
            // KenKen's cages are named "cage", which their sentence says already.
            Some(shared) if self.name().is_some_and(|name| shared.contains(&format!(" a {name} "))) => {
                printable_line(&shared)
            }
            _ => self.with_name(&self.meaning(layout)),
        }
    }

    /// [`Clue::sentence`] without its name, which changes nothing that it demands.
    pub fn meaning(&self, layout: &Layout) -> String {
        let own = || if self.is_hidden { self.with_squares(layout) } else { self.rule().describe(layout) };
        self.shared_sentence(layout).unwrap_or_else(own)
    }

    /// A sentence that leaves the rest to its rule's own marks, if those are drawn.
    fn shared_sentence(&self, layout: &Layout) -> Option<String> {
        if self.is_hidden || self.is_labelled() {
            return None;
        }
        let is_drawn = || self.is_local() && !self.rule().draw(layout).is_empty();
        self.rule().legend(layout).or_else(|| is_drawn().then(|| self.kind.summary.to_string()))
    }

    fn with_squares(&self, layout: &Layout) -> String {
        let sentence = self.rule().describe(layout);
        if self.squares().iter().all(Self::naming(layout, &sentence)) {
            return sentence;
        }
        if self.is_local() {
            return format!("{}: {sentence}", layout.cells_text(self.squares()));
        }
        let marks = if self.is_hidden { self.marks_if_shown(layout) } else { Vec::new() };
        match join(marks.iter().map(|mark| layout.cells_text(mark.squares())), "; ") {
            places if places.is_empty() => sentence,
            places => format!("{sentence} Not drawn: {places}."),
        }
    }

    /// Tells whether a sentence names a square.
    pub fn naming<'a>(layout: &'a Layout, sentence: &'a str) -> impl Fn(&Square) -> bool + 'a {
        let words: HashSet<&str> = sentence.split(|character: char| !character.is_alphanumeric()).collect();
        move |&square| words.contains(&*layout.position(square).to_string())
    }

    pub fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let mut violations = self.rule().violations(layout, filling);
        for violation in &mut violations {
            violation.message = self.with_name(&violation.message);
            violation.squares.retain(|square| square.index() < layout.answer_count());
        }
        violations
    }

    pub fn colour(&self, layout: &Layout) -> Option<Colour> {
        self.colour.or_else(|| self.rule().colour(layout))
    }

    pub fn marks(&self, layout: &Layout) -> Vec<Mark> {
        if self.is_hidden { Vec::new() } else { self.marks_if_shown(layout) }
    }

    fn marks_if_shown(&self, layout: &Layout) -> Vec<Mark> {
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
