//! Sixteen 16-bit lanes, and the few operations on them that the kernel needs.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// The same at every level, so that all levels take the same steps and find solutions in the same order.
pub const LANES: usize = 16;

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

/// One word for each lane, in registers. Sums and differences wrap.
pub trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn splat(word: u16) -> Self;
    fn load(words: &Words) -> Self;
    fn store(self) -> Words;
    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// All bits where the two are equal, and none elsewhere.
    fn equals(self, other: Self) -> Self;
    /// Zero where `test` is zero, and unchanged elsewhere. `test` is below 2¹⁵.
    fn where_any(self, test: Self) -> Self;
    /// `chosen` where this mask has all bits, and `other` where it has none.
    fn select(self, chosen: Self, other: Self) -> Self;
    /// The lesser of two words below 2¹⁵.
    fn min(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    /// The lanes where this mask has all bits.
    fn lanes(self) -> LaneSet;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }
}

/// Implements the operators of a vector type, each by a function of two vectors.
macro_rules! operators {
    ($vector:ty { $($operator:ident::$method:ident = |$left:ident, $right:ident| $body:expr;)* }) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: Self) -> Self {
                let $left = self;
                $body
            }
        }
    )*};
}
pub(super) use operators;

/// Plain loops, which the compiler turns into the vectors that every processor of the target has.
#[derive(Clone, Copy)]
pub struct Portable([u16; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

operators!(Portable {
    Add::add = |left, right| left.zip(right, u16::wrapping_add);
    Sub::sub = |left, right| left.zip(right, u16::wrapping_sub);
    BitAnd::bitand = |left, right| left.zip(right, u16::bitand);
    BitOr::bitor = |left, right| left.zip(right, u16::bitor);
    BitXor::bitxor = |left, right| left.zip(right, u16::bitxor);
});

impl Vector for Portable {
    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([word; LANES])
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(words.0)
    }

    #[inline(always)]
    fn store(self) -> Words {
        Words(self.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |kept, taken| kept & !taken)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |left, right| if left == right { u16::MAX } else { 0 })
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
    fn min(self, other: Self) -> Self {
        self.zip(other, |left, right| (left as i16).min(right as i16) as u16)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.zip(self, |word, _| word.count_ones() as u16)
    }

    #[inline(always)]
    fn lanes(self) -> LaneSet {
        LaneSet((0..LANES).fold(0, |lanes, lane| lanes | self.0[lane] & 1 << lane))
    }
}
