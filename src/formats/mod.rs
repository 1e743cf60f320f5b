//! Puzzles as people have them: read by their content, and written for other programs.

mod factory;
mod foreign;
mod format_enum;
mod found;
mod importer;
mod input_format;
mod line_buffer;
mod lines;
mod piece;
mod reader;
mod reading;
mod text;
mod write;

pub use factory::{Factory, Imported};
pub use found::{Found, Location, Unparsed};
pub use importer::{Importer, read};
pub use input_format::InputFormat;
pub use line_buffer::line_feeds;
pub use lines::Lines;
pub use piece::{Piece, Pieces, puzzles_of};
pub use text::line::without_verdict;
pub use write::{Exported, OutputFormat};
