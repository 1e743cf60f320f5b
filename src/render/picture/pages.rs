//! Shares panels out among pages: the puzzles, then any rules that were too long for their place, then the solutions.

use super::booklet_puzzle::BookletPuzzle;
use super::drawing::{Anchor, Drawing, Page, Text};
use super::font::{self, Coverage, Weight};
use super::options::PrintOptions;
use super::panel::{FontSizes, LEADING, Panel, PanelLayout, Paragraph};
use super::plane::{Frame, Point, point};
use super::wrapping::{wrap, wrap_within};

const MILLIMETRE: f32 = 72.0 / 25.4;
const MARGIN: f32 = 15.0 * MILLIMETRE;
const GUTTER: f32 = 7.0 * MILLIMETRE;
const HEADING: f32 = 17.0;
const BODY: f32 = 10.0;
/// The side of a square on a page that is cut to its board.
const BARE_SQUARE: f32 = 12.0 * MILLIMETRE;

/// The smallest square that can be written in, the same when it has small print too, and the smallest that can be read.
const TO_WRITE: f32 = 7.5 * MILLIMETRE;
const TO_WRITE_AMONG_NOTES: f32 = 9.0 * MILLIMETRE;
const TO_READ: f32 = 5.5 * MILLIMETRE;

#[derive(Clone, Copy)]
struct Arrangement {
    columns: usize,
    rows: usize,
    sizes: FontSizes,
}

/// The last is for solutions alone.
const ARRANGEMENTS: [Arrangement; 5] = [
    Arrangement { columns: 1, rows: 1, sizes: FontSizes { title: 16.0, words: 11.0 } },
    Arrangement { columns: 1, rows: 2, sizes: FontSizes { title: 13.0, words: 9.5 } },
    Arrangement { columns: 2, rows: 2, sizes: FontSizes { title: 11.5, words: 8.5 } },
    Arrangement { columns: 2, rows: 3, sizes: FontSizes { title: 10.5, words: 8.0 } },
    Arrangement { columns: 3, rows: 4, sizes: FontSizes { title: 9.0, words: 7.5 } },
];

impl Arrangement {
    fn count(&self) -> usize {
        self.columns * self.rows
    }
}

/// What a page will hold. Drawings are large, so each is made only when it is written.
enum Plan<'a> {
    Panels { panels: Vec<Panel<'a>>, fit: PageLayout },
    Words(Vec<(String, Weight)>),
    Bare(Panel<'a>),
}

/// Some panels on one page.
struct PageLayout {
    arrangement: Arrangement,
    /// Words that all the panels have, which stand once above them.
    shared: Option<Paragraph>,
    area: Frame,
    slot: Point,
    layouts: Vec<PanelLayout>,
}

impl PageLayout {
    fn new(panels: &[Panel<'_>], arrangement: Arrangement, area: Frame) -> Self {
        let are_alike = arrangement.count() > 1 && panels.iter().all(|panel| panel.words == panels[0].words);
        let shared = are_alike.then(|| Paragraph::fitted(&panels[0].words, BODY, area.size)).flatten();
        let (columns, rows) = (arrangement.columns as f32, arrangement.rows as f32);
        let left = area.size - point(0.0, shared.as_ref().map_or(0.0, Paragraph::height)) + point(GUTTER, GUTTER);
        let slot = point(left.x / columns - GUTTER, left.y / rows - GUTTER);
        let lay_out = |panel: &Panel<'_>, head| {
            panel.lay_out(slot, arrangement.sizes, if shared.is_some() { "" } else { &panel.words }, head)
        };
        // Boards side by side start at the same height.
        let layouts = panels.chunks(arrangement.columns).flat_map(|row| {
            let head = row.iter().map(|panel| lay_out(panel, 0.0).head).fold(0.0, f32::max);
            row.iter().map(move |panel| lay_out(panel, head))
        });
        let layouts = layouts.collect();
        Self { arrangement, shared, area, slot, layouts }
    }

    fn is_roomy(&self, panels: &[Panel<'_>]) -> bool {
        panels.iter().zip(&self.layouts).all(|(panel, layout)| {
            let has_small_print = panel.puzzle.board.has_small_print || panel.puzzle.candidates.is_some();
            let to_write = if has_small_print { TO_WRITE_AMONG_NOTES } else { TO_WRITE };
            !layout.defers_words && layout.scale >= if panel.is_solution { TO_READ } else { to_write }
        })
    }

    fn draw(&self, page: &mut Drawing, panels: &[Panel<'_>]) {
        self.shared.iter().for_each(|words| words.draw(page, self.area.corner, Weight::Regular));
        let first = self.area.corner + point(0.0, self.shared.as_ref().map_or(0.0, Paragraph::height));
        let (columns, stride) = (self.arrangement.columns, self.slot + point(GUTTER, GUTTER));
        for (index, (panel, layout)) in panels.iter().zip(&self.layouts).enumerate() {
            let corner = first + point(stride.x * (index % columns) as f32, stride.y * (index / columns) as f32);
            panel.draw(page, Frame { corner, size: self.slot }, layout, self.arrangement.sizes);
        }
    }
}

/// Each page takes the densest of `choices` that leaves its squares large enough, or else the first.
fn paginate<'a>(panels: Vec<Panel<'a>>, choices: &[Arrangement], area: Frame) -> Vec<Plan<'a>> {
    let (mut rest, mut plans) = (panels.into_iter(), Vec::new());
    while rest.len() > 0 {
        let next = |arrangement: &Arrangement| &rest.as_slice()[..arrangement.count().min(rest.len())];
        let roomy =
            |choice| Some(PageLayout::new(next(choice), *choice, area)).filter(|fit| fit.is_roomy(next(choice)));
        let fit = choices[1..]
            .iter()
            .rev()
            .find_map(roomy)
            .unwrap_or_else(|| PageLayout::new(next(&choices[0]), choices[0], area));
        plans.push(Plan::Panels { panels: rest.by_ref().take(fit.layouts.len()).collect(), fit });
    }
    plans
}

/// Pages for the words that did not fit under their puzzles. Puzzles in a row that have the same share them.
fn deferred_words<'a>(plans: &[Plan<'_>], area: Frame) -> Vec<Plan<'a>> {
    let mut deferred: Vec<&Panel<'_>> = Vec::new();
    for plan in plans {
        if let Plan::Panels { panels, fit } = plan {
            deferred.extend(
                panels.iter().zip(&fit.layouts).filter(|(_, layout)| layout.defers_words).map(|(panel, _)| panel),
            );
        }
    }
    let (mut lines, room) = (Vec::new(), area.size.x / BODY);
    for alike in deferred.chunk_by(|one, other| one.words == other.words) {
        let titles = alike.iter().flat_map(|panel| wrap_within(&panel.title, Weight::Bold, room, 1));
        lines.extend(titles.map(|line| (line, Weight::Bold)));
        let words = wrap(&alike[0].words, Weight::Regular, room).into_iter().chain([String::new()]);
        lines.extend(words.map(|line| (line, Weight::Regular)));
    }
    lines.pop();
    lines.chunks((area.size.y / (BODY * LEADING)) as usize).map(|page| Plan::Words(page.to_vec())).collect()
}

/// The part of a page for panels, under a heading if it has one.
fn area(paper: Point, has_heading: bool) -> Frame {
    let top = point(0.0, if has_heading { HEADING * 1.7 } else { 0.0 });
    Frame { corner: point(MARGIN, MARGIN) + top, size: paper - point(MARGIN, MARGIN) * 2.0 - top }
}

fn plan<'a>(puzzles: &'a [BookletPuzzle], options: &PrintOptions, coverage: Coverage) -> Vec<Plan<'a>> {
    let (count, numbered) = (puzzles.len(), (1..).zip(puzzles));
    let puzzles: Vec<Panel<'_>> =
        numbered.map(|(number, puzzle)| Panel::puzzle(puzzle, (count > 1).then_some(number), coverage)).collect();
    let solutions: Vec<Panel<'_>> = puzzles.iter().filter_map(Panel::solution).collect();
    let Some(paper) = options.paper.size() else {
        return puzzles.into_iter().chain(solutions).map(Plan::Bare).collect();
    };
    // A page has no more slots than there are puzzles to fill them.
    let enough = |count| ARRANGEMENTS.iter().take_while(|arrangement| arrangement.count() < count).count();
    let last = ARRANGEMENTS.len() - 1;
    let choices = match options.per_page.map(|per_page| enough(per_page as usize)) {
        Some(chosen) => chosen..=chosen,
        None => 0..=enough(count).min(last - 1),
    };
    let mut plans = paginate(puzzles, &ARRANGEMENTS[choices], area(paper, options.title.is_some()));
    plans.extend(deferred_words(&plans, area(paper, true)));
    plans.extend(paginate(solutions, &ARRANGEMENTS[..=enough(count.max(2)).min(last)], area(paper, true)));
    plans
}

pub fn draw(
    puzzles: &[BookletPuzzle],
    options: &PrintOptions,
    coverage: Coverage,
) -> impl ExactSizeIterator<Item = Page> {
    let mut plans = plan(puzzles, options, coverage);
    if plans.is_empty() {
        // Readers refuse a file with no page.
        plans.push(Plan::Words(Vec::new()));
    }
    let count = plans.len();
    let size = options.paper.size().unwrap_or(point(BARE_SQUARE, BARE_SQUARE));
    plans.into_iter().enumerate().map(move |(index, plan)| {
        let mut drawing = Drawing::default();
        let section = match &plan {
            Plan::Bare(panel) => return bare(panel),
            Plan::Panels { panels, fit } => {
                fit.draw(&mut drawing, panels);
                panels[0].is_solution.then_some(if puzzles.len() > 1 { "Solutions" } else { "Solution" })
            }
            Plan::Words(lines) => {
                for (index, (line, weight)) in lines.iter().enumerate() {
                    let baseline = area(size, true).corner + point(0.0, BODY * (LEADING * index as f32 + 0.9));
                    drawing.write(Text { weight: *weight, ..Text::new(line, baseline, BODY) });
                }
                (!lines.is_empty()).then_some("Rules")
            }
        };
        let parts: Vec<&str> = section.into_iter().chain(options.title.as_deref()).collect();
        let (heading, room) = (parts.join(" · "), size.x - 2.0 * MARGIN);
        let text_size = (0.98 * room / font::width(&heading, Weight::Bold)).clamp(BODY, HEADING);
        for line in wrap_within(&heading, Weight::Bold, room / text_size, 1) {
            drawing.write(Text {
                weight: Weight::Bold,
                ..Text::new(&line, point(MARGIN, MARGIN + HEADING * 0.8), text_size)
            });
        }
        if count > 1 {
            let foot = point(size.x / 2.0, size.y - MARGIN * 0.62);
            drawing.write(Text { anchor: Anchor::Middle, ..Text::new(&(index + 1).to_string(), foot, 8.5) });
        }
        Page { size, drawing }
    })
}

fn bare(panel: &Panel<'_>) -> Page {
    let (mut drawing, mut size) = (Drawing::default(), panel.puzzle.board.extent.size * BARE_SQUARE);
    panel.draw_board(&mut drawing, Point::default(), BARE_SQUARE);
    // A bare board has no words, but must still say if this is not the only solution.
    if panel.is_solution && !panel.remark.is_empty() {
        let text_size = font::fitted(&panel.remark, BODY, size.x);
        drawing.write(Text::new(&panel.remark, point(0.0, size.y + BODY), text_size));
        size.y += BODY * 1.4;
    }
    Page { size, drawing }
}
