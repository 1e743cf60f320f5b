//! The `render/picture` module.
