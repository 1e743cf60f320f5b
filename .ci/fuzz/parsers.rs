//! Fuzzes the parser that `ANYDOKU_FUZZ` names.
#![no_main]

use std::sync::LazyLock;

use anydoku::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("ANYDOKU_FUZZ").unwrap_or_default();
    *TARGETS.iter().find(|target| target.0 == name).expect("ANYDOKU_FUZZ names a target")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    TARGET.1(bytes);
});
