//! Sixteen grids, a lane each, and the steps that touch one lane alone.
//!
//! A *triad* is the three squares that a box shares with a row or a column. A *band* is three boxes in line,
//! across or down. A symbol has six *routes* through a band: the ways to take one triad in each box, no two in line.

use super::vector::{LANES, Words};
use super::{Masks, SQUARES};

pub const ACROSS: usize = 0;
pub const DOWN: usize = 1;

/// The boxes of each band: three across, then three down.
pub const BANDS: [[usize; 3]; 6] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]];

/// The squares from a box's first to its last, in reading order.
pub type BoxSpan = [Words; 21];

/// For each direction, the candidates of a box's three triads.
pub type Triads = [[Words; 3]; 2];

/// The candidates of sixteen grids.
#[derive(Clone)]
pub struct Grids {
    squares: [Words; SQUARES],
    pub triads: [Triads; 9],
    /// The sum of all triads after the last round. Candidates only go, so an equal sum means no progress.
    pub total: Words,
    /// Where a stuck lane should guess: the band, and the symbols with the fewest routes through it.
    pub guess_band: Words,
    pub guess_symbols: Words,
}

/// For each box and direction, the squares of its three triads.
const TRIAD_SQUARES: [[[[u8; 3]; 3]; 2]; 9] = {
    let mut table = [[[[0; 3]; 3]; 2]; 9];
    let mut index = 0;
    while index < SQUARES {
        let (block, row, column) = (index / 9, index / 3 % 3, index % 3);
        let square = (block / 3 * 27 + block % 3 * 3 + row * 9 + column) as u8;
        table[block][ACROSS][row][column] = square;
        table[block][DOWN][column][row] = square;
        index += 1;
    }
    table
};

impl Grids {
    pub fn new() -> Self {
        let zero = Words::default();
        Self {
            squares: [zero; SQUARES],
            triads: [[[zero; 3]; 2]; 9],
            total: zero,
            guess_band: zero,
            guess_symbols: zero,
        }
    }

    #[inline(always)]
    pub fn box_mut(&mut self, band: usize, stack: usize) -> (&mut BoxSpan, &mut Triads) {
        let span = self.squares[band * 27 + stack * 3..].first_chunk_mut().expect("a box lies inside the grid");
        (span, &mut self.triads[band * 3 + stack])
    }

    /// A lane's masks, in reading order.
    #[inline]
    pub fn lane(&self, lane: usize) -> impl Iterator<Item = u16> {
        self.squares.iter().map(move |words| words.0[lane % LANES])
    }

    #[inline]
    pub fn set_lane(&mut self, lane: usize, masks: impl IntoIterator<Item = u16>) {
        for (words, mask) in self.squares.iter_mut().zip(masks) {
            words.0[lane % LANES] = mask;
        }
        self.total.0[lane % LANES] = 0;
    }

    /// Splits a stuck lane in two: the lane goes on with a symbol in one triad, and `rest` has it elsewhere.
    #[inline]
    pub fn guess(&mut self, lane: usize, rest: &mut Masks) {
        let lane = lane % LANES;
        let band = usize::from(self.guess_band.0[lane]);
        let symbols = self.guess_symbols.0[lane];
        let (direction, symbol) = (band / 3, symbols & symbols.wrapping_neg());
        let places = |block: usize| {
            let holds = |triad: usize| u32::from(self.triads[block][direction][triad].0[lane] & symbol != 0);
            holds(0) | holds(1) << 1 | holds(2) << 2
        };
        // Two routes differ in at least two boxes, so in one of the first two.
        let [first, second, _] = BANDS[band];
        let (block, places) = std::hint::select_unpredictable(
            places(first).is_power_of_two(),
            (second, places(second)),
            (first, places(first)),
        );
        let chosen = usize::from(places & 1 == 0);

        for (kept, mask) in rest.iter_mut().zip(self.lane(lane)) {
            *kept = mask;
        }
        let triads = &TRIAD_SQUARES[block][direction];
        for square in triads[chosen] {
            rest[usize::from(square)] &= !symbol;
        }
        for square in [triads[1 - chosen], triads[2]].into_iter().flatten() {
            self.squares[usize::from(square)].0[lane] &= !symbol;
        }
    }
}
