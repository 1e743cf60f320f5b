//! One variable's candidates in each of several searches, side by side.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// How many searches run side by side. It is the same on every machine, and so is the course of a search.
pub const LANES: usize = 16;

/// A word in each lane. Arithmetic wraps, and a *mask* is all ones or all zeros in each lane.
pub trait Vector:
    Copy
    + Send
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    type Word: Copy + Send + Into<u64>;
    const BITS: u64;

    /// The low bits of `bits`.
    fn word(bits: u64) -> Self::Word;
    fn splat(bits: u64) -> Self;
    fn words(&self) -> &[Self::Word; LANES];
    fn words_mut(&mut self) -> &mut [Self::Word; LANES];
    /// A mask of where the two are equal.
    fn equal(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// Multiplies by a number of 256ths, which is below 256. No product may pass 32 bits.
    fn scaled(self, parts: Self) -> Self;
    /// The word with only this bit set, or 0 past the last.
    fn bit(self) -> Self;
    /// Shifts every lane towards bit 0.
    fn down(self, bits: u32) -> Self;
    /// Shifts every lane away from bit 0.
    fn up(self, bits: u32) -> Self;
    fn reversed(self) -> Self;
    /// How many bits are set.
    fn size(self) -> Self;
    /// The sum of the indexes of the set bits.
    fn index_sum(self) -> Self;
    /// The table's entry at this index, which is below 16.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// A bit for each lane that is not 0.
    fn lanes_set(self) -> u32;

    /// Runs `work`, which must be inlined, with the instructions that this type needs.
    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equal(Self::zero())
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        self.max(other).equal(self)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (Self::zero() - self)
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// Takes `chosen` where this mask is set, and `otherwise` where not.
    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        (self & chosen) | (!self & otherwise)
    }
}

/// Plain arrays, which the compiler turns into whatever vector instructions it may use.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Portable<Word>([Word; LANES]);

macro_rules! each_lane {
    ($this:expr, $other:expr, |$one:pat_param, $two:pat_param| $result:expr) => {{
        let mut words = $this.0;
        let mut lane = 0;
        while lane < LANES {
            let ($one, $two) = (words[lane], $other.0[lane]);
            words[lane] = $result;
            lane += 1;
        }
        Self(words)
    }};
}

macro_rules! operators {
    ($word:ty: $($operator:ident::$method:ident = $on_words:ident),*) => {$(
        impl $operator for Portable<$word> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_lane!(self, other, |one, two| one.$on_words(two))
            }
        }
    )*};
}

macro_rules! portable {
    ($($word:ty),*) => {$(
        operators!($word: BitAnd::bitand = bitand, BitOr::bitor = bitor, BitXor::bitxor = bitxor);
        operators!($word: Add::add = wrapping_add, Sub::sub = wrapping_sub);

        impl Not for Portable<$word> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                each_lane!(self, self, |word, _| !word)
            }
        }

        impl Vector for Portable<$word> {
            type Word = $word;
            const BITS: u64 = <$word>::BITS as u64;

            #[inline(always)]
            fn word(bits: u64) -> $word {
                bits as $word
            }

            #[inline(always)]
            fn splat(bits: u64) -> Self {
                Self([bits as $word; LANES])
            }

            #[inline(always)]
            fn words(&self) -> &[$word; LANES] {
                &self.0
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [$word; LANES] {
                &mut self.0
            }

            #[inline(always)]
            fn equal(self, other: Self) -> Self {
                each_lane!(self, other, |one, two| <$word>::from(one == two).wrapping_neg())
            }

            #[inline(always)]
            fn min(self, other: Self) -> Self {
                each_lane!(self, other, |one, two| one.min(two))
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                each_lane!(self, other, |one, two| one.max(two))
            }

            #[inline(always)]
            fn saturating_sub(self, other: Self) -> Self {
                each_lane!(self, other, |one, two| one.saturating_sub(two))
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                each_lane!(self, other, |one, two| one.wrapping_mul(two))
            }

            #[inline(always)]
            fn scaled(self, parts: Self) -> Self {
                each_lane!(self, parts, |word, parts| ((word as u32).wrapping_mul(parts as u32) >> 8) as $word)
            }

            #[inline(always)]
            fn bit(self) -> Self {
                each_lane!(self, self, |index, _| if index < Self::BITS as $word { 1 << index } else { 0 })
            }

            #[inline(always)]
            fn down(self, bits: u32) -> Self {
                each_lane!(self, self, |word, _| word >> bits)
            }

            #[inline(always)]
            fn up(self, bits: u32) -> Self {
                each_lane!(self, self, |word, _| word << bits)
            }

            #[inline]
            fn reversed(self) -> Self {
                each_lane!(self, self, |word, _| word.reverse_bits())
            }

            #[inline]
            fn size(self) -> Self {
                each_lane!(self, self, |word, _| word.count_ones() as $word)
            }

            fn index_sum(self) -> Self {
                // Each pattern holds the bits whose index has one binary digit set.
                let pattern = |digit: u32| !(u64::MAX / ((1 << (1 << digit)) + 1));
                (0..Self::BITS.ilog2()).fold(Self::zero(), |sum, digit| {
                    sum + (self & Self::splat(pattern(digit))).size().up(digit)
                })
            }

            #[inline]
            fn look_up(self, table: &[u8; 16]) -> Self {
                each_lane!(self, self, |index, _| table[index as usize % 16].into())
            }

            #[inline]
            fn lanes_set(self) -> u32 {
                (0..LANES).fold(0, |set, lane| set | u32::from(self.0[lane] != 0) << lane)
            }
        }
    )*};
}

portable!(u16, u32, u64);
