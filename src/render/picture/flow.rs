//! Pages that are filled from the top down, with words and with boards that have words beside them.

use super::booklet_puzzle::Illustration;
use super::drawing::Anchor;
use super::font::Weight;
use super::grid_pages::BODY;
use super::paper::MILLIMETRE;
use super::plane::{Frame, Point, point};
use super::sheet::{Board, LEADING, Paragraph, Press, Sheet};

const GAP: f32 = 5.0 * MILLIMETRE;
const LARGEST_SQUARE: f32 = 13.0 * MILLIMETRE;
/// If words beside a board would leave its squares smaller than this, they go under it.
const SMALLEST_SQUARE: f32 = 7.0 * MILLIMETRE;
/// The most of a page's width that a board takes when it has words beside it.
const SHARE_FOR_BOARD: f32 = 0.58;

pub struct Flow<'a, 'p> {
    press: &'p Press<'p>,
    area: Frame,
    pub sheets: Vec<Sheet<'a>>,
    /// How much of the last page is taken.
    depth: f32,
}

impl<'a, 'p> Flow<'a, 'p> {
    pub fn new(press: &'p Press<'p>, area: Frame) -> Self {
        Self { press, area, sheets: Vec::new(), depth: f32::INFINITY }
    }

    /// The page, and the place on it, at which there is room for something this tall.
    fn room_for(&mut self, height: f32) -> (&mut Sheet<'a>, Point) {
        if self.depth > 0.0 && self.depth + height > self.area.size.y + 0.01 {
            self.sheets.push(Sheet::default());
            self.depth = 0.0;
        }
        let last = self.sheets.len() - 1;
        (&mut self.sheets[last], self.area.corner + point(0.0, self.depth))
    }

    fn write_at(&mut self, paragraph: &Paragraph, indent: f32) {
        for line in &paragraph.lines {
            let (sheet, corner) = self.room_for(paragraph.size * LEADING);
            sheet.write_line(line, corner + point(indent, 0.0), Anchor::Start);
            self.depth += paragraph.size * LEADING;
        }
    }

    pub fn write(&mut self, text: &str, weight: Weight, most_lines: usize) {
        self.write_at(&self.press.paragraph(text, weight, BODY, self.area.size.x, most_lines), 0.0);
    }

    pub fn skip_line(&mut self) {
        self.depth += BODY * LEADING;
    }

    /// A picture with its captions, which `heading` comes before.
    pub fn illustrate(&mut self, board: &Board<'a>, picture: &'a Illustration, heading: &str) {
        let (board, room, press) = (Board { state: &picture.state, ..board.clone() }, self.area.size, self.press);
        let extent = board.size();
        // As many rows as leave the squares large enough share a page evenly.
        let widest = (room.x * SHARE_FOR_BOARD / extent.x).min(room.y / extent.y).min(LARGEST_SQUARE);
        let scale_for = |rows: f32| widest.min(((room.y + GAP) / rows - GAP) / extent.y);
        // An answer on a practice sheet is studied, and is worth more room than one step of many.
        let least = if heading.is_empty() { 0.8 } else { 1.0 };
        let rows = ((room.y + GAP) / (widest * extent.y * least + GAP)).floor().max(1.0);
        let is_beside = widest >= SMALLEST_SQUARE;
        let scale = match is_beside {
            true => scale_for(rows),
            false => (room.x / extent.x).min(room.y * 0.7 / extent.y).min(SMALLEST_SQUARE * 1.3),
        };
        let (size, indent) = (extent * scale, if is_beside { extent.x * scale + GAP } else { 0.0 });

        let text_size = if picture.captions.len() > 1 || room.x - indent < 180.0 { BODY * 0.85 } else { BODY };
        let paragraph = |text: &str, weight| press.paragraph(text, weight, text_size, room.x - indent, usize::MAX);
        let mut paragraphs = vec![(paragraph(heading, Weight::Bold), 0.0)];
        for caption in &picture.captions {
            let (title, text) = (press.translator.phrase(&caption.title), press.translator.prose(&caption.text));
            let number = caption.number.map(|number| format!("{number}. ")).unwrap_or_default();
            if picture.captions.len() == 1 {
                let title = if heading.is_empty() { format!("{number}{title}") } else { String::new() };
                paragraphs.extend([(paragraph(&title, Weight::Bold), 0.3), (paragraph(&text, Weight::Regular), 0.0)]);
            } else {
                paragraphs.push((paragraph(&format!("{number}{title}: {text}"), Weight::Regular), 0.3));
            }
        }
        let words: f32 = paragraphs.iter().map(|(paragraph, space)| paragraph.height() + space * text_size).sum();
        let drop = if is_beside { scale * 0.4 } else { size.y + GAP / 2.0 };
        let (sheet, corner) = self.room_for(size.y.max(drop + words));
        sheet.place(board, corner, scale);
        let (page, foot) = (self.sheets.len(), self.depth + size.y);
        self.depth += drop;
        for (paragraph, space) in &paragraphs {
            self.write_at(paragraph, indent);
            self.depth += space * text_size;
        }
        self.depth = if self.sheets.len() == page { self.depth.max(foot) } else { self.depth } + GAP;
    }
}
