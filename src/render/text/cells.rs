//! A rectangle of characters, each with a note of what it stands for, from which a theme picks its colour.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::palette;
use crate::marks::Colour;

/// A place in a [`CellBuffer`], which may lie outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn by(self, across: i32, down: i32) -> Self {
        Self { x: self.x + across, y: self.y + down }
    }
}

/// What a character stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    /// The faint lines between squares.
    Grid,
    /// The border of a region or of the board.
    Border,
    /// The wall of an outline.
    Wall,
    /// A clue's text or sign.
    Label,
    /// A line or a bulb, or any part of a clue that has a colour.
    Mark(Option<Colour>),
    /// The edge of a broad line or a filled bulb, in the colour of its [`Tint::Band`].
    Rim(Option<Colour>),
    /// The shape or small text of a layer's value.
    Value(Option<Colour>),
    /// Stands in for a tint where there are no tints.
    Hatch,
    /// What should keep in the background, such as the letter of a shade.
    Faint,
}

impl Ink {
    /// This, unless its clue has a colour.
    pub(super) fn coloured(self, colour: Option<Colour>) -> Self {
        if colour.is_some() { Self::Mark(colour) } else { self }
    }
}

/// What lies behind a character. The numbers tell neighbours apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tint {
    #[default]
    None,
    Outline(u8),
    Shade(u8),
    /// An outline or a shade that has a colour.
    Wash(Colour),
    /// A square that its value fills.
    Fill(Colour),
    /// A broad line or a filled bulb.
    Band(Option<Colour>),
    /// The square lies in several grids.
    Overlap,
}

/// Who put a layer's value on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Setter,
    Player,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Empty for a blank, and for the second half of a wide character.
    pub text: String,
    pub ink: Ink,
    pub tint: Tint,
    /// Whether it tells a clue, and so must not be drawn over.
    pub is_claimed: bool,
    /// If it shows the value of a layer.
    pub author: Option<Author>,
}

impl Cell {
    /// The colour of its character, where there is no tint to carry it.
    pub fn colour(&self) -> Option<Colour> {
        match (self.ink, self.tint) {
            (Ink::Mark(colour) | Ink::Value(colour), _) => colour,
            (Ink::Hatch, Tint::Fill(colour)) => Some(colour).filter(|colour| !colour.is_black()),
            (Ink::Hatch | Ink::Faint, Tint::Wash(colour)) => Some(colour),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CellBuffer {
    pub width: i32,
    pub height: i32,
    cells: Vec<Cell>,
}

/// The columns that text takes in a terminal.
pub fn width(text: &str) -> i32 {
    text.width() as i32
}

/// Splits text into the pieces that a terminal shows as one character each.
fn clusters(text: &str) -> Vec<String> {
    let mut clusters: Vec<String> = Vec::new();
    for character in text.chars() {
        let alone = character.width().unwrap_or(0);
        match clusters.last_mut() {
            Some(last) if alone == 0 || format!("{last}{character}").width() != last.width() + alone => {
                last.push(character);
            }
            _ => clusters.push(character.into()),
        }
    }
    clusters
}

impl CellBuffer {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, cells: vec![Cell::default(); (width * height) as usize] }
    }

    fn index(&self, point: Point) -> Option<usize> {
        let is_inside = (0..self.width).contains(&point.x) && (0..self.height).contains(&point.y);
        is_inside.then(|| (point.y * self.width + point.x) as usize)
    }

    pub fn get(&self, point: Point) -> Option<&Cell> {
        self.index(point).map(|index| &self.cells[index])
    }

    pub fn get_mut(&mut self, point: Point) -> Option<&mut Cell> {
        self.index(point).map(|index| &mut self.cells[index])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.cells.iter_mut()
    }

    /// Draws one narrow character, unless a clue has claimed the place.
    pub fn put(&mut self, point: Point, character: char, ink: Ink) {
        if let Some(cell) = self.get_mut(point).filter(|cell| !cell.is_claimed) {
            (cell.text, cell.ink) = (character.into(), ink);
        }
    }

    /// Draws text over whatever is there, and claims its place.
    pub fn write(&mut self, mut point: Point, text: &str, ink: Ink) {
        if let Some(before) = self.get_mut(point.by(-1, 0)).filter(|cell| width(&cell.text) > 1) {
            before.text.clear();
        }
        for mut cluster in clusters(text) {
            for _ in 0..width(&cluster) {
                if let Some(cell) = self.get_mut(point) {
                    (cell.text, cell.ink, cell.is_claimed) = (std::mem::take(&mut cluster), ink, true);
                }
                point.x += 1;
            }
        }
    }

    pub fn attribute(&mut self, points: impl IntoIterator<Item = Point>, author: Author) {
        for point in points {
            self.get_mut(point).into_iter().for_each(|cell| cell.author = Some(author));
        }
    }

    /// Writes text at the first of some places where it covers no clue, and says whether there was one.
    pub fn claim(&mut self, places: impl IntoIterator<Item = Point>, text: &str, ink: Ink) -> bool {
        let is_free = |start: &Point| {
            (0..width(text)).all(|across| self.get(start.by(across, 0)).is_some_and(|cell| !cell.is_claimed))
        };
        let place = places.into_iter().find(is_free);
        place.map(|place| self.write(place, text, ink)).is_some()
    }

    pub fn tint(&mut self, corner: Point, columns: i32, rows: i32, tint: Tint) {
        for down in 0..rows {
            for across in 0..columns {
                if let Some(cell) = self.get_mut(corner.by(across, down)) {
                    cell.tint = tint;
                }
            }
        }
    }

    /// `in_colour` adds the escape codes of a terminal.
    pub fn rows(&self, in_colour: bool) -> Vec<String> {
        let row = |cells: &[Cell]| {
            let (mut text, mut covered) = (String::new(), 0);
            for cell in cells {
                if covered == 0 {
                    match cell.colour().filter(|_| in_colour) {
                        _ if cell.text.trim().is_empty() => text += " ",
                        Some(colour) => text += &palette::painted(&cell.text, colour),
                        None => text += &cell.text,
                    }
                    covered = width(&cell.text).max(1);
                }
                covered -= 1;
            }
            text
        };
        self.cells.chunks(self.width as usize).map(row).collect()
    }
}
