//! The operations on a word in each of several lanes.

use std::ops::{Add, BitAnd, BitOr, BitXor, Index, IndexMut, Not, Sub};

/// How many searches run side by side. It is the same on every machine, and so is the course of a search.
pub const LANES: usize = 16;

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
    + Index<usize, Output = Self::Word>
    + IndexMut<usize>
{
    type Word: Copy + Send + Into<u64>;
    const BITS: u64;
    /// How many of these it takes to cover all [`LANES`].
    const PARTS: usize;

    /// Runs `work`, which must be inlined, with the instructions that this type needs.
    fn enabled<T>(work: impl FnOnce() -> T) -> T;
    /// The low bits of `bits`.
    fn word(bits: u64) -> Self::Word;
    fn splat(bits: u64) -> Self;
    fn load(words: &[Self::Word; LANES], part: usize) -> Self;
    fn store(self, words: &mut [Self::Word; LANES], part: usize);
    /// A mask of where the two are equal.
    fn equal(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// The word with only this bit set, or 0 past the last.
    fn bit(self) -> Self;
    /// Shifts every lane towards bit 0.
    fn down(self, bits: u32) -> Self;
    /// Shifts every lane away from bit 0.
    fn up(self, bits: u32) -> Self;
    fn reversed(self) -> Self;
    /// How many bits are set.
    fn size(self) -> Self;
    /// Replaces each byte, which is below 16, by the table's entry.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// A bit for each lane that is not 0.
    fn lanes_set(self) -> u16;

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

    /// The bit where there is only one, and none elsewhere.
    #[inline(always)]
    fn decided(self) -> Self {
        self & self.without_lowest().is_zero()
    }

    /// Takes `chosen` where this mask is set, and `otherwise` where not.
    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        (self & chosen) | (!self & otherwise)
    }

    /// The sum of the indexes of the set bits.
    #[inline(always)]
    fn index_sum(self) -> Self {
        const SIZES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        const LOW_SUMS: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6];
        const HIGH_SUMS: [u8; 16] = [0, 4, 5, 9, 6, 10, 11, 15, 7, 11, 12, 16, 13, 17, 18, 22];
        let (halves, byte) = (Self::splat(0x0f0f_0f0f_0f0f_0f0f), Self::splat(0xff));
        let (low, high) = (self & halves, self.down(4) & halves);
        let (sums, sizes) =
            (low.look_up(&LOW_SUMS) + high.look_up(&HIGH_SUMS), low.look_up(&SIZES) + high.look_up(&SIZES));
        let (mut sum, mut shift) = (sums & byte, 8);
        while shift < Self::BITS as u32 {
            sum = sum + (sums.down(shift) & byte) + (sizes.down(shift) & byte).times(Self::splat(shift.into()));
            shift += 8;
        }
        sum
    }
}
