//! Sixteen lanes of 16 bits in one AVX2 register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use super::explorer::Explorer;
use super::tree::Tree;
use super::vector::{LANES, Vector};
use crate::tables::Tables;

/// The type is private, and only [`explorer`] puts it to use.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

/// A search for up to 16 symbols, if this processor has the instructions.
pub fn explorer(tables: &Tables) -> Option<Box<dyn Explorer>> {
    let present = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    present.then(|| Box::new(Tree::<Avx2>::new(tables)) as _)
}

macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: these instructions touch no memory, and `explorer` saw that the processor has them.
        unsafe { $instructions }
    };
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $instruction:ident),*) => {$(
        impl $operator for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($instruction(self.0, other.0)))
            }
        }
    )*};
}

macro_rules! methods {
    ($($method:ident = $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(avx2!($instruction(self.0, other.0)))
        }
    )*};
}

operators!(BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256);
operators!(Add::add = _mm256_add_epi16, Sub::sub = _mm256_sub_epi16);

impl Not for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

const SIZES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const LOW_INDEX_SUMS: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6];
const HIGH_INDEX_SUMS: [u8; 16] = [0, 4, 5, 9, 6, 10, 11, 15, 7, 11, 12, 16, 13, 17, 18, 22];
const LOW_REVERSED: [u8; 16] = [0, 128, 64, 192, 32, 160, 96, 224, 16, 144, 80, 208, 48, 176, 112, 240];
const HIGH_REVERSED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
const SWAPPED_BYTES: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
const BYTE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

impl Avx2 {
    #[inline(always)]
    fn table(bytes: &[u8; 16]) -> Self {
        let bits = u128::from_le_bytes(*bytes);
        Self(avx2!(_mm256_broadcastsi128_si256(_mm_set_epi64x((bits >> 64) as i64, bits as i64))))
    }

    methods!(shuffled = _mm256_shuffle_epi8, weighted_bytes = _mm256_maddubs_epi16);

    /// Replaces each byte by the sum of what two tables say of its two halves.
    #[inline(always)]
    fn by_halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self {
        let halves = Self::splat(0x0f0f);
        Self::table(low).shuffled(self & halves) + Self::table(high).shuffled(self.down(4) & halves)
    }
}

#[target_feature(enable = "avx2,popcnt")]
fn with_instructions<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Vector for Avx2 {
    type Word = u16;
    const BITS: u64 = 16;

    methods!(equal = _mm256_cmpeq_epi16, min = _mm256_min_epu16, max = _mm256_max_epu16);
    methods!(saturating_sub = _mm256_subs_epu16, times = _mm256_mullo_epi16);

    #[inline(always)]
    fn word(bits: u64) -> u16 {
        bits as u16
    }

    #[inline(always)]
    fn splat(bits: u64) -> Self {
        Self(avx2!(_mm256_set1_epi16(bits as i16)))
    }

    #[inline(always)]
    fn words(&self) -> &[u16; LANES] {
        // SAFETY: both types are 32 bytes that may hold any bits, and the register's alignment is the stricter.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u16; LANES] {
        // SAFETY: as for `words`.
        unsafe { &mut *std::ptr::from_mut(self).cast() }
    }

    #[inline(always)]
    fn scaled(self, parts: Self) -> Self {
        Self(avx2!(_mm256_mulhi_epu16(self.0, parts.up(8).0)))
    }

    #[inline(always)]
    fn bit(self) -> Self {
        // The low byte looks up the index, and the high byte the index less 8. A negative one gives 0.
        let index = self.min(Self::splat(16));
        let both = index | (index - Self::splat(8)).up(8);
        Self::table(&BYTE_BITS).shuffled(both) & !index.equal(Self::splat(16))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        self.by_halves(&LOW_REVERSED, &HIGH_REVERSED).shuffled(Self::table(&SWAPPED_BYTES))
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.by_halves(&SIZES, &SIZES).weighted_bytes(Self::splat(0x0101))
    }

    #[inline(always)]
    fn index_sum(self) -> Self {
        self.by_halves(&LOW_INDEX_SUMS, &HIGH_INDEX_SUMS).weighted_bytes(Self::splat(0x0101))
            + self.by_halves(&SIZES, &SIZES).weighted_bytes(Self::splat(0x0800))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self::table(table).shuffled(self | Self::splat(0x8000))
    }

    #[inline(always)]
    fn lanes_set(self) -> u32 {
        let zero = self.is_zero().0;
        let bytes = avx2!(_mm_packs_epi16(_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero)));
        avx2!(_mm_movemask_epi8(bytes)) as u32 ^ 0xffff
    }

    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: `explorer` saw that the processor has these instructions.
        unsafe { with_instructions(work) }
    }
}
