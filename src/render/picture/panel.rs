//! One puzzle, or its solution, with the words above and below it.

use super::booklet_puzzle::BookletPuzzle;
use super::drawing::Anchor;
use super::font::Weight;
use super::plane::{Frame, Point, point};
use super::sheet::{Board, Paragraph, Press, Sheet};
use super::wording;
use crate::logic::Level;

/// In points: about 30 mm, which is room for any hand.
const LARGEST_SQUARE: f32 = 85.0;
/// The most of a panel's height that its words may take.
const SHARE_FOR_WORDS: f32 = 0.36;
const SMALLEST_WORDS: f32 = 6.5;
/// Words of more bytes than this fit no panel, and are not worth measuring.
const LONGEST_WORDS: usize = 20_000;
const ELSEWHERE: &str = "The rules follow the puzzles, on pages of their own.";

#[derive(Clone)]
pub struct Panel<'a> {
    pub puzzle: &'a BookletPuzzle,
    pub board: Board<'a>,
    pub title: String,
    /// For the right of the title.
    level: String,
    /// For under the title.
    pub remark: String,
    pub words: String,
    pub is_solution: bool,
}

/// The sizes of text in a panel, in points.
#[derive(Clone, Copy)]
pub struct FontSizes {
    pub title: f32,
    pub words: f32,
}

/// At `size`, or as much smaller as stays readable. Nothing if even that is taller than its share of `room`.
pub fn fitted(press: &Press<'_>, words: &str, size: f32, room: Point) -> Option<Paragraph> {
    let sizes = [size, size * 0.85, size * 0.7].map(|size| size.max(SMALLEST_WORDS));
    let wrapped = |size| press.paragraph(words, Weight::Regular, size, room.x, usize::MAX);
    let fits = |paragraph: &Paragraph| spaced_height(paragraph) <= room.y * SHARE_FOR_WORDS;
    (words.len() <= LONGEST_WORDS).then(|| sizes.into_iter().map(wrapped).find(fits))?
}

/// With the space that parts it from a board.
pub fn spaced_height(paragraph: &Paragraph) -> f32 {
    if paragraph.lines.is_empty() { 0.0 } else { paragraph.height() + paragraph.size * 0.7 }
}

pub fn level_text(press: &Press<'_>, level: Level) -> String {
    press.translator.filled("Level {level}: {name}", &[&level.to_string(), &press.translator.phrase(level.name())])
}

/// A panel's text, broken into lines, and the size that this leaves for its board.
pub struct PanelLayout {
    title: Paragraph,
    level: Paragraph,
    remark: Paragraph,
    words: Paragraph,
    /// Whether its words were too long, and must be printed elsewhere.
    pub defers_words: bool,
    /// The height above the board.
    pub head: f32,
    /// Of the text above the board, and below it.
    widths: [f32; 2],
    /// The side of a square, in points.
    pub scale: f32,
}

impl<'a> Panel<'a> {
    /// `number` is its place in a booklet of several.
    pub fn puzzle(press: &Press<'_>, puzzle: &'a BookletPuzzle, number: Option<usize>) -> Self {
        let (names, translator) = (puzzle.board.symbol_names(|name| press.can_show(name)), &press.translator);
        let title = match (number, &puzzle.name) {
            (Some(number), Some(name)) => format!("{number}. {}", translator.phrase(name)),
            (Some(number), None) => translator.filled("Puzzle {number}", &[&number.to_string()]),
            (None, name) => translator.phrase(name.as_deref().unwrap_or("Puzzle")),
        };
        // A section's heading has the level, and a title page has the booklet's author.
        let level = puzzle.level.filter(|_| press.options.levels && !press.options.sections);
        let author = puzzle.author.as_ref().or(press.options.author.as_ref().filter(|_| !press.options.title_page));
        Self {
            puzzle,
            title,
            level: level.map(|level| level_text(press, level)).unwrap_or_default(),
            remark: author.map(|author| translator.filled("by {author}", &[author])).unwrap_or_default(),
            words: translator.prose(&puzzle.words.replace(wording::SYMBOLS, &wording::alphabet(&names))),
            board: Board { artwork: &puzzle.board, state: &puzzle.state, names: names.into() },
            is_solution: false,
        }
    }

    /// The same puzzle at the back, if it was solved or tried.
    pub fn solution(&self, press: &Press<'_>) -> Option<Self> {
        let solution = self.puzzle.solution.as_ref()?;
        let (board, remark) =
            (Board { state: &solution.state, ..self.board.clone() }, press.translator.phrase(&solution.remark));
        let (title, [level, words]) = (self.title.clone(), Default::default());
        Some(Self { puzzle: self.puzzle, board, title, level, remark, words, is_solution: true })
    }

    /// Fits it into `room`, with `words` below and at least `head` above the board.
    pub fn lay_out(&self, press: &Press<'_>, room: Point, sizes: FontSizes, words: &str, head: f32) -> PanelLayout {
        let lay_out = |widths: [f32; 2]| {
            let [above, below] = widths;
            let level = press.paragraph(&self.level, Weight::Regular, sizes.words, above * 0.7, 1);
            let beside = if self.level.is_empty() { 0.0 } else { level.width() + sizes.words };
            let most_lines = if self.is_solution { 1 } else { 3 };
            let title = press.paragraph(&self.title, Weight::Bold, sizes.title, above - beside, most_lines);
            let remark = press.paragraph(&self.remark, Weight::Regular, sizes.words, above, 2);
            let head = head.max(title.height() + remark.height() + sizes.title * 0.25);
            let fitted = fitted(press, words, sizes.words, point(below, room.y));
            let defers_words = fitted.is_none();
            let elsewhere =
                || press.paragraph(&press.translator.phrase(ELSEWHERE), Weight::Regular, sizes.words, below, 2);
            let (words, board) = (fitted.unwrap_or_else(elsewhere), self.board.size());
            let scale = (room.x / board.x).min((room.y - head - spaced_height(&words)) / board.y);
            PanelLayout {
                title,
                level,
                remark,
                words,
                defers_words,
                head,
                widths,
                scale: scale.clamp(0.5, LARGEST_SQUARE),
            }
        };
        let board_width = |layout: &PanelLayout| (layout.scale * self.board.size().x).max(room.x * 0.6);
        let wide = lay_out([room.x; 2]);
        // Words look best as wide as the board, but the narrower they are, the less room the board has.
        let narrow = lay_out([board_width(&lay_out([board_width(&wide); 2])); 2]);
        let is_as_good = narrow.scale > wide.scale * 0.96 && narrow.words.size == wide.words.size;
        if is_as_good && narrow.defers_words == wide.defers_words {
            narrow
        } else {
            lay_out([board_width(&wide), room.x])
        }
    }

    pub fn draw(&self, sheet: &mut Sheet<'a>, slot: Frame, layout: &PanelLayout) {
        let PanelLayout { title, level, remark, words, head, widths: [above, below], scale, .. } = layout;
        let centred = |width: f32, drop: f32| slot.corner + point((slot.size.x - width) / 2.0, drop);
        sheet.write(title, centred(*above, 0.0), Anchor::Start);
        sheet.write(level, centred(-above, (title.size - level.size) * 0.9), Anchor::End);
        sheet.write(remark, centred(*above, title.height()), Anchor::Start);
        let board = self.board.size() * *scale;
        sheet.place(self.board.clone(), centred(board.x, *head), *scale);
        sheet.write(words, centred(*below, head + board.y + words.size * 0.7), Anchor::Start);
    }
}
