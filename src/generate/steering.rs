//! Changes a draft's clues, to do without givens or to reach a level.

use super::clues::Bias;
use super::construction::Construction;
use super::draft::Draft;
use super::error::Attempt;
use crate::layout::Square;

/// On a board of more squares, drafts take too long to compile for clues to be redrawn until no given is needed.
const MAX_BARE_BOARD: usize = 400;
/// How often clues are redrawn where a draft with no givens is in doubt.
const BARE_ROUNDS: usize = 12;
/// In each of those rounds, clues are redrawn at one in so many of the doubtful squares.
const DOUBTS_PER_REDRAWING: usize = 10;
/// How often clues are redrawn in the hope of doing without one given.
const TRIES_PER_GIVEN: usize = 8;
/// Excess givens are not traded for clues if they fill more than this percentage of the board.
const MAX_REPLACED_SHARE: usize = 12;

impl Construction<'_> {
    /// If the variant usually has no givens, removes them all, and redraws clues wherever that leaves doubt. It costs far
    /// less than digging. If it fails, the draft keeps its givens and gets the stronger clues.
    pub(super) fn remove_all_givens(&mut self, draft: &mut Draft) -> Attempt<bool> {
        let plan = self.plan;
        if draft.clues.is_empty() || self.plan.usual_givens() != Some(0) || *plan.goal.givens.start() > 0 {
            return Ok(false);
        }
        if plan.frame.layout().square_count() > MAX_BARE_BOARD && !plan.is_finishing {
            return Ok(false);
        }
        let mut bare = draft.without(&Vec::from_iter(plan.orbits.iter().chain(&plan.layer_orbits).map(Vec::as_slice)));
        let mut has_changed = true;
        for _ in 0..BARE_ROUNDS {
            if has_changed && self.admits(&mut bare)? {
                *draft = bare;
                return Ok(true);
            } else if !self.has_spare_effort() {
                break;
            }
            let layout = plan.frame.layout();
            let doubtful = bare.doubtful.iter().filter_map(|&square| layout.squares_under(square).first().copied());
            let mut anchors = self.random.shuffled(doubtful);
            anchors.truncate(anchors.len().div_ceil(DOUBTS_PER_REDRAWING));
            let redrawn = self.redraw(&bare, &anchors, Bias::Easier)?;
            has_changed = redrawn.is_some();
            bare = redrawn.unwrap_or(bare);
        }
        (draft.variant, draft.clues) = (bare.variant, bare.clues);
        self.renew_spare_effort();
        Ok(false)
    }

    /// How many givens a draft has beyond its variant's usual number.
    pub(super) fn excess_givens(&self, draft: &Draft) -> usize {
        let usual = self.plan.usual_givens().filter(|_| !draft.clues.is_empty()).unwrap_or(usize::MAX);
        let allowed = usual.max(*self.plan.goal.givens.start()).max(self.plan.fixed.len());
        draft.given_count().saturating_sub(allowed.min(*self.plan.goal.givens.end()))
    }

    /// If the variant usually has few givens, trades the excess for stronger clues.
    pub(super) fn replace_givens(&mut self, draft: &mut Draft) -> Attempt<()> {
        let most = MAX_REPLACED_SHARE * self.plan.frame.layout().square_count();
        if !(1..=most).contains(&(self.excess_givens(draft) * 100)) {
            return Ok(());
        }
        let given = self.plan.orbits.iter().filter(|orbit| draft.givens[orbit[0].index()].is_some());
        let mut has_changed = false;
        for orbit in self.random.shuffled(given) {
            for tries in 0..TRIES_PER_GIVEN {
                if self.excess_givens(draft) == 0 || !self.has_spare_effort() {
                    break;
                }
                let mut bare = draft.clone();
                orbit.iter().for_each(|square| bare.givens[square.index()] = None);
                // A clue drawn for another given may have made this one needless too.
                let trial = if tries == 0 && has_changed {
                    Some(bare)
                } else {
                    self.redraw(&bare, &[orbit[tries % orbit.len()]], Bias::Easier)?
                };
                if let Some(mut changed) = trial
                    && self.admits(&mut changed)?
                {
                    (*draft, has_changed) = (changed, true);
                    break;
                }
            }
        }
        // The new clues may have made yet other givens needless.
        if self.plan.goal.minimal { self.dig(draft, &[]) } else { Ok(()) }
    }

    /// A draft with other clues or givens, if it has any that can change and is then still a good puzzle.
    pub(super) fn changed(&mut self, draft: &Draft) -> Attempt<Option<Draft>> {
        // A new clue could rule out the rival that pins another.
        let can_redraw = draft.pins.is_empty() && (0..self.plan.invented.len()).any(|at| self.plan.is_adjustable(at));
        let movable = draft.given_count().saturating_sub(self.plan.fixed.len());
        if can_redraw && (movable <= self.plan.usual_givens().unwrap_or(0) || self.random.below(2) == 0) {
            self.redrawn(draft)
        } else if movable > 0 || !self.plan.layer_orbits.is_empty() {
            self.swapped(draft).map(Some)
        } else {
            Ok(None)
        }
    }

    /// A draft with other clues somewhere, if it is still a good puzzle.
    fn redrawn(&mut self, draft: &Draft) -> Attempt<Option<Draft>> {
        for _ in 0..TRIES_PER_GIVEN {
            let anchor = Square::new(self.random.below(self.plan.frame.layout().square_count()));
            let bias = if self.random.below(2) == 0 { Bias::Harder } else { Bias::Neither };
            if let Some(mut changed) = self.redraw(draft, &[anchor], bias)?
                && self.admits(&mut changed)?
            {
                self.dig(&mut changed, &[])?;
                return Ok(Some(changed));
            }
        }
        Ok(None)
    }
}
