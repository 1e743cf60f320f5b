//! Draws a random solution that has layers.
//!
//! Search finds the plainest solution, such as rows for regions. So values are wished for at random, one at a time, and
//! each wish that still leaves a solution is granted.

use itertools::Itertools;

use super::construction::Construction;
use super::grid::Filler;
use crate::budget::Stopped;
use crate::layout::{JOINED, PARTED, Square};
use crate::rules::{ClueRequest, Placement, random_regions};
use crate::symbols::{Symbol, SymbolSet};

/// The work of trying one wish, for each square of the board.
const WISH_WORK: u64 = 80;
/// How many maps of regions are tried whole, before one is wished for border by border.
const MAX_MAPS: usize = 30;
/// How many rows and columns around a wish may change, at the first try.
const NEAR: usize = 2;

/// What has been granted so far, and a solution that has it all.
struct Granted {
    filler: Filler,
    start: Vec<SymbolSet>,
    solution: Vec<Symbol>,
}

impl Construction<'_> {
    /// A solution within `start`, if there is one. The search for a first one takes no more than `work`.
    pub(super) fn layered_solution(&mut self, start: &[SymbolSet], work: u64) -> Result<Option<Vec<Symbol>>, Stopped> {
        let Some(mut granted) = self.with_regions(start, work)? else { return Ok(None) };
        let layout = self.plan.frame.layout();
        let layers = layout.layers().iter().filter(|layer| !layer.is_borders());
        for square in self.random.shuffled(layers.flat_map(|layer| layer.squares())) {
            let symbol = Symbol::new(self.random.below(layout.symbols_of(square).count()));
            self.wish(&mut granted, square, symbol)?;
        }
        for request in &self.plan.invented {
            self.make_room_for(request, &mut granted)?;
        }
        match granted.filler.fill(&granted.start, self.wish_work(), &mut self.random, self.budget) {
            Ok(None) | Err(Stopped::OutOfWork) => Ok(Some(granted.solution)),
            found => found,
        }
    }

    fn wish_work(&self) -> u64 {
        WISH_WORK * self.plan.frame.layout().square_count() as u64
    }

    /// A first solution, whose regions are like a jigsaw's if the solver is to find them.
    fn with_regions(&mut self, start: &[SymbolSet], work: u64) -> Result<Option<Granted>, Stopped> {
        let (frame, mut wishes) = (self.filler.variant().clone(), Vec::new());
        for (layer, pairs) in frame.layout().borders().into_iter().cycle().take(MAX_MAPS) {
            let map = self.irregular_regions();
            let border =
                |pair: &[Square; 2]| if map[pair[0].index()] == map[pair[1].index()] { JOINED } else { PARTED };
            wishes = layer.squares().zip(pairs.iter().map(border)).collect();
            let mut start = start.to_vec();
            wishes.iter().for_each(|&(square, symbol)| start[square.index()] &= SymbolSet::only(symbol));
            let regions = frame.layout().squares().into_group_map_by(|square| map[square.index()]);
            let mut filler = Filler::with_regions(&frame, regions.into_values().sorted().collect());
            if let Some(solution) = self.quick_solution(&mut filler, &start)? {
                return Ok(Some(Granted { filler, start, solution }));
            }
        }
        let mut filler = Filler::new(&frame);
        let Some(solution) = filler.first(start, work, self.budget)? else { return Ok(None) };
        let mut granted = Granted { filler, start: start.to_vec(), solution };
        for (square, symbol) in self.random.shuffled(wishes) {
            self.wish(&mut granted, square, symbol)?;
        }
        Ok(Some(granted))
    }

    /// The number of each square's region. A box would be the first thing that a solver guessed, so it avoids those.
    fn irregular_regions(&mut self) -> Vec<usize> {
        let layout = self.plan.frame.layout();
        let is_box = |region: Vec<Square>| {
            let positions = region.iter().map(|&square| layout.position(square));
            positions.clone().map(|at| at.row).unique().count() * positions.map(|at| at.column).unique().count()
                == region.len()
        };
        let has_box =
            |map: &[usize]| layout.squares().into_group_map_by(|square| map[square.index()]).into_values().any(is_box);
        let maps = std::iter::repeat_with(|| random_regions(layout, &[], &mut self.random)).take(MAX_MAPS);
        maps.find_or_last(|map| !has_box(map)).unwrap_or_default()
    }

    fn quick_solution(&mut self, filler: &mut Filler, start: &[SymbolSet]) -> Result<Option<Vec<Symbol>>, Stopped> {
        self.effort += start.len() as u64;
        match filler.first(start, self.wish_work(), self.budget) {
            Err(Stopped::OutOfWork) => Ok(None),
            found => found,
        }
    }

    /// Says whether it was granted.
    fn wish(&mut self, granted: &mut Granted, square: Square, symbol: Symbol) -> Result<bool, Stopped> {
        let Granted { filler, start, solution } = granted;
        let open = std::mem::replace(&mut start[square.index()], SymbolSet::only(symbol));
        // Search is quickest where most of the present solution stays: all that is far off, or else the digits.
        let (layout, digits) = (self.plan.frame.layout(), self.plan.frame.layout().square_count());
        let is_far = |other: usize| layout.position(square).king_moves(layout.position(Square::new(other))) > NEAR;
        let ladder: [&dyn Fn(usize) -> bool; 4] = [
            &|other| other < digits || is_far(other),
            &|other| other < digits,
            &|other| other >= digits && is_far(other),
            &|_| false,
        ];
        let first = if square.index() < digits { 3 } else { 0 };
        for stays in &ladder[first..] {
            if !open.contains(symbol) || solution[square.index()] == symbol {
                break;
            }
            let kept = |other: usize| if stays(other) { SymbolSet::only(solution[other]) } else { start[other] };
            let found = self.quick_solution(filler, &Vec::from_iter((0..start.len()).map(kept)))?;
            found.into_iter().for_each(|found| *solution = found);
        }
        let is_granted = solution[square.index()] == symbol;
        if !is_granted {
            start[square.index()] = open - SymbolSet::only(symbol);
        }
        Ok(is_granted)
    }

    /// A clue in one square, whose digit must count something in a layer, fits few squares by chance. So the digits that it
    /// needs are wished for.
    fn make_room_for(&mut self, request: &ClueRequest, granted: &mut Granted) -> Result<(), Stopped> {
        let (layout, Placement::Scattered(density)) = (self.plan.frame.layout(), request.proposing.placement) else {
            return Ok(());
        };
        let mut wanted = request.count.unwrap_or((density * layout.square_count()).div_ceil(100));
        for square in self.random.shuffled(layout.squares().filter(|_| request.proposing.size == [1, 1])) {
            let mut solution = granted.solution.clone();
            let fitting = layout.symbols().iter().filter_map(|symbol| {
                solution[square.index()] = symbol;
                let clue = self.proposal(&self.placed_clues(&solution, Vec::new()), request, [1, 1], square, None)?;
                Some((symbol, clue.squares().len()))
            });
            match fitting.take(2).collect_vec()[..] {
                _ if wanted == 0 => break,
                [(symbol, 1)] => wanted -= usize::from(self.wish(granted, square, symbol)?),
                [(_, 2..), ..] => break,
                _ => {}
            }
        }
        Ok(())
    }
}
