//! Breaks text into lines, by the widths of its glyphs.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_width::UnicodeWidthChar;

use super::font::Weight;
use super::typesetter::Typesetter;

/// A word, or one character of a word that is longer than a line.
#[derive(Debug)]
struct Piece<'a> {
    text: &'a str,
    width: f32,
    /// The width of the space after it, or 0 if there is none.
    space: f32,
}

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        self.width.into()
    }

    fn whitespace_width(&self) -> f64 {
        self.space.into()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Lines no wider than `room` at size 1, broken at spaces, or inside a word that no line can hold.
pub fn wrap(typesetter: &Typesetter<'_>, text: &str, weight: Weight, room: f32) -> Vec<String> {
    let (mut lines, space) = (Vec::new(), typesetter.width(" ", weight));
    for paragraph in text.lines() {
        let mut pieces = Vec::new();
        for word in paragraph.split(' ').filter(|word| !word.is_empty()) {
            let piece = |text| Piece { text, width: typesetter.width(text, weight), space: 0.0 };
            match piece(word) {
                whole if whole.width <= room => pieces.push(whole),
                _ => pieces.extend(word.split_inclusive(|_| true).map(piece)),
            }
            pieces.last_mut().into_iter().for_each(|last| last.space = space);
        }
        for line in wrap_first_fit(&pieces, &[room.into()]).into_iter().filter(|line| !line.is_empty()) {
            let mut text: String =
                line.iter().flat_map(|piece| [piece.text, if piece.space > 0.0 { " " } else { "" }]).collect();
            text.truncate(text.trim_end().len());
            lines.push(text);
        }
    }
    lines
}

/// As [`wrap`], but `most` lines at most, the last of which shows that more was cut.
pub fn wrap_within(typesetter: &Typesetter<'_>, text: &str, weight: Weight, room: f32, most: usize) -> Vec<String> {
    let mut lines = wrap(typesetter, text, weight, room);
    if lines.len() > most {
        lines.truncate(most);
        if let Some(last) = lines.last_mut() {
            // Accents go with their letter, since dropping them one by one would measure the line again for each.
            while typesetter.width(last, weight) + typesetter.width("…", weight) > room
                && let Some(end) = last.rfind(|character: char| character.width() != Some(0))
            {
                last.truncate(end);
            }
            last.push('…');
        }
    }
    lines
}
