//! Puzzles as people have them: read by their content, and written for other programs.

mod feed;
mod foreign;
mod found;
mod importer;
mod input_format;
mod lines;
mod maker;
mod piece;
mod reader;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use feed::line_feeds;
pub use found::{Found, Location};
pub use importer::{Importer, read};
pub use input_format::InputFormat;
pub use lines::Lines;
pub use maker::{Imported, Maker};
pub use piece::{Piece, Pieces, Unparsed, puzzles_of};
pub use write::{Exported, OutputFormat};

pub use crate::puzzle::SEPARATOR;
