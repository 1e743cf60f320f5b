//! The choice of instruction set, made once at run time.

use std::sync::OnceLock;

use super::kernel::{self, Advance};
use super::vector::Portable;

/// The environment variable that forces a level.
const SWITCH: &str = "ANYDOKU_SIMD";

/// The kernel, compiled for one instruction set that this processor has.
#[derive(Clone, Copy)]
pub struct SimdLevel {
    name: &'static str,
    pub(super) advance: Advance,
}

impl SimdLevel {
    const PORTABLE: Self = Self { name: "portable", advance: kernel::advance::<Portable> };

    /// The levels that run here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let special = [("avx512", super::x86::avx512()), ("avx2", super::x86::avx2())];
        #[cfg(not(target_arch = "x86_64"))]
        let special: [(_, Option<Advance>); 0] = [];
        special.into_iter().filter_map(|(name, advance)| Some(Self { name, advance: advance? })).chain([Self::PORTABLE])
    }

    /// The level that `ANYDOKU_SIMD` names, if it is set, or why that level cannot be had.
    pub fn forced() -> Result<Option<Self>, String> {
        let Some(name) = std::env::var_os(SWITCH).filter(|name| !name.is_empty()) else { return Ok(None) };
        Self::available().find(|level| name.eq_ignore_ascii_case(level.name)).map(Some).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            format!("{SWITCH} is {name:?}, but the levels on this processor are: {}", names.join(", "))
        })
    }

    /// The forced level if it runs here, and otherwise the fastest.
    pub fn current() -> Self {
        static CURRENT: OnceLock<SimdLevel> = OnceLock::new();
        *CURRENT.get_or_init(|| Self::forced().ok().flatten().or(Self::available().next()).unwrap_or(Self::PORTABLE))
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}
