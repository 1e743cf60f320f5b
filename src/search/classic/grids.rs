//! Sixteen grids, a lane each, and the steps that touch one lane alone.
//!
//! A *triad* is the three squares that a box shares with a row or a column. A *band* is three boxes in line,
//! across or down. A symbol has six *routes* through a band: the ways to take one triad in each box, no two in line.

use super::Masks;
use super::words::{Words, three};
use crate::search::simd::LANES;

pub const ACROSS: usize = 0;
pub const DOWN: usize = 1;

/// The boxes of each band: three across, then three down.
pub const BANDS: [[usize; 3]; 6] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]];

/// The candidates of one box.
#[derive(Clone, Default)]
pub struct Block {
    /// By row and column.
    pub squares: [[Words; 3]; 3],
    /// By direction and place. Each round works them out afresh from the squares.
    pub triads: [[Words; 3]; 2],
}

/// The candidates of sixteen grids.
#[derive(Clone, Default)]
pub struct Grids {
    pub blocks: [Block; 9],
    /// The sum of all triads after the last round. Candidates are never added, so an equal sum means no progress.
    pub total: Words,
    /// Where a stuck lane should guess: the band, and the symbols with the fewest routes through it.
    pub guess_band: Words,
    pub guess_symbols: Words,
}

/// Visits each square by its box, row and column, and its place in reading order. A band is written out in full,
/// since a loop over its squares would spend more on counting than on copying.
#[inline(always)]
fn each_square(mut visit: impl FnMut(usize, usize, usize, usize)) {
    for band in 0..3 {
        three!(|stack| three!(|row| three!(|column| {
            visit(band * 3 + stack, row, column, band * 27 + row * 9 + stack * 3 + column);
        })));
    }
}

impl Grids {
    /// Shows `visit` each square of a lane, with its mask.
    #[inline(always)]
    pub fn read_lane(&self, lane: usize, mut visit: impl FnMut(usize, u16)) {
        each_square(
            #[inline(always)]
            |block, row, column, square| {
                visit(square, self.blocks[block].squares[row][column].0[lane % LANES]);
            },
        );
    }

    /// Gives each square of a lane its mask.
    #[inline(always)]
    pub fn write_lane(&mut self, lane: usize, mut mask: impl FnMut(usize) -> u16) {
        each_square(
            #[inline(always)]
            |block, row, column, square| {
                self.blocks[block].squares[row][column].0[lane % LANES] = mask(square);
            },
        );
        self.total.0[lane % LANES] = 0;
    }

    /// Splits a stuck lane in two: the lane goes on with a symbol in one triad, and `rest` has it elsewhere.
    #[inline]
    pub fn guess(&mut self, lane: usize, rest: &mut Masks) {
        let lane = lane % LANES;
        let band = usize::from(self.guess_band.0[lane]);
        let symbols = self.guess_symbols.0[lane];
        let (direction, symbol) = (band / 3, symbols & symbols.wrapping_neg());
        let holds = |block: usize, triad: usize| self.blocks[block].triads[direction][triad].0[lane] & symbol != 0;
        // Two routes differ in at least two boxes, so in one of the first two.
        let [first, second, _] = BANDS[band];
        let places = (0..3).map(|triad| u8::from(holds(first, triad))).sum::<u8>();
        let block = std::hint::select_unpredictable(places > 1, first, second);
        let chosen = usize::from(!holds(block, 0));

        self.read_lane(lane, |square, mask| rest[square] = mask);
        // The steps from one triad to the next, and along a triad, in a box and in the grid.
        let ((apart, along), (grid_apart, grid_along)) = [((3, 1), (9, 1)), ((1, 3), (1, 9))][direction];
        let corner = block / 3 * 27 + block % 3 * 3;
        let squares = self.blocks[block].squares.as_flattened_mut();
        for step in 0..3 {
            rest[corner + chosen * grid_apart + step * grid_along] &= !symbol;
            for other in [1 - chosen, 2] {
                squares[other * apart + step * along].0[lane] &= !symbol;
            }
        }
    }
}
