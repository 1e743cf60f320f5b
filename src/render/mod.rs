//! Draws a puzzle from its marks.

pub mod picture;
pub mod text;
