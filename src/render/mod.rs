//! Draws a puzzle from its marks.

pub mod picture;
pub mod shading;
pub mod text;
