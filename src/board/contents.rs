//! What a player can put in a square.

use crate::symbols::{Symbol, SymbolSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub value: Option<Symbol>,
    /// A value hides these, and erasing it shows them again.
    pub pencil: SymbolSet,
    pub colour: Option<Colour>,
}

/// A tint that a player gives a square. It means nothing to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u8);

const NAMES: [&str; 8] = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "white"];

impl Colour {
    /// Every colour.
    pub const ALL: &[Self] = &[Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Its place in [`Colour::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// The first letter of its name, which no other colour has.
    pub const fn letter(self) -> char {
        self.name().as_bytes()[0] as char
    }
}
