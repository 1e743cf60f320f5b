//! Bulbs, dots, and the labels at corners and outside the board. Each says whether it could be drawn.

use super::geometry::step;
use super::{Drawing, Ink, Point, Tint, width};
use crate::layout::{Layout, Position, Square};
use crate::marks::{Shape, Sign};

/// What stands left and right of a value in a bulb.
pub fn brackets(shape: Shape) -> [char; 2] {
    match shape {
        Shape::Disc => ['◖', '◗'],
        Shape::Ring => ['(', ')'],
        Shape::Block => ['[', ']'],
        Shape::Diamond => ['‹', '›'],
        Shape::Peak => ['△', '△'],
        Shape::Pit => ['▽', '▽'],
    }
}

/// A dot's text, when the second square lies in this direction from the first.
pub fn dot_text(sign: &Sign, direction: (i32, i32)) -> String {
    match (sign, direction) {
        (Sign::White(text), _) => format!("○{text}"),
        (Sign::Black(text), _) => format!("●{text}"),
        (Sign::Text(text), _) => text.clone(),
        (Sign::Greater, (0, 1)) => ">".to_owned(),
        (Sign::Greater, (0, _)) => "<".to_owned(),
        (Sign::Greater, (1, _)) => "∨".to_owned(),
        (Sign::Greater, _) => "∧".to_owned(),
    }
}

/// An outside clue that has a free place before its first square.
pub struct Outsider {
    pub first: Position,
    /// From the first square towards the text.
    pub outwards: (i32, i32),
    /// Whether the text stands above or below the first square, and not beside it.
    pub is_upright: bool,
    pub text: String,
}

impl Outsider {
    /// `None` unless the squares run straight from one edge to another, as a reader would take them to.
    pub fn new(layout: &Layout, squares: &[Square], label: &str, arrow: bool) -> Option<Self> {
        let directions = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let (down, across) = directions.into_iter().find(|&step| layout.is_crossed_by(squares, step))?;
        let is_upright = down != 0 && layout.step(squares[0], -down, 0).is_none();
        let head = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']][(down + 1) as usize][(across + 1) as usize];
        let text = match across {
            _ if !arrow && down * across == 0 => label.to_owned(),
            -1 => format!("{head}{label}"),
            _ => format!("{label}{head}"),
        };
        Some(Self { first: layout.position(squares[0]), outwards: (-down as i32, -across as i32), is_upright, text })
    }
}

impl Drawing {
    pub(super) fn draw_bulb(&mut self, layout: &Layout, squares: &[Square], shape: Shape, hue: u8) -> bool {
        let size = self.geometry.size;
        let is_painted = self.style.ruled && shape == Shape::Disc && size.height >= 3;
        let ink = if is_painted { Ink::Rim(hue) } else { Ink::Line(hue) };
        let mut is_clear = true;
        for &square in squares {
            let position = layout.position(square);
            let (corner, middle) = (self.geometry.corner(position), self.geometry.middle(position));
            is_clear &= self.bulbs[square.index()].replace(shape).is_none_or(|earlier| earlier == shape);
            if is_painted {
                self.paint_band(middle, middle, size.height as f32 + 0.45, hue);
            } else if !matches!(shape, Shape::Ring | Shape::Diamond) {
                self.canvas.tint(corner, size.width, size.height, Tint::Band(hue));
            }
            let [left, right] = brackets(shape);
            let mut rows = vec![(middle.y, [left, ' ', right])];
            if shape == Shape::Ring && size.height >= 3 {
                rows = (corner.y + 1..corner.y + size.height - 1).map(|y| (y, ['│', ' ', '│'])).collect();
                rows.extend([(corner.y, ['╭', '─', '╮']), (corner.y + size.height - 1, ['╰', '─', '╯'])]);
            }
            for (y, [left, inside, right]) in rows {
                let start = Point { x: corner.x, y };
                (1..size.width - 1).for_each(|across| self.canvas.put(start.by(across, 0), inside, ink));
                self.canvas.put(start, left, ink);
                self.canvas.put(start.by(size.width - 1, 0), right, ink);
            }
        }
        // A pill is a row of bulbs with the gaps between them bridged. Its order is left to the words.
        for pair in squares.windows(2) {
            let from = layout.position(pair[0]);
            let direction = step(from, layout.position(pair[1]));
            is_clear &= matches!(direction, Some((0, 1) | (1, 0)));
            if let Some(direction) = direction {
                is_clear &= self.canvas.claim([self.geometry.gap(from, direction)], "≡", ink);
            }
        }
        is_clear
    }

    pub(super) fn draw_dot(&mut self, layout: &Layout, squares: [Square; 2], sign: &Sign) -> bool {
        let [from, to] = squares.map(|square| layout.position(square));
        let Some(direction) = step(from, to).filter(|(down, across)| down * across == 0) else { return false };
        let (gap, text) = (self.geometry.gap(from, direction), dot_text(sign, direction));
        let start = gap.by(-(width(&text) - 1) / 2, 0);
        let places = if direction.0 == 0 {
            let aside = [start.by(0, 1), start.by(1, 0)];
            [start, aside[usize::from(self.geometry.size.height < 3)]]
        } else {
            [start, gap.by(1, 0)]
        };
        width(&text) <= (self.geometry.size.width - 2).max(1) && self.canvas.claim(places, &text, Ink::Label)
    }

    pub(super) fn draw_corner(&mut self, layout: &Layout, squares: &[Square], label: &str) -> bool {
        let mut positions: Vec<Position> = squares.iter().map(|&square| layout.position(square)).collect();
        positions.sort_unstable();
        let Some(&first) = positions.first() else { return false };
        if !positions.iter().map(|&position| first.offset(position)).eq([(0, 0), (0, 1), (1, 0), (1, 1)]) {
            return false;
        }
        let text = format!(
            "({})",
            if label.split(' ').all(|word| width(word) == 1) { label.replace(' ', "") } else { label.to_owned() }
        );
        let start = self.geometry.gap(first, (1, 1)).by(-width(&text) / 2, 0);
        width(&text) <= self.geometry.size.width + 2 && self.canvas.claim([start, start.by(1, 0)], &text, Ink::Label)
    }

    pub(super) fn draw_outsider(&mut self, outsider: &Outsider) -> bool {
        let (gap, length) = (self.geometry.gap(outsider.first, outsider.outwards), width(&outsider.text));
        let (down, across) = outsider.outwards;
        let x = match across {
            0 => -(length - 1) / 2,
            -1 => -length,
            _ => 1,
        };
        let start: Point = gap.by(x, if outsider.is_upright { down } else { 0 });
        self.canvas.claim([start], &outsider.text, Ink::Label)
    }
}
