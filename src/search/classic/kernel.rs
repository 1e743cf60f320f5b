//! One round of deduction on sixteen grids at once, a grid in each lane, with no branch that depends on a grid.
//!
//! Reasoning on triads, and guessing in the band with the fewest routes, are ideas from Tom Dillon's tdoku.

use super::ALL;
use super::grids::{ACROSS, BANDS, Block, DOWN, Grids};
use super::words::three;
use crate::search::simd::{Instructions, LANES, LaneSet, OnLevel, Vector};

/// `advance`, compiled for one instruction set.
pub type Advance = fn(&mut Grids, LaneSet) -> RoundResult;

/// Gives that function for a level.
pub struct Kernel;

impl OnLevel for Kernel {
    type Output = Advance;

    fn with<I: Instructions>(self) -> Advance {
        |grids, busy| {
            I::enabled(
                #[inline(always)]
                || advance::<I::Register>(grids, busy),
            )
        }
    }
}

/// What a round found. No lane is in two sets, and a lane in none needs another round.
#[derive(Clone, Copy)]
pub struct RoundResult {
    pub solved: LaneSet,
    pub failed: LaneSet,
    pub stuck: LaneSet,
}

/// Narrows every box once, in every lane, and reports on the `busy` lanes.
#[inline(always)]
fn advance<V: Vector<Word = u16>>(grids: &mut Grids, busy: LaneSet) -> RoundResult {
    let [mut unsound, mut unsettled, mut moving] = [0; 3];
    for part in 0..V::PARTS {
        for block in &mut grids.blocks {
            store_triads(block, part, load_squares::<V>(block, part));
        }
        let mut totals = RoundTotals { total: V::zero(), least: V::splat(ALL.into()), faults: V::zero() };
        // The three boxes on a diagonal share no band, so the processor can overlap their work.
        for diagonal in 0..3 {
            three!(|band| narrow_box(grids, band, (band + diagonal) % 3, part, &mut totals));
        }

        unsound |= lanes_set(totals.faults | totals.least.is_zero(), part);
        // Each symbol is then in one triad each way of each box, and the box narrowed last in each band has checked it.
        unsettled |= lanes_set(totals.total ^ V::splat((18 * ALL).into()), part);
        moving |= lanes_set(totals.total ^ V::load(&grids.total, part), part);
        totals.total.store(&mut grids.total, part);
    }
    let sound = busy.0 & !unsound;
    let solved = sound & !unsettled;
    let mut stuck = sound & unsettled & !moving;
    if stuck != 0 {
        stuck &= choose_guesses::<V>(grids).0;
    }
    RoundResult { solved: LaneSet(solved), failed: LaneSet(busy.0 & !sound), stuck: LaneSet(stuck) }
}

#[inline(always)]
fn lanes_set<V: Vector>(vector: V, part: usize) -> u16 {
    vector.lanes_set() << (part * LANES / V::PARTS)
}

/// What a round gathers from all boxes.
struct RoundTotals<V> {
    /// The sum of the triads.
    total: V,
    /// The least mask of any square.
    least: V,
    /// Not zero if a box has no place for a symbol, or has two squares down to the same one.
    faults: V,
}

#[inline(always)]
fn load_squares<V: Vector<Word = u16>>(block: &Block, part: usize) -> [[V; 3]; 3] {
    three!(|row| three!(|column| V::load(&block.squares[row][column], part)))
}

#[inline(always)]
fn load_triads<V: Vector<Word = u16>>(grids: &Grids, block: usize, direction: usize, part: usize) -> [V; 3] {
    three!(|triad| V::load(&grids.blocks[block].triads[direction][triad], part))
}

#[inline(always)]
fn store_triads<V: Vector<Word = u16>>(block: &mut Block, part: usize, squares: [[V; 3]; 3]) -> [[V; 3]; 2] {
    let across = three!(|row| union(squares[row]));
    let down = three!(|column| union(three!(|row| squares[row][column])));
    three!(|row| across[row].store(&mut block.triads[ACROSS][row], part));
    three!(|column| down[column].store(&mut block.triads[DOWN][column], part));
    [across, down]
}

#[inline(always)]
fn union<V: Vector<Word = u16>>([first, second, third]: [V; 3]) -> V {
    first | second | third
}

#[inline(always)]
fn sum<V: Vector<Word = u16>>([first, second, third]: [V; 3]) -> V {
    first + second + third
}

#[inline(always)]
fn least<V: Vector<Word = u16>>([first, second, third]: [V; 3]) -> V {
    first.min(second).min(third)
}

/// For the first box's three triads in one band: the symbols that each may hold, and those that it must.
#[inline(always)]
fn narrow_triads<V: Vector<Word = u16>>(
    grids: &Grids,
    blocks: [usize; 3],
    direction: usize,
    part: usize,
) -> [[V; 3]; 2] {
    let [own, one, other] = three!(|place| load_triads::<V>(grids, blocks[place], direction, part));
    // A symbol stays only on a whole route, which covers locked candidates of both kinds.
    let routed = three!(|triad| {
        let (next, last) = ((triad + 1) % 3, (triad + 2) % 3);
        own[triad] & (one[next] & other[last] | one[last] & other[next])
    });
    let must = three!(|triad| routed[triad] & !(routed[(triad + 1) % 3] | routed[(triad + 2) % 3]));
    // A triad that must hold three symbols has room for no other.
    let may = three!(|triad| must[triad] | routed[triad] & must[triad].without_lowest().without_lowest().is_zero());
    [may, must]
}

#[inline(always)]
fn narrow_box<V: Vector<Word = u16>>(
    grids: &mut Grids,
    band: usize,
    stack: usize,
    part: usize,
    totals: &mut RoundTotals<V>,
) {
    let [may_across, must_across] =
        narrow_triads::<V>(grids, three!(|step| band * 3 + (stack + step) % 3), ACROSS, part);
    let [may_down, must_down] = narrow_triads::<V>(grids, three!(|step| (band + step) % 3 * 3 + stack), DOWN, part);
    let block = &mut grids.blocks[band * 3 + stack];

    // Hidden singles: a symbol that must be in two triads is where they cross.
    let squares = load_squares::<V>(block, part);
    let squares = three!(|row| three!(|column| {
        let (hidden, allowed) = (must_across[row] & must_down[column], may_across[row] & may_down[column]);
        squares[row][column] & (hidden | allowed & hidden.is_zero())
    }));

    // Naked singles leave the rest of the box. Routes take them out of the row and the column.
    let singles = three!(|row| three!(|column| squares[row][column].decided()));
    let placed = union(three!(|row| union(singles[row])));
    let repeated = placed ^ sum(three!(|row| sum(singles[row])));
    let squares = three!(|row| three!(|column| singles[row][column] | squares[row][column] & !placed));

    three!(|row| three!(|column| squares[row][column].store(&mut block.squares[row][column], part)));
    let [across, down] = store_triads(block, part, squares);
    totals.total = totals.total + sum(across) + sum(down);
    totals.least = totals.least.min(least(three!(|row| least(squares[row]))));
    totals.faults = totals.faults | repeated | union(across) ^ V::splat(ALL.into());
}

/// Adds three bits in each place, giving the low and the high bit of each sum.
#[inline(always)]
fn add_bits<V: Vector<Word = u16>>([first, second, third]: [V; 3]) -> (V, V) {
    let partial = first ^ second;
    (partial ^ third, first & second | partial & third)
}

/// Notes, for each lane, the undecided band with the fewest routes. Returns the lanes that have one.
#[inline(always)]
fn choose_guesses<V: Vector<Word = u16>>(grids: &mut Grids) -> LaneSet {
    const DECIDED: u16 = i16::MAX as u16;
    let mut undecided = 0;
    for part in 0..V::PARTS {
        let (mut fewest, mut best_band, mut best_symbols) = (V::splat(DECIDED.into()), V::zero(), V::zero());
        for (band, blocks) in BANDS.iter().enumerate() {
            let [first, second, third] = three!(|place| load_triads::<V>(grids, blocks[place], band / 3, part));
            // Each symbol's number of routes, in binary: one word for each binary digit.
            let rising = add_bits(three!(|triad| first[triad] & second[(triad + 1) % 3] & third[(triad + 2) % 3]));
            let falling = add_bits(three!(|triad| first[triad] & second[(triad + 2) % 3] & third[(triad + 1) % 3]));
            let ones = rising.0 ^ falling.0;
            let (twos, fours) = add_bits([rising.1, falling.1, rising.0 & falling.0]);

            let pairs = twos.size() + fours.size() + fours.size();
            let routes = pairs.is_zero().select(V::splat(DECIDED.into()), ones.size() + pairs + pairs);
            let few = twos & !fours;
            let symbols = few.is_zero().select(fours, few);
            let symbols = (few & !ones).is_zero().select(symbols, few & !ones);

            let no_better = fewest.min(routes).equal(fewest);
            fewest = fewest.min(routes);
            best_band = no_better.select(best_band, V::splat(band as u64));
            best_symbols = no_better.select(best_symbols, symbols);
        }
        best_band.store(&mut grids.guess_band, part);
        best_symbols.store(&mut grids.guess_symbols, part);
        undecided |= lanes_set(best_symbols, part);
    }
    LaneSet(undecided)
}
