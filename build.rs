//! Links the program at a fixed address on Linux.
//!
//! Otherwise each run begins by rewriting some 36,000 pointers, most of them in tables of fonts and Unicode that it will
//! never read, and that is over a third of the time that a small puzzle takes. The price is that the program's own code is
//! not placed at random, though its stack, heap and libraries are. A `relocation-model` in `RUSTFLAGS` turns this off.

fn main() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    let is_glibc = setting("CARGO_CFG_TARGET_OS") == "linux" && setting("CARGO_CFG_TARGET_ENV") == "gnu";
    let is_static = setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if is_glibc && !is_static && !setting("CARGO_ENCODED_RUSTFLAGS").contains("relocation-model") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
