//! The lanes' shared stack of open nodes, and the round in which each lane narrows, guesses or backs out.

use super::kernels::{self, Board, Scratch};
use super::vector::{LANES, Vector};
use super::{Explorer, Node, Stake, Tally};
use crate::layout::{Symbol, SymbolSet};
use crate::tables::Tables;

/// Fewer lanes run if their stack could pass this many bytes.
const MOST_STACK_BYTES: usize = 64 << 20;
/// Blame is halved after this many dead ends, so that the recent ones count most.
const BLAME_HALF_LIFE: u32 = 4096;

#[derive(Clone, Copy, Default)]
struct Branch {
    stake: Stake,
    /// The square of the guess that led here.
    guessed: usize,
}

pub struct Tree<V: Vector> {
    board: Vec<V>,
    before: Vec<V>,
    scratch: Scratch<V>,
    /// A bit for each lane that may be used, and for each that holds a node.
    usable: u32,
    live: u32,
    lanes: [Branch; LANES],
    waiting: Vec<Branch>,
    /// The candidates of the waiting nodes, end to end.
    waiting_words: Vec<V::Word>,
    /// For each square, how often a guess at it has lately failed at once.
    blame: Vec<u32>,
    dead_ends: u32,
    preferred: Vec<SymbolSet>,
}

/// A bit for each lane in which something came about.
struct Round {
    failed: u32,
    changed: u32,
    open: u32,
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
            lanes: [Branch::default(); LANES],
            waiting: Vec::new(),
            waiting_words: Vec::new(),
            blame: vec![1; squares],
            dead_ends: 0,
            preferred: Vec::new(),
        }
    }

    fn sweep(&mut self, tables: &Tables) -> Round {
        V::enabled(
            #[inline(always)]
            || {
                self.before.copy_from_slice(&self.board);
                let [mut failed, mut changed, mut open] = [V::zero(); 3];
                let mut board = Board(&mut self.board);
                for kernel in &tables.kernels {
                    failed = failed | kernels::run(kernel, tables, &mut board, &mut self.scratch, self.live);
                }
                for (&now, &before) in self.board.iter().zip(&self.before) {
                    failed = failed | now.is_zero();
                    changed = changed | (now ^ before);
                    open = open | now.without_lowest();
                }
                Round { failed: failed.lanes_set(), changed: changed.lanes_set(), open: open.lanes_set() }
            },
        )
    }

    fn fill_lanes(&mut self) {
        for lane in each_lane(self.usable & !self.live) {
            let Some(branch) = self.waiting.pop() else { return };
            let start = self.waiting.len() * self.board.len();
            for (vector, &word) in self.board.iter_mut().zip(&self.waiting_words[start..]) {
                vector.words_mut()[lane] = word;
            }
            self.waiting_words.truncate(start);
            self.lanes[lane] = branch;
            self.live |= 1 << lane;
        }
    }

    /// Tries one symbol in the lane, and leaves the square's other symbols waiting.
    fn guess(&mut self, lane: usize) {
        let start = self.waiting_words.len();
        self.waiting_words.extend(self.board.iter().map(|vector| vector.words()[lane]));
        let words = &mut self.waiting_words[start..];
        let (mut square, mut best) = (0, (0, 1));
        for (index, (&word, &blame)) in words.iter().zip(&self.blame).enumerate() {
            let size = word.into().count_ones();
            if size > 1 && blame * best.1 > best.0 * size {
                (square, best) = (index, (blame, size));
            }
        }
        let candidates = SymbolSet::from_bits(words[square].into());
        let preferred = self.preferred.get(square).and_then(|&preferred| (preferred & candidates).lowest());
        let tried = preferred.unwrap_or(Symbol::new(candidates.bits().trailing_zeros() as usize));
        let mut rest = self.lanes[lane].stake;
        let (mut stake, covered) = rest.trying(tried);
        let others = candidates - covered;
        stake.share /= (others.len() + 1) as f64;
        rest.share -= stake.share;
        if others.is_empty() {
            self.waiting_words.truncate(start);
        } else {
            words[square] = V::word(others.bits());
            self.waiting.push(Branch { stake: rest, guessed: square });
        }
        self.board[square].words_mut()[lane] = V::word(SymbolSet::only(tried).bits());
        self.lanes[lane] = Branch { stake, guessed: square };
    }

    fn note_dead_end(&mut self, lane: usize) {
        if let Some(blame) = self.blame.get_mut(self.lanes[lane].guessed) {
            *blame += 1;
        }
        self.dead_ends += 1;
        if self.dead_ends == BLAME_HALF_LIFE {
            self.dead_ends = 0;
            self.blame.iter_mut().for_each(|blame| *blame = blame.div_ceil(2));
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

    fn forget(&mut self, _tables: &Tables) {
        self.blame.fill(1);
        self.dead_ends = 0;
    }

    fn prefer(&mut self, symbols: &[SymbolSet]) {
        symbols.clone_into(&mut self.preferred);
    }

    fn push(&mut self, candidates: &[SymbolSet], stake: Stake) {
        self.waiting_words.extend(candidates.iter().map(|set| V::word(set.bits())));
        self.waiting.push(Branch { stake, guessed: usize::MAX });
    }

    fn give(&mut self) -> Option<Node> {
        self.waiting.first()?;
        let candidates = self.waiting_words.drain(..self.board.len()).map(|word| SymbolSet::from_bits(word.into()));
        Some(Node { candidates: candidates.collect(), stake: self.waiting.remove(0).stake })
    }

    fn is_finished(&self) -> bool {
        self.live == 0 && self.waiting.is_empty()
    }

    fn explore(&mut self, tables: &Tables, work: u64, wanted: usize, solutions: &mut Vec<Symbol>) -> Tally {
        let mut tally = Tally::default();
        while tally.work < work && !self.is_finished() && (wanted == 0 || tally.solutions < wanted as u128) {
            self.fill_lanes();
            let round = self.sweep(tables);
            tally.work += tables.cost;
            let settled = self.live & !round.failed & !round.changed;
            for lane in each_lane(self.live & round.failed) {
                self.note_dead_end(lane);
            }
            for lane in each_lane(settled & !round.open) {
                tally.solutions += u128::from(self.lanes[lane].stake.copies);
                if wanted > 0 {
                    solutions.extend(self.candidates(lane).filter_map(SymbolSet::lowest));
                }
            }
            for lane in each_lane((self.live & round.failed) | (settled & !round.open)) {
                tally.share += self.lanes[lane].stake.share;
                self.live &= !(1 << lane);
            }
            for lane in each_lane(settled & round.open) {
                tally.guesses += 1;
                self.guess(lane);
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
            let round = self.sweep(tables);
            survivors &= !(round.failed & self.live);
            self.live &= round.changed & !round.failed;
        }
        for (lane, candidates) in boards.iter_mut().enumerate() {
            candidates.iter_mut().zip(self.candidates(lane)).for_each(|(set, narrowed)| *set = narrowed);
        }
        survivors
    }
}
