//! Other words for those that a booklet prints, so that it can be in any language.

use std::cell::RefCell;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::error::{Error, Source};
use crate::words::{self, printable_line};

const VERSION: u32 = 1;

/// What to print in place of each English phrase or sentence. A name in braces stands for what is filled in.
///
/// ```toml
/// [words]
/// "Puzzle {number}" = "Zadanie {number}"
/// "Solutions" = "Rozwiązania"
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrasebook(IndexMap<String, String>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<V, T> {
    version: Option<V>,
    words: IndexMap<String, T>,
}

/// The names in braces, with their braces.
fn blanks(phrase: &str) -> impl Iterator<Item = &str> {
    phrase.match_indices('{').filter_map(|(start, _)| Some(&phrase[start..=start + phrase[start..].find('}')?]))
}

impl Phrasebook {
    /// Reads the TOML of a file. Errors call it `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self, Error> {
        let source = Source::new(name, text);
        let file: File<Spanned<u32>, Spanned<String>> = toml::from_str(text).map_err(|error| {
            let help = "under `[words]`, write a line such as \"Solutions\" = \"Lösungen\" for each phrase";
            Error::new(error.message()).at(error.span().map(|span| source.place(span))).with_help(help)
        })?;
        if let Some(version) = file.version.filter(|version| *version.get_ref() > VERSION) {
            return Err(Error::new("these words are for a later version of anydoku").at(source.place(version.span())));
        }
        let entry = |(english, other): (String, Spanned<String>)| {
            if let Some(unknown) = blanks(other.get_ref()).find(|blank| !english.contains(blank)) {
                return Err(Error::new(format!("`{english}` has no `{unknown}`")).at(source.place(other.span())));
            }
            Ok((english, printable_line(other.get_ref())))
        };
        file.words.into_iter().map(entry).collect::<Result<_, _>>().map(Self)
    }

    /// As a file that [`Phrasebook::parse`] reads.
    pub fn to_toml(&self) -> String {
        toml::to_string(&File { version: Some(VERSION), words: self.0.clone() }).expect("text is valid in TOML")
    }
}

/// Looks phrases up, and remembers which it has met.
pub struct Translator<'a> {
    book: &'a Phrasebook,
    met: RefCell<IndexSet<String>>,
}

impl<'a> Translator<'a> {
    pub fn new(book: &'a Phrasebook) -> Self {
        Self { book, met: RefCell::default() }
    }

    pub fn phrase(&self, english: &str) -> String {
        if !english.is_empty() && !self.met.borrow().contains(english) {
            self.met.borrow_mut().insert(english.to_owned());
        }
        self.book.0.get(english).map_or(english, String::as_str).to_owned()
    }

    /// A phrase with its blanks filled in, from the first to the last that the English has.
    pub fn filled(&self, english: &str, fillings: &[&str]) -> String {
        let phrase = self.phrase(english);
        let piece = |piece: &str| {
            let filled = |(blank, filling)| Some(format!("{}{filling}", piece.strip_suffix(blank)?));
            blanks(english).zip(fillings).find_map(filled).unwrap_or_else(|| piece.to_owned())
        };
        phrase.split_inclusive('}').map(piece).collect()
    }

    /// Some paragraphs, a sentence at a time.
    pub fn prose(&self, english: &str) -> String {
        let paragraph = |line: &str| words::join(line.split_inclusive(". ").map(|part| self.phrase(part.trim())), " ");
        words::join(english.lines().map(paragraph), "\n")
    }

    /// Every phrase that was met, with what was printed for it.
    pub fn used(&self) -> Phrasebook {
        let entry = |english: &String| (english.clone(), self.book.0.get(english).unwrap_or(english).clone());
        Phrasebook(self.met.borrow().iter().map(entry).collect())
    }

    /// The phrases that a phrasebook, if there is one, leaves in English.
    pub fn untranslated(&self) -> Vec<String> {
        let is_left = |english: &&String| !self.book.0.is_empty() && !self.book.0.contains_key(*english);
        self.met.borrow().iter().filter(is_left).cloned().collect()
    }
}
