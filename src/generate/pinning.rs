//! Chooses clues so that the puzzle would have a second solution without any one of them.
//!
//! Each clue that stays is the only one to rule out some [rival](super::rivals), whose squares then never get a given.
//! That holds whatever else is taken away, so it needs no search, and it works at every level.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;

use super::construction::Construction;
use super::draft::Draft;
use super::error::Attempt;
use crate::constraint::Constraint;
use crate::layout::Square;
use crate::rules::Placement;

/// Denser clues, such as the sums round a sandwich, overlap so much that few could stay. For each hundred squares.
const MAX_DENSITY: usize = 16;
/// How many orders of the clues are tried, for the one that keeps most.
const ORDERS: usize = 6;
/// A rival that breaks more clues is unlikely to be left with just one.
const MAX_BROKEN: usize = 3;

/// The squares in which a rival differs, and the places of the clues that rule it out.
struct Witness {
    squares: Vec<Square>,
    broken: Vec<usize>,
}

impl Construction<'_> {
    fn can_pin(&self, place: usize) -> bool {
        let is_sparse = matches!(self.plan.invented[place].proposing.placement, Placement::Scattered(..=MAX_DENSITY));
        // At the first levels few of those would be needed anyway.
        (is_sparse || self.plan.is_easy()) && self.plan.is_removable(place)
    }

    /// Takes from a full draft the clues that cannot be pinned, and the givens that would make the others needless.
    /// It does nothing where that would leave too few clues, or where few givens matter more.
    pub(super) fn pin_clues(&mut self, draft: &mut Draft) -> Attempt<()> {
        let plan = self.plan;
        let wants_few_givens = plan.usual_givens.is_some() || *plan.goal.givens.end() < usize::MAX;
        let candidates = (0..draft.clues.len()).filter(|&clue| self.can_pin(draft.clues[clue].request)).collect_vec();
        if candidates.is_empty() || wants_few_givens || !plan.frame.layout().layers().is_empty() {
            return Ok(());
        }
        let witnesses = self.witnesses(draft);
        let kinds = |clues: &[usize]| clues.iter().map(|&clue| draft.clues[clue].request).unique().count();
        let size = |clue: usize| draft.clues[clue].squares().count();
        let enough = if plan.is_easy() { 2 } else { usize::MAX };
        let chosen = (0..ORDERS).map(|_| {
            let mut order = self.random.shuffled(candidates.iter().copied());
            order.sort_by_cached_key(|&clue| Reverse(size(clue) + self.random.below(3)));
            needed(&order, &witnesses)
        });
        let chosen = chosen.max_by_key(|clues| (kinds(clues), clues.iter().map(|&clue| size(clue)).sum::<usize>()));
        let Some(chosen) = chosen
            .filter(|clues| kinds(clues) == kinds(&candidates) && clues.len() > (candidates.len() / 3).min(enough))
        else {
            return Ok(());
        };
        let pin = |&clue: &usize| {
            let witness = witnesses.iter().find(|witness| sole(witness, &chosen) == Some(clue))?;
            Some((Rc::clone(&draft.clues[clue]), witness.squares.clone()))
        };
        let mut pins = chosen.iter().filter_map(pin).collect_vec();
        let goes = candidates.iter().filter(|clue| !chosen.contains(clue)).map(|&clue| Rc::clone(&draft.clues[clue]));
        *draft = self.without_clues(draft, &goes.collect_vec())?;

        let without = |construction: &mut Self, draft: &Draft, pins: &[(_, Vec<Square>)]| {
            let is_met = |orbit: &&[Square]| pins.iter().any(|pin| pin.1.iter().any(|square| orbit.contains(square)));
            Ok(construction.blanked(draft, &plan.orbits.iter().map(Vec::as_slice).filter(is_met).collect_vec()))
        };
        self.strip(draft, &pins, pins.len(), without, |_, _| false)?;
        pins.retain(|(_, squares)| squares.iter().all(|square| draft.givens[square.index()].is_none()));
        draft.pins = pins.into();
        Ok(())
    }

    /// The rivals that break a few clues that can be pinned, and nothing else.
    fn witnesses(&mut self, draft: &Draft) -> Vec<Witness> {
        let (variant, layout, owners) = (&draft.variant, draft.variant.layout(), self.owners(draft));
        let owner = |clue: usize| owners[variant.rule_places()[clue]];
        // Rivals keep the frame's units already.
        let unsure = variant
            .graph()
            .posted()
            .filter(|posted| owner(posted.clue).is_some() || !matches!(posted.constraint, Constraint::Distinct(_)));
        let reach = |clue: usize| (clue, layout.set_of(variant.clues()[clue].squares().iter().copied()));
        let unsure = unsure.map(|posted| posted.clue).dedup().map(reach).collect_vec();
        let rivals = self.rivals(draft).all.clone();
        self.effort += 10 * rivals.len() as u64;
        let witness = |rival: &Vec<(Square, _)>| {
            let (mut filling, mut broken) = (draft.givens.clone(), Vec::new());
            rival.iter().for_each(|&(square, symbol)| filling[square.index()] = Some(symbol));
            let squares = rival.iter().map(|&(square, _)| square).collect_vec();
            (!squares.iter().any(|square| self.plan.fixed.contains(square))).then_some(())?;
            for (clue, _) in unsure.iter().filter(|(_, reach)| squares.iter().any(|at| reach.contains(at.index()))) {
                if !variant.clues()[*clue].rule().violations(layout, &filling).is_empty() {
                    let owner = owner(*clue).filter(|&owner| self.can_pin(draft.clues[owner].request))?;
                    broken.extend((!broken.contains(&owner)).then_some(owner));
                    (broken.len() <= MAX_BROKEN).then_some(())?;
                }
            }
            Some(Witness { squares, broken })
        };
        rivals.iter().filter_map(witness).collect()
    }
}

/// The one of some clues that rules a rival out, if there is just one.
fn sole(witness: &Witness, clues: &[usize]) -> Option<usize> {
    witness.broken.iter().copied().filter(|clue| clues.contains(clue)).exactly_one().ok()
}

/// Takes each clue in turn, unless that would leave some clue with no rival that it alone rules out.
fn needed(order: &[usize], witnesses: &[Witness]) -> Vec<usize> {
    let mut chosen = Vec::new();
    for &clue in order {
        chosen.push(clue);
        let soles = witnesses.iter().filter_map(|witness| sole(witness, &chosen)).collect_vec();
        if !chosen.iter().all(|clue| soles.contains(clue)) {
            chosen.pop();
        }
    }
    chosen
}
