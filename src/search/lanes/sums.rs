//! Narrowing by sums.

use super::board::{LaneBoard, Scratch, set};
use super::unrolled::{Fixed, each};
use crate::search::simd::Vector;
use crate::tables::{Linear, Shift, Trio};

/// The two ends of a domain.
const ENDS: Fixed<2> = Fixed;

/// Bounds that allow for variables that differ.
///
/// Seen from one end of their domain, the variables of a part take the nearest symbols that they can without
/// sharing one, which gives the part's least distance. Without a variable, the part would fall by no more than the
/// end of the run of taken symbols in which that variable's nearest lies. So it may pass that by the slack alone.
#[inline(always)]
pub fn narrow_linear<V: Vector>(linear: &Linear, board: &mut LaneBoard<V>, scratch: &mut Scratch<V>) -> V {
    let (takings, reversed) =
        scratch.vectors(2 * linear.parts.len() + linear.size).split_at_mut(2 * linear.parts.len());
    let (takings, mut views_from_top) = (takings.as_chunks_mut().0, reversed.iter_mut());
    let mut distance = [V::zero(); 2];
    for (part, takings) in linear.parts.iter().zip(&mut *takings) {
        let (mut taken, unused) = ([V::zero(); 2], V::BITS as u32 - part.symbol_count);
        for (variable, from_top) in part.variables.iter().zip(&mut views_from_top) {
            *from_top = board[variable].up(unused).reversed();
            let views = [board[variable], *from_top];
            each!(ENDS, |end| taken[end] = taken[end] | past_run(taken[end], views[end]));
        }
        *takings = taken;
        let (taken, weight) = (swapped_if(part.negative, taken), V::splat(part.weight.into()));
        each!(ENDS, |end| distance[end] = distance[end] + taken[end].index_sum().times(weight));
    }
    let room = [V::splat(linear.room[0].into()), V::splat(linear.room[1].into())];
    let (mut least, mut views_from_top) = (!V::zero(), reversed.iter());
    let (mut weight, mut stretch) = (0, [V::zero(); 2]);
    for (part, taken) in linear.parts.iter().zip(&*takings) {
        if std::mem::replace(&mut weight, part.weight) != part.weight {
            each!(ENDS, |end| stretch[end] = divided(room[end].saturating_sub(distance[end]), weight).bit());
        }
        let (stretch, unused) = (swapped_if(part.negative, stretch), V::BITS as u32 - part.symbol_count);
        for (variable, &from_top) in part.variables.iter().zip(&mut views_from_top) {
            let mut views = [board[variable], from_top];
            each!(ENDS, |end| {
                views[end] = views[end] & (past_run(taken[end], views[end]).times(stretch[end]) - V::splat(1));
            });
            let kept = views[0] & views[1].reversed().down(unused);
            (board[variable], least) = (kept, least.min(kept));
        }
    }
    least.is_zero() | !(room[0].at_least(distance[0]) & room[1].at_least(distance[1]))
}

/// The first symbol that is not taken, from the lowest candidate on.
#[inline(always)]
fn past_run<V: Vector>(taken: V, candidates: V) -> V {
    (taken + candidates.lowest()) & !taken
}

#[inline(always)]
fn swapped_if<V: Vector>(is_swapped: bool, [one, other]: [V; 2]) -> [V; 2] {
    if is_swapped { [other, one] } else { [one, other] }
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
pub fn narrow_trio<V: Vector>(trio: &Trio, board: &mut LaneBoard<V>) -> V {
    let [first, second, third] = &trio.variables;
    let (choices, one, other) = (board[first], board[second], mirrored(board[third], trio.mirrored));
    let rising = follow_shifts(&trio.rising, choices, one, other);
    let falling = follow_shifts(&trio.falling, choices, other, one);
    board[first] = choices & (rising[0] | falling[0]);
    board[second] = rising[1] | falling[2];
    board[third] = mirrored(rising[2] | falling[1], trio.mirrored);
    board[first].is_zero()
}

/// The symbols in reverse order, if it is told how many there are.
#[inline(always)]
fn mirrored<V: Vector>(candidates: V, symbol_count: Option<u32>) -> V {
    match symbol_count {
        Some(count) => candidates.reversed().down(V::BITS as u32 - count),
        None => candidates,
    }
}

/// What each of the three variables holds in the fillings that some shifts give.
#[inline(always)]
fn follow_shifts<V: Vector>(shifts: &[Shift], choices: V, lower: V, higher: V) -> [V; 3] {
    let mut kept = [V::zero(); 3];
    for shift in shifts {
        let is_open = !(choices & set(shift.symbol)).is_zero();
        let fitting = lower & higher.down(shift.places) & set(shift.lower) & is_open;
        let symbol = set::<V>(shift.symbol) & !fitting.is_zero();
        kept = [kept[0] | symbol, kept[1] | fitting, kept[2] | fitting.up(shift.places)];
    }
    kept
}
