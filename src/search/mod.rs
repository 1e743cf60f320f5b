//! The `search` module.
pub(crate) mod classic;
