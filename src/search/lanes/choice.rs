//! Branching like dom/wdeg: on the variable, or symbol in a unit, with few candidates and much blame for dead ends.
//!
//! Guesses work best when they bear on each other. So symbols in units are offered only while blame follows symbols more
//! than squares, as it does with thermometers. Among cages it follows squares, and such guesses would scatter the search.

use super::unrolled::{Fixed, each};
use crate::search::simd::Vector;
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Tables;
use crate::variables::Variable;

/// What a choice among this many candidates is worth, for each unit of their blame: 1 / many². No product passes 16 bits.
const WORTH: [u8; 16] = [0, 0, 128, 57, 32, 20, 14, 10, 8, 6, 5, 4, 4, 3, 3, 2];
/// Each dead end counts this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.0 + 1.0 / 4096.0;
/// The blame on the guess that led to a dead end, as a part of that on the constraint that failed.
const GUESS_BLAME: f32 = 0.08;
/// Units are offered from when the variance within squares passes the first percentage of that between them, until it falls
/// to the second. The gap keeps a search from wavering between the two ways, which is worse than either.
const OFFERING_PERCENTS: [u128; 2] = [150, 100];
const RESCALE_AT: f32 = 1e12;

/// The low bits of a score, which count candidates.
#[inline(always)]
const fn count_bits(symbols: usize) -> u32 {
    symbols.ilog2() + 1
}

pub struct Brancher<V> {
    /// The size of the largest domain.
    symbols: usize,
    /// For each variable, blame that falls on all its symbols alike, and then that of each symbol.
    blame: Vec<f32>,
    bump: f32,
    /// A running mean of the dead ends' weights.
    typical: f64,
    /// For each symbol and variable, its rounded blame in the high bits and 1 in the low, so sums count candidates too.
    scores: Vec<u16>,
    /// Dead ends since the scores were computed, and in all.
    fresh: u64,
    dead_ends: u64,
    /// Whether the scores differ enough within squares for units to be offered.
    follows_symbols: bool,
    /// For each variable, its score for one symbol, and their sum over the symbols.
    of_symbol: Vec<V>,
    of_variable: Vec<V>,
}

impl<V: Vector> Brancher<V> {
    pub fn new(tables: &Tables) -> Self {
        let (variables, symbols) = (tables.allowed.len(), tables.all_symbols.len());
        Self {
            symbols,
            blame: vec![0.0; variables * (1 + symbols)],
            bump: 1.0,
            typical: 0.0,
            scores: vec![0; variables * symbols],
            fresh: 0,
            dead_ends: 0,
            follows_symbols: false,
            of_symbol: vec![V::zero(); variables],
            of_variable: vec![V::zero(); variables],
        }
    }

    /// Starts from the prior, which favours variables in many small constraints.
    pub fn reset_heuristic(&mut self, tables: &Tables) {
        self.blame.fill(0.0);
        self.follows_symbols = false;
        self.blame[..tables.prior.len()].copy_from_slice(&tables.prior);
        (self.bump, self.typical, self.dead_ends, self.fresh) = (1.0, 0.0, 0, u64::MAX / 2);
    }

    /// Blames these candidates and the latest guess for a dead end, the more the larger its share of the tree.
    #[inline]
    pub fn blame(&mut self, variables: &[Variable], symbols: SymbolSet, share: f64, guess: Option<(Variable, Symbol)>) {
        // Square roots round alike on every machine, which other powers do not.
        let weight = share.sqrt().sqrt() + f64::MIN_POSITIVE;
        self.dead_ends += 1;
        self.fresh += 1;
        self.typical += (weight - self.typical) / self.dead_ends.min(64) as f64;
        let (whole, width) = (self.bump * (weight / self.typical) as f32, self.of_variable.len());
        let each = whole / (variables.len() * symbols.len()) as f32;
        if let Some((variable, symbol)) = guess {
            self.blame[(1 + symbol.index()) * width + variable.index()] += whole * GUESS_BLAME;
        }
        if symbols.len() == self.symbols {
            variables.iter().for_each(|variable| self.blame[variable.index()] += each);
        } else {
            for symbol in symbols.iter() {
                let blame = &mut self.blame[(1 + symbol.index()) * width..];
                variables.iter().for_each(|variable| blame[variable.index()] += each);
            }
        }
        self.bump *= GROWTH;
        if self.bump > RESCALE_AT {
            self.bump /= RESCALE_AT;
            // The floor keeps the numbers clear of the subnormal ones, which are slow.
            self.blame.iter_mut().for_each(|blame| *blame = (*blame / RESCALE_AT).max(1e-9));
        }
    }

    #[inline(always)]
    fn refresh_scores(&mut self, tables: &Tables) {
        let (shared, own) = self.blame.split_at(self.of_variable.len());
        // Positive floats compare as their bits do, and so the loop is vectorised.
        let mut most = 1e-9f32.to_bits();
        for own in own.chunks_exact(shared.len()) {
            most = own.iter().zip(shared).fold(most, |most, (own, shared)| most.max((own + shared).to_bits()));
        }
        let count_bits = count_bits(self.symbols);
        let top = (((1 << V::BITS.min(20)) - 1) >> count_bits) / self.symbols as u32;
        let scale = (top.min(255) - 1) as f32 / f32::from_bits(most);
        // Adding 2²³ leaves a small float's whole part in its low bits.
        let rounded = |blame: f32| (blame * scale + 8_388_609.0).to_bits() as u16;
        for (scores, own) in self.scores.chunks_exact_mut(shared.len()).zip(own.chunks_exact(shared.len())) {
            for ((score, own), shared) in scores.iter_mut().zip(own).zip(shared) {
                *score = rounded(own + shared) << count_bits | 1;
            }
        }
        let rows = self.scores.chunks_exact(shared.len()).take(tables.unit_size);
        let [within, between] = column_variances(rows.map(|row| &row[..tables.domains().square_count()]));
        self.follows_symbols = 100 * within > OFFERING_PERCENTS[usize::from(self.follows_symbols)] * between;
        self.fresh = 0;
    }

    /// Roughly how many vector instructions the last choice took. Offering the units is over half of it.
    pub fn cost(&self, tables: &Tables) -> u64 {
        if self.follows_symbols { tables.choice_cost } else { tables.choice_cost * 2 / 5 }
    }

    /// Each lane's best place to guess, among the first `branching` variables, as [`Brancher::candidate`] reads it.
    #[inline(always)]
    pub fn choose(&mut self, tables: &Tables, board: &[V], branching: usize) -> V {
        if self.fresh > (self.dead_ends / 8).clamp(8, 128) {
            self.refresh_scores(tables);
        }
        let mut best = Best { best: V::zero(), choice: V::zero(), place: V::zero() };
        if self.follows_symbols {
            self.offer_units(tables, board, &mut best);
        } else {
            self.score_variables(board);
            best.place = V::splat(tables.units.len() as u64);
        }
        for &sum in &self.of_variable[..branching] {
            best.offer(sum, count_bits(self.symbols));
        }
        best.choice
    }

    /// It takes the symbols three at a time, which saves most of the loading and storing.
    #[inline(always)]
    fn score_variables(&mut self, board: &[V]) {
        let of_variable = &mut self.of_variable[..board.len()];
        of_variable.fill(V::zero());
        for first in (0..self.symbols).step_by(3) {
            let (mut bits, mut rows) = ([V::zero(); 3], [&self.scores[..board.len()]; 3]);
            each!(Fixed::<3>, |step| if first + step < self.symbols {
                bits[step] = V::splat(1 << (first + step));
                rows[step] = &self.scores[(first + step) * board.len()..][..board.len()];
            });
            for (variable, (sum, &candidates)) in of_variable.iter_mut().zip(board).enumerate() {
                each!(Fixed::<3>, |step| *sum = *sum + score_where(candidates, bits[step], rows[step][variable]));
            }
        }
    }

    /// Offers each symbol of each unit, and scores the variables on the way.
    #[inline(always)]
    fn offer_units(&mut self, tables: &Tables, board: &[V], best: &mut Best<V>) {
        let count_bits = count_bits(self.symbols);
        self.of_variable.fill(V::zero());
        for (symbol, scores) in self.scores.chunks_exact(board.len()).enumerate() {
            let (of_symbol, of_variable) = (&mut self.of_symbol[..board.len()], &mut self.of_variable[..board.len()]);
            let mut scoring = Scoring { bit: V::splat(1 << symbol), board, scores, of_symbol, of_variable };
            // A grid's own units are offered in passing.
            let done = match tables.leading_box_side.filter(|_| symbol < tables.unit_size) {
                Some(3) if const { V::BITS == 16 } && count_bits == 4 => scoring.offer_grid::<3, 9>(best),
                Some(4) if const { V::BITS == 16 } => scoring.offer_grid::<4, 16>(best),
                _ => 0,
            };
            for variable in done..board.len() {
                scoring.score(variable);
            }
            let units = if symbol < tables.unit_size { &tables.units[3 * done..] } else { &[] };
            for unit in units.chunks_exact(tables.unit_size) {
                let mut sum = V::zero();
                for variable in unit {
                    sum = sum + self.of_symbol[variable.index()];
                }
                best.offer(sum, count_bits);
            }
        }
    }

    /// The candidate most to blame at a place that [`Brancher::choose`] gave, among those of undecided variables.
    #[inline]
    pub fn candidate(&self, tables: &Tables, place: usize, candidates: &[V::Word]) -> Option<(usize, Symbol)> {
        let set = |variable: usize| SymbolSet::from_bits(candidates[variable].into());
        let score = |&(variable, symbol): &(usize, Symbol)| self.scores[symbol.index() * candidates.len() + variable];
        let units = tables.units.len() / tables.unit_size;
        match place.checked_sub(tables.units.len()) {
            Some(variable) => set(variable).iter().map(|symbol| (variable, symbol)).max_by_key(score),
            None => {
                let symbol = Symbol::new(place / units);
                let unit = tables.units[place % units * tables.unit_size..][..tables.unit_size].iter();
                let open =
                    |variable: usize| set(variable).contains(symbol) & (set(variable) != SymbolSet::only(symbol));
                let keyed = |variable: &Variable| {
                    (u32::from(open(variable.index())) * u32::from(score(&(variable.index(), symbol)))) << 16
                        | variable.index() as u32
                };
                unit.map(keyed).max().filter(|key| key >> 16 != 0).map(|key| ((key & 0xffff) as usize, symbol))
            }
        }
    }
}

/// The variance of a table's entries within its columns, and that between them, times the square of their number.
#[inline(always)]
fn column_variances<'a>(rows: impl ExactSizeIterator<Item = &'a [u16]>) -> [u128; 2] {
    let (height, mut columns, mut sum_of_squares) = (rows.len() as u128, Vec::new(), 0);
    for row in rows {
        columns.resize(row.len(), 0);
        columns.iter_mut().zip(row).for_each(|(column, &entry)| *column += u32::from(entry));
        sum_of_squares += row.iter().map(|&entry| u64::from(entry).pow(2)).sum::<u64>();
    }
    let total = u128::from(columns.iter().copied().map(u64::from).sum::<u64>());
    let of_columns = u128::from(columns.iter().map(|&column| u64::from(column).pow(2)).sum::<u64>());
    let width = columns.len() as u128;
    [width * (height * u128::from(sum_of_squares) - of_columns), width * of_columns - total * total]
}

/// A candidate's score, in the lanes that have it.
#[inline(always)]
fn score_where<V: Vector>(candidates: V, bit: V, score: u16) -> V {
    !(candidates & bit).is_zero() & V::splat(score.into())
}

/// The scores of one symbol, in lists as long as the board.
struct Scoring<'a, V> {
    bit: V,
    board: &'a [V],
    scores: &'a [u16],
    of_symbol: &'a mut [V],
    of_variable: &'a mut [V],
}

impl<V: Vector> Scoring<'_, V> {
    /// A variable's score, in the lanes where it has the candidate. It is added to the variable's total, and stored
    /// for the units that are offered later.
    #[inline(always)]
    fn score(&mut self, variable: usize) -> V {
        let score = score_where(self.board[variable], self.bit, self.scores[variable]);
        self.of_variable[variable] = self.of_variable[variable] + score;
        self.of_symbol[variable] = score;
        score
    }

    /// Scores the squares of a leading grid and offers its units in one pass, and returns how many squares it has.
    /// The board must have as many [`count_bits`] as the grid.
    #[inline(always)]
    fn offer_grid<const SIDE: usize, const SIZE: usize>(&mut self, best: &mut Best<V>) -> usize {
        assert!(SIZE * SIZE <= self.board.len());
        let (mut columns, mut boxes) = ([V::zero(); SIZE], [V::zero(); SIZE]);
        for band in 0..SIDE {
            let mut in_band = [V::zero(); SIDE];
            for row in band * SIDE..(band + 1) * SIDE {
                let mut sum = V::zero();
                each!(Fixed::<SIDE>, |stack| {
                    let mut segment = V::zero();
                    each!(Fixed::<SIDE>, |step| {
                        let column = stack * SIDE + step;
                        let score = self.score(row * SIZE + column);
                        (segment, columns[column]) = (segment + score, columns[column] + score);
                    });
                    (sum, in_band[stack]) = (sum + segment, in_band[stack] + segment);
                });
                best.offer(sum, count_bits(SIZE));
            }
            each!(Fixed::<SIDE>, |stack| boxes[band * SIDE + stack] = in_band[stack]);
        }
        for sums in [&columns, &boxes] {
            for &sum in sums {
                best.offer(sum, count_bits(SIZE));
            }
        }
        SIZE * SIZE
    }
}

/// The best of the places offered so far, in each lane.
struct Best<V> {
    best: V,
    choice: V,
    place: V,
}

impl<V: Vector> Best<V> {
    /// Offers the next place, given the sum of its candidates' scores.
    #[inline(always)]
    fn offer(&mut self, sum: V, count_bits: u32) {
        let count = sum & V::splat((1 << count_bits) - 1);
        let count = if count_bits > 4 { count.min(V::splat(15)) } else { count };
        let worth = sum.down(count_bits).times(count.look_up(&WORTH));
        // Places are offered in rising order, so `max` keeps the latest one that beat the best.
        self.choice = self.choice.max(self.place & !self.best.at_least(worth));
        self.best = self.best.max(worth);
        self.place = self.place + V::splat(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Random;

    #[test]
    fn variance_is_parted_as_its_definition_has_it() {
        let mut random = Random::new(1, 0);
        for _ in 0..100 {
            let [height, width] = [64, 100].map(|most| random.within(2..=most));
            let bases = Vec::from_iter((0..width).map(|_| random.below(32_000)));
            let mut row = |_| Vec::from_iter(bases.iter().map(|base| (base + random.below(32_000)) as u16));
            let rows = Vec::from_iter((0..height).map(&mut row));
            let mean_of = |column: usize| rows.iter().map(|row| f64::from(row[column])).sum::<f64>() / height as f64;
            let means = Vec::from_iter((0..width).map(mean_of));
            let (mean, count) = (means.iter().sum::<f64>() / width as f64, (height * width) as f64);
            let entries = rows.iter().flat_map(|row| row.iter().zip(&means));
            let within: f64 = entries.clone().map(|(&entry, own)| (f64::from(entry) - own).powi(2)).sum();
            let between: f64 = entries.map(|(_, own)| (own - mean).powi(2)).sum();
            for (found, wanted) in column_variances(rows.iter().map(Vec::as_slice)).into_iter().zip([within, between]) {
                assert!((found as f64 / (wanted * count) - 1.0).abs() < 1e-6, "{height} by {width}");
            }
        }
    }
}
