//! A [`Vector`] made of the library's registers, for any instruction set and width of word.

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Index, IndexMut, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u16x16, u32x16, u64x8};

use super::vector::{LANES, Vector};

pub trait Word: Copy + Send + Into<u64> {
    fn low_bits(bits: u64) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn low_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

words!(u16, u32, u64);

/// So many registers, end to end.
#[derive(Clone, Copy)]
pub struct Packed<I, R, const N: usize>([R; N], PhantomData<I>);

/// All the lanes, in words of each width.
pub type Words16<I> = Packed<I, u16x16<<I as Instructions>::Token>, 1>;
pub type Words32<I> = Packed<I, u32x16<<I as Instructions>::Token>, 1>;
pub type Words64<I> = Packed<I, u64x8<<I as Instructions>::Token>, 2>;

/// An instruction set. Only `SimdLevel::run` names one, so code that is generic over it may rely on it.
pub trait Instructions: Copy + Send + 'static {
    type Token: Simd;
    /// As many 16-bit words as one register holds.
    type Register: Vector<Word = u16>;

    fn token() -> Self::Token;
    /// Runs `work`, which must be inlined, with these instructions.
    fn enabled<T>(work: impl FnOnce() -> T) -> T;
}

/// A loop over the one or two registers, written out: a build for small size, as the browser's is, would keep a loop.
macro_rules! for_places {
    (|$place:ident| $body:expr) => {{
        const { assert!(N == 1 || N == 2) };
        let $place = 0;
        $body;
        if const { N == 2 } {
            let $place = usize::from(N == 2);
            $body;
        }
    }};
}

/// Unlike `array::map` it is always inlined, which vector instructions need.
macro_rules! each_register {
    ($this:expr, $other:expr, |$one:pat_param, $two:pat_param| $result:expr) => {{
        let mut packed = $this;
        for_places!(|place| {
            let ($one, $two) = (packed.0[place], $other.0[place]);
            packed.0[place] = $result;
        });
        packed
    }};
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl<I: Instructions, R: SimdInt<I::Token>, const N: usize> $operator for Packed<I, R, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_register!(self, other, |one, two| one.$method(two))
            }
        }
    )*};
}

operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor, Add::add, Sub::sub);

impl<I: Instructions, R: SimdInt<I::Token>, const N: usize> Not for Packed<I, R, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        each_register!(self, self, |one, _| !one)
    }
}

impl<I: Instructions, R: SimdInt<I::Token>, const N: usize> Index<usize> for Packed<I, R, N> {
    type Output = R::Element;

    #[inline(always)]
    fn index(&self, lane: usize) -> &R::Element {
        &self.0[lane / R::LEN % N][lane % R::LEN]
    }
}

impl<I: Instructions, R: SimdInt<I::Token>, const N: usize> IndexMut<usize> for Packed<I, R, N> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut R::Element {
        &mut self.0[lane / R::LEN % N][lane % R::LEN]
    }
}

impl<I: Instructions, R: SimdInt<I::Token, Element: Word>, const N: usize> Vector for Packed<I, R, N> {
    type Word = R::Element;
    const BITS: u64 = 8 * size_of::<R::Element>() as u64;
    const PARTS: usize = LANES / (N * R::LEN);

    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        I::enabled(work)
    }

    #[inline(always)]
    fn word(bits: u64) -> R::Element {
        Word::low_bits(bits)
    }

    #[inline(always)]
    fn splat(bits: u64) -> Self {
        Self([R::splat(I::token(), Self::word(bits)); N], PhantomData)
    }

    #[inline(always)]
    fn load(words: &[R::Element; LANES], part: usize) -> Self {
        let mut packed = Self::zero();
        for_places!(|place| {
            packed.0[place] = R::from_slice(I::token(), &words[(part * N + place) * R::LEN..][..R::LEN]);
        });
        packed
    }

    #[inline(always)]
    fn store(self, words: &mut [R::Element; LANES], part: usize) {
        for_places!(|place| {
            self.0[place].store_slice(&mut words[(part * N + place) * R::LEN..][..R::LEN]);
        });
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        each_register!(self, other, |one, two| {
            let mask = one.simd_eq(two).to_vector().to_bytes();
            R::from_bytes(SimdBase::from_slice(I::token(), mask.as_slice()))
        })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        each_register!(self, other, |one, two| SimdBase::min(one, two))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each_register!(self, other, |one, two| SimdBase::max(one, two))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        each_register!(self, other, |one, two| one.saturating_sub(two))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        each_register!(self, other, |one, two| one * two)
    }

    #[inline(always)]
    fn bit(self) -> Self {
        const BYTE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        // Each byte looks up the index less that of its own first bit. What wraps round is too large, and gives 0.
        let copies = self.min(Self::splat(Self::BITS)).times(Self::splat(0x0101_0101_0101_0101));
        let (firsts, eight) = (Self::splat(0x3830_2820_1810_0800), R::ByteVector::splat(I::token(), 8));
        each_register!(copies, firsts, |one, two| R::from_bytes((one.to_bytes() - two.to_bytes()).min(eight)))
            .look_up(&BYTE_BITS)
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        each_register!(self, self, |one, _| one >> bits)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        each_register!(self, self, |one, _| one << bits)
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        each_register!(self, self, |one, _| one.reverse_bits())
    }

    #[inline(always)]
    fn size(self) -> Self {
        each_register!(self, self, |one, _| one.count_ones())
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = R::ByteVector::block_splat(SimdBase::from_slice(I::token(), table));
        each_register!(self, self, |one, _| R::from_bytes(table.swizzle_dyn_within_blocks(one.to_bytes())))
    }

    #[inline(always)]
    fn lanes_set(self) -> u16 {
        let mut set = 0;
        for_places!(|place| {
            set |= (!self.0[place].simd_eq(Self::word(0))).to_bitmask() << (place * R::LEN);
        });
        set as u16
    }
}
