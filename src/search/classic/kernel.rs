//! One round of deduction on sixteen grids at once, a grid in each lane, with no branch that depends on a grid.
//!
//! Reasoning on triads, and guessing in the band with the fewest routes, are ideas from Tom Dillon's tdoku.

use super::ALL;
use super::grids::{ACROSS, BANDS, DOWN, Grids, square_in};
use super::vector::{LaneSet, Vector};

/// `advance`, compiled for one instruction set.
pub type Advance = fn(&mut Grids, LaneSet) -> Report;

/// What a round found. No lane is in two sets, and a lane in none needs another round.
#[derive(Clone, Copy)]
pub struct Report {
    pub solved: LaneSet,
    pub failed: LaneSet,
    pub stuck: LaneSet,
}

/// Builds an array of three. Unlike `array::from_fn` it is always inlined, which vector instructions need.
macro_rules! three {
    (|$index:ident| $body:expr) => {
        [three!(0, $index, $body), three!(1, $index, $body), three!(2, $index, $body)]
    };
    ($value:literal, $index:ident, $body:expr) => {{
        let $index: usize = $value;
        $body
    }};
}

/// Narrows every box once, in every lane, and reports on the `busy` lanes.
#[inline(always)]
pub fn advance<V: Vector>(grids: &mut Grids, busy: LaneSet) -> Report {
    for block in 0..9 {
        let squares = load_box::<V>(grids, block);
        store_triads(grids, block, squares);
    }
    let mut tally = Tally { total: V::splat(0), least: V::splat(ALL), everywhere: V::splat(ALL), clashes: V::splat(0) };
    // Each three boxes on a diagonal share no band, so the processor can overlap their work.
    for diagonal in 0..3 {
        for band in 0..3 {
            narrow_box(grids, band, (band + diagonal) % 3, &mut tally);
        }
    }

    let sound = (tally.everywhere.equals(V::splat(ALL)) & tally.clashes.is_zero()).without(tally.least.is_zero());
    let sound = sound.lanes().0 & busy.0;
    // Each symbol is then in one triad each way of each box, and the last box narrowed in each band has checked it.
    let solved = tally.total.equals(V::splat(18 * ALL)).lanes().0 & sound;
    let mut stuck = tally.total.equals(V::load(&grids.total)).lanes().0 & sound & !solved;
    grids.total = tally.total.store();
    if stuck != 0 {
        stuck &= choose_guesses::<V>(grids).0;
    }
    Report { solved: LaneSet(solved), failed: LaneSet(busy.0 & !sound), stuck: LaneSet(stuck) }
}

/// What a round gathers from all boxes.
struct Tally<V> {
    /// The sum of the triads.
    total: V,
    /// The least mask of any square.
    least: V,
    /// The symbols that have a place in every box.
    everywhere: V,
    /// Not zero if two squares of a box are down to the same symbol.
    clashes: V,
}

#[inline(always)]
fn load_box<V: Vector>(grids: &Grids, block: usize) -> [[V; 3]; 3] {
    three!(|row| three!(|column| V::load(&grids.squares[square_in(block, row, column)])))
}

#[inline(always)]
fn load_triads<V: Vector>(grids: &Grids, block: usize, direction: usize) -> [V; 3] {
    three!(|triad| V::load(&grids.triads[block][direction][triad]))
}

#[inline(always)]
fn store_triads<V: Vector>(grids: &mut Grids, block: usize, squares: [[V; 3]; 3]) -> [[V; 3]; 2] {
    let across = three!(|row| union(squares[row]));
    let down = three!(|column| union(three!(|row| squares[row][column])));
    grids.triads[block] = [three!(|row| across[row].store()), three!(|column| down[column].store())];
    [across, down]
}

#[inline(always)]
fn union<V: Vector>([first, second, third]: [V; 3]) -> V {
    first | second | third
}

#[inline(always)]
fn sum<V: Vector>([first, second, third]: [V; 3]) -> V {
    first + second + third
}

#[inline(always)]
fn least<V: Vector>([first, second, third]: [V; 3]) -> V {
    first.min(second).min(third)
}

/// For a box's three triads in one direction: the symbols that each may hold, and those that it must.
#[inline(always)]
fn narrow_triads<V: Vector>(grids: &Grids, block: usize, direction: usize, others: [usize; 2]) -> [[V; 3]; 2] {
    let own = load_triads::<V>(grids, block, direction);
    let (one, other) = (load_triads::<V>(grids, others[0], direction), load_triads::<V>(grids, others[1], direction));
    // A symbol stays only on a whole route, which covers locked candidates of both kinds.
    let routed = three!(|triad| {
        let (next, last) = ((triad + 1) % 3, (triad + 2) % 3);
        own[triad] & (one[next] & other[last] | one[last] & other[next])
    });
    let elsewhere = three!(|triad| routed[(triad + 1) % 3] | routed[(triad + 2) % 3]);
    let must = three!(|triad| routed[triad].without(elsewhere[triad]));
    // A triad that must hold three symbols has room for no other.
    let may = three!(|triad| {
        let third = must[triad].without_lowest().without_lowest();
        routed[triad].without(elsewhere[triad].where_any(third))
    });
    [may, must]
}

#[inline(always)]
fn narrow_box<V: Vector>(grids: &mut Grids, band: usize, stack: usize, tally: &mut Tally<V>) {
    let block = band * 3 + stack;
    let beside = [band * 3 + (stack + 1) % 3, band * 3 + (stack + 2) % 3];
    let above = [(band + 1) % 3 * 3 + stack, (band + 2) % 3 * 3 + stack];
    let [may_across, must_across] = narrow_triads::<V>(grids, block, ACROSS, beside);
    let [may_down, must_down] = narrow_triads::<V>(grids, block, DOWN, above);

    // Hidden singles: a symbol that must be in two triads is where they cross.
    let squares = load_box::<V>(grids, block);
    let squares = three!(|row| three!(|column| {
        let hidden = must_across[row] & must_down[column];
        squares[row][column] & hidden.is_zero().select(may_across[row] & may_down[column], hidden)
    }));

    // Naked singles leave the rest of the box. Routes take them out of the row and the column.
    let open = three!(|row| three!(|column| squares[row][column].where_any(squares[row][column].without_lowest())));
    let singles = three!(|row| three!(|column| squares[row][column] ^ open[row][column]));
    let placed = union(three!(|row| union(singles[row])));
    tally.clashes = tally.clashes | (placed ^ sum(three!(|row| sum(singles[row]))));
    let squares = three!(|row| three!(|column| singles[row][column] | open[row][column].without(placed)));

    three!(|row| three!(|column| grids.squares[square_in(block, row, column)] = squares[row][column].store()));
    let [across, down] = store_triads(grids, block, squares);
    tally.total = tally.total + sum(across) + sum(down);
    tally.least = tally.least.min(least(three!(|row| least(squares[row]))));
    tally.everywhere = tally.everywhere & union(across);
}

/// Adds three bits in each place, giving the low and the high bit of each sum.
#[inline(always)]
fn add_bits<V: Vector>([first, second, third]: [V; 3]) -> (V, V) {
    let partial = first ^ second;
    (partial ^ third, first & second | partial & third)
}

/// Notes, for each lane, the undecided band with the fewest routes. Returns the lanes that have one.
#[inline(always)]
fn choose_guesses<V: Vector>(grids: &mut Grids) -> LaneSet {
    const NO_BAND: u16 = i16::MAX as u16;
    let (mut best_routes, mut best_band, mut best_symbols) = (V::splat(NO_BAND), V::splat(0), V::splat(0));
    for (band, blocks) in BANDS.iter().enumerate() {
        let [first, second, third] = three!(|place| load_triads::<V>(grids, blocks[place], band / 3));
        // Each symbol's number of routes, in binary: one word for each binary digit.
        let rising = add_bits(three!(|triad| first[triad] & second[(triad + 1) % 3] & third[(triad + 2) % 3]));
        let falling = add_bits(three!(|triad| first[triad] & second[(triad + 2) % 3] & third[(triad + 1) % 3]));
        let ones = rising.0 ^ falling.0;
        let (twos, fours) = add_bits([rising.1, falling.1, rising.0 & falling.0]);

        let pairs = twos.count_ones() + fours.count_ones() + fours.count_ones();
        let routes = pairs.is_zero().select(V::splat(NO_BAND), ones.count_ones() + pairs + pairs);
        let few = twos.without(fours);
        let symbols = few.is_zero().select(fours, few);
        let symbols = few.without(ones).is_zero().select(symbols, few.without(ones));

        let no_better = best_routes.min(routes).equals(best_routes);
        best_routes = best_routes.min(routes);
        best_band = no_better.select(best_band, V::splat(band as u16));
        best_symbols = no_better.select(best_symbols, symbols);
    }
    grids.guess_band = best_band.store();
    grids.guess_symbols = best_symbols.store();
    LaneSet(!best_symbols.is_zero().lanes().0)
}
