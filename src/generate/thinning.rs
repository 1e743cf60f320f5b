//! Takes away the clues that a draft does not need.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;

use super::construction::Construction;
use super::draft::{Draft, Invented};
use super::error::Attempt;
use super::goal::{LAST_LEVEL, PLAIN_LEVEL};

/// The fewest clues that are kept for the sake of a high level.
const MIN_CLUES: usize = 3;

impl Construction<'_> {
    /// Takes clues away, the smallest first, until the draft needs all that are left or `is_done`. If it `keeps_goal`,
    /// a clue also stays if the draft would miss its goal without it.
    fn thin(&mut self, draft: &mut Draft, keeps_goal: bool, is_done: impl Fn(&Self, &Draft) -> bool) -> Attempt<()> {
        let removable =
            draft.clues.iter().filter(|clue| self.plan.is_removable(clue.request) && !draft.is_pinned(clue));
        let mut order = self.random.shuffled(removable.cloned());
        order.sort_by_key(|clue| clue.proposals[0].squares().len());
        let without = |construction: &mut Self, draft: &Draft, gone: &[Rc<Invented>]| {
            let count = |clues: &[Rc<Invented>], request| clues.iter().filter(|clue| clue.request == request).count();
            if gone.iter().any(|clue| count(gone, clue.request) == count(&draft.clues, clue.request)) {
                return Ok(None);
            }
            let mut fewer = construction.without_clues(draft, gone)?;
            // A minimal draft is admitted for its one solution alone, however hard it has become.
            if keeps_goal && construction.plan.goal.minimal && construction.ceiling.is_some() {
                construction.rate(&mut fewer)?;
                return Ok((construction.distance(&fewer) == 0).then_some(fewer));
            }
            Ok(Some(fewer))
        };
        let is_slow_to_refuse = self.ceiling > Some(PLAIN_LEVEL) && self.ceiling < Some(LAST_LEVEL);
        let stride = if is_slow_to_refuse { 1 } else { order.len() / 8 };
        self.strip(draft, &order, stride, without, is_done)
    }

    /// Takes clues away until the draft is hard enough.
    pub(super) fn thin_to_level(&mut self, draft: &mut Draft) -> Attempt<()> {
        self.thin(draft, false, |construction, draft| {
            !construction.plan.goal.minimal && (construction.distance(draft) == 0 || construction.should_start_again())
        })
    }

    /// Takes away each clue that the level can do without. The last level has no upper bound, and would leave puzzles
    /// that only a search can solve.
    pub(super) fn drop_idle_clues(&mut self, draft: &mut Draft) -> Attempt<()> {
        if self.ceiling == Some(LAST_LEVEL) || self.plan.has_pattern {
            return Ok(());
        }
        self.renew_effort();
        self.thin(draft, true, |construction, _| {
            construction.ceiling > Some(PLAIN_LEVEL) && !construction.has_spare_effort()
        })
    }

    /// Keeps the largest clues of each rule: half as many for each setback. That leaves more to the givens.
    pub(super) fn halve_clues(&mut self, draft: &mut Draft) -> Attempt<()> {
        if self.setbacks == 0 || draft.clues.is_empty() {
            return Ok(());
        }
        let mut gone = Vec::new();
        for place in (0..self.plan.invented.len()).filter(|&place| self.plan.is_removable(place)) {
            let mut own = self.random.shuffled(draft.clues.iter().filter(|clue| clue.request == place));
            own.sort_by_key(|clue| Reverse(clue.proposals[0].squares().len()));
            let kept = (own.len() >> self.setbacks.min(16)).max(MIN_CLUES.div_ceil(self.plan.invented.len()));
            gone.extend(own.into_iter().skip(kept).cloned());
        }
        *draft = self.without_clues(draft, &gone)?;
        Ok(())
    }

    /// How many of the invented rules have no clue that the draft needs. Among few givens, a rule on its own is needed.
    pub(super) fn idle_rules(&mut self, draft: &Draft) -> Attempt<usize> {
        let (plan, mut idle) = (self.plan, 0);
        let is_chosen = |&place: &usize| {
            let request = &plan.invented[place];
            !plan.is_tiling(place) && !matches!(request.count, Some(0 | usize::MAX)) && !plan.is_finishing
        };
        for place in (0..plan.invented.len()).filter(is_chosen).filter(|_| plan.invented.len() > 1 || plan.is_easy()) {
            let own = draft.clues.iter().filter(|clue| clue.request == place).cloned().collect_vec();
            if own.is_empty() {
                idle += 1;
            } else if !own.iter().any(|clue| draft.is_pinned(clue)) && self.ceiling <= Some(PLAIN_LEVEL) {
                let mut without = self.without_clues(draft, &own)?;
                idle += usize::from(self.admits(&mut without)?);
            }
        }
        Ok(idle)
    }
}
