//! The lanes' shared stack of open nodes, and the round in which each lane narrows, guesses or backs out.
//!
//! Guesses are made only in the answer, so each leaf is a different solution, whatever its helpers could hold. Where
//! narrowing leaves helpers undecided, a second tree looks for one way to fill them.

use super::board::{Failures, Scratch};
use super::choice::Brancher;
use super::explorer::{Explorer, OpenNode, Tally, Weight};
use super::kernels;
use super::schedule::{Resting, Schedule};
use super::unrolled::{Fixed, each};
use crate::search::simd::{LANES, LaneSet, Vector};
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Tables;
use crate::variables::Variable;

/// Fewer lanes run if their stack could pass this many bytes.
const MAX_STACK_BYTES: usize = 64 << 20;

pub struct Tree<V: Vector> {
    /// How many variables, from the first, it guesses at and reports.
    branching: usize,
    board: Vec<V>,
    before: Vec<V>,
    scratch: Scratch<V>,
    /// A bit for each lane that may be used, and for each that holds a node.
    usable: u16,
    live: u16,
    lanes: [Branch; LANES],
    waiting: Vec<Branch>,
    /// The candidates of the waiting nodes, end to end.
    waiting_words: Vec<V::Word>,
    brancher: Brancher<V>,
    preferred: Vec<SymbolSet>,
    schedule: Schedule,
    /// A bit for each live lane whose answer is decided, but not its helpers.
    incomplete: u16,
    /// The search for the helpers of the first of those lanes.
    completion: Option<Box<Self>>,
}

/// A node, apart from its candidates.
#[derive(Clone, Copy, Default)]
struct Branch {
    weight: Weight,
    /// The candidate that was tried, or ruled out, to make it.
    guess: Option<(Variable, Symbol)>,
}

/// The result of one pass over the kernels.
struct Sweep<V> {
    /// A bit for each lane that met a dead end, that lost a candidate, that had a variable decided, and that
    /// still has one to guess at, or only some other that is undecided.
    failed: u16,
    changed: u16,
    advanced: u16,
    open: u16,
    has_open_helpers: u16,
    failures: Failures<V>,
}

impl<V: Vector> Tree<V> {
    pub fn new(tables: &Tables) -> Self {
        Self::branching_on(tables.domains().answer_count(), tables)
    }

    fn branching_on(branching: usize, tables: &Tables) -> Self {
        let variables = tables.allowed.len();
        let lanes = (MAX_STACK_BYTES / (variables * variables * size_of::<V::Word>()).max(1)).clamp(1, LANES);
        Self {
            branching,
            board: vec![V::zero(); variables],
            before: vec![V::zero(); variables],
            scratch: Scratch::new(),
            usable: u16::MAX >> (LANES - lanes),
            live: 0,
            lanes: [Branch::default(); LANES],
            waiting: Vec::new(),
            waiting_words: Vec::new(),
            brancher: Brancher::new(tables),
            preferred: Vec::new(),
            schedule: Schedule::default(),
            incomplete: 0,
            completion: None,
        }
    }

    /// One pass over the kernels, or over those that are scheduled.
    fn sweep(&mut self, tables: &Tables, is_scheduled: bool) -> Sweep<V> {
        self.before.copy_from_slice(&self.board);
        let resting = if is_scheduled { self.schedule.resting() } else { Resting::default() };
        let (mut failures, scratch) = (Failures::none(), &mut self.scratch);
        kernels::run_all(&tables.kernels, resting, tables, &mut self.board, scratch, self.live, &mut failures);
        let sweep = self.compared(failures);
        // The slow kernels wait for the quick ones, since a lane that has advanced is swept again.
        let waiting = self.live & !(sweep.failed | sweep.advanced);
        if tables.slow_kernels.is_empty() || waiting == 0 {
            return sweep;
        }
        let (slow, scratch) = (&tables.slow_kernels, &mut self.scratch);
        kernels::run_all(slow, Resting::default(), tables, &mut self.board, scratch, waiting, &mut failures);
        self.compared(failures)
    }

    /// What has become of the board since the sweep began.
    fn compared(&self, failures: Failures<V>) -> Sweep<V> {
        V::enabled(
            #[inline(always)]
            || {
                let ([mut changed, mut advanced], mut open, mut failed) =
                    ([V::zero(); 2], [V::zero(); 2], failures.blamed);
                let parts = [0..self.branching, self.branching..self.board.len()];
                each!(Fixed::<2>, |part| {
                    for (&now, &before) in self.board[parts[part].clone()].iter().zip(&self.before[parts[part].clone()])
                    {
                        failed = failed | now.is_zero();
                        changed = changed | (now ^ before);
                        advanced = advanced | ((now ^ before) & now.without_lowest().is_zero());
                        open[part] = open[part] | now.without_lowest();
                    }
                });
                Sweep {
                    failed: failed.lanes_set() & self.live,
                    changed: changed.lanes_set(),
                    advanced: advanced.lanes_set(),
                    open: open[0].lanes_set(),
                    has_open_helpers: open[1].lanes_set(),
                    failures,
                }
            },
        )
    }

    fn fill_lanes(&mut self) {
        for lane in LaneSet(self.usable & !self.live) {
            let Some(branch) = self.waiting.pop() else { return };
            let start = self.waiting.len() * self.board.len();
            for (vector, &word) in self.board.iter_mut().zip(&self.waiting_words[start..]) {
                vector[lane] = word;
            }
            self.waiting_words.truncate(start);
            self.lanes[lane] = branch;
            self.live |= 1 << lane;
        }
    }

    /// Tries a candidate in the lane, and leaves the board without that candidate waiting.
    #[inline(always)]
    fn guess(&mut self, tables: &Tables, lane: usize, place: usize) {
        let start = self.waiting_words.len();
        self.waiting_words.extend(self.board.iter().map(|vector| vector[lane]));
        let words = &mut self.waiting_words[start..];
        let set = |variable: usize| SymbolSet::from_bits(words[variable].into());
        let chosen = self.brancher.candidate(tables, place, words).filter(|&(variable, _)| set(variable).len() > 1);
        let any = || {
            (0..self.branching)
                .filter(|&variable| set(variable).len() > 1)
                .find_map(|variable| Some((variable, set(variable).lowest()?)))
        };
        let (variable, symbol) = chosen.or_else(any).expect("an open lane has an undecided variable");
        let preferred = self.preferred.get(variable).and_then(|&preferred| (preferred & set(variable)).lowest());
        let symbol = preferred.unwrap_or(symbol);
        let (mut rest, guess) = (self.lanes[lane].weight, Some((Variable::new(variable), symbol)));
        let (mut weight, mut covered) = rest.trying(symbol);
        let mut tried = SymbolSet::only(symbol);
        // Branching on a class of symbols can refute all of it at once. With classes, no symbols are symmetric.
        let class =
            tables.alike[variable].iter().find(|class| class.contains(symbol) && !(set(variable) - **class).is_empty());
        if let Some(&class) = class {
            (tried, covered) = (class & set(variable), class);
        }
        let others = set(variable) - covered;
        weight.share /= if place < tables.units.len() { others.len().min(1) + 1 } else { others.len() + 1 } as f64;
        rest.share -= weight.share;
        if others.is_empty() {
            self.waiting_words.truncate(start);
        } else {
            words[variable] = V::word(others.bits());
            self.waiting.push(Branch { weight: rest, guess });
        }
        self.board[variable][lane] = V::word(tried.bits());
        self.lanes[lane] = Branch { weight, guess };
    }

    fn guess_in(&mut self, tables: &Tables, lanes: u16) {
        V::enabled(
            #[inline(always)]
            || {
                let places = self.brancher.choose(tables, &self.board, self.branching);
                for lane in LaneSet(lanes) {
                    self.guess(tables, lane, places[lane].into() as usize);
                }
            },
        );
    }

    fn blame(&mut self, tables: &Tables, sweep: &Sweep<V>) {
        for lane in LaneSet(sweep.failed) {
            let symbols = SymbolSet::from_bits(sweep.failures.blamed[lane].into()) & tables.all_symbols;
            let culprit = sweep.failures.culprit[lane].into() as usize;
            if let Some(scope) = tables.scopes.get(culprit)
                && !symbols.is_empty()
            {
                let suspects = &self.scratch.suspects[lane];
                let is_slow = culprit + tables.slow_kernels.len() >= tables.scopes.len();
                let variables = if !is_slow || suspects.is_empty() { scope } else { suspects };
                let Branch { weight, guess } = self.lanes[lane];
                self.brancher.blame(variables, symbols, weight.share, guess);
                self.schedule.note_dead_end(culprit);
            }
        }
    }

    /// Frees some lanes, counts them, and lists the solved ones if that is wanted.
    #[inline]
    fn close(&mut self, solved: u16, failed: u16, tally: &mut Tally, mut solutions: Option<&mut Vec<Symbol>>) {
        for lane in LaneSet(solved) {
            tally.solutions += u128::from(self.lanes[lane].weight.copies);
            if let Some(solutions) = &mut solutions {
                solutions.extend(self.candidates(lane).take(self.branching).filter_map(SymbolSet::lowest));
            }
        }
        tally.share += LaneSet(solved | failed).map(|lane| self.lanes[lane].weight.share).sum::<f64>();
        self.live &= !(solved | failed);
    }

    /// Goes on looking for the helpers of the first incomplete lane. Once that is settled, it gives the lane's bit,
    /// as the first of two masks if they can be filled, and as the second if not.
    #[cold]
    fn complete(&mut self, tables: &Tables, work: u64, tally: &mut Tally) -> (u16, u16) {
        let lane = self.incomplete.trailing_zeros() as usize;
        let candidates: Vec<SymbolSet> = self.candidates(lane).collect();
        let completion = self.completion.get_or_insert_with(|| {
            let mut tree = Self::branching_on(candidates.len(), tables);
            tree.reset_heuristic(tables);
            Box::new(tree)
        });
        if completion.is_finished() {
            completion.push(&candidates, Weight::WHOLE);
        }
        let found = completion.explore(tables, work, 1, &mut Vec::new());
        tally.work += found.work;
        tally.guesses += found.guesses;
        if found.solutions == 0 && !completion.is_finished() {
            return (0, 0);
        }
        completion.clear();
        self.incomplete &= !(1 << lane);
        if found.solutions > 0 { (1 << lane, 0) } else { (0, 1 << lane) }
    }

    fn candidates(&self, lane: usize) -> impl Iterator<Item = SymbolSet> {
        self.board.iter().map(move |vector| SymbolSet::from_bits(vector[lane].into()))
    }
}

impl<V: Vector> Explorer for Tree<V> {
    fn clear(&mut self) {
        (self.live, self.incomplete) = (0, 0);
        self.completion.iter_mut().for_each(|completion| completion.clear());
        self.waiting.clear();
        self.waiting_words.clear();
    }

    fn reset_heuristic(&mut self, tables: &Tables) {
        self.brancher.reset_heuristic(tables);
        self.schedule.reset();
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.scratch.work)
    }

    fn prefer(&mut self, symbols: &[SymbolSet]) {
        symbols.clone_into(&mut self.preferred);
    }

    fn push(&mut self, candidates: &[SymbolSet], weight: Weight) {
        self.waiting_words.extend(candidates.iter().map(|set| V::word(set.bits())));
        self.waiting.push(Branch { weight, guess: None });
    }

    fn donate(&mut self) -> Option<OpenNode> {
        self.waiting.first()?;
        let candidates = self.waiting_words.drain(..self.board.len()).map(|word| SymbolSet::from_bits(word.into()));
        Some(OpenNode { candidates: candidates.collect(), weight: self.waiting.remove(0).weight })
    }

    fn is_finished(&self) -> bool {
        self.live == 0 && self.waiting.is_empty()
    }

    fn explore(&mut self, tables: &Tables, work: u64, wanted: usize, solutions: &mut Vec<Symbol>) -> Tally {
        let mut tally = Tally::default();
        while tally.work < work && !self.is_finished() && (wanted == 0 || tally.solutions < wanted as u128) {
            if self.incomplete != 0 {
                let (solved, failed) = self.complete(tables, work - tally.work, &mut tally);
                self.close(solved, failed, &mut tally, Some(&mut *solutions).filter(|_| wanted > 0));
                continue;
            }
            self.fill_lanes();
            self.schedule.advance(tables);
            let sweep = self.sweep(tables, true);
            tally.work += tables.cost - self.schedule.saved + std::mem::take(&mut self.scratch.work);
            self.blame(tables, &sweep);
            let decided = self.live & !(sweep.failed | sweep.changed | sweep.open);
            self.incomplete = decided & sweep.has_open_helpers;
            let solved = decided & !self.incomplete;
            self.close(solved, sweep.failed, &mut tally, Some(&mut *solutions).filter(|_| wanted > 0));
            // A sweep that decides no variable is seldom worth repeating. Choosing costs the same for one lane or all.
            let ready = self.live & sweep.open & !sweep.advanced;
            if ready != 0 && 5 * ready.count_ones() >= 2 * self.live.count_ones() {
                tally.guesses += u64::from(ready.count_ones());
                self.guess_in(tables, ready);
                tally.work += self.brancher.cost(tables);
            }
        }
        tally
    }

    fn propagate(&mut self, tables: &Tables, boards: &mut [Vec<SymbolSet>]) -> u16 {
        self.clear();
        for (lane, candidates) in boards.iter().enumerate() {
            for (vector, set) in self.board.iter_mut().zip(candidates) {
                vector[lane] = V::word(set.bits());
            }
            self.live |= 1 << lane;
        }
        let mut survivors = self.live;
        while self.live != 0 {
            let sweep = self.sweep(tables, false);
            self.scratch.work += tables.cost;
            survivors &= !sweep.failed;
            // Kernels may do anything to a lane that is not live, so each is read as it ends.
            for lane in LaneSet(self.live & (sweep.failed | !sweep.changed)) {
                boards[lane].iter_mut().zip(self.candidates(lane)).for_each(|(set, narrowed)| *set = narrowed);
            }
            self.live &= sweep.changed & !sweep.failed;
        }
        survivors
    }
}
