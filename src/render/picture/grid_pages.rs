//! Shares panels out among pages, in rows and columns.

use super::drawing::Anchor;
use super::options::PerPage;
use super::panel::{FontSizes, Panel, PanelLayout, fitted, spaced_height};
use super::paper::MILLIMETRE;
use super::plane::{Frame, Point, point};
use super::sheet::{Paragraph, Press, Sheet};

/// The space between panels.
const GAP: f32 = 7.0 * MILLIMETRE;
pub const BODY: f32 = 10.0;

/// The smallest square that can be written in, the same when it has small print too, and the smallest that can be read.
const TO_WRITE: f32 = 7.5 * MILLIMETRE;
const TO_WRITE_AMONG_NOTES: f32 = 9.0 * MILLIMETRE;
const TO_READ: f32 = 5.5 * MILLIMETRE;

#[derive(Clone, Copy)]
pub struct Arrangement {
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

/// The ways to arrange a booklet of `count` puzzles, or their solutions. A page has no more slots than could be filled.
pub fn choices(per_page: Option<PerPage>, count: usize, are_solutions: bool) -> &'static [Arrangement] {
    let enough = |count| ARRANGEMENTS.iter().take_while(|arrangement| arrangement.count() < count).count();
    let last = ARRANGEMENTS.len() - 1;
    &ARRANGEMENTS[match per_page.map(|per_page| enough(per_page as usize)) {
        _ if are_solutions => 0..=enough(count.max(2)).min(last),
        Some(chosen) => chosen..=chosen,
        None => 0..=enough(count).min(last - 1),
    }]
}

/// Words that belong to the whole page stand further from a title than a puzzle's own do from its board.
fn shared_height(words: &Paragraph) -> f32 {
    spaced_height(words) + if words.lines.is_empty() { 0.0 } else { words.size * 0.5 }
}

/// Some panels on one page.
struct PageLayout {
    arrangement: Arrangement,
    /// Words that all the panels have, which stand once above them.
    shared: Option<Paragraph>,
    slot: Point,
    layouts: Vec<PanelLayout>,
}

impl PageLayout {
    fn new(press: &Press<'_>, panels: &[Panel<'_>], arrangement: Arrangement, room: Point) -> Self {
        let are_alike = arrangement.count() > 1 && panels.iter().all(|panel| panel.words == panels[0].words);
        let shared = are_alike.then(|| fitted(press, &panels[0].words, BODY, room)).flatten();
        let (columns, rows) = (arrangement.columns as f32, arrangement.rows as f32);
        let left = room - point(0.0, shared.as_ref().map_or(0.0, shared_height)) + point(GAP, GAP);
        let slot = point(left.x / columns - GAP, left.y / rows - GAP);
        let lay_out = |panel: &Panel<'_>, head| {
            panel.lay_out(press, slot, arrangement.sizes, if shared.is_some() { "" } else { &panel.words }, head)
        };
        // Boards side by side start at the same height.
        let layouts = panels.chunks(arrangement.columns).flat_map(|row| {
            let head = row.iter().map(|panel| lay_out(panel, 0.0).head).fold(0.0, f32::max);
            row.iter().map(move |panel| lay_out(panel, head))
        });
        let layouts = layouts.collect();
        Self { arrangement, shared, slot, layouts }
    }

    fn is_roomy(&self, panels: &[Panel<'_>]) -> bool {
        panels.iter().zip(&self.layouts).all(|(panel, layout)| {
            let has_small_print = panel.board.artwork.has_small_print || panel.board.state.candidates.is_some();
            let to_write = if has_small_print { TO_WRITE_AMONG_NOTES } else { TO_WRITE };
            !layout.defers_words && layout.scale >= if panel.is_solution { TO_READ } else { to_write }
        })
    }

    fn sheet<'a>(&self, panels: &[Panel<'a>], corner: Point) -> Sheet<'a> {
        let mut sheet = Sheet::default();
        self.shared.iter().for_each(|words| sheet.write(words, corner, Anchor::Start));
        let first = corner + point(0.0, self.shared.as_ref().map_or(0.0, shared_height));
        let (columns, stride) = (self.arrangement.columns, self.slot + point(GAP, GAP));
        for (index, (panel, layout)) in panels.iter().zip(&self.layouts).enumerate() {
            let corner = first + point(stride.x * (index % columns) as f32, stride.y * (index / columns) as f32);
            panel.draw(&mut sheet, Frame { corner, size: self.slot }, layout);
        }
        sheet
    }
}

/// Each page takes the densest of `choices` that leaves its squares large enough, or else the first.
/// The panels whose words did not fit are added to `deferred`.
pub fn paginate<'a>(
    press: &Press<'_>,
    mut rest: &[Panel<'a>],
    choices: &[Arrangement],
    area: Frame,
    deferred: &mut Vec<Panel<'a>>,
) -> Vec<Sheet<'a>> {
    let mut sheets = Vec::new();
    while !rest.is_empty() {
        let next = |arrangement: &Arrangement| &rest[..arrangement.count().min(rest.len())];
        let lay_out = |choice: &Arrangement| PageLayout::new(press, next(choice), *choice, area.size);
        let roomy = |choice| Some(lay_out(choice)).filter(|fit| fit.is_roomy(next(choice)));
        let fit = choices[1..].iter().rev().find_map(roomy).unwrap_or_else(|| lay_out(&choices[0]));
        let (panels, later) = rest.split_at(fit.layouts.len());
        let too_long = panels.iter().zip(&fit.layouts).filter(|(_, layout)| layout.defers_words);
        deferred.extend(too_long.map(|(panel, _)| panel.clone()));
        sheets.push(fit.sheet(panels, area.corner));
        rest = later;
    }
    sheets
}
