//! One round of deduction on sixteen grids at once, a grid in each lane, with no branch that depends on a grid.
//!
//! Reasoning on triads, and guessing in the band with the fewest routes, are ideas from Tom Dillon's tdoku.

use super::ALL;
use super::grids::{ACROSS, BANDS, Block, DOWN, Grids};
use super::words::{Words, three};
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
    for block in &mut grids.blocks {
        for part in 0..V::PARTS {
            store_triads(block, part, load_squares::<V>(block, part));
        }
    }
    let mut totals = RoundTotals { total: Words::default(), least: Words([ALL; LANES]), faults: Words::default() };
    // The three boxes on a diagonal share no band, so the processor can overlap their work.
    for diagonal in 0..3 {
        for band in 0..3 {
            narrow_box::<V>(grids, band, (band + diagonal) % 3, &mut totals);
        }
    }

    let [mut unsound, mut unsettled, mut moving] = [0; 3];
    for part in 0..V::PARTS {
        let (total, least) = (V::load(&totals.total, part), V::load(&totals.least, part));
        unsound |= lanes_set(V::load(&totals.faults, part) | least.is_zero(), part);
        // Each symbol is then in one triad each way of each box, and the box narrowed last in each band has checked it.
        unsettled |= lanes_set(total ^ V::splat((18 * ALL).into()), part);
        moving |= lanes_set(total ^ V::load(&grids.total, part), part);
    }
    grids.total = totals.total;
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
struct RoundTotals {
    /// The sum of the triads.
    total: Words,
    /// The least mask of any square.
    least: Words,
    /// Not zero if a box has no place for a symbol, or has two squares down to the same one.
    faults: Words,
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
fn narrow_triads<V: Vector<Word = u16>>(grids: &Grids, blocks: [usize; 3], direction: usize) -> [[Words; 3]; 2] {
    let [mut may, mut must] = [[Words::default(); 3]; 2];
    for part in 0..V::PARTS {
        let [own, one, other] = three!(|place| load_triads::<V>(grids, blocks[place], direction, part));
        // A symbol stays only on a whole route, which covers locked candidates of both kinds.
        let routed = three!(|triad| {
            let (next, last) = ((triad + 1) % 3, (triad + 2) % 3);
            own[triad] & (one[next] & other[last] | one[last] & other[next])
        });
        three!(|triad| {
            let elsewhere = routed[(triad + 1) % 3] | routed[(triad + 2) % 3];
            let only_here = routed[triad] & !elsewhere;
            // A triad that must hold three symbols has room for no other.
            let third = only_here.without_lowest().without_lowest();
            (only_here | routed[triad] & third.is_zero()).store(&mut may[triad], part);
            only_here.store(&mut must[triad], part);
        });
    }
    [may, must]
}

#[inline(always)]
fn narrow_box<V: Vector<Word = u16>>(grids: &mut Grids, band: usize, stack: usize, totals: &mut RoundTotals) {
    let across = narrow_triads::<V>(grids, three!(|step| band * 3 + (stack + step) % 3), ACROSS);
    let down = narrow_triads::<V>(grids, three!(|step| (band + step) % 3 * 3 + stack), DOWN);
    narrow_squares::<V>(&mut grids.blocks[band * 3 + stack], &across, &down, totals);
}

#[inline(always)]
fn narrow_squares<V: Vector<Word = u16>>(
    block: &mut Block,
    [may_across, must_across]: &[[Words; 3]; 2],
    [may_down, must_down]: &[[Words; 3]; 2],
    totals: &mut RoundTotals,
) {
    for part in 0..V::PARTS {
        // Hidden singles: a symbol that must be in two triads is where they cross.
        let squares = load_squares::<V>(block, part);
        let squares = three!(|row| three!(|column| {
            let hidden = V::load(&must_across[row], part) & V::load(&must_down[column], part);
            let allowed = V::load(&may_across[row], part) & V::load(&may_down[column], part);
            squares[row][column] & (hidden | allowed & hidden.is_zero())
        }));

        // Naked singles leave the rest of the box. Routes take them out of the row and the column.
        let singles = three!(|row| three!(|column| squares[row][column].decided()));
        let placed = union(three!(|row| union(singles[row])));
        let repeated = placed ^ sum(three!(|row| sum(singles[row])));
        let squares = three!(|row| three!(|column| singles[row][column] | squares[row][column] & !placed));

        three!(|row| three!(|column| squares[row][column].store(&mut block.squares[row][column], part)));
        let [across, down] = store_triads(block, part, squares);
        (V::load(&totals.total, part) + sum(across) + sum(down)).store(&mut totals.total, part);
        V::load(&totals.least, part).min(least(three!(|row| least(squares[row])))).store(&mut totals.least, part);
        (V::load(&totals.faults, part) | repeated | union(across) ^ V::splat(ALL.into()))
            .store(&mut totals.faults, part);
    }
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
    let mut fewest = Words([DECIDED; LANES]);
    let [mut best_band, mut best_symbols] = [Words::default(); 2];
    for (band, blocks) in BANDS.iter().enumerate() {
        for part in 0..V::PARTS {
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

            let before = V::load(&fewest, part);
            let no_better = before.min(routes).equal(before);
            before.min(routes).store(&mut fewest, part);
            no_better.select(V::load(&best_band, part), V::splat(band as u64)).store(&mut best_band, part);
            no_better.select(V::load(&best_symbols, part), symbols).store(&mut best_symbols, part);
        }
    }
    (grids.guess_band, grids.guess_symbols) = (best_band, best_symbols);
    let mut undecided = 0;
    for part in 0..V::PARTS {
        undecided |= lanes_set(V::load(&best_symbols, part), part);
    }
    LaneSet(undecided)
}
