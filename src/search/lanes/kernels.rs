//! Narrowing in every lane at once, with no branch that depends on the candidates.
//!
//! Each kernel returns, in the lanes that it finds hopeless, the symbols to blame: all, if it cannot tell.
//! If all its squares are decided and it changes none, they satisfy it.

use std::ops::{Index, IndexMut};

use super::vector::{LANES, Vector};
use crate::constraint::Constraint;
use crate::layout::{Square, SymbolSet, Symbols};
use crate::tables::{Contents, Diagram, Group, Kernel, Linear, Tables};

/// The candidates of every square in every lane.
pub struct Board<'a, V>(pub &'a mut [V]);

impl<V> Index<&Square> for Board<'_, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, square: &Square) -> &V {
        &self.0[square.index()]
    }
}

impl<V> IndexMut<&Square> for Board<'_, V> {
    #[inline(always)]
    fn index_mut(&mut self, square: &Square) -> &mut V {
        &mut self.0[square.index()]
    }
}

impl<V: Vector> Board<'_, V> {
    #[inline(always)]
    fn union(&self, squares: &[Square]) -> V {
        let mut union = V::zero();
        for square in squares {
            union = union | self[square];
        }
        union
    }

    /// Returns a mask of where that leaves some square empty.
    #[inline(always)]
    fn keep(&mut self, squares: &[Square], kept: V) -> V {
        let mut least = !V::zero();
        for square in squares {
            self[square] = self[square] & kept;
            least = least.min(self[square]);
        }
        least.is_zero()
    }
}

/// Working space, kept so that a sweep allocates nothing.
pub struct Scratch<V> {
    vectors: Vec<V>,
    candidates: Vec<SymbolSet>,
}

impl<V: Vector> Scratch<V> {
    pub fn new() -> Self {
        Self { vectors: Vec::new(), candidates: Vec::new() }
    }

    #[inline(always)]
    fn vectors(&mut self, count: usize) -> &mut [V] {
        if self.vectors.len() < count {
            self.vectors.resize(count, V::zero());
        }
        &mut self.vectors[..count]
    }
}

/// Runs one kernel. Only the `live` lanes matter.
#[inline(always)]
pub fn run<V: Vector>(
    kernel: &Kernel,
    tables: &Tables,
    board: &mut Board<V>,
    scratch: &mut Scratch<V>,
    live: u32,
) -> V {
    match kernel {
        Kernel::Group(group) => narrow_group(group, set(tables.symbols().all()), board),
        Kernel::Differ { square, others } => board.keep(others, !decided(board[square])),
        Kernel::Support { square, entries, others } => {
            let mut kept = V::zero();
            for &(held, supported) in entries {
                kept = kept | (!(board[square] & set(held)).is_zero() & set(supported));
            }
            board.keep(others, kept)
        }
        Kernel::Linear(linear) => narrow_linear(linear, tables.symbols().count(), board, scratch),
        Kernel::Count { squares, symbols, least, most } => narrow_count(squares, set(*symbols), [*least, *most], board),
        Kernel::Mirror([one, other]) => {
            let shared = board.union(one) & board.union(other);
            board.keep(one, shared) | board.keep(other, shared)
        }
        Kernel::Diagram(diagram) => narrow_diagram(diagram, board, scratch),
        Kernel::Plain { squares, constraint } => {
            narrow_plainly(squares, constraint, tables.symbols(), board, scratch, live)
        }
    }
}

#[inline(always)]
fn set<V: Vector>(symbols: SymbolSet) -> V {
    V::splat(symbols.bits())
}

/// The candidates where there is only one, and none elsewhere.
#[inline(always)]
fn decided<V: Vector>(candidates: V) -> V {
    candidates & candidates.without_lowest().is_zero()
}

#[inline(always)]
fn narrow_group<V: Vector>(group: &Group, all: V, board: &mut Board<V>) -> V {
    let [mut once, mut twice, mut placed, mut failed] = [V::zero(); 4];
    for square in &group.squares {
        let (candidates, single) = (board[square], decided(board[square]));
        failed = failed | (placed & single);
        placed = placed | single;
        twice = twice | (once & candidates);
        once = once | candidates;
    }
    let (possible, needed) = match &group.contents {
        Contents::All => (all, all),
        Contents::Any => {
            let (size, wanted) = (once.size(), V::splat(group.squares.len().min(V::BITS as usize + 1) as u64));
            failed = failed | !size.at_least(wanted);
            (all, once & size.equal(wanted))
        }
        Contents::OneOf(sets) => {
            let (possible, needed) = fitting_sets(group, sets, once, placed, all, board);
            failed = failed | possible.is_zero();
            (possible, needed)
        }
    };
    failed = failed | (needed & !once);
    let (open, lone) = (possible & !placed, needed & !twice);
    let mut least = !V::zero();
    for square in &group.squares {
        let candidates = board[square];
        let hidden = candidates & lone;
        failed = failed | hidden.without_lowest();
        board[square] = hidden | (hidden.is_zero() & ((candidates & open) | decided(candidates)));
        least = least.min(board[square]);
    }
    for watchers in &group.watchers {
        board.keep(&watchers.squares, !needed | board.union(&watchers.unseen));
    }
    failed | (failed.is_zero() & least.is_zero())
}

/// The symbols in some set that still fits, and those in every one.
#[inline(always)]
fn fitting_sets<V: Vector>(
    group: &Group,
    sets: &[SymbolSet],
    present: V,
    placed: V,
    all: V,
    board: &Board<V>,
) -> (V, V) {
    let mut forced = placed;
    for rest in &group.rests {
        forced = forced | (all & !board.union(rest));
    }
    let (mut possible, mut needed) = (V::zero(), !V::zero());
    for &symbols in sets {
        let symbols = set::<V>(symbols);
        let mut least = ((symbols & !present) | (forced & !symbols)).is_zero();
        for square in &group.squares {
            least = least.min(board[square] & symbols);
        }
        let unfit = least.is_zero();
        possible = possible | (symbols & !unfit);
        needed = needed & (symbols | unfit);
    }
    (possible, needed)
}

/// Bounds that allow for squares that differ.
///
/// Seen from one end of the alphabet, the squares of a part take the nearest symbols that they can without
/// sharing one, which gives the part's least distance. Without a square, the part would fall by no more than the
/// end of the run of taken symbols in which that square's nearest lies. So it may pass that by the slack alone.
#[inline(always)]
fn narrow_linear<V: Vector>(linear: &Linear, symbols: usize, board: &mut Board<V>, scratch: &mut Scratch<V>) -> V {
    let unused = V::BITS as u32 - symbols as u32;
    let takings = scratch.vectors(2 * linear.parts.len());
    let mut distance = [V::zero(); 2];
    for (part, takings) in linear.parts.iter().zip(takings.chunks_exact_mut(2)) {
        let mut taken = [V::zero(); 2];
        for square in &part.squares {
            let views = [board[square], board[square].up(unused).reversed()];
            for end in 0..2 {
                taken[end] = taken[end] | ((taken[end] + views[end].lowest()) & !taken[end]);
            }
        }
        takings.copy_from_slice(&taken);
        if part.negative {
            taken.reverse();
        }
        for end in 0..2 {
            distance[end] = distance[end] + taken[end].index_sum().times(V::splat(part.weight.into()));
        }
    }
    let room = [V::splat(linear.room[0].into()), V::splat(linear.room[1].into())];
    let slack = [room[0].saturating_sub(distance[0]), room[1].saturating_sub(distance[1])];
    let mut least = !V::zero();
    for (part, taken) in linear.parts.iter().zip(takings.chunks_exact(2)) {
        let mut stretch = [divided(slack[0], part.weight).bit(), divided(slack[1], part.weight).bit()];
        if part.negative {
            stretch.reverse();
        }
        for square in &part.squares {
            let mut views = [board[square], board[square].up(unused).reversed()];
            for end in 0..2 {
                let past_run = (taken[end] + views[end].lowest()) & !taken[end];
                views[end] = views[end] & (past_run.times(stretch[end]) - V::splat(1));
            }
            board[square] = views[0] & views[1].reversed().down(unused);
            least = least.min(board[square]);
        }
    }
    least.is_zero() | !(room[0].at_least(distance[0]) & room[1].at_least(distance[1]))
}

/// The quotient, or at least the bits of a word if it is more.
#[inline(always)]
fn divided<V: Vector>(mut rest: V, divisor: u16) -> V {
    if divisor == 1 {
        return rest;
    }
    let mut quotient = V::zero();
    for digit in (0..=V::BITS.ilog2()).rev() {
        let step = V::splat((u64::from(divisor) << digit).min(u16::MAX.into()));
        let fits = rest.at_least(step);
        rest = rest - (fits & step);
        quotient = quotient | (fits & V::splat(1 << digit));
    }
    quotient
}

#[inline(always)]
fn narrow_count<V: Vector>(squares: &[Square], symbols: V, bounds: [usize; 2], board: &mut Board<V>) -> V {
    let (least, most) = (V::splat(bounds[0] as u64), V::splat(bounds[1] as u64));
    // A mask is -1, so to subtract it counts.
    let (mut must, mut may) = (V::zero(), V::splat(squares.len() as u64));
    for square in squares {
        must = must - (board[square] & !symbols).is_zero();
        may = may + (board[square] & symbols).is_zero();
    }
    let lost = must.equal(most).select(symbols, may.equal(least) & !symbols);
    for square in squares {
        let kept = board[square] & !lost;
        board[square] = kept.is_zero().select(board[square], kept);
    }
    !may.min(most).at_least(must.max(least))
}

#[inline(always)]
fn narrow_diagram<V: Vector>(diagram: &Diagram, board: &mut Board<V>, scratch: &mut Scratch<V>) -> V {
    let marks = scratch.vectors(2 * diagram.nodes);
    marks.fill(V::zero());
    let (reached, hopeful) = marks.split_at_mut(diagram.nodes);
    reached[diagram.nodes - 1] = !V::zero();
    hopeful[0] = !V::zero();
    for (square, bundles) in &diagram.layers {
        for bundle in bundles {
            let open = !(board[square] & set(bundle.symbols)).is_zero();
            for &[from, to] in &bundle.edges {
                reached[to as usize] = reached[to as usize] | (reached[from as usize] & open);
            }
        }
    }
    for (square, bundles) in diagram.layers.iter().rev() {
        let mut kept = V::zero();
        for bundle in bundles {
            let symbols = board[square] & set(bundle.symbols);
            let (open, mut used) = (!symbols.is_zero(), V::zero());
            for &[from, to] in &bundle.edges {
                let onward = hopeful[to as usize] & open;
                hopeful[from as usize] = hopeful[from as usize] | onward;
                used = used | (onward & reached[from as usize]);
            }
            kept = kept | (used & symbols);
        }
        board[square] = kept;
    }
    hopeful[diagram.nodes - 1].is_zero()
}

fn narrow_plainly<V: Vector>(
    squares: &[Square],
    constraint: &Constraint,
    symbols: &Symbols,
    board: &mut Board<V>,
    scratch: &mut Scratch<V>,
    live: u32,
) -> V {
    let candidates = &mut scratch.candidates;
    candidates.resize(board.0.len(), SymbolSet::EMPTY);
    let mut failed = V::zero();
    for lane in (0..LANES).filter(|lane| live >> lane & 1 == 1) {
        for square in squares {
            candidates[square.index()] = SymbolSet::from_bits(board[square].words()[lane].into());
        }
        if constraint.narrow(symbols, candidates).is_err() {
            failed.words_mut()[lane] = V::word(u64::MAX);
            continue;
        }
        for square in squares {
            board[square].words_mut()[lane] = V::word(candidates[square.index()].bits());
        }
    }
    failed
}
