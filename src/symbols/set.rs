//! A symbol, and a set of them in one machine word.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// One of a board's symbols. Symbols compare as their values do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Symbol(#[serde(deserialize_with = "index_in_a_set")] u8);

fn index_in_a_set<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let index = u8::deserialize(deserializer)?;
    if u32::from(index) < u64::BITS { Ok(index) } else { Err(de::Error::custom(format!("there is no symbol {index}"))) }
}

impl Symbol {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// Its rank among the symbols, from 0. This is not its value.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of symbols, such as a square's candidates.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct SymbolSet(u64);

impl SymbolSet {
    /// No symbol.
    pub const EMPTY: Self = Self(0);

    /// This symbol alone.
    #[inline]
    pub const fn only(symbol: Symbol) -> Self {
        Self(1 << symbol.0)
    }

    /// The lowest `count` symbols.
    #[inline]
    pub(crate) const fn lowest_few(count: usize) -> Self {
        Self(if count >= 64 { u64::MAX } else { (1 << count) - 1 })
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// How many symbols it holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds this symbol.
    #[inline]
    pub const fn contains(self, symbol: Symbol) -> bool {
        self.0 >> symbol.0 & 1 == 1
    }

    /// Adds a symbol.
    #[inline]
    pub fn insert(&mut self, symbol: Symbol) {
        *self |= Self::only(symbol);
    }

    /// Takes a symbol out.
    #[inline]
    pub fn remove(&mut self, symbol: Symbol) {
        *self -= Self::only(symbol);
    }

    /// Its symbol, if it holds exactly one.
    #[inline]
    pub fn single(self) -> Option<Symbol> {
        self.lowest().filter(|_| self.0 & self.0.wrapping_sub(1) == 0)
    }

    /// The symbol of least value.
    #[inline]
    pub fn lowest(self) -> Option<Symbol> {
        (self.0 != 0).then(|| Symbol(self.0.trailing_zeros() as u8))
    }

    /// The symbol of greatest value.
    #[inline]
    pub fn highest(self) -> Option<Symbol> {
        self.0.checked_ilog2().map(|index| Symbol(index as u8))
    }

    /// Its symbols, lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Symbol> + Clone {
        std::iter::from_fn(move || {
            let lowest = self.lowest()?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<Symbol> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        symbols.into_iter().fold(Self::EMPTY, |set, symbol| set | Self::only(symbol))
    }
}

/// A list of symbols, since JavaScript's numbers cannot hold all 64 bits.
impl Serialize for SymbolSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SymbolSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter::<Vec<Symbol>>)
    }
}

impl fmt::Debug for SymbolSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(Symbol::index)).finish()
    }
}

/// Intersection, union and difference, for a set that is one number.
macro_rules! set_operators {
    ($set:ident, $word:ident) => {
        set_operators!($set, BitAnd::bitand, BitAndAssign::bitand_assign, $word::bitand);
        set_operators!($set, BitOr::bitor, BitOrAssign::bitor_assign, $word::bitor);
        set_operators!($set, Sub::sub, SubAssign::sub_assign, |kept: $word, taken: $word| kept & !taken);
    };
    ($set:ident, $operator:ident::$method:ident, $assign:ident::$assign_method:ident, $bits:expr) => {
        impl $operator for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }

        impl $assign for $set {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
pub(crate) use set_operators;

set_operators!(SymbolSet, u64);
