//! Sixteen 16-bit lanes in memory.

use std::ops::{Deref, DerefMut};

use crate::search::simd::LANES;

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

impl Deref for Words {
    type Target = [u16; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
