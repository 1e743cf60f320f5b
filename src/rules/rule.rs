//! What one instance of a rule must provide.

use std::borrow::Cow;
use std::sync::Arc;

use super::post::Post;
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark};
use crate::symbols::{Symbol, SymbolSet};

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

    /// What a step says of it, to follow its title without listing its squares: "adds to 7". Without one, the step
    /// quotes [`Rule::describe`].
    fn gist(&self, _layout: &Layout) -> Option<String> {
        None
    }

    /// Why it allows only what it does among these candidates, a set for each square, in a sentence or two. Without one,
    /// a step gives a reason from the primitives.
    fn argument(&self, _layout: &Layout, _candidates: &[SymbolSet]) -> Option<String> {
        None
    }

    /// How it looks.
    fn draw(&self, _layout: &Layout) -> Vec<Mark> {
        Vec::new()
    }

    /// The colour of all its marks, unless the instance sets another. Without one they are black or grey.
    fn colour(&self, _layout: &Layout) -> Option<Colour> {
        None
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
    /// What the part of the rule that is broken demands, if it has words of its own.
    pub(crate) demand: Option<String>,
}

impl Violation {
    /// A violation with this message, blaming these squares.
    pub fn new(message: impl Into<String>, squares: impl Into<Vec<Square>>) -> Self {
        Self { message: message.into(), squares: squares.into(), demand: None }
    }
}

/// A loaded instance, as later rules and the generator's proposers consult it.
pub struct LoadedRule {
    pub key: Cow<'static, str>,
    pub rule: Box<dyn Rule>,
    /// Its `cells` in order, then any other square that it constrains, each once.
    pub squares: Vec<Square>,
    /// Whether it posts anything. Regions that are only borders do not.
    pub is_binding: bool,
    /// Whether it is laid on a layer, and so says nothing of the digits.
    pub is_laid: bool,
}

/// The instances with one key, among those of a variant in the order of loading.
pub fn with_key<'a>(mut loaded: &'a [Arc<LoadedRule>], key: &str) -> &'a [Arc<LoadedRule>] {
    // Instances of one kind stand together, so a binary search skips each kind.
    while let Some(first) = loaded.first() {
        let (run, rest) = loaded.split_at(loaded.partition_point(|other| other.key == first.key));
        if first.key == key {
            return run;
        }
        loaded = rest;
    }
    loaded
}
