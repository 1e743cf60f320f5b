//! Puzzles as pictures. Marks become a drawing, drawings are laid out on pages, and pages are written as SVG, PDF or PNG.
//!
//! Only a `Booklet` reaches the fonts and the writers of PDF and PNG. A board is drawn without them, so that a program
//! which shows only boards, as the browser's does at first, stays small.

mod board;
mod booklet;
mod booklet_puzzle;
mod diagram;
mod drawing;
mod flow;
mod font;
mod grid_pages;
mod lesson;
mod options;
mod pages;
mod panel;
mod paper;
mod pdf;
mod phrasebook;
mod plane;
mod plate;
mod png;
mod sheet;
mod svg;
mod svg_outlines;
#[cfg(test)]
mod tests;
mod theme;
mod typeface;
mod typesetter;
mod wording;
mod wrapping;

pub use board::{BoardState, Cell, Emphasis, Scene, Wash};
pub use booklet::{Booklet, Pdf};
pub use booklet_puzzle::{Printable, Warning};
pub use diagram::Diagram;
pub use drawing::{Figure, Item, Text};
pub use options::{PerPage, PrintOptions};
pub use paper::{Length, Paper};
pub use phrasebook::Phrasebook;
pub use plane::{PathSegment, Point};
pub use plate::Plate;
pub use theme::Theme;
pub use typeface::Font;
