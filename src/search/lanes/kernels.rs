//! Narrowing in every lane at once, with no branch that depends on the candidates.
//!
//! Each kernel returns, in the lanes where it fails, the symbols to blame: all, if it cannot tell.
//! If all its variables are decided and it changes none, they satisfy it.

use super::board::{Failures, LaneBoard, Scratch, set};
use super::grid::narrow_grid;
use super::schedule::Resting;
use crate::constraint::Constraint;
use crate::search::simd::{LANES, Vector};
use crate::symbols::SymbolSet;
use crate::tables::{Cardinality, Cases, Class, Diagram, Group, GroupContents, Kernel, Linear, Tables};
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
        Kernel::CommonPeers { symbols, peers, .. } => board.clear_common_peers(peers, set(*symbols)),
        Kernel::Group(group) => narrow_group(group, board, scratch),
        Kernel::Differ { variable, others } => board.keep(others, !board[variable].decided()),
        Kernel::Support { variable, entries, others } => {
            let mut kept = V::zero();
            for &(held, supported) in entries {
                kept = kept | (!(board[variable] & set(held)).is_zero() & set(supported));
            }
            board.keep(others, kept)
        }
        Kernel::Linear(linear) => narrow_linear(linear, board, scratch),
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
fn narrow_group<V: Vector>(group: &Group, board: &mut LaneBoard<V>, scratch: &mut Scratch<V>) -> V {
    let variables = &group.variables;
    let [mut once, mut twice, mut placed, mut failed] = [V::zero(); 4];
    for variable in variables {
        let (candidates, single) = (board[variable], board[variable].decided());
        failed = failed | (placed & single);
        placed = placed | single;
        twice = twice | (once & candidates);
        once = once | candidates;
    }
    let needed = match &group.contents {
        GroupContents::All(all) => set(*all),
        GroupContents::Any => {
            let (size, wanted) = (once.size(), V::splat(variables.len().min(V::BITS as usize + 1) as u64));
            failed = failed | !size.at_least(wanted);
            once & size.equal(wanted)
        }
        GroupContents::OneOf(sets) => narrow_to_sets(variables, sets, [once, twice, placed], board, scratch),
    };
    failed = failed | (needed & !once);
    let (open, lone) = (!placed, needed & !twice);
    let mut least = !V::zero();
    for variable in variables {
        let candidates = board[variable];
        let hidden = candidates & lone;
        failed = failed | hidden.without_lowest();
        let kept = hidden | (hidden.is_zero() & ((candidates & open) | candidates.decided()));
        (board[variable], least) = (kept, least.min(kept));
    }
    board.clear_common_peers(&group.common_peers, needed);
    failed | (failed.is_zero() & least.is_zero())
}

/// Keeps the symbols of the sets that still fit, and returns those that are in every one. A variable that is the only
/// place for one of a set's symbols can use no other symbol of that set.
#[inline(always)]
fn narrow_to_sets<V: Vector>(
    variables: &[Variable],
    sets: &[SymbolSet],
    tallies: [V; 3],
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
) -> V {
    let [once, twice, placed] = tallies;
    let fitting = scratch.vectors(sets.len());
    let (mut possible, mut needed) = (V::zero(), !V::zero());
    for (fitting, &symbols) in fitting.iter_mut().zip(sets) {
        let symbols = set::<V>(symbols);
        let fits = ((symbols & !once) | (placed & !symbols)).is_zero();
        *fitting = symbols & fits;
        possible = possible | *fitting;
        needed = needed & (symbols | !fits);
    }
    for variable in variables {
        let lone = board[variable] & !twice;
        let mut kept = possible & (lone | placed);
        for &symbols in &*fitting {
            kept = kept | (symbols & (symbols & lone).is_zero());
        }
        board[variable] = board[variable] & kept;
    }
    needed
}

/// Bounds that allow for variables that differ.
///
/// Seen from one end of their domain, the variables of a part take the nearest symbols that they can without
/// sharing one, which gives the part's least distance. Without a variable, the part would fall by no more than the
/// end of the run of taken symbols in which that variable's nearest lies. So it may pass that by the slack alone.
#[inline(always)]
fn narrow_linear<V: Vector>(linear: &Linear, board: &mut LaneBoard<V>, scratch: &mut Scratch<V>) -> V {
    let (takings, reversed) =
        scratch.vectors(2 * linear.parts.len() + linear.size).split_at_mut(2 * linear.parts.len());
    let mut views_from_top = reversed.iter_mut();
    let mut distance = [V::zero(); 2];
    for (part, takings) in linear.parts.iter().zip(takings.chunks_exact_mut(2)) {
        let (mut taken, unused) = ([V::zero(); 2], V::BITS as u32 - part.symbol_count);
        for (variable, from_top) in part.variables.iter().zip(&mut views_from_top) {
            *from_top = board[variable].up(unused).reversed();
            let views = [board[variable], *from_top];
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
    let (mut least, mut views_from_top) = (!V::zero(), reversed.iter());
    for (part, taken) in linear.parts.iter().zip(takings.chunks_exact(2)) {
        let unused = V::BITS as u32 - part.symbol_count;
        let mut stretch = [divided(slack[0], part.weight).bit(), divided(slack[1], part.weight).bit()];
        if part.negative {
            stretch.reverse();
        }
        for (variable, &from_top) in part.variables.iter().zip(&mut views_from_top) {
            let mut views = [board[variable], from_top];
            for end in 0..2 {
                let past_run = (taken[end] + views[end].lowest()) & !taken[end];
                views[end] = views[end] & (past_run.times(stretch[end]) - V::splat(1));
            }
            let kept = views[0] & views[1].reversed().down(unused);
            (board[variable], least) = (kept, least.min(kept));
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

/// Bounds each class's count by its candidates, then by the other classes' counts, and acts on a bound that is met.
#[inline(always)]
fn narrow_cardinality<V: Vector>(cardinality: &Cardinality, board: &mut LaneBoard<V>, scratch: &mut Scratch<V>) -> V {
    let bounds = scratch.vectors(4 * cardinality.classes.len());
    let [mut failed, mut least_total, mut most_total] = [V::zero(); 3];
    for (class, bounds) in cardinality.classes.iter().zip(bounds.chunks_exact_mut(4)) {
        let (symbols, size) = (set::<V>(class.symbols), V::splat(class.symbols.len() as u64));
        let (mut must, mut may) = (V::zero(), V::zero());
        for part in &cardinality.parts {
            may = may + holders(part, symbols, board).min(size);
            for variable in part {
                must = must - (board[variable] & !symbols).is_zero();
            }
        }
        let [least, most] = allowed_counts(class, must, may);
        failed = failed | (!most.at_least(least) & symbols);
        bounds.copy_from_slice(&[must, may, least, most]);
        (least_total, most_total) = (least_total + least, most_total + most);
    }
    let total = [V::splat(cardinality.total[0].into()), V::splat(cardinality.total[1].into())];
    let mut hopeless = !(total[1].at_least(least_total) & most_total.at_least(total[0]));
    for (class, bounds) in cardinality.classes.iter().zip(bounds.chunks_exact(4)) {
        let (symbols, size) = (set::<V>(class.symbols), V::splat(class.symbols.len() as u64));
        let [must, may, least, most] = [bounds[0], bounds[1], bounds[2], bounds[3]];
        let floor = least.max(total[0].saturating_sub(most_total - most));
        let [least, most] = allowed_counts(class, floor, most.min(total[1].saturating_sub(least_total - least)));
        hopeless = hopeless | !most.at_least(least);
        let (is_full, is_short) = (must.equal(most), may.equal(least));
        for part in &cardinality.parts {
            let lost = is_full.select(symbols, is_short & size.at_least(holders(part, symbols, board)) & !symbols);
            for variable in part {
                let kept = board[variable] & !lost;
                board[variable] = kept.is_zero().select(board[variable], kept);
            }
        }
    }
    failed | (failed.is_zero() & hopeless)
}

/// How many of the variables may hold one of the symbols.
#[inline(always)]
fn holders<V: Vector>(variables: &[Variable], symbols: V, board: &LaneBoard<V>) -> V {
    let mut holders = V::splat(variables.len() as u64);
    for variable in variables {
        // A set mask is -1, so adding it subtracts one.
        holders = holders + (board[variable] & symbols).is_zero();
    }
    holders
}

/// The least and the most of a class's counts between two bounds. With none, the least is the greater.
#[inline(always)]
fn allowed_counts<V: Vector>(class: &Class, floor: V, ceiling: V) -> [V; 2] {
    let (mut least, mut most) = (!V::zero(), V::zero());
    for &[start, end] in &class.counts {
        let (start, end) = (floor.max(V::splat(start.into())), ceiling.min(V::splat(end.into())));
        let meets = end.at_least(start);
        (least, most) = (least.min(start | !meets), most.max(end & meets));
    }
    [least, most]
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
