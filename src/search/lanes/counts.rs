//! Narrowing by how often symbols occur.

use super::board::{LaneBoard, Scratch, set};
use super::unrolled::{Fixed, Length, each};
use crate::search::simd::Vector;
use crate::tables::{Cardinality, Class, Cover};
use crate::variables::Variable;

/// Bounds each class's count by its candidates, then by the other classes' counts, and acts on a bound that is met.
#[inline(always)]
pub fn narrow_cardinality<V: Vector>(
    cardinality: &Cardinality,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
) -> V {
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
pub fn narrow_cover<V: Vector>(cover: &Cover, board: &mut LaneBoard<V>, scratch: &mut Scratch<V>) -> V {
    match cover.variables.len() {
        3 if const { V::BITS == 16 } => cover_classes(Fixed::<3>, &mut [[V::zero(); 2]; 3], cover, board),
        4 if const { V::BITS == 16 } => cover_classes(Fixed::<4>, &mut [[V::zero(); 2]; 4], cover, board),
        size => cover_classes(size, scratch.vectors(2 * size).as_chunks_mut().0, cover, board),
    }
}

/// A class with one place goes there. If only as many variables can supply a missing class as there are missing
/// classes, each must supply one. `room` has two vectors for each variable.
#[inline(always)]
fn cover_classes<V: Vector>(size: impl Length, room: &mut [[V; 2]], cover: &Cover, board: &mut LaneBoard<V>) -> V {
    let (variables, room) = (&cover.variables[..size.get()], &mut room[..size.get()]);
    each!(size, |place| room[place] = [board[&variables[place]], V::zero()]);
    for &class in &cover.classes {
        each!(size, |place| {
            let [candidates, classes] = &mut room[place];
            *classes = *classes | (set::<V>(class) & !(*candidates & set(class)).is_zero());
        });
    }
    let (needed, leaders, [mut once, mut twice, mut held]) =
        (set::<V>(cover.needed), set(cover.leaders), [V::zero(); 3]);
    each!(size, |place| {
        let classes = room[place][1];
        (twice, once) = (twice | (once & classes), once | classes);
        held = held | (classes & (classes & leaders).without_lowest().is_zero());
    });
    let (missing, mut suppliers) = (needed & !held, V::splat(size.get() as u64));
    // A set mask is -1, so adding it subtracts one.
    each!(size, |place| suppliers = suppliers + (room[place][1] & missing).is_zero());
    let wanted = (missing & leaders).size();
    let (lone, spare) = (missing & !twice, !suppliers.equal(wanted));
    let mut failed = !suppliers.at_least(wanted);
    each!(size, |place| {
        let (hidden, supplied) = (room[place][1] & lone, room[place][1] & missing);
        failed = failed | !(hidden & leaders).without_lowest().is_zero();
        let kept = hidden | (hidden.is_zero() & (supplied | supplied.is_zero() | spare));
        board[&variables[place]] = board[&variables[place]] & kept;
    });
    (needed & !once) | failed
}
