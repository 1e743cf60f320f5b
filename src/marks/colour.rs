//! The colour of a clue.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::Error;

/// A colour, read from a name such as `"green"` or from `"#rrggbb"`. It displays as its name, if it has one.
///
/// Renderers keep its hue, and make it as light or dark as each mark needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour([u8; 3]);

/// Where two names share a colour, the first is the one that is shown.
const NAMED: &[(&str, Colour)] = &[
    ("red", Colour::RED),
    ("orange", Colour::ORANGE),
    ("yellow", Colour::YELLOW),
    ("green", Colour::GREEN),
    ("teal", Colour::TEAL),
    ("blue", Colour::BLUE),
    ("purple", Colour::PURPLE),
    ("pink", Colour::hex(0xf57ab8)),
    ("brown", Colour::hex(0x96603a)),
    ("grey", Colour::GREY),
    ("gray", Colour::GREY),
    ("black", Colour::hex(0x000000)),
    ("white", Colour::hex(0xffffff)),
    ("gold", Colour::hex(0xd4a517)),
    ("silver", Colour::hex(0xc4c4c4)),
    ("peach", Colour::PEACH),
    ("turquoise", Colour::hex(0x35d6c4)),
    ("lavender", Colour::LAVENDER),
    ("maroon", Colour::MAROON),
    ("lime", Colour::hex(0xa0dc28)),
    ("olive", Colour::hex(0x85852a)),
    ("cyan", Colour::hex(0x22d3ee)),
    ("navy", Colour::hex(0x22368c)),
    ("indigo", Colour::INDIGO),
    ("violet", Colour::hex(0x8a5cf0)),
    ("magenta", Colour::hex(0xe030c8)),
    ("beige", Colour::hex(0xdcc8a0)),
];

impl Colour {
    pub(crate) const RED: Self = Self::hex(0xe03535);
    pub(crate) const ORANGE: Self = Self::hex(0xf58a1f);
    pub(crate) const GREEN: Self = Self::hex(0x35b44a);
    pub(crate) const TEAL: Self = Self::hex(0x14968c);
    pub(crate) const BLUE: Self = Self::hex(0x3585e8);
    pub(crate) const PURPLE: Self = Self::hex(0xa548d8);
    pub(crate) const YELLOW: Self = Self::hex(0xf2dc2a);
    pub(crate) const INDIGO: Self = Self::hex(0x5546c8);
    pub(crate) const GREY: Self = Self::hex(0x969696);
    pub(crate) const PEACH: Self = Self::hex(0xffb08a);
    pub(crate) const MAROON: Self = Self::hex(0x8c1c3a);
    pub(crate) const LAVENDER: Self = Self::hex(0xb8a4f0);

    pub(crate) const fn hex(number: u32) -> Self {
        let [_, red, green, blue] = number.to_be_bytes();
        Self([red, green, blue])
    }

    pub(crate) const fn new(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, colour)| colour)
    }

    /// Its red, green and blue.
    pub const fn rgb(self) -> [u8; 3] {
        self.0
    }

    /// As `#rrggbb`.
    pub(crate) fn code(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// From 0, which is black, to 255.
    pub(crate) const fn grey(level: u8) -> Self {
        Self([level; 3])
    }

    /// Whether it has too little hue to show.
    pub(crate) fn is_grey(self) -> bool {
        let [least, most] = self.extremes();
        most - least < 24
    }

    pub(crate) fn is_black(self) -> bool {
        self.is_grey() && self.lightness() < 64.0
    }

    /// The grey that a photocopier would make of it.
    pub(crate) fn without_hue(self) -> Self {
        Self::grey(self.lightness().round() as u8)
    }

    fn extremes(self) -> [u8; 2] {
        let [red, green, blue] = self.0;
        [red.min(green).min(blue), red.max(green).max(blue)]
    }

    /// The level of the grey that a photocopier would make of it.
    fn lightness(self) -> f32 {
        self.0.into_iter().zip([0.299, 0.587, 0.114]).map(|(part, weight)| f32::from(part) * weight).sum()
    }

    /// The colour that is `share` of the way to another.
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        let mixed = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8;
        Self(std::array::from_fn(|part| mixed(self.0[part], other.0[part])))
    }

    /// The same hue, with as much white or black as brings its lightness into a range.
    pub(crate) fn within(self, levels: RangeInclusive<u8>) -> Self {
        let (own, least, most) = (self.lightness(), f32::from(*levels.start()), f32::from(*levels.end()));
        match () {
            () if own < least => self.towards(Self::grey(255), (least - own) / (255.0 - own)),
            () if own > most => self.towards(Self::grey(0), (own - most) / own),
            () => self,
        }
    }

    /// The same hue with no white in it, and its strongest part at `level`.
    pub(crate) fn pure(self, level: u8) -> Self {
        let [least, most] = self.extremes().map(u16::from);
        Self(self.0.map(|part| ((u16::from(part) - least) * u16::from(level) / (most - least).max(1)) as u8))
    }

    /// Its place on the colour wheel, in degrees from red.
    fn hue(self) -> f32 {
        let [red, green, blue] = self.0.map(f32::from);
        (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
    }

    /// How far a player would be from calling the two by one name: about the degrees between their hues, since a
    /// colour keeps its name when it is made pale.
    pub(crate) fn unlikeness(self, other: Self) -> f32 {
        let lightness = (self.lightness() - other.lightness()).abs();
        let turn = (self.hue() - other.hue()).abs();
        match (self.is_grey(), other.is_grey()) {
            (true, true) => lightness / 4.0,
            (false, false) => turn.min(360.0 - turn) + lightness / 16.0,
            _ => 180.0,
        }
    }

    /// The commonest word for it, however pale it is.
    pub(crate) fn plain_name(self) -> &'static str {
        match (self.hue(), self.lightness()) {
            (_, ..60.0) if self.is_grey() => "black",
            (_, 246.0..) if self.is_grey() => "white",
            _ if self.is_grey() => "grey",
            (12.0..45.0, ..125.0) => "brown",
            (12.0..45.0, _) => "orange",
            (45.0..70.0, _) => "yellow",
            (70.0..160.0, _) => "green",
            (160.0.. | ..-172.0, _) => "teal",
            (..-105.0, _) => "blue",
            (..-62.0, _) => "purple",
            (..-15.0, _) => "pink",
            _ => "red",
        }
    }

    /// The word that a player would use for it.
    pub(crate) fn nearest_name(self) -> &'static str {
        let distance =
            |other: Self| self.0.into_iter().zip(other.0).map(|(one, two)| u32::from(one.abs_diff(two)).pow(2));
        let alike = NAMED.iter().filter(|(_, colour)| colour.is_grey() == self.is_grey());
        alike.min_by_key(|&&(_, colour)| distance(colour).sum::<u32>()).map_or("", |&(name, _)| name)
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let exact = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(Self::hex);
        exact.or_else(|| Self::named(text)).ok_or_else(|| {
            Error::new(format!("`{text}` is not a colour"))
                .with_help("give a name such as \"red\", \"teal\" or \"grey\", or \"#rrggbb\"")
                .suggesting(text, NAMED.iter().map(|&(name, _)| name))
        })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|(_, colour)| colour == self) {
            Some((name, _)) => formatter.write_str(name),
            None => formatter.write_str(&self.code()),
        }
    }
}
