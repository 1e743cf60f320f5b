//! A variant's marks on a canvas, with its squares left empty.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::canvas::Canvas;
use super::geometry::Margins;
use super::groups::{Edge, Groups};
use super::lines::Line;
use super::signs::{Outsider, dot_text};
use super::{Geometry, Ink, Size, Spacing, ascii, key, width};
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Shape};
use crate::puzzle::Variant;

/// The widest that labels make a square. Longer ones are told in words.
const MAX_LABEL_WIDTH: i32 = 9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub ascii: bool,
    /// Whether to add faint lines between squares and painted strokes, which suit a screen with soft colours.
    pub ruled: bool,
}

/// What a variant's marks ask of the canvas, at any size.
#[derive(Debug)]
pub struct Needs {
    /// Whether there must be a gap between every two squares.
    pub lattice: bool,
    /// The least width of a square that has room for every label.
    pub width: i32,
    /// Each mark, after the index of its clue.
    marks: Vec<(usize, Mark)>,
    groups: Groups,
    /// Whether some border of a region stops short of the board's edge.
    is_jagged: bool,
    row_borders: Vec<bool>,
    column_borders: Vec<bool>,
    margins: Margins,
}

impl Needs {
    pub fn of(variant: &Variant) -> Arc<Self> {
        variant.compiled(|| Self::new(variant))
    }

    fn new(variant: &Variant) -> Self {
        let layout = variant.layout();
        let clues = variant.clues().iter().enumerate();
        let marks: Vec<(usize, Mark)> =
            clues.flat_map(|(index, clue)| clue.marks(layout).into_iter().map(move |mark| (index, mark))).collect();
        let groups = Groups::new(layout, &marks);

        let (rows, columns) = (layout.rows(), layout.columns());
        let mut is_jagged = false;
        let mut has_border = |edges: Vec<Edge>| {
            is_jagged |= edges.contains(&Edge::Border) && edges.contains(&Edge::Plain);
            edges.contains(&Edge::Border)
        };
        let row_borders = (0..=rows)
            .map(|row| has_border((0..columns).map(|column| groups.above(layout, row, column)).collect()))
            .collect();
        let column_borders = (0..=columns)
            .map(|column| has_border((0..rows).map(|row| groups.before(layout, row, column)).collect()))
            .collect();

        let has_clues = marks.iter().any(|(_, mark)| !matches!(mark, Mark::Region(_)));
        let has_corners = marks.iter().any(|(_, mark)| matches!(mark, Mark::Outline { .. } | Mark::Corner { .. }));
        let widest = marks.iter().map(|(_, mark)| least_width(mark)).filter(|&width| width <= MAX_LABEL_WIDTH).max();
        // A label in a wall must leave room for a line to cross that wall.
        let is_crowded =
            has_corners && marks.iter().any(|(_, mark)| matches!(mark, Mark::Path { .. } | Mark::Dot { .. }));
        Self {
            lattice: is_jagged || has_clues || !groups.shades.is_empty(),
            width: widest.unwrap_or(0).max(if is_crowded { 5 } else { 3 }) | 1,
            margins: margins(layout, &marks),
            marks,
            is_jagged,
            groups,
            row_borders,
            column_borders,
        }
    }

    pub fn geometry(&self, size: Size) -> Geometry {
        Geometry::new(size, &self.row_borders, &self.column_borders, self.margins)
    }
}

fn least_width(mark: &Mark) -> i32 {
    match mark {
        Mark::Outline { label, .. } | Mark::Outside { label, arrow: false, .. } => width(label),
        Mark::Outside { label, .. } | Mark::Corner { label, .. } => width(&label.replace(' ', "")) + 1,
        Mark::Path { tag, .. } => width(tag) + 2,
        Mark::Dot { sign, .. } => width(&dot_text(sign, (0, 1))) + 2,
        _ => 0,
    }
}

fn outsider(layout: &Layout, mark: &Mark) -> Option<Outsider> {
    let Mark::Outside { squares, label, arrow } = mark else { return None };
    Outsider::new(layout, squares, label, *arrow).filter(|_| width(label) <= MAX_LABEL_WIDTH)
}

fn margins(layout: &Layout, marks: &[(usize, Mark)]) -> Margins {
    let mut margins = Margins::default();
    for outsider in marks.iter().filter_map(|(_, mark)| outsider(layout, mark)) {
        let ((down, across), first, length) = (outsider.outwards, outsider.first, width(&outsider.text));
        if outsider.is_upright {
            margins.top |= i32::from(down < 0 && first.row == 0);
            margins.bottom |= i32::from(down > 0 && first.row + 1 == layout.rows());
        }
        if across < 0 && first.column == 0 {
            margins.left = margins.left.max(length);
        }
        if across > 0 && first.column + 1 == layout.columns() {
            margins.right = margins.right.max(length);
        }
    }
    margins
}

pub struct Drawing {
    pub canvas: Canvas,
    pub geometry: Geometry,
    pub style: Style,
    /// The clues that the picture alone does not tell, by index.
    pub unclear: BTreeSet<usize>,
    /// The bulb, if any, round each square.
    pub bulbs: Vec<Option<Shape>>,
    variant: Variant,
    needs: Arc<Needs>,
}

impl Drawing {
    /// A `size` without a lattice is for variants that need none.
    pub fn new(variant: &Variant, size: Size, style: Style) -> Self {
        let (layout, needs) = (variant.layout(), Needs::of(variant));
        let geometry = needs.geometry(size);
        let mut drawing = Self {
            canvas: Canvas::new(geometry.across.length, geometry.down.length),
            geometry,
            style: Style { ruled: style.ruled && !style.ascii && size.spacing == Spacing::Lattice, ..style },
            unclear: needs.groups.unclear.iter().copied().collect(),
            bulbs: vec![None; layout.square_count()],
            variant: variant.clone(),
            needs: Arc::clone(&needs),
        };
        drawing.draw_borders(layout, &needs.groups);
        drawing.draw_tints(layout, &needs.groups, needs.is_jagged);
        drawing.draw_clues(&needs);
        if style.ascii {
            let has_light_lines =
                needs.marks.iter().any(|(_, mark)| matches!(mark, Mark::Outline { .. } | Mark::Path { .. }));
            ascii::flatten(&mut drawing.canvas, has_light_lines);
        }
        drawing
    }

    /// Those marks go first that have least choice of place.
    fn draw_clues(&mut self, needs: &Needs) {
        let variant = self.variant.clone();
        let (layout, kinds) = (variant.layout(), key::Kinds::of(&variant));
        self.unclear.extend(&kinds.lookalikes);
        let lines: Vec<Line> = (needs.marks.iter())
            .filter_map(|&(clue, ref mark)| match mark {
                Mark::Path { squares, stroke, tag } => {
                    Some(Line { clue, squares, stroke: *stroke, tag, hue: kinds.hue(clue) })
                }
                _ => None,
            })
            .collect();
        self.draw_lines(layout, &lines);
        for &(clue, ref mark) in &needs.marks {
            let is_clear = match mark {
                Mark::Bulb { squares, shape } => self.draw_bulb(layout, squares, *shape, kinds.hue(clue)),
                Mark::Dot { squares, sign } => self.draw_dot(layout, *squares, sign),
                Mark::Corner { squares, label } => self.draw_corner(layout, squares, label),
                Mark::Outside { .. } => outsider(layout, mark).is_some_and(|outsider| self.draw_outsider(&outsider)),
                _ => true,
            };
            self.unclear.extend((!is_clear).then_some(clue));
        }
        for outline in needs.groups.outlines.iter().filter(|outline| !outline.label.is_empty()) {
            self.draw_label(layout, outline);
        }
        for line in lines.iter().filter(|line| !line.tag.is_empty()) {
            self.draw_tag(layout, line);
        }
    }

    /// Whether an empty square needs a dot to be seen, since no lines frame it and none runs through it.
    pub fn needs_dot(&self, square: Square) -> bool {
        let middle = self.canvas.get(self.geometry.middle(self.variant.layout().position(square)));
        let is_open = self.geometry.size.height == 1 && self.needs.groups.outline_of[square.index()].is_some();
        let is_framed = self.style.ruled && !is_open;
        !is_framed && middle.is_some_and(|cell| cell.text.trim().is_empty())
    }

    /// Writes text in the middle of a square.
    pub fn write(&mut self, square: Square, text: &str, ink: Ink) {
        let start = self.geometry.text_start(self.variant.layout().position(square), width(text));
        self.canvas.write(start, text, ink);
    }
}
