//! Small helpers for text that people read.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// Whether a terminal or a text viewer would obey this character instead of showing it.
pub fn is_unprintable(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || reorders || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// `text` with nothing in it that a terminal would obey. Line feeds stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(|character| character != '\n' && is_unprintable(character)) {
        return Cow::Borrowed(text);
    }
    let shown = text.chars().filter_map(|character| match character {
        '\n' => Some('\n'),
        '\r' => None,
        '\t' => Some(' '),
        _ if is_unprintable(character) => Some('\u{fffd}'),
        _ => Some(character),
    });
    Cow::Owned(shown.collect())
}

/// [`printable`], on one line.
pub fn printable_line(text: &str) -> String {
    printable(text.trim()).replace('\n', " ")
}

/// "a", "a and b", "a, b and c", with `last` in place of "and".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// The items, with `separator` between them.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::with_capacity(48);
    for (place, item) in items.into_iter().enumerate() {
        text += if place == 0 { "" } else { separator };
        // Writing to a string cannot fail.
        let _ = write!(text, "{item}");
    }
    text
}

/// "1 square", "2 squares".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// `text` with a capital first letter, unless it starts with a square's name.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    match (characters.next(), characters.clone().next()) {
        (Some('r'), Some('0'..='9')) | (None, _) => text.to_owned(),
        (Some(first), _) => first.to_uppercase().chain(characters).collect(),
    }
}

/// `text` with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    format!("{}.", capitalised(text).trim_end_matches('.'))
}

/// Joins prohibitions that differ only in their last word: "No symbol repeats in a row, column or box."
pub fn merged(sentences: &[String]) -> Vec<String> {
    fn stem(sentence: &str) -> Option<&str> {
        let body = sentence.strip_suffix('.').filter(|body| body.starts_with("No "))?;
        Some(&body[..=body.rfind(' ')?])
    }
    let groups = sentences.chunk_by(|one, other| stem(one).is_some() && stem(one) == stem(other));
    let joined = groups.map(|group| match stem(&group[0]) {
        Some(stem) => {
            let endings = group.iter().map(|sentence| &sentence[stem.len()..sentence.len() - 1]);
            format!("{stem}{}.", list(endings, "or"))
        }
        None => group[0].clone(),
    });
    joined.map(|sentence| printable_line(&sentence)).collect()
}

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(60).flat_map(char::to_lowercase).collect();
    let scored = known.into_iter().map(|other| (strsim::jaro_winkler(&word, other), other));
    let best = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
    (best.0 > 0.8).then_some(best.1)
}
