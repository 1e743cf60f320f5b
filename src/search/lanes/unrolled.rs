//! Short loops that are written out, so that their vectors stay in registers.
//!
//! The compiler does that by itself only when it optimises for speed, and the browser's module is optimised for size.

/// The length of a loop.
pub trait Length: Copy {
    fn get(self) -> usize;
    /// Visits each number below it. Use [`each`], which has the closure inlined.
    fn each(self, visit: impl FnMut(usize));
}

impl Length for usize {
    #[inline(always)]
    fn get(self) -> usize {
        self
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(usize)) {
        for index in 0..self {
            visit(index);
        }
    }
}

/// A length of up to 9 that is known when compiling.
#[derive(Clone, Copy)]
pub struct Fixed<const N: usize>;

impl<const N: usize> Length for Fixed<N> {
    #[inline(always)]
    fn get(self) -> usize {
        N
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(usize)) {
        macro_rules! visit {
            ($($index:literal)*) => {$(
                if const { $index < N } {
                    visit($index);
                }
            )*};
        }
        const { assert!(N <= 9) };
        visit!(0 1 2 3 4 5 6 7 8);
    }
}

/// A loop over the numbers below a [`Length`].
macro_rules! each {
    ($length:expr, |$index:ident| $body:expr) => {
        $crate::search::lanes::unrolled::Length::each(
            $length,
            #[inline(always)]
            |$index| $body,
        )
    };
}
pub(super) use each;
