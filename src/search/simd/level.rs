//! The instruction sets, and the choice among them, which is made once at run time.

use std::sync::OnceLock;

use fearless_simd::u16x8;

use super::packed::{Instructions, Packed};

/// The environment variable that forces a level.
const SWITCH: &str = "ANYDOKU_SIMD";

/// Work that is compiled for each instruction set.
pub trait OnLevel {
    type Output;

    fn with<I: Instructions>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy)]
pub struct SimdLevel(Kind);

#[derive(Clone, Copy)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Baseline,
}

impl SimdLevel {
    /// The levels that run here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let detected = [(Kind::Avx512, x86::has_avx512()), (Kind::Avx2, x86::has_avx2())];
        #[cfg(not(target_arch = "x86_64"))]
        let detected = [];
        detected.into_iter().chain([(Kind::Baseline, true)]).filter(|level| level.1).map(|level| Self(level.0))
    }

    /// The level that `ANYDOKU_SIMD` names, if it is set, or why that level cannot be had.
    pub fn forced() -> Result<Option<Self>, String> {
        let Some(name) = std::env::var_os(SWITCH).filter(|name| !name.is_empty()) else { return Ok(None) };
        let levels = Self::available().map(|level| (level.name(), level));
        let mut levels = levels.chain([("portable", Self(Kind::Baseline))]);
        levels.find(|level| name.eq_ignore_ascii_case(level.0)).map(|level| Some(level.1)).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            format!("{SWITCH} is {name:?}, but the levels on this processor are: {}", names.join(", "))
        })
    }

    /// The forced level if it runs here, and otherwise the fastest.
    pub fn current() -> Self {
        static CURRENT: OnceLock<SimdLevel> = OnceLock::new();
        let fastest = || Self::available().next().unwrap_or(Self(Kind::Baseline));
        *CURRENT.get_or_init(|| Self::forced().ok().flatten().unwrap_or_else(fastest))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            Kind::Baseline => BASELINE_NAME,
        }
    }

    pub fn run<W: OnLevel>(self, work: W) -> W::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => work.with::<x86::Avx512>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => work.with::<x86::Avx2>(),
            Kind::Baseline => work.with::<Baseline>(),
        }
    }
}

/// What every processor of the target has, so that it needs no detecting.
#[derive(Clone, Copy)]
struct Baseline;

macro_rules! baseline {
    ($name:literal, $token:ty, $value:expr) => {
        const BASELINE_NAME: &str = $name;

        impl Instructions for Baseline {
            type Token = $token;
            type Register = Packed<Self, u16x8<$token>, 1>;

            #[inline(always)]
            fn token() -> $token {
                $value.expect("the target has these instructions")
            }

            #[inline(always)]
            fn enabled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
        }
    };
}

cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => {
        baseline!("portable", fearless_simd::Sse2, fearless_simd::Level::baseline().as_sse2());
    }
    all(target_arch = "aarch64", target_feature = "neon") => {
        baseline!("neon", fearless_simd::Neon, fearless_simd::Level::baseline().as_neon());
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        baseline!("simd128", fearless_simd::WasmSimd128, fearless_simd::Level::baseline().as_wasm_simd128());
    }
    _ => {
        baseline!("portable", fearless_simd::Fallback, Some(fearless_simd::Fallback::new()));
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use fearless_simd::{Level, Simd, u16x16};

    use super::{Instructions, Packed};

    pub fn has_avx2() -> bool {
        Level::new().as_avx2().is_some()
    }

    pub fn has_avx512() -> bool {
        has_avx2()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
    }

    #[derive(Clone, Copy)]
    pub struct Avx2;

    impl Instructions for Avx2 {
        type Token = fearless_simd::Avx2;
        type Register = Packed<Self, u16x16<Self::Token>, 1>;

        #[inline(always)]
        fn token() -> Self::Token {
            // SAFETY: only a level for which `has_avx2` held leads to this type.
            unsafe { fearless_simd::Avx2::assume_supported() }
        }

        #[inline(always)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            Self::token().vectorize(work)
        }
    }

    /// The operations of AVX2, compiled with twice the registers and with two logic steps joined into one. Sixteen
    /// lanes of 16 bits fill only half of a 512-bit register.
    #[derive(Clone, Copy)]
    pub struct Avx512;

    impl Instructions for Avx512 {
        type Token = fearless_simd::Avx2;
        type Register = Packed<Self, u16x16<Self::Token>, 1>;

        #[inline(always)]
        fn token() -> Self::Token {
            Avx2::token()
        }

        #[inline(always)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx512f,avx512vl,avx512bw")]
            #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
            fn compiled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: only a level for which `has_avx512` held leads to this type, and that includes `has_avx2`.
            unsafe { compiled(work) }
        }
    }
}
