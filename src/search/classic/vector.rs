//! Sixteen 16-bit lanes, and the few operations on them that the kernel needs.

use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// The same at every level, so that all levels take the same steps and find solutions in the same order.
pub const LANES: usize = 16;

/// Builds an array of three. Unlike `array::from_fn` it is always inlined, which vector instructions need.
macro_rules! three {
    (|$index:ident| $body:expr) => {
        [three!(0, $index, $body), three!(1, $index, $body), three!(2, $index, $body)]
    };
    ($value:literal, $index:ident, $body:expr) => {{
        let $index: usize = $value;
        $body
    }};
}
pub(super) use three;

/// One word for each lane, in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Words(pub [u16; LANES]);

/// A set of lanes, which yields them lowest first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LaneSet(pub u16);

impl Iterator for LaneSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// The words of some lanes, in registers. Sums and differences wrap.
pub trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// How many of these it takes to cover all lanes.
    const PARTS: usize;

    fn splat(word: u16) -> Self;
    fn load(words: &Words, part: usize) -> Self;
    fn store(self, words: &mut Words, part: usize);
    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// All bits where the two are equal, and none elsewhere.
    fn equals(self, other: Self) -> Self;
    /// Zero where `test` is zero, and unchanged elsewhere. `test` is below 2¹⁵.
    fn where_any(self, test: Self) -> Self;
    /// `chosen` where this mask has all bits, and `other` where it has none.
    fn select(self, chosen: Self, other: Self) -> Self;
    /// The lesser of two words below 2¹⁵.
    fn least(self, other: Self) -> Self;
    fn count_bits(self) -> Self;
    /// The lanes where a mask has all bits.
    fn lanes(mask: &Words) -> LaneSet;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }
}

/// One lane at a time. The compiler turns the loops over the parts into whatever vectors the target always has.
pub type Portable = Wrapping<u16>;

impl Vector for Portable {
    const PARTS: usize = LANES;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn load(words: &Words, part: usize) -> Self {
        Self(words.0[part])
    }

    #[inline(always)]
    fn store(self, words: &mut Words, part: usize) {
        words.0[part] = self.0;
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        -Self(u16::from(self == other))
    }

    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        self.without(test.is_zero())
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        chosen & self | other.without(self)
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self((self.0 as i16).min(other.0 as i16) as u16)
    }

    #[inline(always)]
    fn count_bits(self) -> Self {
        Self(self.0.count_ones() as u16)
    }

    #[inline(always)]
    fn lanes(mask: &Words) -> LaneSet {
        LaneSet((0..LANES).fold(0, |lanes, lane| lanes | mask.0[lane] & 1 << lane))
    }
}
