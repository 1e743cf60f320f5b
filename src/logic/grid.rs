//! The candidates of a puzzle being solved, indexed both by square and by unit.

use itertools::Either;

use super::candidate::{Candidate, Truth};
use super::condition::Condition;
use super::network::{Membership, Network};
use crate::bits::{bits, insert, ones};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};

#[derive(Clone)]
pub struct Grid<'a> {
    pub network: &'a Network,
    /// A filled square keeps its symbol here, but is in none of the indexes below.
    pub candidates: Vec<SymbolSet>,
    pub filled: Vec<bool>,
    pub empty_count: usize,
    /// For each unit and symbol, a bit for each place that could take it.
    pub places: Vec<u64>,
    /// For each symbol, the empty squares that could take it, `network.words` words apiece.
    holders: Vec<u64>,
    /// For each unit, a bit for each empty square.
    pub empty_places: Vec<u64>,
    /// For each unit, the symbols that have exactly one place. Only in a full unit must they go there.
    pub hidden_singles: Vec<SymbolSet>,
    /// The empty squares that have one candidate.
    pub naked: Vec<Square>,
    /// The squares that a step has struck a candidate from, so that a player has them pencilled in.
    pub pencilled: Vec<bool>,
    /// When each square, unit and symbol last lost a candidate, by a clock that ticks at each loss.
    pub changed_at: Vec<u32>,
    pub unit_changed_at: Vec<u32>,
    pub symbol_changed_at: Vec<u32>,
    pub clock: u32,
    /// Whether some square has no candidate left.
    pub broken: bool,
}

impl<'a> Grid<'a> {
    /// A square that starts with one symbol counts as filled, and its peers lose that symbol.
    pub fn new(network: &'a Network, start: &[SymbolSet]) -> Self {
        let square_count = network.allowed.len();
        let mut candidates = network.allowed.clone();
        let mut filled = vec![false; square_count];
        // For each symbol, the squares that see a filled square that holds it.
        let mut seen = vec![0; network.symbol_count * network.words];
        for (index, &symbols) in start.iter().enumerate().take(square_count) {
            candidates[index] &= symbols;
            if let Some(symbol) = candidates[index].single().filter(|_| candidates[index] == symbols) {
                filled[index] = true;
                let words = seen[symbol.index() * network.words..].iter_mut();
                words.zip(network.peer_words(Square::new(index))).for_each(|(seen, peers)| *seen |= peers);
            }
        }
        for (symbol, seen) in network.symbols().zip(seen.chunks(network.words.max(1))) {
            ones(seen).for_each(|index| candidates[index].remove(symbol));
        }
        let mut grid = Self::with_candidates(network, candidates, filled);
        grid.broken |= start.len() != square_count;
        grid
    }

    /// A grid with exactly these candidates.
    pub fn with_candidates(network: &'a Network, candidates: Vec<SymbolSet>, filled: Vec<bool>) -> Self {
        let square_count = filled.len();
        let mut grid = Self {
            network,
            broken: candidates.contains(&SymbolSet::EMPTY),
            candidates,
            filled,
            empty_count: 0,
            places: vec![0; network.units.len() * network.symbol_count],
            holders: vec![0; network.symbol_count * network.words],
            empty_places: vec![0; network.units.len()],
            hidden_singles: vec![SymbolSet::EMPTY; network.units.len()],
            naked: Vec::new(),
            pencilled: vec![false; square_count],
            changed_at: vec![1; square_count],
            unit_changed_at: vec![1; network.units.len()],
            symbol_changed_at: vec![1; network.symbol_count],
            clock: 1,
        };
        grid.index_empty_squares();
        grid
    }

    fn index_empty_squares(&mut self) {
        let network = self.network;
        for index in (0..self.filled.len()).filter(|&index| !self.filled[index]) {
            let (square, symbols) = (Square::new(index), self.candidates[index]);
            self.empty_count += 1;
            self.naked.extend(symbols.single().map(|_| square));
            for symbol in symbols.iter() {
                insert(&mut self.holders[symbol.index() * network.words..], index);
            }
            for member in network.memberships(square) {
                self.empty_places[member.unit] |= member.bit;
                let places = &mut self.places[member.unit * network.symbol_count..][..network.symbol_count];
                if symbols == SymbolSet::lowest_few(places.len()) {
                    places.iter_mut().for_each(|places| *places |= member.bit);
                } else {
                    symbols.iter().for_each(|symbol| places[symbol.index()] |= member.bit);
                }
            }
        }
        for (hidden_singles, places) in self.hidden_singles.iter_mut().zip(self.places.chunks(network.symbol_count)) {
            let flags = places.iter().enumerate().map(|(index, &places)| u64::from(is_single(places)) << index);
            *hidden_singles = SymbolSet::from_bits(flags.sum());
        }
    }

    pub fn at(&self, square: Square) -> SymbolSet {
        self.candidates[square.index()]
    }

    pub fn is_filled(&self, square: Square) -> bool {
        self.filled[square.index()]
    }

    /// What an empty square could hold if no step had struck anything out.
    pub fn unpencilled(&self, square: Square) -> SymbolSet {
        let held = ones(self.network.peer_words(square)).filter(|&peer| self.filled[peer]);
        held.fold(self.network.allowed[square.index()], |left, peer| left - self.candidates[peer])
    }

    /// Whether this is a candidate of an empty square.
    pub fn has(&self, candidate: Candidate) -> bool {
        !self.is_filled(candidate.square) && self.at(candidate.square).contains(candidate.symbol)
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        (0..self.filled.len()).map(Square::new).filter(|&square| !self.is_filled(square))
    }

    pub fn empty_in(&self, condition: &Condition) -> impl Iterator<Item = Square> + Clone {
        condition.squares.iter().copied().filter(|&square| !self.is_filled(square))
    }

    /// Every candidate of every empty square.
    pub fn all(&self) -> Vec<Candidate> {
        let mut all = Vec::with_capacity(4 * self.empty_count);
        for square in self.empty_squares() {
            Candidate::each(square, self.at(square)).for_each(|candidate| all.push(candidate));
        }
        all
    }

    pub fn places(&self, unit: usize, symbol: Symbol) -> u64 {
        self.places[self.network.slot(unit, symbol)]
    }

    /// The symbols that have a place in a unit.
    pub fn missing(&self, unit: usize) -> SymbolSet {
        let places = self.places[unit * self.network.symbol_count..][..self.network.symbol_count].iter();
        SymbolSet::from_bits(places.rev().fold(0, |missing, &places| missing << 1 | u64::from(places != 0)))
    }

    /// The squares of a unit that could take a symbol.
    pub fn squares_for(&self, unit: usize, symbol: Symbol) -> impl Iterator<Item = Square> + Clone + use<'a> {
        self.network.units[unit].squares_at(self.places(unit, symbol))
    }

    /// The candidates that are left in a truth.
    pub fn members(&self, truth: Truth) -> impl Iterator<Item = Candidate> + use<'a> {
        match truth {
            Truth::Square(square) => Either::Left(Candidate::each(square, self.at(square))),
            Truth::Unit(unit, symbol) => {
                Either::Right(self.squares_for(unit, symbol).map(move |square| Candidate::new(square, symbol)))
            }
        }
    }

    /// The other ways in which an empty board would meet a truth, less the squares that are filled.
    pub fn alternatives(&self, truth: Truth, placed: Candidate) -> Vec<Candidate> {
        let mut others: Vec<Candidate> = match truth {
            Truth::Square(square) => Candidate::each(square, self.network.domains.of(square.into()).all()).collect(),
            Truth::Unit(unit, symbol) => {
                let squares = self.network.units[unit].squares_at(self.empty_places[unit]);
                squares.map(|square| Candidate::new(square, symbol)).collect()
            }
        };
        others.retain(|&other| other != placed);
        others
    }

    pub fn size(&self, truth: Truth) -> usize {
        match truth {
            Truth::Square(square) => self.at(square).len(),
            Truth::Unit(unit, symbol) => self.places(unit, symbol).count_ones() as usize,
        }
    }

    /// The squares that could take `symbol` and see every one of `squares`.
    pub fn common_peers<I>(&self, symbol: Symbol, squares: I) -> impl Iterator<Item = Square>
    where
        I: Iterator<Item = Square> + Clone,
    {
        let holders = self.holders(symbol);
        let (mut next_word, mut common) = (0, 0_u64);
        std::iter::from_fn(move || {
            while common == 0 {
                common = *holders.get(next_word)?;
                common =
                    squares.clone().fold(common, |common, square| common & self.network.peer_word(square, next_word));
                next_word += 1;
            }
            let bit = common.trailing_zeros() as usize;
            common &= common - 1;
            Some(Square::new((next_word - 1) * 64 + bit))
        })
    }

    /// The empty squares that could take a symbol, a bit for each.
    pub fn holders(&self, symbol: Symbol) -> &[u64] {
        &self.holders[symbol.index() * self.network.words..][..self.network.words]
    }

    /// The symbols that have lost a candidate since the clock read `then`.
    pub fn symbols_changed_since(&self, then: u32) -> SymbolSet {
        self.network.symbols().filter(|symbol| self.symbol_changed_at[symbol.index()] > then).collect()
    }

    /// The candidates that are eliminated if any one of `squares` holds `symbol`.
    pub fn seen_by<I>(&self, symbol: Symbol, squares: I) -> impl Iterator<Item = Candidate>
    where
        I: Iterator<Item = Square> + Clone,
    {
        self.common_peers(symbol, squares).map(move |square| Candidate::new(square, symbol))
    }

    /// The candidates that cannot hold together with this one: its weak links.
    pub fn rivals(&self, Candidate { square, symbol }: Candidate) -> impl Iterator<Item = Candidate> {
        let arcs = self.network.arcs(square).iter().filter(|arc| !self.is_filled(arc.other));
        Candidate::each(square, self.at(square) - SymbolSet::only(symbol))
            .chain(self.seen_by(symbol, std::iter::once(square)))
            .chain(arcs.flat_map(move |arc| Candidate::each(arc.other, self.at(arc.other) - arc.allows(symbol))))
    }

    /// The candidates that are eliminated whichever one of `group` holds.
    pub fn common_rivals(&self, group: &[Candidate]) -> Vec<Candidate> {
        let Some((&first, rest)) = group.split_first() else { return Vec::new() };
        let falls = |&rival: &Candidate| rest.iter().all(|&member| self.network.clash(rival, member));
        let mut rivals: Vec<Candidate> = self.rivals(first).filter(falls).collect();
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }

    /// Strikes out a candidate of an empty square.
    pub fn remove(&mut self, candidate: Candidate) {
        let index = candidate.square.index();
        self.candidates[index].remove(candidate.symbol);
        self.unindex(candidate);
        self.broken |= self.candidates[index].is_empty();
        if self.candidates[index].single().is_some() {
            self.naked.push(candidate.square);
        }
    }

    /// Fills a square with one of its candidates, and takes the symbol from its peers.
    pub fn place(&mut self, Candidate { square, symbol }: Candidate) {
        let network = self.network;
        Candidate::each(square, self.at(square)).for_each(|candidate| self.unindex(candidate));
        self.candidates[square.index()] = SymbolSet::only(symbol);
        self.filled[square.index()] = true;
        self.empty_count -= 1;
        self.naked.retain(|&other| other != square);
        network.memberships(square).iter().for_each(|member| self.empty_places[member.unit] &= !member.bit);
        for word in 0..network.words {
            for bit in bits(self.holders[symbol.index() * network.words + word] & network.peer_word(square, word)) {
                self.remove(Candidate::new(Square::new(word * 64 + bit), symbol));
            }
        }
    }

    fn unindex(&mut self, Candidate { square, symbol }: Candidate) {
        let index = square.index();
        self.clock += 1;
        self.changed_at[index] = self.clock;
        self.symbol_changed_at[symbol.index()] = self.clock;
        self.holders[symbol.index() * self.network.words + index / 64] &= !(1 << (index % 64));
        // Slices and copies stay in registers, where fields would be read again after each write.
        // The first is empty on a board with no units.
        let (all_places, singles) =
            (self.places.get_mut(symbol.index()..).unwrap_or_default(), &mut self.hidden_singles[..]);
        let (changed_at, clock, stride) =
            (&mut self.unit_changed_at[..singles.len()], self.clock, self.network.symbol_count);
        for &Membership { unit, bit } in self.network.memberships(square) {
            let places = &mut all_places[unit * stride];
            *places &= !bit;
            changed_at[unit] = clock;
            let single = SymbolSet::from_bits(u64::from(is_single(*places)) << symbol.index());
            singles[unit] = (singles[unit] - SymbolSet::only(symbol)) | single;
        }
    }
}

/// Whether exactly one bit is set. `count_ones` is slower without a popcount instruction.
pub fn is_single(bits: u64) -> bool {
    (bits ^ bits.wrapping_sub(1)) > bits.wrapping_sub(1)
}
