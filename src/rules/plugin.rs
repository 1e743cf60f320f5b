//! What a rule must provide.

use super::{Post, Proposer, Settings};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::marks::Mark;
use crate::symbols::Symbol;

/// One instance of a rule, loaded and checked against a layout.
pub trait Rule: Send + Sync + 'static {
    /// States the rule in primitives, which is all that the engines ever see of it.
    fn post(&self, post: &mut Post<'_>);

    /// What a filling, with an entry for each square, breaks. On a full board it is empty exactly if
    /// the rule holds; with blanks, it names only what no later move can mend.
    ///
    /// Keep it apart from [`Rule::post`]: tests compare the two.
    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation>;

    /// This instance in a sentence: "r1c1 and r1c2 add to 7."
    fn describe(&self, layout: &Layout) -> String;

    /// How it looks.
    fn draw(&self, _layout: &Layout) -> Vec<Mark> {
        Vec::new()
    }

    /// What a player calls it, where "the KEY at r1c1" or "the KEY rule" will not do.
    fn title(&self, _layout: &Layout) -> Option<String> {
        None
    }

    /// What the rules of its puzzle say of it, where its marks and its plugin's summary do not tell enough.
    fn legend(&self, _layout: &Layout) -> Option<String> {
        None
    }

    /// The rules whose every possible clue it demands to be shown.
    fn shows_all(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The regions into which it parts the board, for rules that refer to them.
    fn regions(&self) -> Vec<Vec<Square>> {
        Vec::new()
    }
}

/// A way in which a filling breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// In a player's words, naming the rule and the squares.
    pub message: String,
    /// The squares at fault.
    pub squares: Vec<Square>,
}

impl Violation {
    /// A violation with this message, blaming these squares.
    pub fn new(message: impl Into<String>, squares: impl Into<Vec<Square>>) -> Self {
        Self { message: message.into(), squares: squares.into() }
    }
}

/// What a setting holds, for messages, the schema and the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Squares, as `"r1c1 r1c2"` or a list of such strings.
    Cells,
    /// A list of such strings, each a group.
    Groups,
    /// A whole number.
    Integer,
    /// A list of whole numbers.
    Integers,
    /// A list of lists of whole numbers.
    Tuples,
    /// `true` or `false`.
    Boolean,
    /// Any text.
    Text,
    /// Text with a line for each row of the board and a character for each column.
    Picture,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A list out of these words.
    Choices(&'static [&'static str]),
}

/// A setting that a rule takes.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    pub(crate) required: bool,
    pub(crate) meaning: &'static str,
}

impl Setting {
    /// One that every instance must have.
    pub const fn required(name: &'static str, kind: Kind, meaning: &'static str) -> Self {
        Self { name, kind, required: true, meaning }
    }

    /// One that may be left out. Its `meaning` should give the default.
    pub const fn optional(name: &'static str, kind: Kind, meaning: &'static str) -> Self {
        Self { name, kind, required: false, meaning }
    }
}

/// How to word and rate a step that follows from one clue of a rule.
#[derive(Clone, Copy, Debug)]
pub struct Reasoning {
    /// The technique's name, such as `thermometer-bounds`.
    pub technique: &'static str,
    /// How hard it is to see, in tenths on the rating's scale.
    pub difficulty: u8,
    /// A clause that gives the reason: "values rise from the bulb, so each must leave room for the rest".
    pub because: &'static str,
}

/// A kind of rule: its key under `[rules]`, its settings, and how to load an instance.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    pub(crate) key: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) settings: &'static [Setting],
    pub(crate) example: &'static str,
    pub(crate) load: Load,
    pub(crate) reasoning: Option<Reasoning>,
    pub(crate) proposer: Option<Proposer>,
}

type Load = fn(&Settings<'_>) -> Result<Box<dyn Rule>, Error>;

impl Plugin {
    /// `summary` tells a player the rule in a sentence that fits every instance. `example` is a TOML
    /// value for the key that loads on a 6×6 board, or on a 4×4 one.
    pub const fn new(
        key: &'static str,
        summary: &'static str,
        settings: &'static [Setting],
        example: &'static str,
        load: Load,
    ) -> Self {
        Self { key, summary, settings, example, load, reasoning: None, proposer: None }
    }

    /// Lets a variant's `[generate]` table name the rule.
    #[must_use]
    pub const fn with_proposer(mut self, proposer: Proposer) -> Self {
        self.proposer = Some(proposer);
        self
    }

    pub(crate) const fn with_reasoning(
        mut self,
        technique: &'static str,
        difficulty: u8,
        because: &'static str,
    ) -> Self {
        self.reasoning = Some(Reasoning { technique, difficulty, because });
        self
    }

    /// Its own settings, then those that every rule takes.
    pub(crate) fn all_settings(&self) -> impl Iterator<Item = &'static Setting> + Clone + use<> {
        const SHARED: &[Setting] = &[
            Setting::optional("name", Kind::Text, "what messages call it"),
            Setting::optional("label", Kind::Text, "short text drawn with an outline of its cells"),
        ];
        self.settings.iter().chain(SHARED)
    }
}
