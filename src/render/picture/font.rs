//! The room that a board keeps for its text. It holds for any usual sans-serif font, so a board is drawn without one.

use unicode_width::UnicodeWidthChar;

/// The height of capitals and digits, as a share of the text's size.
pub const CAP_HEIGHT: f32 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// The room for text of size 1.
pub fn width(text: &str, weight: Weight) -> f32 {
    let room = |character: char| match (character, character.width()) {
        (_, None | Some(0)) => 0.0,
        (_, Some(2..)) => 1.0,
        (' ' | ',' | '.' | ':' | ';' | '|' | '\'' | '(' | ')' | '-' | '/' | 'i' | 'l' | 'I', _) => 0.33,
        ('m' | 'w' | 'M' | 'W', _) => 0.88,
        ('0'..='9' | '?', _) => 0.57,
        _ if character.is_lowercase() => 0.57,
        _ if character.is_uppercase() => 0.68,
        _ => 0.78,
    };
    text.chars().map(room).sum::<f32>() * if weight == Weight::Bold { 1.07 } else { 1.0 }
}

/// The size, at most `size`, at which regular text is no wider than `room`.
pub fn fitted(text: &str, size: f32, room: f32) -> f32 {
    size.min(room / width(text, Weight::Regular))
}
