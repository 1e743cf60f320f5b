//! The kernel on x86-64's 256-bit vectors.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::grids::Grids;
use super::kernel::{self, RoundResult};
use super::vector::{LaneSet, Vector, Words};

/// The kernel for AVX2, if this processor has it.
pub fn avx2() -> Option<kernel::Advance> {
    #[target_feature(enable = "avx2")]
    fn advance(grids: &mut Grids, busy: LaneSet) -> RoundResult {
        kernel::advance::<Wide>(grids, busy)
    }
    // SAFETY: the function is handed out only if the processor has the feature.
    is_x86_feature_detected!("avx2").then_some(|grids, busy| unsafe { advance(grids, busy) })
}

/// The same operations compiled for AVX-512, which has twice the registers and joins two logic steps into one.
pub fn avx512() -> Option<kernel::Advance> {
    #[target_feature(enable = "avx512f,avx512vl,avx512bw")]
    fn advance(grids: &mut Grids, busy: LaneSet) -> RoundResult {
        kernel::advance::<Wide>(grids, busy)
    }
    let present = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw");
    // SAFETY: the function is handed out only if the processor has the features.
    present.then_some(|grids, busy| unsafe { advance(grids, busy) })
}

/// Private, so that its methods run only inside the two functions above.
#[derive(Clone, Copy)]
struct Wide(__m256i);

macro_rules! avx2 {
    ($body:expr) => {
        // SAFETY: these intrinsics touch no memory, and `Wide` is used only where AVX2 was detected.
        unsafe { $body }
    };
}

macro_rules! operator {
    ($operator:ident::$method:ident, $intrinsic:ident) => {
        impl std::ops::$operator for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(Add::add, _mm256_add_epi16);
operator!(Sub::sub, _mm256_sub_epi16);
operator!(BitAnd::bitand, _mm256_and_si256);
operator!(BitOr::bitor, _mm256_or_si256);
operator!(BitXor::bitxor, _mm256_xor_si256);

impl Vector for Wide {
    const PARTS: usize = 1;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(word as i16)))
    }

    #[inline(always)]
    fn load(words: &Words, _: usize) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<Words, __m256i>(*words) })
    }

    #[inline(always)]
    fn store(self, words: &mut Words, _: usize) {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        *words = unsafe { transmute::<__m256i, Words>(self.0) };
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        Self(avx2!(_mm256_sign_epi16(self.0, test.0)))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(other.0, chosen.0, self.0)))
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn count_bits(self) -> Self {
        Self(avx2!({
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibbles = Self::splat(0x0f0f);
            let low = _mm256_shuffle_epi8(counts, (self & nibbles).0);
            let high = _mm256_shuffle_epi8(counts, (Self(_mm256_srli_epi16::<4>(self.0)) & nibbles).0);
            _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
        }))
    }

    #[inline(always)]
    fn lanes(mask: &Words) -> LaneSet {
        let mask = Self::load(mask, 0).0;
        LaneSet(avx2!({
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(mask), _mm256_extracti128_si256::<1>(mask));
            _mm_movemask_epi8(bytes) as u16
        }))
    }
}
