//! The `logic` module.
