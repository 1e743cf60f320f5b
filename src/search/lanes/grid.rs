//! Narrowing by the rows, columns and boxes of a grid together, box by box.
//!
//! A line is never read square by square. Each box learns what it needs from the segments of the boxes in line with
//! it, which gives singles, locked candidates of both kinds, and segments that are full.

use super::board::{Failures, LaneBoard, Scratch, set};
use super::unrolled::{Fixed, Length, each};
use crate::search::simd::Vector;
use crate::tables::{Grid, MAX_BOX_SIDE};

/// It is not inlined, since it is large and a sweep calls it once or twice.
#[inline(never)]
pub fn narrow_grid<V: Vector>(
    grid: &Grid,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
    failures: Failures<V>,
) -> Failures<V> {
    V::enabled(
        #[inline(always)]
        || match grid.box_size {
            // The usual sizes are compiled by themselves, so that their loops are written out.
            [3, 3] if const { V::BITS == 16 } => narrow::<V, 3, 9>([Fixed::<3>; 2], grid, board, scratch, failures),
            [4, 4] if const { V::BITS == 16 } => narrow::<V, 4, 16>([Fixed::<4>; 2], grid, board, scratch, failures),
            size => narrow::<V, MAX_BOX_SIDE, { MAX_BOX_SIDE * MAX_BOX_SIDE }>(size, grid, board, scratch, failures),
        },
    )
}

/// `SIDE` and `AREA` are at least those of a box.
#[inline(always)]
fn narrow<V: Vector, const SIDE: usize, const AREA: usize>(
    [rows, columns]: [impl Length; 2],
    grid: &Grid,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
    mut failures: Failures<V>,
) -> Failures<V> {
    let (height, width) = (rows.get(), columns.get());
    let (size, all) = (height * width, set::<V>(grid.symbols));
    let (boxes, mut squares) = (&grid.boxes[..size * size], [V::zero(); AREA]);
    let (across, down) = scratch.vectors(2 * size * (height + width)).split_at_mut(2 * size * height);
    // The boxes of a band lie together, and so do those of a stack.
    let mut across = Segments::<V, _, SIDE> { count: rows, length: columns, of_boxes: across.as_chunks_mut().0 };
    let mut down = Segments::<V, _, SIDE> { count: columns, length: rows, of_boxes: down.as_chunks_mut().0 };
    for band in 0..width {
        for stack in 0..height {
            let variables = &boxes[(band * height + stack) * size..][..size];
            each!(rows, |row| {
                each!(columns, |column| squares[row * width + column] = board[&variables[row * width + column]]);
            });
            across.store(band, stack, &squares, [width, 1]);
            down.store(stack, band, &squares, [1, width]);
        }
    }
    // A line that another kernel has broken must take the blame before a box does, or guesses go far astray.
    across.note_missing(all, &mut failures);
    down.note_missing(all, &mut failures);
    for band in 0..width {
        for stack in 0..height {
            let variables = &boxes[(band * height + stack) * size..][..size];
            let (in_row, in_column) = (across.allowed(band, stack), down.allowed(stack, band));
            let [mut once, mut twice, mut placed, mut failed] = [V::zero(); 4];
            each!(rows, |row| each!(columns, |column| {
                let candidates = board[&variables[row * width + column]] & in_row[row] & in_column[column];
                squares[row * width + column] = candidates;
                (failed, placed) = (failed | (placed & candidates.decided()), placed | candidates.decided());
                (twice, once) = (twice | (once & candidates), once | candidates);
            }));
            each!(rows, |row| each!(columns, |column| {
                let place = row * width + column;
                let (candidates, hidden) = (squares[place], squares[place] & !twice);
                failed = failed | hidden.without_lowest();
                squares[place] = hidden | (hidden.is_zero() & ((candidates & !placed) | candidates.decided()));
                failed = failed | (board[&variables[place]] & squares[place].is_zero());
                board[&variables[place]] = squares[place];
            }));
            across.store(band, stack, &squares, [width, 1]);
            down.store(stack, band, &squares, [1, width]);
            failed = failed | (all & !once);
            failures.note(failed);
        }
    }
    across.note_missing(all, &mut failures);
    down.note_missing(all, &mut failures);
    failures
}

/// The segments that run one way. A *chute* is a band or a stack: the boxes that share some lines.
struct Segments<'a, V, L, const SIDE: usize> {
    /// The segments of a box, which is also the boxes of a chute.
    count: L,
    /// The squares of a segment, which is also the chutes.
    length: L,
    /// For each segment of each box of each chute, the symbols that it may hold, and those that it must.
    of_boxes: &'a mut [[V; 2]],
}

impl<V: Vector, L: Length, const SIDE: usize> Segments<'_, V, L, SIDE> {
    /// `strides` are the steps in `squares` from one segment to the next, and along one.
    #[inline(always)]
    fn store(&mut self, chute: usize, place: usize, squares: &[V], strides: [usize; 2]) {
        let (count, mut held) = (self.count.get(), [V::zero(); SIDE]);
        each!(self.count, |line| {
            each!(self.length, |step| held[line] = held[line] | squares[line * strides[0] + step * strides[1]]);
        });
        let repeated = self.repeated(&held);
        let own = &mut self.of_boxes[(chute * count + place) * count..][..count];
        each!(self.count, |line| own[line] = [held[line], held[line] & !repeated]);
    }

    /// The segments of one box of a chute.
    #[inline(always)]
    fn of_box(&self, chute: usize, place: usize) -> &[[V; 2]] {
        &self.of_boxes[(chute * self.count.get() + place) * self.count.get()..][..self.count.get()]
    }

    /// What each segment of a box may keep.
    #[inline(always)]
    fn allowed(&self, chute: usize, place: usize) -> [V; SIDE] {
        let (count, [mut claimed, mut allowed]) = (self.count.get(), [[!V::zero(); SIDE]; 2]);
        each!(self.count, |step| {
            let segments = self.of_box(chute, if place + step < count { place + step } else { place + step - count });
            each!(self.count, |line| match (step, segments[line]) {
                (0, [held, _]) => allowed[line] = held,
                (_, [held, needed]) =>
                    (claimed[line], allowed[line]) = (claimed[line] & !held, allowed[line] & !needed),
            });
        });
        let mut unclaimed = !V::zero();
        each!(self.count, |line| unclaimed = unclaimed & !claimed[line]);
        each!(self.count, |line| allowed[line] = allowed[line] & (claimed[line] | unclaimed));
        let repeated = self.repeated(&allowed);
        each!(self.count, |line| {
            // A segment that must hold a symbol for each of its squares has room for no other.
            let mut last = allowed[line] & !repeated;
            each!(self.length, |step| last = if step == 0 { last } else { last.without_lowest() });
            allowed[line] = allowed[line] & (!repeated | last.is_zero());
        });
        allowed
    }

    /// Notes, for each line, the symbols that it has no place for.
    #[inline(always)]
    fn note_missing(&self, all: V, failures: &mut Failures<V>) {
        for chute in 0..self.length.get() {
            each!(self.count, |line| {
                let mut missing = all;
                each!(self.count, |place| missing = missing & !self.of_box(chute, place)[line][0]);
                failures.note(missing);
            });
        }
    }

    /// The symbols that are in more than one of a box's segments.
    #[inline(always)]
    fn repeated(&self, sets: &[V; SIDE]) -> V {
        let [mut once, mut twice] = [V::zero(); 2];
        each!(self.count, |line| (twice, once) = (twice | (once & sets[line]), once | sets[line]));
        twice
    }
}
