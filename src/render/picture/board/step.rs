//! A step on a board. Each of its marks has a form of its own, so that none rests on colour.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Artwork;
use super::shapes::{centre, contour};
use crate::layout::Square;
use crate::logic::{Blocker, Candidate, Link, Step, Technique};
use crate::marks::Colour;
use crate::render::picture::drawing::{Drawing, Pen, Text};
use crate::render::picture::font::Weight;
use crate::render::picture::plane::{Frame, PathSegment, Point, circle, point, polygon, polyline};
use crate::render::shading::{Shading, under};
use crate::symbols::{Symbol, SymbolSet};

const UNIT: Colour = Colour::hex(0x3585e8);
const CLUE: Colour = Colour::hex(0xf5b800);
const PATTERN: Colour = Colour::hex(0x1c62c9);
const HOLDING: Colour = Colour::hex(0x11803a);
const STRUCK: Colour = Colour::hex(0xd02424);
const ARROW: Colour = Colour::hex(0x8a2fc4);
/// The radius of the ring round a placed symbol that blocks others.
const BLOCKER: f32 = 0.37;

/// A step, and where its candidates stand.
pub struct Marking<'a> {
    board: &'a Artwork,
    step: &'a Step,
    values: &'a [Option<Symbol>],
    placed: Vec<Candidate>,
    /// The middle and the size of each candidate of the squares that it marks.
    places: BTreeMap<Candidate, (Point, f32)>,
}

impl Artwork {
    pub fn shade_area(&self, drawing: &mut Drawing, squares: &[Square]) {
        drawing.wash(
            contour(&self.layout, &under(&self.layout, squares), 0.0),
            self.shown(CLUE),
            if self.is_in_colour { 60 } else { 130 },
        );
    }

    /// A step may have come from another puzzle.
    fn has(&self, Candidate { square, symbol }: Candidate) -> bool {
        square.index() < self.layout.answer_count() && self.layout.symbols_of(square).all().contains(symbol)
    }

    /// Whether a square shows its candidates. Where symbols are drawn, small digits would mean nothing.
    fn is_written(&self, square: Square) -> bool {
        square.index() < self.layout.square_count() && !self.looks.board.is_pictured()
    }
}

impl<'a> Marking<'a> {
    /// On the position before the step. With no candidates, only those that it speaks of are shown.
    pub fn new(
        board: &'a Artwork,
        step: &'a Step,
        values: &'a [Option<Symbol>],
        candidates: Option<&[SymbolSet]>,
    ) -> Self {
        let is_open = |each: &Candidate| board.has(*each) && values[each.square.index()].is_none();
        let placed = step.placed().filter(is_open).collect_vec();

        let mut sets = BTreeMap::<Square, SymbolSet>::new();
        let linked = step.links.iter().flat_map(|link| link.from.iter().chain(&link.to));
        for each in step.pattern.iter().chain(&step.remove).chain(linked).copied().filter(is_open) {
            if board.is_written(each.square) && placed.iter().all(|placed| placed.square != each.square) {
                let own = candidates.map_or(SymbolSet::EMPTY, |sets| sets[each.square.index()]);
                sets.entry(each.square).or_insert(own).insert(each.symbol);
            }
        }
        let (widest, mut places) = (Artwork::widest(&board.symbol_names(|_| true)), BTreeMap::new());
        for (square, set) in sets {
            let on_keypad = board.candidate_places(square, set, board.layout.symbols().count(), widest);
            places.extend(on_keypad.map(|(symbol, middle, size)| (Candidate { square, symbol }, (middle, size))));
        }
        Self { board, step, values, placed, places }
    }

    /// The squares whose contents it draws itself, so that nothing else should be written there.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.places.keys().chain(&self.placed).map(|each| each.square)
    }

    pub fn values_after(&self) -> Vec<Option<Symbol>> {
        self.values_with(|_| true)
    }

    /// The values to draw in the usual way: those before it, and those that it places and does not write itself.
    pub fn values_under(&self) -> Vec<Option<Symbol>> {
        self.values_with(|square| !self.board.is_written(square))
    }

    fn values_with(&self, is_wanted: impl Fn(Square) -> bool) -> Vec<Option<Symbol>> {
        let mut values = self.values.to_vec();
        for placed in self.placed.iter().filter(|placed| is_wanted(placed.square)) {
            values[placed.square.index()] = Some(placed.symbol);
        }
        values
    }

    /// What lies under the symbols: shading, and the lines from blockers.
    pub fn draw_under(&self, drawing: &mut Drawing) {
        let (board, Shading { units, focus }) = (self.board, Shading::of(self.step, &self.board.layout));
        for mut unit in units {
            // The two tints together would be muddy.
            unit.retain(|square| !focus.contains(square));
            drawing.wash(contour(&board.layout, &unit, 0.0), board.shown(UNIT), 42);
        }
        board.shade_area(drawing, &focus);
        self.draw_blockers(drawing);
    }

    fn draw_blockers(&self, drawing: &mut Drawing) {
        let (layout, colour) = (&self.board.layout, self.board.shown(STRUCK));
        let is_on_board = |Blocker { placed, blocked, .. }: &&Blocker| {
            placed.square.index().max(blocked.index()) < layout.square_count() && placed.square != *blocked
        };
        let blockers = self.step.blockers.iter().filter(is_on_board).collect_vec();
        for square in blockers.iter().map(|blocker| blocker.placed.square).unique() {
            drawing.stroke(circle(centre(layout, square), BLOCKER), Pen::round(0.04, colour));
        }
        // Lines from all sides to one square would only hide it.
        if self.step.technique == Technique::NakedSingle {
            return;
        }
        let (pen, ends) = (Pen::round(0.04, colour.within(150..=255)), |blocker: &Blocker| {
            [blocker.placed.square, blocker.blocked].map(|square| centre(layout, square))
        });
        for [from, to] in blockers.iter().map(|blocker| ends(blocker)) {
            drawing.stroke(polyline([from + (to - from).unit() * BLOCKER, to]), pen);
        }
        for middle in blockers.iter().map(|blocker| blocker.blocked).unique().map(|square| centre(layout, square)) {
            let arms = [0.13, -0.13].map(|down| polyline([middle - point(0.13, down), middle + point(0.13, down)]));
            drawing.stroke(arms.concat(), Pen::round(0.05, colour));
        }
    }

    /// What lies over them: its candidates, its links, and what it places.
    pub fn draw_over(&self, drawing: &mut Drawing, names: &[String]) {
        let (board, step) = (self.board, self.step);
        // To ring all that a clue leaves in its squares would single out nothing.
        let squares = step.pattern.iter().map(|each| each.square).dedup().count();
        let has_clue = step.uses.iter().any(|premise| premise.is_central && !premise.is_unit);
        let ringed = if has_clue && step.pattern.len() > 2 * squares { &[] } else { &step.pattern[..] };
        step.links.iter().for_each(|link| self.draw_link(drawing, link));
        for (candidate, &(middle, size)) in &self.places {
            let text = Text::centred(&names[candidate.symbol.index()], middle, size);
            let radius = (size * 0.57).max(text.width() * 0.6);
            let ends = |link: &Link| link.from.contains(candidate) || link.to.contains(candidate);
            if step.remove.contains(candidate) {
                let (colour, reach) = (board.shown(STRUCK), point(radius, -radius) * 0.8);
                drawing.write(Text { colour: colour.within(0..=100), ..text });
                drawing.stroke(polyline([middle - reach, middle + reach]), Pen::round(size * 0.11, colour));
            } else if ringed.contains(candidate) || step.links.iter().any(ends) {
                let holds = step.links.iter().any(|link| link.is_strong && link.to.contains(candidate));
                let colour = board.shown(if holds { HOLDING } else { PATTERN });
                let fill = colour.within(if holds { 200..=255 } else { 240..=255 });
                drawing.paint(circle(middle, radius), Some(fill), Some(Pen::round(size * 0.08, colour)));
                drawing.write(Text { weight: Weight::Bold, size: size * 0.92, ..text });
            } else {
                drawing.write(Text { colour: Colour::grey(48), ..text });
            }
        }
        // A layer has no candidates on show, so its square is framed where one goes.
        let unseen = step.remove.iter().filter(|lost| !board.is_written(lost.square) && self.placed.is_empty());
        let pen = Pen::round(0.045, board.shown(STRUCK)).dashed(0.12, 0.1);
        unseen.map(|lost| lost.square).unique().for_each(|unknown| drawing.stroke(self.frame(unknown), pen));
        let colour = board.shown(HOLDING);
        for &Candidate { square, symbol } in &self.placed {
            drawing.stroke(self.frame(square), Pen::round(0.055, colour));
            if board.is_written(square) {
                let text = board.value_text(names, Artwork::widest(names), square, symbol);
                drawing.write(Text { colour, weight: Weight::Bold, ..text });
            }
        }
    }

    /// A line round an unknown: its square, its box, or its edge.
    fn frame(&self, unknown: Square) -> Vec<PathSegment> {
        let layout = &self.board.layout;
        let round = |corner: Point, reach: f32| Frame { corner, size: Point::default() }.grown(reach).outline();
        match under(layout, &[unknown])[..] {
            [square] => round(centre(layout, square), 0.43),
            [one, other] => circle(centre(layout, one).towards(centre(layout, other), 0.5), 0.17),
            _ => self
                .board
                .boxes
                .iter()
                .filter(|(own, _)| *own == unknown)
                .flat_map(|&(_, at)| round(at, 0.31))
                .collect(),
        }
    }

    /// The middle of one end of a link, and how far from there its arrow keeps.
    fn end(&self, drawing: &mut Drawing, group: &[Candidate]) -> Option<(Point, f32)> {
        let place = |candidate: &Candidate| match self.places.get(candidate) {
            Some(&(middle, size)) => Some((middle, size * 0.62)),
            None => Some((centre(&self.board.layout, *under(&self.board.layout, &[candidate.square]).first()?), 0.25)),
        };
        let places = group.iter().filter_map(place).collect_vec();
        if places.len() > 1 {
            let band = Pen::round(0.07, self.board.shown(PATTERN).within(170..=255));
            drawing.stroke(polyline(places.iter().map(|&(middle, _)| middle)), band);
        }
        places.get(places.len() / 2).copied()
    }

    /// A whole arrow for a strong link, and a dashed one for a weak. It bows, so as to miss the candidates between.
    fn draw_link(&self, drawing: &mut Drawing, link: &Link) {
        let (Some((from, near)), Some((to, far))) = (self.end(drawing, &link.from), self.end(drawing, &link.to)) else {
            return;
        };
        let length = (to - from).length();
        if length < 0.01 {
            return;
        }
        let bow = if length < 0.5 { 0.42 } else { (length * 0.12).min(0.45) };
        let control = from.towards(to, 0.5) + (to - from).unit().turned() * bow;
        let (start, heading) = (from + (control - from).unit() * near, (to - control).unit());
        let (tip, colour, head) = (to - heading * far, self.board.shown(ARROW), length.clamp(0.45, 0.75) * 0.2);
        let (base, pen) = (tip - heading * head, Pen::round(0.032, colour));
        let steps = vec![PathSegment::Move(start), PathSegment::curve_by(start, control, base)];
        drawing.stroke(steps, if link.is_strong { pen } else { pen.dashed(0.07, 0.08) });
        drawing
            .fill(polygon([tip, base + heading.turned() * head * 0.45, base - heading.turned() * head * 0.45]), colour);
    }
}
