//! The lanes' shared stack of open nodes, and the round in which each lane narrows, guesses or backs out.

use super::choice::Chooser;
use super::kernels::{self, Board, Scratch};
use super::vector::{LANES, Vector};
use super::{Explorer, Node, Stake, Tally};
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Tables;

/// Fewer lanes run if their stack could pass this many bytes.
const MOST_STACK_BYTES: usize = 64 << 20;

pub struct Tree<V: Vector> {
    board: Vec<V>,
    before: Vec<V>,
    scratch: Scratch<V>,
    /// A bit for each lane that may be used, and for each that holds a node.
    usable: u32,
    live: u32,
    lanes: [Stake; LANES],
    waiting: Vec<Stake>,
    /// The candidates of the waiting nodes, end to end.
    waiting_words: Vec<V::Word>,
    chooser: Chooser<V>,
    preferred: Vec<SymbolSet>,
}

/// What a sweep over the kernels came to.
struct Sweep<V> {
    /// A bit for each lane that met a dead end, that lost a candidate, that had a square decided, and that still
    /// has an undecided one.
    failed: u32,
    changed: u32,
    advanced: u32,
    open: u32,
    /// In each lane that failed, the index of the first kernel to fail, and the symbols that it blames.
    culprit: V,
    blamed: V,
}

fn each_lane(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

impl<V: Vector> Tree<V> {
    pub fn new(tables: &Tables) -> Self {
        let squares = tables.allowed.len();
        let lanes = (MOST_STACK_BYTES / (squares * squares * size_of::<V::Word>()).max(1)).clamp(1, LANES);
        Self {
            board: vec![V::zero(); squares],
            before: vec![V::zero(); squares],
            scratch: Scratch::new(),
            usable: (1 << lanes) - 1,
            live: 0,
            lanes: [Stake::default(); LANES],
            waiting: Vec::new(),
            waiting_words: Vec::new(),
            chooser: Chooser::new(tables),
            preferred: Vec::new(),
        }
    }

    fn sweep(&mut self, tables: &Tables) -> Sweep<V> {
        V::enabled(
            #[inline(always)]
            || {
                self.before.copy_from_slice(&self.board);
                let [mut blamed, mut culprit, mut changed, mut advanced, mut open] = [V::zero(); 5];
                let mut board = Board(&mut self.board);
                for kernel in &tables.kernels {
                    let symbols = kernels::run(kernel, tables, &mut board, &mut self.scratch, self.live);
                    blamed = blamed | (symbols & blamed.is_zero());
                    culprit = culprit - blamed.is_zero();
                }
                let mut failed = blamed;
                for (&now, &before) in self.board.iter().zip(&self.before) {
                    failed = failed | now.is_zero();
                    changed = changed | (now ^ before);
                    advanced = advanced | ((now ^ before) & now.without_lowest().is_zero());
                    open = open | now.without_lowest();
                }
                Sweep {
                    failed: failed.lanes_set() & self.live,
                    changed: changed.lanes_set(),
                    advanced: advanced.lanes_set(),
                    open: open.lanes_set(),
                    culprit,
                    blamed,
                }
            },
        )
    }

    fn fill_lanes(&mut self) {
        for lane in each_lane(self.usable & !self.live) {
            let Some(stake) = self.waiting.pop() else { return };
            let start = self.waiting.len() * self.board.len();
            for (vector, &word) in self.board.iter_mut().zip(&self.waiting_words[start..]) {
                vector.words_mut()[lane] = word;
            }
            self.waiting_words.truncate(start);
            self.lanes[lane] = stake;
            self.live |= 1 << lane;
        }
    }

    /// Tries a candidate in the lane, and leaves the board without that candidate waiting.
    #[inline(always)]
    fn guess(&mut self, tables: &Tables, lane: usize, place: usize) {
        let start = self.waiting_words.len();
        self.waiting_words.extend(self.board.iter().map(|vector| vector.words()[lane]));
        let words = &mut self.waiting_words[start..];
        let set = |square: usize| SymbolSet::from_bits(words[square].into());
        let chosen = self.chooser.candidate(tables, place, words).filter(|&(square, _)| set(square).len() > 1);
        let any = || {
            (0..words.len())
                .filter(|&square| set(square).len() > 1)
                .find_map(|square| Some((square, set(square).lowest()?)))
        };
        let (square, symbol) = chosen.or_else(any).expect("an open lane has an undecided square");
        let preferred = self.preferred.get(square).and_then(|&preferred| (preferred & set(square)).lowest());
        let symbol = preferred.unwrap_or(symbol);
        let mut rest = self.lanes[lane];
        let (mut stake, mut covered) = rest.trying(symbol);
        let mut tried = SymbolSet::only(symbol);
        // To settle which kind of symbol a square holds refutes a whole kind at once. No symbol is spare here.
        let kind = tables.alike[square].iter().find(|kind| kind.contains(symbol) && !(set(square) - **kind).is_empty());
        if let Some(&kind) = kind {
            (tried, covered) = (kind & set(square), kind);
        }
        let others = set(square) - covered;
        stake.share /= if place < tables.units.len() { others.len().min(1) + 1 } else { others.len() + 1 } as f64;
        rest.share -= stake.share;
        if others.is_empty() {
            self.waiting_words.truncate(start);
        } else {
            words[square] = V::word(others.bits());
            self.waiting.push(rest);
        }
        self.board[square].words_mut()[lane] = V::word(tried.bits());
        self.lanes[lane] = stake;
    }

    fn guess_in(&mut self, tables: &Tables, lanes: u32) {
        V::enabled(
            #[inline(always)]
            || {
                let places = self.chooser.choose(tables, &self.board);
                for lane in each_lane(lanes) {
                    self.guess(tables, lane, places.words()[lane].into() as usize);
                }
            },
        );
    }

    fn blame(&mut self, tables: &Tables, sweep: &Sweep<V>) {
        for lane in each_lane(sweep.failed) {
            let symbols = SymbolSet::from_bits(sweep.blamed.words()[lane].into()) & tables.symbols().all();
            if let Some(squares) = tables.scopes.get(sweep.culprit.words()[lane].into() as usize)
                && !symbols.is_empty()
            {
                self.chooser.blame(squares, symbols, self.lanes[lane].share);
            }
        }
    }

    fn candidates(&self, lane: usize) -> impl Iterator<Item = SymbolSet> {
        self.board.iter().map(move |vector| SymbolSet::from_bits(vector.words()[lane].into()))
    }
}

impl<V: Vector> Explorer for Tree<V> {
    fn clear(&mut self) {
        self.live = 0;
        self.waiting.clear();
        self.waiting_words.clear();
    }

    fn forget(&mut self, tables: &Tables) {
        self.chooser.forget(tables);
    }

    fn prefer(&mut self, symbols: &[SymbolSet]) {
        symbols.clone_into(&mut self.preferred);
    }

    fn push(&mut self, candidates: &[SymbolSet], stake: Stake) {
        self.waiting_words.extend(candidates.iter().map(|set| V::word(set.bits())));
        self.waiting.push(stake);
    }

    fn give(&mut self) -> Option<Node> {
        self.waiting.first()?;
        let candidates = self.waiting_words.drain(..self.board.len()).map(|word| SymbolSet::from_bits(word.into()));
        Some(Node { candidates: candidates.collect(), stake: self.waiting.remove(0) })
    }

    fn is_finished(&self) -> bool {
        self.live == 0 && self.waiting.is_empty()
    }

    fn explore(&mut self, tables: &Tables, work: u64, wanted: usize, solutions: &mut Vec<Symbol>) -> Tally {
        let mut tally = Tally::default();
        while tally.work < work && !self.is_finished() && (wanted == 0 || tally.solutions < wanted as u128) {
            self.fill_lanes();
            let sweep = self.sweep(tables);
            tally.work += tables.cost;
            self.blame(tables, &sweep);
            let solved = self.live & !(sweep.failed | sweep.changed | sweep.open);
            for lane in each_lane(solved) {
                tally.solutions += u128::from(self.lanes[lane].copies);
                if wanted > 0 {
                    solutions.extend(self.candidates(lane).filter_map(SymbolSet::lowest));
                }
            }
            tally.share += each_lane(solved | sweep.failed).map(|lane| self.lanes[lane].share).sum::<f64>();
            self.live &= !(solved | sweep.failed);
            // A sweep that decides no square is seldom worth another. A choice costs the same for any number of lanes.
            let ready = self.live & sweep.open & !sweep.advanced;
            if ready != 0 && 5 * ready.count_ones() >= 2 * self.live.count_ones() {
                tally.guesses += u64::from(ready.count_ones());
                tally.work += tables.choice_cost;
                self.guess_in(tables, ready);
            }
        }
        tally
    }

    fn settle(&mut self, tables: &Tables, boards: &mut [Vec<SymbolSet>]) -> u32 {
        self.clear();
        for (lane, candidates) in boards.iter().enumerate() {
            for (vector, set) in self.board.iter_mut().zip(candidates) {
                vector.words_mut()[lane] = V::word(set.bits());
            }
            self.live |= 1 << lane;
        }
        let mut survivors = self.live;
        while self.live != 0 {
            let sweep = self.sweep(tables);
            survivors &= !sweep.failed;
            self.live &= sweep.changed & !sweep.failed;
        }
        for (lane, candidates) in boards.iter_mut().enumerate() {
            candidates.iter_mut().zip(self.candidates(lane)).for_each(|(set, narrowed)| *set = narrowed);
        }
        survivors
    }
}
