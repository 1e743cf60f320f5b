//! What could be typed next in a TOML file.

use serde::Serialize;

use crate::puzzle::{LAYER_KEYS, Loader, TOP_LEVEL_KEYS};
use crate::rules::{DEFINITION_KEYS, GENERATE_KEYS, Registry, with_shared};

/// The words that could stand at a place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed of the word. The choices are not narrowed by it.
    pub typed: String,
    /// The words.
    pub choices: Vec<Completion>,
}

/// One word that could be typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub label: String,
    /// What it means.
    pub about: String,
    /// What to put in its place: a key comes with `=`, and a rule with its example.
    pub insert: String,
}

fn word(label: &str, about: &str, ending: &str) -> Completion {
    Completion { label: label.to_owned(), about: about.to_owned(), insert: format!("{label}{ending}") }
}

fn keys(keys: &[(&str, &str)]) -> Vec<Completion> {
    keys.iter().map(|(key, about)| word(key, about, " = ")).collect()
}

/// Where the end of some TOML stands.
#[derive(Default)]
struct Context<'a> {
    /// What the last header names, or the one that is being typed.
    header: &'a str,
    /// The line that began the last pair, from its key on.
    pair: &'a str,
    /// The brackets that are open.
    open: Vec<char>,
    /// What ends the string or the comment that is open.
    closer: Option<&'static str>,
}

impl<'a> Context<'a> {
    fn after(text: &'a str) -> Self {
        let (mut context, mut rest) = (Self { pair: text, ..Self::default() }, text);
        while let Some(next) = rest.chars().next() {
            let mut length = next.len_utf8();
            match context.closer {
                Some("\"" | "\"\"\"") if next == '\\' => length += rest[1..].chars().next().map_or(0, char::len_utf8),
                Some("\n" | "\"" | "'") if next == '\n' => (context.closer, length) = (None, 0),
                Some(closer) if rest.starts_with(closer) => (context.closer, length) = (None, closer.len()),
                Some(_) => {}
                None if next == '#' => context.closer = Some("\n"),
                None if "\"'".contains(next) => {
                    context.closer = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
                    length = context.closer.map_or(1, str::len);
                }
                None if "[{".contains(next) => context.open.push(next),
                None if "]}".contains(next) => _ = context.open.pop(),
                None if next == '\n' && context.open.is_empty() => {
                    if context.pair.trim_start().starts_with('[') {
                        let named = context.pair.trim_start().trim_start_matches('[');
                        context.header = named.split(']').next().unwrap_or_default().trim();
                    }
                    context.pair = &rest[1..];
                }
                None => {}
            }
            rest = &rest[length..];
        }
        context
    }
}

/// What could end `before`.
pub fn at(before: &str, registry: &Registry, loader: &Loader) -> Completions {
    let stem = before.trim_end_matches(|next: char| next.is_alphanumeric() || "-_".contains(next));
    let Context { header, pair, open, closer } = Context::after(stem);
    let (section, inner) = header.split_once('.').unwrap_or((header, ""));
    let key = pair.split(['=', '.']).next().unwrap_or_default().trim();
    let settings = |key: &str| {
        let own = registry.find(key).ok().into_iter().flat_map(|(_, kind)| with_shared(&kind.parameters));
        own.map(|setting| word(&setting.name, &setting.meaning, " = ")).collect()
    };
    let kinds = || registry.kinds().into_iter();
    let is_setting = open.last() == Some(&'{') && stem.trim_end().ends_with(['{', ',']);
    let choices = match (section, pair.trim(), closer) {
        ("", _, Some("\"" | "'")) if key == "extends" => {
            loader.variant_names().iter().map(|name| word(name, "a variant", "")).collect()
        }
        (_, _, Some(_)) => Vec::new(),
        (_, "[", _) => vec![
            word("rules", "the clues, and the rules of the whole board", ""),
            word("define", "a new kind of clue, as in [define.my-line]", "."),
            word("layers", "unknowns besides the digits, as in [layers.shade]", "."),
            word("generate", "the clues that the generator may invent", ""),
        ],
        ("", "", _) => keys(TOP_LEVEL_KEYS),
        ("define", "", _) => keys(DEFINITION_KEYS),
        ("layers", "", _) => keys(LAYER_KEYS),
        ("generate", "", _) => {
            let invented = kinds().filter(|kind| kind.proposing.is_some());
            let invented = invented.map(|kind| word(&kind.key, &kind.summary, " = true"));
            invented.chain(GENERATE_KEYS.map(|key| word(key, "a number", " = "))).collect()
        }
        ("rules", "", _) if inner.is_empty() => {
            kinds().map(|kind| word(&kind.key, &kind.summary, &format!(" = {}", kind.example))).collect()
        }
        ("rules", "", _) => settings(inner),
        ("rules", pair, _) if is_setting || pair.strip_suffix('.') == Some(key) => settings(key),
        _ => Vec::new(),
    };
    Completions { typed: before[stem.len()..].to_owned(), choices }
}
