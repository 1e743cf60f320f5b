//! The pages of a booklet in order: any title and contents, the puzzles, any rules that were too long for their place,
//! and the solutions.

use itertools::Itertools;

use super::booklet_puzzle::BookletPuzzle;
use super::drawing::Anchor;
use super::flow::Flow;
use super::font::Weight;
use super::grid_pages::{BODY, choices, paginate};
use super::panel::{Panel, level_text};
use super::paper::MILLIMETRE;
use super::plane::{Frame, Point, point};
use super::sheet::{Board, LEADING, Press, Sheet};

const HEADING: f32 = 17.0;
const NAME_LINE: f32 = 30.0;
/// The least space under the text of a page, so that its number has room.
const FOOT: f32 = 12.0 * MILLIMETRE;
/// The side of a square on a page that is cut to its board.
const BARE_SQUARE: f32 = 12.0 * MILLIMETRE;

pub fn lay_out<'a>(press: &Press<'_>, puzzles: &'a [BookletPuzzle]) -> Vec<Sheet<'a>> {
    let (options, count) = (press.options, puzzles.len());
    let section = |puzzle: &BookletPuzzle| options.sections.then_some((puzzle.level.is_none(), puzzle.level));
    let numbered = (1..).zip(puzzles.iter().sorted_by_key(|puzzle| section(puzzle)));
    let panels = numbered.map(|(number, puzzle)| Panel::puzzle(press, puzzle, (count > 1).then_some(number)));
    let panels = panels.collect_vec();
    let solutions = panels.iter().filter_map(|panel| panel.solution(press)).collect_vec();
    let Some(paper) = options.paper.size() else { return bare_boards(press, &panels, &solutions) };

    let mut book = Book { press, paper, sheets: Vec::new() };
    let (phrase, mut deferred) = (|english| Some(press.translator.phrase(english)), Vec::new());
    for alike in panels.chunk_by(|one, next| section(one.puzzle) == section(next.puzzle)) {
        let name = match section(alike[0].puzzle) {
            Some((_, Some(level))) => Some(level_text(press, level)),
            Some((_, None)) => phrase("Other puzzles"),
            None => None,
        };
        let area = book.area(name.is_some() || options.title.is_some(), options.name_line);
        let mut sheets = Vec::new();
        for run in alike.chunk_by(|one, next| !one.puzzle.is_lesson && !next.puzzle.is_lesson) {
            let choices = choices(options.per_page, if run[0].puzzle.is_lesson { 1 } else { count }, false);
            sheets.extend(paginate(press, run, choices, area, &mut deferred));
            sheets.extend(illustrated(press, area, run.iter().filter(|panel| panel.puzzle.is_lesson)));
        }
        book.add(name, sheets, options.name_line);
    }
    let (area, answered) = (book.area(true, false), panels.iter().filter(|panel| !panel.puzzle.is_lesson));
    if !deferred.is_empty() {
        book.add(phrase("Rules"), deferred_words(press, area, &deferred), false);
    }
    let mut back = paginate(press, &solutions, choices(None, count, true), area, &mut deferred);
    back.extend(illustrated(press, area, answered));
    if !back.is_empty() {
        book.add(phrase(if count > 1 { "Solutions" } else { "Solution" }), back, false);
    }
    book.bound()
}

fn illustrated<'a: 'b, 'b>(
    press: &Press<'_>,
    area: Frame,
    panels: impl Iterator<Item = &'b Panel<'a>>,
) -> Vec<Sheet<'a>> {
    let mut flow = Flow::new(press, area);
    for panel in panels {
        let heading = if panel.puzzle.is_lesson { "" } else { &panel.title };
        panel.puzzle.steps.iter().for_each(|picture| flow.illustrate(&panel.board, picture, heading));
    }
    flow.sheets
}

/// Pages for the words that did not fit under their puzzles. Puzzles in a row that have the same share them.
fn deferred_words<'a>(press: &Press<'_>, area: Frame, panels: &[Panel<'_>]) -> Vec<Sheet<'a>> {
    let mut flow = Flow::new(press, area);
    for alike in panels.chunk_by(|one, other| one.words == other.words) {
        alike.iter().for_each(|panel| flow.write(&panel.title, Weight::Bold, 1));
        flow.write(&alike[0].words, Weight::Regular, usize::MAX);
        flow.skip_line();
    }
    flow.sheets
}

/// A page for each board, cut to its size. A lesson has one for each of its pictures.
fn bare_boards<'a>(press: &Press<'_>, panels: &[Panel<'a>], solutions: &[Panel<'a>]) -> Vec<Sheet<'a>> {
    let bare = |board: Board<'a>, remark: &str| {
        let (mut sheet, size) = (Sheet::default(), board.size() * BARE_SQUARE);
        sheet.place(board, Point::default(), BARE_SQUARE);
        // A bare board has no words, but must still say if this is not the only solution.
        let remark = press.paragraph(remark, Weight::Regular, BODY, size.x, 3);
        sheet.write(&remark, point(0.0, size.y), Anchor::Start);
        sheet.size = size + point(0.0, remark.height());
        sheet
    };
    let puzzles = panels.iter().filter(|panel| !panel.puzzle.is_lesson).map(|panel| bare(panel.board.clone(), ""));
    let solutions = solutions.iter().map(|panel| bare(panel.board.clone(), &panel.remark));
    let steps = panels.iter().flat_map(|panel| {
        panel.puzzle.steps.iter().map(|picture| bare(Board { state: &picture.state, ..panel.board.clone() }, ""))
    });
    let mut sheets = puzzles.chain(solutions).chain(steps).collect_vec();
    if sheets.is_empty() {
        // Readers refuse a file with no page.
        sheets.push(Sheet::default());
        sheets[0].size = point(BARE_SQUARE, BARE_SQUARE);
    }
    sheets
}

/// Pages on paper. They are laid out as if the gutter were at the right, and are moved over once they are in order.
struct Book<'a, 'p> {
    press: &'p Press<'p>,
    paper: Point,
    sheets: Vec<Sheet<'a>>,
}

impl<'a> Book<'a, '_> {
    /// The part of a page inside its margins, and under its heading and its line for a name.
    fn area(&self, has_heading: bool, has_name_line: bool) -> Frame {
        let (margin, gutter) = (self.press.options.margin.points(), self.press.options.gutter.points());
        let top = margin + if has_heading { HEADING * 1.7 } else { 0.0 } + if has_name_line { NAME_LINE } else { 0.0 };
        let foot = if self.press.options.page_numbers { margin.max(FOOT) } else { margin };
        Frame { corner: point(margin, top), size: self.paper - point(2.0 * margin + gutter, top + foot) }
    }

    fn add(&mut self, section: Option<String>, mut sheets: Vec<Sheet<'a>>, has_name_line: bool) {
        let (press, Frame { corner, size }) = (self.press, self.area(false, false));
        let title = press.options.title.as_deref().unwrap_or_default();
        // Beside a section's name, the title is small.
        let (main, aside) = section.as_deref().map_or((title, ""), |section| (section, title));
        let aside = press.paragraph(aside, Weight::Regular, BODY * 0.9, size.x * 0.5, 1);
        let room = size.x - aside.width() - if aside.lines.is_empty() { 0.0 } else { BODY };
        let text_size = (0.98 * room / press.typesetter.width(main, Weight::Bold)).clamp(BODY, HEADING);
        let main = press.paragraph(main, Weight::Bold, text_size, room, 1);
        for sheet in &mut sheets {
            sheet.write(&main, corner + point(0.0, (HEADING - main.size) * 0.9), Anchor::Start);
            sheet.write(&aside, corner + point(size.x, (HEADING - aside.size) * 0.9), Anchor::End);
            if has_name_line {
                self.write_name_line(sheet, self.area(!main.lines.is_empty(), false));
            }
        }
        sheets.first_mut().into_iter().for_each(|first| first.bookmark.clone_from(&section));
        self.sheets.extend(sheets);
    }

    fn write_name_line(&self, sheet: &mut Sheet<'a>, Frame { corner, size }: Frame) {
        for (english, start, share) in [("Name", 0.0, 0.62), ("Date", 0.66, 0.34)] {
            let (at, width) = (corner + point(size.x * start, BODY * 0.6), size.x * share);
            let label =
                self.press.paragraph(&self.press.translator.phrase(english), Weight::Regular, BODY, width * 0.7, 1);
            sheet.write(&label, at, Anchor::Start);
            sheet.rule(at + point(label.width() + 4.0, BODY), width - label.width() - 4.0, 0);
        }
    }

    fn title_page(&self) -> Sheet<'a> {
        let (press, Frame { corner, size }, mut sheet) = (self.press, self.area(false, false), Sheet::default());
        let (options, large) = (press.options, (size.x / 11.0).min(size.y / 14.0));
        let text = |text: &Option<String>, weight, share: f32, most| {
            press.paragraph(text.as_deref().unwrap_or_default(), weight, large * share, size.x, most)
        };
        let (title, middle) = (text(&options.title, Weight::Bold, 1.0, 4), corner + point(size.x / 2.0, 0.0));
        let under = size.y * 0.2 + title.height() + large * 0.5;
        sheet.write(&title, middle + point(0.0, size.y * 0.2), Anchor::Middle);
        sheet.rule(middle + point(-size.x * 0.15, under), size.x * 0.3, 0);
        sheet.write(
            &text(&options.subtitle, Weight::Regular, 0.5, 3),
            middle + point(0.0, under + large * 0.7),
            Anchor::Middle,
        );
        sheet.write(
            &text(&options.author, Weight::Regular, 0.5, 2),
            middle + point(0.0, size.y * 0.85),
            Anchor::Middle,
        );
        sheet
    }

    /// The back of the title page, so that the puzzles start at the right. It lists the sections, if there are several.
    fn contents(&self, first_number: usize) -> Sheet<'a> {
        let (press, Frame { corner, size }, mut sheet) = (self.press, self.area(false, false), Sheet::default());
        let named =
            self.sheets.iter().zip(first_number..).filter_map(|(sheet, at)| Some((sheet.bookmark.as_ref()?, at)));
        let entries = named.collect_vec();
        if entries.len() < 2 || !press.options.page_numbers {
            return sheet;
        }
        let heading = press.paragraph(&press.translator.phrase("Contents"), Weight::Bold, HEADING, size.x, 1);
        sheet.write(&heading, corner, Anchor::Start);
        let pitch = (BODY * 2.4).min((size.y - HEADING * 2.5) / entries.len() as f32);
        for (index, (name, number)) in entries.into_iter().enumerate() {
            let at = corner + point(0.0, HEADING * 2.5 + pitch * index as f32);
            let line = |text: &str, width| press.paragraph(text, Weight::Regular, BODY * 1.1, width, 1);
            sheet.write(&line(name, size.x * 0.8), at, Anchor::Start);
            sheet.write(&line(&number.to_string(), size.x), at + point(size.x, 0.0), Anchor::End);
            sheet.rule(at + point(0.0, BODY * LEADING * 1.25), size.x, 190);
        }
        sheet
    }

    /// The pages in order, each with its number and its gutter.
    fn bound(mut self) -> Vec<Sheet<'a>> {
        let (options, area) = (self.press.options, self.area(false, false));
        let mut sheets = if options.title_page { vec![self.title_page(), self.contents(3)] } else { Vec::new() };
        let front = sheets.len();
        sheets.append(&mut self.sheets);
        // Readers refuse a file with no page.
        sheets.resize_with(sheets.len().max(1), Sheet::default);
        let numbered = front..if options.page_numbers && sheets.len() > 1 { sheets.len() } else { 0 };
        // A book is printed on both sides of each leaf.
        sheets.extend((options.title_page && sheets.len() % 2 == 1).then(Sheet::default));
        for (index, sheet) in sheets.iter_mut().enumerate() {
            (sheet.size, sheet.shift) = (self.paper, if index % 2 == 0 { options.gutter.points() } else { 0.0 });
            if numbered.contains(&index) {
                let number = self.press.paragraph(&(index + 1).to_string(), Weight::Regular, 8.5, area.size.x, 1);
                sheet.write(&number, area.end() + point(-area.size.x / 2.0, 8.0), Anchor::Middle);
            }
        }
        sheets
    }
}
