//! Narrowing by variables that all differ.

use super::board::{LaneBoard, Scratch, set};
use super::unrolled::{Fixed, Length, each};
use crate::search::simd::Vector;
use crate::symbols::SymbolSet;
use crate::tables::{CommonPeers, Group, GroupContents};
use crate::variables::Variable;

#[inline(always)]
pub fn narrow_group<V: Vector>(group: &Group, board: &mut LaneBoard<V>, scratch: &mut Scratch<V>) -> V {
    // The usual sizes of cages and units are compiled by themselves.
    let (failed, needed) = match group.variables.len() {
        2 if const { V::BITS == 16 } => narrow(Fixed::<2>, &mut [[V::zero(); 2]; 2], group, board),
        3 if const { V::BITS == 16 } => narrow(Fixed::<3>, &mut [[V::zero(); 2]; 3], group, board),
        4 if const { V::BITS == 16 } => narrow(Fixed::<4>, &mut [[V::zero(); 2]; 4], group, board),
        5 if const { V::BITS == 16 } => narrow(Fixed::<5>, &mut [[V::zero(); 2]; 5], group, board),
        6 if const { V::BITS == 16 } => narrow(Fixed::<6>, &mut [[V::zero(); 2]; 6], group, board),
        9 if const { V::BITS == 16 } && matches!(group.contents, GroupContents::All(_)) => {
            narrow(Fixed::<9>, &mut [[V::zero(); 2]; 9], group, board)
        }
        size => narrow(size, scratch.vectors(2 * size).as_chunks_mut().0, group, board),
    };
    clear_common_peers(&group.variables, &group.common_peers, needed, board, scratch);
    failed
}

/// Returns the symbols to blame, and those that the group needs. `room` has two vectors for each variable.
#[inline(always)]
fn narrow<V: Vector>(size: impl Length, room: &mut [[V; 2]], group: &Group, board: &mut LaneBoard<V>) -> (V, V) {
    let (variables, room) = (&group.variables[..size.get()], &mut room[..size.get()]);
    let [mut once, mut twice, mut placed, mut failed] = [V::zero(); 4];
    each!(size, |place| {
        let candidates = board[&variables[place]];
        (failed, placed) = (failed | (placed & candidates.decided()), placed | candidates.decided());
        (twice, once) = (twice | (once & candidates), once | candidates);
        room[place] = [candidates, V::zero()];
    });
    let needed = match &group.contents {
        GroupContents::All(all) => set(*all),
        GroupContents::Any => {
            let (held, wanted) = (once.size(), V::splat(size.get().min(V::BITS as usize + 1) as u64));
            failed = failed | !held.at_least(wanted);
            once & held.equal(wanted)
        }
        GroupContents::OneOf(sets) => {
            // The symbols that each of its units can place outside it.
            let mut elsewhere = !V::zero();
            for rest in &group.rests_of_units {
                elsewhere = elsewhere & board.union(rest);
            }
            narrow_to_sets(size, room, sets, [once, twice, placed, placed | (once & !elsewhere)])
        }
    };
    failed = failed | (needed & !once);
    let (open, lone, mut least) = (!placed, needed & !twice, !V::zero());
    each!(size, |place| {
        let (candidates, hidden) = (room[place][0], room[place][0] & lone);
        failed = failed | hidden.without_lowest();
        let kept = hidden | (hidden.is_zero() & ((candidates & open) | candidates.decided()));
        (board[&variables[place]], least) = (kept, least.min(kept));
    });
    (failed | (failed.is_zero() & least.is_zero()), needed)
}

/// Keeps the symbols of the sets that still fit, and returns those that are in every one. A variable that is the only
/// place for one of a set's symbols can use no other symbol of that set. If it is the only place for two, the set cannot fit.
///
/// `room` has each variable's candidates, and a zero in which to gather what it may keep. The tallies are the symbols
/// that have a place, that have several, that are placed, and that the group must hold.
#[inline(always)]
fn narrow_to_sets<V: Vector>(size: impl Length, room: &mut [[V; 2]], sets: &[SymbolSet], tallies: [V; 4]) -> V {
    let [once, twice, placed, required] = tallies;
    let (mut possible, mut needed) = (V::zero(), !V::zero());
    for &symbols in sets {
        let symbols = set::<V>(symbols);
        let (mut faults, lone) = ((symbols & !once) | (required & !symbols), symbols & !twice);
        each!(size, |place| faults = faults | (room[place][0] & lone).without_lowest());
        let (fits, fitting) = (faults.is_zero(), symbols & faults.is_zero());
        (possible, needed) = (possible | fitting, needed & (symbols | !fits));
        each!(size, |place| {
            let [candidates, kept] = &mut room[place];
            *kept = *kept | (fitting & (*candidates & lone).is_zero());
        });
    }
    each!(size, |place| {
        let [candidates, kept] = &mut room[place];
        *candidates = *candidates & (*kept | (possible & (!twice | placed)));
    });
    needed
}

/// Takes from a group's common peers the symbols that it needs, and has nowhere out of their sight.
/// Returns a mask of where that leaves some variable empty.
#[inline(always)]
pub fn clear_common_peers<V: Vector>(
    group: &[Variable],
    peers: &[CommonPeers],
    needed: V,
    board: &mut LaneBoard<V>,
    scratch: &mut Scratch<V>,
) -> V {
    if peers.is_empty() {
        return V::zero();
    }
    let threes = group.len().div_ceil(3);
    let unions = scratch.vectors(8 * threes).as_chunks_mut().0;
    match threes {
        1 if const { V::BITS == 16 } => clear(Fixed::<1>, unions, group, peers, needed, board),
        2 if const { V::BITS == 16 } => clear(Fixed::<2>, unions, group, peers, needed, board),
        3 if const { V::BITS == 16 } => clear(Fixed::<3>, unions, group, peers, needed, board),
        _ => clear(threes, unions, group, peers, needed, board),
    }
}

/// It takes the group's variables in threes. For each subset of a three, `unions` gets the symbols that the subset may
/// hold, and those that are not needed.
#[inline(always)]
fn clear<V: Vector>(
    threes: impl Length,
    unions: &mut [[V; 8]],
    group: &[Variable],
    peers: &[CommonPeers],
    needed: V,
    board: &mut LaneBoard<V>,
) -> V {
    let (unions, spare, mut least) = (&mut unions[..threes.get()], !needed, !V::zero());
    each!(threes, |three| {
        let mut held = [spare; 3];
        each!(Fixed::<3>, |step| held[step] = spare | board[&group[(3 * three + step).min(group.len() - 1)]]);
        let [first, second, third] = held;
        unions[three] =
            [spare, first, second, first | second, third, first | third, second | third, first | second | third];
    });
    for CommonPeers { variables, unseen } in peers {
        let mut kept = V::zero();
        each!(threes, |three| kept = kept | unions[three][(unseen >> (3 * three)) as usize % 8]);
        let [one, other] = [board[&variables[0]] & kept, board[&variables[1]] & kept];
        (board[&variables[0]], board[&variables[1]], least) = (one, other, least.min(one.min(other)));
    }
    least.is_zero()
}
