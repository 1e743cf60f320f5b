//! Narrowing by the rows, columns and boxes of a grid together, box by box.
//!
//! A line is never read square by square. Each box learns what it needs from the segments of the boxes in line with
//! it, which gives singles, locked candidates of both kinds, and segments that are full.

use super::board::{Failures, LaneBoard, Scratch, set};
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
            // The usual sizes are compiled by themselves, so that their loops unroll.
            [3, 3] if const { V::BITS == 16 } => narrow::<V, 3, 9>([3, 3], grid, board, scratch, failures),
            [4, 4] if const { V::BITS == 16 } => narrow::<V, 4, 16>([4, 4], grid, board, scratch, failures),
            size => narrow::<V, MAX_BOX_SIDE, { MAX_BOX_SIDE * MAX_BOX_SIDE }>(size, grid, board, scratch, failures),
        },
    )
}

/// `SIDE` and `AREA` are at least those of a box.
#[inline(always)]
fn narrow<V: Vector, const SIDE: usize, const AREA: usize>(
    [height, width]: [usize; 2],
    grid: &Grid,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
    mut failures: Failures<V>,
) -> Failures<V> {
    let (size, all) = (height * width, set::<V>(grid.symbols));
    let (boxes, mut squares) = (&grid.boxes[..size * size], [V::zero(); AREA]);
    let (across, down) = scratch.vectors(2 * size * (height + width)).split_at_mut(2 * size * height);
    // The boxes of a band lie together, and so do those of a stack.
    let mut across = Segments::<V, SIDE> { count: height, length: width, of_boxes: across.as_chunks_mut().0 };
    let mut down = Segments::<V, SIDE> { count: width, length: height, of_boxes: down.as_chunks_mut().0 };
    for band in 0..width {
        for stack in 0..height {
            let variables = &boxes[(band * height + stack) * size..][..size];
            for place in 0..size {
                squares[place] = board[&variables[place]];
            }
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
            for row in 0..height {
                for column in 0..width {
                    let candidates = board[&variables[row * width + column]] & in_row[row] & in_column[column];
                    squares[row * width + column] = candidates;
                    (failed, placed) = (failed | (placed & candidates.decided()), placed | candidates.decided());
                    (twice, once) = (twice | (once & candidates), once | candidates);
                }
            }
            for place in 0..size {
                let (candidates, hidden) = (squares[place], squares[place] & !twice);
                failed = failed | hidden.without_lowest();
                squares[place] = hidden | (hidden.is_zero() & ((candidates & !placed) | candidates.decided()));
                failed = failed | (board[&variables[place]] & squares[place].is_zero());
                board[&variables[place]] = squares[place];
            }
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
struct Segments<'a, V, const SIDE: usize> {
    /// The segments of a box, which is also the boxes of a chute.
    count: usize,
    /// The squares of a segment, which is also the chutes.
    length: usize,
    /// For each segment of each box of each chute, the symbols that it may hold, and those that it must.
    of_boxes: &'a mut [[V; 2]],
}

impl<V: Vector, const SIDE: usize> Segments<'_, V, SIDE> {
    /// `strides` are the steps in `squares` from one segment to the next, and along one.
    #[inline(always)]
    fn store(&mut self, chute: usize, place: usize, squares: &[V], strides: [usize; 2]) {
        let mut held = [V::zero(); SIDE];
        for line in 0..self.count {
            for step in 0..self.length {
                held[line] = held[line] | squares[line * strides[0] + step * strides[1]];
            }
        }
        let repeated = repeated(&held[..self.count]);
        let own = &mut self.of_boxes[(chute * self.count + place) * self.count..][..self.count];
        for (own, &held) in own.iter_mut().zip(&held) {
            *own = [held, held & !repeated];
        }
    }

    /// What each segment of a box may keep.
    #[inline(always)]
    fn allowed(&self, chute: usize, place: usize) -> [V; SIDE] {
        let chute = &self.of_boxes[chute * self.count * self.count..][..self.count * self.count];
        let (mut allowed, mut claimed, mut any_claimed) = ([V::zero(); SIDE], [V::zero(); SIDE], V::zero());
        for line in 0..self.count {
            let [mut elsewhere, mut taken] = [V::zero(); 2];
            for step in 1..self.count {
                let other = if place + step < self.count { place + step } else { place + step - self.count };
                let [held, needed] = chute[other * self.count + line];
                (elsewhere, taken) = (elsewhere | held, taken | needed);
            }
            (allowed[line], claimed[line]) = (chute[place * self.count + line][0] & !taken, !elsewhere);
            any_claimed = any_claimed | claimed[line];
        }
        for line in 0..self.count {
            allowed[line] = allowed[line] & (claimed[line] | !any_claimed);
        }
        let repeated = repeated(&allowed[..self.count]);
        for allowed in &mut allowed[..self.count] {
            // A segment that must hold a symbol for each of its squares has room for no other.
            let mut last = *allowed & !repeated;
            for _ in 1..self.length {
                last = last.without_lowest();
            }
            *allowed = *allowed & (!repeated | last.is_zero());
        }
        allowed
    }

    /// Notes, for each line, the symbols that it has no place for.
    #[inline(always)]
    fn note_missing(&self, all: V, failures: &mut Failures<V>) {
        for chute in 0..self.length {
            for line in 0..self.count {
                let mut missing = all;
                for place in 0..self.count {
                    missing = missing & !self.of_boxes[(chute * self.count + place) * self.count + line][0];
                }
                failures.note(missing);
            }
        }
    }
}

/// The symbols that are in more than one of the sets.
#[inline(always)]
fn repeated<V: Vector>(sets: &[V]) -> V {
    let [mut once, mut twice] = [V::zero(); 2];
    for &set in sets {
        (twice, once) = (twice | (once & set), once | set);
    }
    twice
}
