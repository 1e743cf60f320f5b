//! The fonts that every PDF reader has, Helvetica and Symbol: their glyphs and widths.
//! Widths are in thousandths of the text's size, as in Adobe's metrics for these fonts.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_width::UnicodeWidthChar;

/// The height of capitals and digits, as a share of the text's size.
pub const CAP_HEIGHT: f32 = 0.71;
/// The code of the first of [`extended_names`].
pub const FIRST_EXTENDED: u8 = 33;

/// Whether a format can show some text.
pub type Coverage = fn(&str) -> bool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// A font with an encoding, since a simple PDF font has only 256 codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Helvetica in Windows-1252.
    Western,
    /// Helvetica's other letters.
    Extended,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub face: Face,
    pub code: u8,
    /// Regular, then bold.
    widths: [u16; 2],
}

impl Glyph {
    pub fn width(self, weight: Weight) -> u16 {
        self.widths[weight as usize]
    }
}

/// From the space to the tilde, regular and then bold.
const ASCII_WIDTHS: [[u16; 95]; 2] = [
    [
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667,
        556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556,
        556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722,
        500, 500, 500, 334, 260, 334, 584,
    ],
    [
        278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722,
        611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584, 556, 333, 556,
        611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778,
        556, 556, 500, 389, 280, 389, 584,
    ],
];

/// Glyphs that are neither ASCII nor as wide as the letter under their accent.
const OTHER_WIDTHS: &[(&str, [u16; 2])] = &[
    ("‘’‚ł", [222, 278]),
    ("\u{a0}·ìíîïīı", [278, 278]),
    ("¦", [260, 280]),
    ("ľ", [299, 400]),
    ("ť", [317, 389]),
    ("¡¨\u{ad}¯²³´¸¹ˆ˜‹›", [333, 333]),
    ("“”„", [333, 500]),
    ("•", [350, 350]),
    ("º", [365, 365]),
    ("ª", [370, 370]),
    ("°", [400, 400]),
    ("¶", [537, 556]),
    ("€ƒ†‡–¢£¤¥§«»", [556, 556]),
    ("µðþđŁ", [556, 611]),
    ("¬±×÷−", [584, 584]),
    ("¿ßø", [611, 611]),
    ("ď", [643, 743]),
    ("Þ", [667, 667]),
    ("ÐĐ", [722, 722]),
    ("©®", [737, 737]),
    ("Ø", [778, 778]),
    ("¼½¾", [834, 834]),
    ("æ", [889, 889]),
    ("œ", [944, 944]),
    ("…‰—™ÆŒ", [1000, 1000]),
];

/// The combining mark, its name in glyph names, the capitals that bear it, and the same without it.
const ACCENTS: &[(char, &str, &str, &str)] = &[
    ('\u{300}', "grave", "ÀÈÌÒÙ", "AEIOU"),
    ('\u{301}', "acute", "ÁÉÍÓÚÝĆĹŃŔŚŹ", "AEIOUYCLNRSZ"),
    ('\u{302}', "circumflex", "ÂÊÎÔÛ", "AEIOU"),
    ('\u{303}', "tilde", "ÃÑÕ", "ANO"),
    ('\u{304}', "macron", "ĀĒĪŌŪ", "AEIOU"),
    ('\u{306}', "breve", "ĂĞ", "AG"),
    ('\u{307}', "dotaccent", "ĖŻİ", "EZI"),
    ('\u{308}', "dieresis", "ÄËÏÖÜŸ", "AEIOUY"),
    ('\u{30a}', "ring", "ÅŮ", "AU"),
    ('\u{30b}', "hungarumlaut", "ŐŰ", "OU"),
    ('\u{30c}', "caron", "ČĎĚĽŇŘŠŤŽ", "CDELNRSTZ"),
    ('\u{326}', "commaaccent", "ȘȚ", "ST"),
    ('\u{327}', "commaaccent", "ĢĶĻŅŖŢ", "GKLNRT"),
    ('\u{327}', "cedilla", "ÇŞ", "CS"),
    ('\u{328}', "ogonek", "ĄĘĮŲ", "AEIU"),
];

const UNACCENTED: [(char, &str); 6] =
    [('Ł', "Lslash"), ('ł', "lslash"), ('Đ', "Dcroat"), ('đ', "dcroat"), ('ı', "dotlessi"), ('−', "minus")];

/// Runs of Symbol's encoding: the first code, the characters, and their widths.
const SYMBOL: &[(u8, &str, &[u16])] = &[
    (
        65,
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ",
        &[
            722, 667, 722, 612, 611, 763, 603, 722, 333, 631, 722, 686, 889, 722, 722, 768, 741, 556, 592, 611, 690,
            439, 768, 645, 795, 611,
        ],
    ),
    (
        97,
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζ",
        &[
            631, 549, 549, 494, 439, 521, 411, 603, 329, 603, 549, 549, 576, 521, 549, 549, 521, 549, 603, 439, 576,
            713, 686, 493, 686, 494,
        ],
    ),
    (163, "≤⁄∞", &[549, 167, 713]),
    (167, "♣♦♥♠↔←↑→↓", &[753, 753, 753, 753, 1042, 987, 603, 987, 603]),
    (179, "≥", &[549]),
    (185, "≠≡≈", &[549, 549, 549]),
    (213, "∏√", &[823, 549]),
    (229, "∑", &[713]),
];

struct Accented {
    letter: char,
    base: char,
    mark: char,
    accent: &'static str,
}

fn accented() -> impl Iterator<Item = Accented> {
    ACCENTS.iter().flat_map(|&(mark, accent, letters, bases)| {
        letters.chars().zip(bases.chars()).flat_map(move |(letter, base)| {
            // The small form of İ is the plain i.
            let small = letter.to_lowercase().next().filter(|small| !small.is_ascii());
            let forms = [Some((letter, base)), small.map(|small| (small, base.to_ascii_lowercase()))];
            forms.into_iter().flatten().map(move |(letter, base)| Accented { letter, base, mark, accent })
        })
    })
}

/// The characters of [`Face::Extended`] with their glyphs' names, in order of code.
pub fn extended_names() -> impl Iterator<Item = (char, String)> {
    let named = accented().map(|form| (form.letter, format!("{}{}", form.base, form.accent)));
    named.chain(UNACCENTED.map(|(letter, name)| (letter, name.to_owned())))
}

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let mut widths: HashMap<char, [u16; 2]> = accented().map(|form| (form.letter, ascii(form.base).widths)).collect();
    widths.extend(OTHER_WIDTHS.iter().flat_map(|&(letters, pair)| letters.chars().map(move |letter| (letter, pair))));
    let upper_half: Vec<u8> = (128..=u8::MAX).collect();
    let western = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&upper_half).0;
    let western = western.chars().zip(128..=u8::MAX).map(|(letter, code)| (letter, Face::Western, code));
    let extended = extended_names().zip(FIRST_EXTENDED..).map(|((letter, _), code)| (letter, Face::Extended, code));
    let helvetica = extended
        .chain(western)
        .filter_map(|(letter, face, code)| Some((letter, Glyph { face, code, widths: *widths.get(&letter)? })));
    let symbol = SYMBOL.iter().flat_map(|&(first, letters, widths)| {
        let glyph = |(&width, code)| Glyph { face: Face::Symbol, code, widths: [width; 2] };
        letters.chars().zip(widths.iter().zip(first..).map(glyph))
    });
    symbol.chain(helvetica).collect()
});

fn ascii(character: char) -> Glyph {
    let code = character as u8;
    Glyph { face: Face::Western, code, widths: [0, 1].map(|weight| ASCII_WIDTHS[weight][usize::from(code - b' ')]) }
}

/// Each character with its glyph, if the fonts have one. An accent typed after its letter is joined to it.
pub fn glyphs(text: &str) -> impl Iterator<Item = (char, Option<Glyph>)> {
    let mut characters = text.chars().peekable();
    std::iter::from_fn(move || {
        let mut character = characters.next()?;
        if let Some(&mark @ '\u{300}'..='\u{328}') = characters.peek()
            && let Some(form) = accented().find(|form| (form.base, form.mark) == (character, mark))
        {
            characters.next();
            character = form.letter;
        }
        let glyph =
            if matches!(character, ' '..='~') { Some(ascii(character)) } else { GLYPHS.get(&character).copied() };
        Some((character, glyph))
    })
}

pub fn has_glyphs(text: &str) -> bool {
    glyphs(text).all(|(_, glyph)| glyph.is_some())
}

/// What stands in a PDF for a character that has no glyph.
pub fn substitute() -> Glyph {
    ascii('?')
}

/// The width of text of size 1. An SVG viewer picks its own font for what these lack, so that much is a guess.
pub fn width(text: &str, weight: Weight) -> f32 {
    let guess = |character: char| [0, 650, 1000][character.width().unwrap_or(0).min(2)];
    let widths =
        glyphs(text).map(|(character, glyph)| glyph.map_or_else(|| guess(character), |glyph| glyph.width(weight)));
    widths.map(f32::from).sum::<f32>() / 1000.0
}

/// The size, at most `size`, at which regular text is no wider than `room`.
pub fn fitted(text: &str, size: f32, room: f32) -> f32 {
    size.min(room / width(text, Weight::Regular))
}
