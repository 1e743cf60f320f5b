//! The `board` module.
