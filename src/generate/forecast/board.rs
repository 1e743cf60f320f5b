//! The candidates of one forecast, and the steps that strike them out.

use super::{EASIER, Forecast, HARDER, Region};
use crate::constraint::small_sum::{self, MAX_DISTINCT};
use crate::graph::MOST_LEFT;
use crate::layout::{Square, SquareMask};
use crate::logic::Level;
use crate::symbols::{Symbol, SymbolSet};

/// Takes all the steps of some kind that touch the changed squares.
type Tier = fn(&mut ForecastGrid<'_>, SquareMask);

/// The cheapest first, within each level.
const TIERS: [Tier; 6] = [
    |board, changed| board.cage_combinations(changed, MAX_DISTINCT - 1),
    |board, changed| board.hidden_singles(changed),
    |board, changed| board.cage_combinations(changed, MAX_DISTINCT),
    |board, changed| board.innies_and_outies(changed, EASIER),
    |board, changed| board.innies_and_outies(changed, HARDER),
    |board, changed| board.locked_symbols(changed),
];
const EASIER_TIERS: usize = 4;

/// A bit for each set of innies or outies. Any more are left out.
type Remainders = u128;

/// Squares whose total is known.
struct KnownSum {
    squares: SquareMask,
    /// The [`Terms::checksum`] after its last narrowing, so that an unchanged sum is skipped.
    narrowed: u64,
}

/// The empty squares of a sum, their candidates, and the total of their ranks.
struct Terms {
    squares: [Square; MAX_DISTINCT],
    sets: [SymbolSet; MAX_DISTINCT],
    count: usize,
    total: i64,
}

impl Terms {
    /// A number that decreases whenever a candidate is removed.
    fn checksum(&self) -> u64 {
        self.sets.iter().map(|set| set.bits()).sum()
    }
}

struct ForecastGrid<'a> {
    forecast: &'a Forecast,
    solution: &'a [Symbol],
    cages: &'a [SquareMask],
    /// Each square counts as its own peer.
    peers: Vec<SquareMask>,
    /// The cages, then the innies and outies.
    sums: Vec<KnownSum>,
    remainders_on: [Remainders; SquareMask::CAPACITY],
    /// For the easier level and the harder, and by number, those that may have at most that many empty squares.
    by_most_empty: [[Remainders; MAX_DISTINCT + 1]; 2],
    /// A filled square has none.
    candidates: [SymbolSet; SquareMask::CAPACITY],
    /// For each symbol, the empty squares that could take it.
    holders: Vec<SquareMask>,
    empty: SquareMask,
    /// The squares that have changed in this tier's turn, and since each tier's last turn.
    changed: SquareMask,
    unseen: [SquareMask; TIERS.len()],
}

impl Forecast {
    /// Squares that the steps of a level leave empty, which are none only if they solve the puzzle.
    /// For the harder level, there is no answer if easier steps get as far. A higher level counts as the harder.
    /// The cages have the sums that the solution gives them.
    pub fn left_empty(&self, solution: &[Symbol], cages: &[SquareMask], level: Level) -> Option<SquareMask> {
        let mut cage_at = [SquareMask::EMPTY; SquareMask::CAPACITY];
        cages.iter().for_each(|&cage| cage.iter().for_each(|square| cage_at[square.index()] = cage));
        let cage_at = &cage_at[..solution.len()];
        if let Some(squares) = self.swappable(solution, cage_at) {
            return Some(squares);
        }
        let mut board = ForecastGrid::new(self, solution, cages, cage_at);
        let after_easier = board.propagate(EASIER);
        match level {
            EASIER => Some(after_easier),
            _ => Some(board.propagate(HARDER)).filter(|&empty| level > HARDER || empty != after_easier),
        }
    }
}

impl<'a> ForecastGrid<'a> {
    fn new(forecast: &'a Forecast, solution: &'a [Symbol], cages: &'a [SquareMask], cage_at: &[SquareMask]) -> Self {
        let peers = forecast.peers.iter().zip(cage_at).map(|(&peers, &cage)| peers | cage).collect();
        let caged_with = |all: SquareMask, square: Square| all | cage_at[square.index()];
        let reach = |(_, squares): &(_, Vec<Square>)| squares.iter().copied().fold(SquareMask::EMPTY, caged_with);
        let reaches: Vec<SquareMask> = forecast.full_units.iter().map(reach).collect();
        let mut sums = Vec::with_capacity(cages.len() + 2 * forecast.regions.len());
        sums.extend(cages.iter().map(|&squares| KnownSum { squares, narrowed: 0 }));
        let (mut remainders_on, mut by_most_empty) = ([0; SquareMask::CAPACITY], [[0; MAX_DISTINCT + 1]; 2]);
        let mut bit: Remainders = 1;
        for &Region { ref units, most_empty } in &forecast.regions {
            let region = SquareMask::union(units.clone().map(|unit| forecast.full_units[unit].0));
            let outies = SquareMask::union(reaches[units.clone()].iter().copied()) - region;
            for squares in [outies.iter().fold(SquareMask::EMPTY, caged_with) & region, outies] {
                if (1..=MOST_LEFT).contains(&squares.len()) {
                    sums.push(KnownSum { squares, narrowed: 0 });
                    squares.iter().for_each(|square| remainders_on[square.index()] |= bit);
                    by_most_empty.iter_mut().zip(most_empty).for_each(|(by_most, most)| by_most[most] |= bit);
                    bit <<= 1;
                }
            }
        }
        let empty = forecast.squares;
        Self {
            forecast,
            solution,
            peers,
            sums,
            remainders_on,
            by_most_empty,
            cages,
            candidates: [forecast.symbols; SquareMask::CAPACITY],
            holders: vec![empty; forecast.symbols.len()],
            empty,
            changed: SquareMask::EMPTY,
            unseen: [empty; TIERS.len()],
        }
    }

    /// Runs the first tier with unseen changes until there is none, and returns the squares left empty.
    fn propagate(&mut self, level: Level) -> SquareMask {
        let tiers = if level == EASIER { &TIERS[..EASIER_TIERS] } else { &TIERS };
        while let Some(tier) = self.unseen[..tiers.len()].iter().position(|unseen| !unseen.is_empty())
            && !self.empty.is_empty()
        {
            let unseen = std::mem::take(&mut self.unseen[tier]);
            tiers[tier](self, unseen);
            let changed = std::mem::take(&mut self.changed);
            self.unseen.iter_mut().for_each(|unseen| *unseen |= changed);
        }
        self.empty
    }

    /// Leaves a square only these symbols.
    #[inline]
    fn keep(&mut self, square: Square, symbols: SymbolSet) {
        let candidates = &mut self.candidates[square.index()];
        let lost = *candidates - symbols;
        if !lost.is_empty() {
            *candidates &= symbols;
            let alone = SquareMask::only(square);
            self.changed |= alone;
            lost.iter().for_each(|symbol| self.holders[symbol.index()] -= alone);
            self.fill_if_single(square);
        }
    }

    fn strike(&mut self, squares: SquareMask, symbol: Symbol) {
        let struck = squares & self.holders[symbol.index()];
        self.holders[symbol.index()] -= struck;
        self.changed |= struck;
        for square in struck.iter() {
            self.candidates[square.index()].remove(symbol);
            self.fill_if_single(square);
        }
    }

    #[inline]
    fn fill_if_single(&mut self, square: Square) {
        if let Some(symbol) = self.candidates[square.index()].single() {
            self.empty -= SquareMask::only(square);
            self.strike(self.peers[square.index()], symbol);
        }
    }

    /// There are at most [`MAX_DISTINCT`] squares.
    #[inline]
    fn terms(&self, empty: SquareMask) -> Terms {
        let mut terms = Terms {
            squares: [Square::new(0); MAX_DISTINCT],
            sets: [SymbolSet::EMPTY; MAX_DISTINCT],
            count: 0,
            total: 0,
        };
        for square in empty.iter() {
            (terms.squares[terms.count], terms.sets[terms.count]) = (square, self.candidates[square.index()]);
            terms.total += self.solution[square.index()].index() as i64;
            terms.count += 1;
        }
        terms
    }

    fn narrow(&mut self, place: usize) {
        let KnownSum { squares, narrowed } = self.sums[place];
        let mut terms = self.terms(squares & self.empty);
        if terms.count == 0 || terms.checksum() == narrowed {
            return;
        }
        let sees_all = |square: Square| (squares - self.peers[square.index()]).is_empty();
        if terms.count == 1 || place < self.cages.len() || squares.iter().all(sees_all) {
            small_sum::keep_distinct(&mut terms.sets[..terms.count], terms.total);
        } else {
            small_sum::keep_any(&mut terms.sets[..terms.count], terms.total);
        }
        self.sums[place].narrowed = terms.checksum();
        (0..terms.count).for_each(|term| self.keep(terms.squares[term], terms.sets[term]));
    }

    fn cage_combinations(&mut self, changed: SquareMask, most_empty: usize) {
        for (place, &cage) in self.cages.iter().enumerate() {
            if cage.meets(changed) & cage.meets(self.empty) && (cage & self.empty).len() <= most_empty {
                self.narrow(place);
            }
        }
    }

    fn innies_and_outies(&mut self, changed: SquareMask, level: Level) {
        // All are counted at once: these have more than no empty square, more than one, and so on.
        let mut more_than = [0; MAX_DISTINCT + 1];
        for square in self.empty.iter() {
            let on = self.remainders_on[square.index()];
            (0..MAX_DISTINCT).rev().for_each(|count| more_than[count + 1] |= more_than[count] & on);
            more_than[0] |= on;
        }
        let limits = self.by_most_empty[usize::from(level == HARDER)].iter().zip(more_than);
        let within_reach = limits.fold(0, |all, (limited, too_empty)| all | limited & !too_empty);
        let touched = changed.iter().fold(0, |all, square| all | self.remainders_on[square.index()]);
        let mut ready = within_reach & touched & more_than[0];
        while ready != 0 {
            self.narrow(self.cages.len() + ready.trailing_zeros() as usize);
            ready &= ready - 1;
        }
    }

    fn hidden_singles(&mut self, changed: SquareMask) {
        for (unit, squares) in self.forecast.full_units.iter().filter(|unit| unit.0.meets(changed)) {
            let (mut once, mut twice) = (SymbolSet::EMPTY, SymbolSet::EMPTY);
            for square in squares {
                twice |= once & self.candidates[square.index()];
                once |= self.candidates[square.index()];
            }
            for symbol in (once - twice).iter() {
                let places = *unit & self.holders[symbol.index()];
                places.iter().for_each(|square| self.keep(square, SymbolSet::only(symbol)));
            }
        }
    }

    /// What sees every place for a symbol that a unit or a cage must hold loses that symbol.
    fn locked_symbols(&mut self, changed: SquareMask) {
        let units = self.forecast.full_units.iter().map(|unit| (unit.0, true));
        let groups = units.chain(self.cages.iter().map(|&cage| (cage, false)));
        for (group, is_full) in groups.filter(|(group, _)| group.meets(changed)) {
            // Only a symbol of the solution can be one that it must hold.
            for square in (group & self.empty).iter() {
                let symbol = self.solution[square.index()];
                let holders = self.holders[symbol.index()];
                let places = group & holders;
                let seen = places.iter().fold(self.peers[square.index()], |all, place| all & self.peers[place.index()]);
                let rivals = (holders & seen) - group;
                let can_omit = |mut terms: Terms| {
                    terms.sets.iter_mut().for_each(|set| set.remove(symbol));
                    small_sum::keep_distinct(&mut terms.sets[..terms.count], terms.total)
                };
                let empty = group & self.empty;
                if !rivals.is_empty() && (is_full || (empty.len() <= MAX_DISTINCT && !can_omit(self.terms(empty)))) {
                    self.strike(rivals, symbol);
                }
            }
        }
    }
}
