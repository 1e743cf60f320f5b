//! Narrowing in every lane at once, with no branch that depends on the candidates.
//!
//! Each kernel returns, in the lanes where it fails, the symbols to blame: all, if it cannot tell.
//! If all its variables are decided and it changes none, they satisfy it.

use super::board::{Failures, LaneBoard, Scratch, set};
use super::counts::{narrow_cardinality, narrow_cover};
use super::grid::narrow_grid;
use super::group::{clear_common_peers, narrow_group};
use super::schedule::Resting;
use super::sums::{narrow_linear, narrow_trio};
use crate::constraint::Constraint;
use crate::search::simd::{LANES, Vector};
use crate::symbols::SymbolSet;
use crate::tables::{Cases, Diagram, Kernel, Tables};
use crate::variables::{Domains, Variable};

/// Runs some kernels, but for those that are resting. Only the `live` lanes matter.
#[inline(never)]
pub fn run_all<V: Vector>(
    kernels: &[Kernel],
    resting: Resting,
    tables: &Tables,
    board: &mut [V],
    scratch: &mut Scratch<V>,
    live: u16,
    failures: &mut Failures<V>,
) {
    V::enabled(
        #[inline(always)]
        || {
            let (mut board, mut noted) = (LaneBoard(board), *failures);
            for (place, kernel) in kernels.iter().enumerate() {
                if resting.has(place) {
                    noted.note(V::zero());
                } else {
                    run(kernel, tables, &mut board, scratch, live, &mut noted);
                }
            }
            *failures = noted;
        },
    );
}

#[inline(always)]
fn run<V: Vector>(
    kernel: &Kernel,
    tables: &Tables,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
    live: u16,
    failures: &mut Failures<V>,
) {
    let blamed = match kernel {
        Kernel::Grid(grid) => return *failures = narrow_grid(grid, board, scratch, *failures),
        Kernel::CommonPeers { unit, symbols, peers } => clear_common_peers(unit, peers, set(*symbols), board, scratch),
        Kernel::Group(group) => narrow_group(group, board, scratch),
        Kernel::Keep { variable, symbols } => board.keep(std::slice::from_ref(variable), set(*symbols)),
        Kernel::Differ { variable, others } => board.keep(others, !board[variable].decided()),
        Kernel::Support { variable, entries, others } => {
            let mut kept = V::zero();
            for &(held, supported) in entries {
                kept = kept | (!(board[variable] & set(held)).is_zero() & set(supported));
            }
            board.keep(others, kept)
        }
        Kernel::Linear(linear) => narrow_linear(linear, board, scratch),
        Kernel::Trio(trio) => narrow_trio(trio, board),
        Kernel::Cover(cover) => narrow_cover(cover, board, scratch),
        Kernel::Cardinality(cardinality) => narrow_cardinality(cardinality, board, scratch),
        Kernel::SameSymbols([one, other]) => {
            let shared = board.union(one) & board.union(other);
            board.keep(one, shared) | board.keep(other, shared)
        }
        Kernel::Diagram(diagram) => narrow_diagram(diagram, board, scratch),
        Kernel::Cases(cases) => narrow_cases(cases, tables, board, scratch, live),
        Kernel::Precedes { pairs, is_strict } => narrow_precedence(pairs, *is_strict, board, scratch),
        Kernel::Generic { variables, constraint, lane_cost } => {
            let live = live & !failures.blamed.lanes_set();
            scratch.work += lane_cost * u64::from(live.count_ones());
            narrow_generic(variables, constraint, tables.domains(), board, scratch, live)
        }
    };
    failures.note(blamed);
}

#[inline(always)]
fn narrow_diagram<V: Vector>(diagram: &Diagram, board: &mut LaneBoard<V>, scratch: &mut Scratch<V>) -> V {
    let marks = scratch.vectors(2 * diagram.groups);
    marks.fill(V::zero());
    let (reached, alive) = marks.split_at_mut(diagram.groups);
    (reached[diagram.groups - 1], alive[0]) = (V::splat(1), V::splat(1));
    for (variable, bundles) in &diagram.layers {
        for bundle in bundles.iter() {
            let open = !(board[variable] & set(bundle.symbols)).is_zero();
            for block in &bundle.blocks {
                let onward = reached[block.from as usize].look_up(&block.forward) & open;
                reached[block.to as usize] = reached[block.to as usize] | onward;
            }
        }
    }
    for (variable, bundles) in diagram.layers.iter().rev() {
        let mut kept = V::zero();
        for bundle in bundles.iter() {
            let symbols = board[variable] & set(bundle.symbols);
            let (open, mut used) = (!symbols.is_zero(), V::zero());
            for block in &bundle.blocks {
                let onward = alive[block.to as usize].look_up(&block.backward) & open;
                alive[block.from as usize] = alive[block.from as usize] | onward;
                used = used | (onward & reached[block.from as usize]);
            }
            kept = kept | (symbols & !used.is_zero());
        }
        board[variable] = kept;
    }
    alive[diagram.groups - 1].is_zero()
}

#[inline(always)]
fn narrow_precedence<V: Vector>(
    pairs: &[[Variable; 2]],
    is_strict: bool,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
) -> V {
    let kept = scratch.vectors(3 * pairs.len()).as_chunks_mut().0;
    let mut is_hopeless = V::splat(if is_strict { u64::MAX } else { 0 });
    for (kept, pair) in kept.iter_mut().zip(pairs).rev() {
        let (one, other) = (board[&pair[0]], board[&pair[1]]);
        let mut below = other.down(1);
        for digit in 0..V::BITS.ilog2() {
            below = below | below.down(1 << digit);
        }
        let (less, greater, tied) = (one & below, other & (one ^ (V::zero() - one)), one & other & !is_hopeless);
        *kept = [less | tied, greater | tied, less];
        is_hopeless = (less | tied).is_zero();
    }
    // A lane is free from the first place where the lists may differ.
    let mut is_free = V::zero();
    for (&[first, second, less], pair) in kept.iter().zip(pairs) {
        board[&pair[0]] = board[&pair[0]] & (first | is_free);
        board[&pair[1]] = board[&pair[1]] & (second | is_free);
        is_free = is_free | !less.is_zero();
    }
    is_hopeless
}

/// It is not inlined, since it runs other kernels.
#[inline(never)]
fn narrow_cases<V: Vector>(
    cases: &Cases,
    tables: &Tables,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
    live: u16,
) -> V {
    V::enabled(
        #[inline(always)]
        || {
            let (held, mut saved) = (board[&cases.variable], std::mem::take(&mut scratch.saved));
            let mut kept = held & !set::<V>(cases.cases.iter().fold(SymbolSet::EMPTY, |all, case| all | case.symbols));
            // A set mask is -1, so subtracting it counts one. Symbols with no case count as a case with no variables.
            let mut alive_count = V::zero() - !kept.is_zero();
            saved.clear();
            saved.extend(cases.others.iter().map(|other| [board[other], V::zero(), V::zero()]));
            for case in &cases.cases {
                let supposed = held & set(case.symbols);
                let open = supposed.lanes_set() & live;
                if open == 0 {
                    continue;
                }
                board[&cases.variable] = supposed;
                case.allowed
                    .iter()
                    .for_each(|&(place, allowed)| board[&cases.others[place]] = saved[place][0] & set(allowed));
                let mut failures = Failures::none();
                if !case.kernels.is_empty() {
                    run_all(&case.kernels, Resting::default(), tables, board.0, scratch, open, &mut failures);
                }
                let least = case
                    .allowed
                    .iter()
                    .fold(board[&cases.variable], |least, own| least.min(board[&cases.others[own.0]]));
                let alive = failures.blamed.is_zero() & !least.is_zero() & !supposed.is_zero();
                (kept, alive_count) = (kept | (board[&cases.variable] & alive), alive_count - alive);
                for &(place, _) in &case.allowed {
                    let ([before, union, count], other) = (&mut saved[place], &cases.others[place]);
                    (*union, *count, board[other]) = (*union | (board[other] & alive), *count - alive, *before);
                }
            }
            for (other, &[before, union, count]) in cases.others.iter().zip(&saved) {
                board[other] = union | (before & !count.equal(alive_count));
            }
            (board[&cases.variable], scratch.saved) = (kept, saved);
            kept.is_zero()
        },
    )
}

fn narrow_generic<V: Vector>(
    variables: &[Variable],
    constraint: &Constraint,
    domains: &Domains,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
    live: u16,
) -> V {
    let candidates = &mut scratch.candidates;
    candidates.resize(board.0.len(), SymbolSet::EMPTY);
    let mut failed = V::zero();
    for lane in (0..LANES).filter(|lane| live >> lane & 1 == 1) {
        for variable in variables {
            candidates[variable.index()] = SymbolSet::from_bits(board[variable][lane].into());
        }
        if constraint.narrow(domains, candidates).is_err() {
            failed[lane] = V::word(u64::MAX);
            scratch.suspects[lane] = constraint.suspects(domains, candidates);
            continue;
        }
        for variable in variables {
            board[variable][lane] = V::word(candidates[variable.index()].bits());
        }
    }
    failed
}
