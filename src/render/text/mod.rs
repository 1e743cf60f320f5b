//! Draws a board with characters, for the plain commands and the full screen alike.
//!
//! Squares stand in a lattice of one-character gaps. Whatever joins or parts two squares (a wall, a line, a dot) is
//! told in the gap between them, so a square's own room is free for its value or its pencil marks.

mod ascii;
mod borders;
mod cells;
mod decorations;
mod drawing;
mod filling;
mod geometry;
mod groups;
mod key;
mod lines;
mod listing;
mod looks;
mod marks;
mod palette;
mod signs;
mod strokes;
#[cfg(test)]
mod tests;
mod values;

pub use ascii::plain_text;
pub use cells::{Author, Cell, Ink, Point, Tint, width};
pub use drawing::{Drawing, Requirements, Style};
pub use filling::Filling;
pub use geometry::{Geometry, Size, Spacing};
pub use key::{key, legend};
pub use looks::{RAISED, layer_legend, middle_text, sample};
pub use palette::indexed;

use listing::listing;

use crate::layout::Square;
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::printable_line;

/// How [`draw`] draws.
#[derive(Clone, Debug, Default)]
pub struct TextOptions {
    /// Draw with ASCII characters alone. The puzzle's own symbols stay as they are.
    pub ascii: bool,
    /// Number the rows and columns.
    pub coordinates: bool,
    /// Give clues their colours, with the escape codes of a terminal.
    pub colour: bool,
}

impl TextOptions {
    /// With the rows and columns numbered.
    pub const NUMBERED: Self = Self { ascii: false, coordinates: true, colour: false };
}

/// The board with `contents` in its squares (empty text or `.` is a blank), each line ended by a line feed. Under it
/// stand its groups of unknowns, a key to the marks, and in words any clue that the picture cannot tell.
///
/// Both `contents` and `values` may go on to the layers. Those are drawn by their looks from `values`, and one is also
/// written out if its contents say more than that, as marked or narrowed candidates do.
pub fn draw(variant: &Variant, contents: &[String], values: &[Option<Symbol>], options: &TextOptions) -> String {
    let (layout, looks, filling) = (variant.layout(), variant.value_looks(), Filling { values, ..Filling::default() });
    let content = |square: Square| {
        let text = contents.get(square.index()).filter(|text| !text.is_empty());
        text.map_or_else(|| ".".to_owned(), |text| printable_line(text))
    };
    let is_open = layout.squares().any(|square| filling.get(square).is_none());
    let middle = |square: Square| match filling.get(square) {
        Some(symbol) if looks.board.is_pictured() => {
            let (name, text) = (layout.symbols().name(symbol), middle_text(looks.board.of(symbol), is_open));
            content(square).replacen(name, &if options.ascii { plain_text(&text) } else { text }, 1)
        }
        _ => content(square),
    };
    let middles: Vec<String> = layout.squares().map(middle).collect();
    let requirements = Requirements::of(variant);
    let widest = middles.iter().map(|text| width(text)).max().unwrap_or(0).max(1);
    let size = if requirements.lattice {
        Size { width: requirements.width_for(widest, options.ascii), height: 1, spacing: Spacing::Lattice }
    } else {
        let numbers = if options.coordinates { layout.columns().to_string().len() as i32 } else { 1 };
        Size { width: widest.max(numbers) + 1, height: 1, spacing: Spacing::Packed }
    };
    let mut drawing = Drawing::new(variant, size, Style { ascii: options.ascii, ruled: false }, filling);
    for (square, text) in layout.squares().zip(&middles) {
        let blanks = if options.ascii { ["*", "."] } else { ["•", "·"] };
        let text = if matches!(&**text, "" | ".") { blanks[usize::from(drawing.needs_dot(square))] } else { text };
        drawing.write(square, text, Ink::Plain);
    }
    let mut rows = drawing.cells.rows(options.colour);
    if options.coordinates {
        rows = with_coordinates(&drawing.geometry, variant, rows);
    }
    let rows = rows.iter().map(|row| row.trim_end().to_owned()).skip_while(String::is_empty);
    let says_more = |square: Square| {
        let (symbols, text) = (layout.symbols_of(square), content(square));
        ![".", symbols.entry(filling.get(square)), &symbols.text(symbols.all())].contains(&&*text)
    };
    let listed = layout.layers().iter().zip(&looks.layers);
    let listed =
        listed.filter(|(layer, look)| look.is_apart || (layer.covers_board() && layer.squares().any(says_more)));
    let listings = listed.flat_map(|(layer, _)| listing(layout, layer, content));
    let key = key(variant, layer_legend(variant, filling, options.ascii), &drawing.unclear).into_iter();
    let key = key.map(|line| if options.ascii { plain_text(&line) } else { line });
    rows.chain(listings).chain(key).map(|line| line + "\n").collect()
}

/// [`draw`], for a symbol or a blank in each square and each unknown of the layers.
pub fn draw_filling<S: Into<Option<Symbol>> + Copy>(variant: &Variant, filling: &[S], options: &TextOptions) -> String {
    let (layout, values) = (variant.layout(), Vec::from_iter(filling.iter().map(|&entry| entry.into())));
    let content = |(square, &entry)| layout.symbols_of(square).entry(entry).to_owned();
    draw(variant, &Vec::from_iter(layout.answer().zip(&values).map(content)), &values, options)
}

/// [`draw`], for the candidates of each square and each unknown of the layers.
pub fn draw_candidates(variant: &Variant, candidates: &[SymbolSet], options: &TextOptions) -> String {
    let layout = variant.layout();
    let contents = layout.answer().zip(candidates).map(|(square, &set)| layout.symbols_of(square).text(set));
    draw(variant, &Vec::from_iter(contents), &Vec::from_iter(candidates.iter().map(|set| set.single())), options)
}

fn with_coordinates(geometry: &Geometry, variant: &Variant, rows: Vec<String>) -> Vec<String> {
    let layout = variant.layout();
    let margin = layout.rows().to_string().len() + 2;
    // In a lattice there is room for the letter that tells a coordinate from an outside clue.
    let letter = if geometry.size.spacing == Spacing::Lattice { "c" } else { "" };
    let mut heading = format!("{:>1$} ", if letter.is_empty() { "c" } else { "" }, margin - 1);
    for column in 0..layout.columns() {
        let name = format!("{letter}{}", column + 1);
        let end = margin + geometry.middle_x(column) as usize + 1;
        heading += &format!("{name:>0$}", end.saturating_sub(heading.len()));
    }
    let mut names = vec![String::new(); rows.len()];
    for row in 0..layout.rows() {
        names[geometry.middle_y(row) as usize] = format!("r{}", row + 1);
    }
    let named = names.iter().zip(rows).map(|(name, row)| format!("{name:<margin$}{row}"));
    std::iter::once(heading).chain(named).collect()
}
