//! The `render/text` module.
