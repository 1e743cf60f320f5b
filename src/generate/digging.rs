//! Takes givens away, and swaps them for others.

use super::construction::Construction;
use super::draft::Draft;
use super::error::Attempt;
use super::goal::{LAST_LEVEL, MAX_UNRATED_BOARD, PLAIN_LEVEL};
use crate::layout::Square;
use crate::rules::Spot;

/// A puzzle with a larger share of givens looks half done, whatever its rating. In per cent.
pub const MAX_GIVEN_SHARE: usize = 45;
/// The same for cages at the first level and the second, which would have little to do among more givens.
const MAX_CAGED_SHARES: [usize; 2] = [32, 22];
/// How many choices of givens are tried whole among easy cages, before they are taken away a few at a time.
const MAX_DEALS: usize = 8;
/// Once so many givens in a row have proved to be needed, few of the rest could go.
const MAX_REFUSALS: usize = 3;

impl<'plan> Construction<'plan> {
    /// Takes items out of a draft, in order, keeping those that it cannot do without. It tries many at once while
    /// that works, starting with `stride`, and stops early once the draft `is_done`. It leaves the draft rated.
    pub(super) fn strip<Item>(
        &mut self,
        draft: &mut Draft,
        mut items: &[Item],
        mut stride: usize,
        without: impl Fn(&mut Self, &Draft, &[Item]) -> Attempt<Option<Draft>>,
        is_done: impl Fn(&Self, &Draft) -> bool,
    ) -> Attempt<()> {
        let mut has_just_gained = false;
        self.refusals = 0;
        // A minimal puzzle must try every item, and a plain one is cheap enough to.
        let is_plain = draft.clues.is_empty() && self.plan.layer_orbits.is_empty();
        let may_give_up = !self.plan.goal.minimal && !is_plain;
        while !(items.is_empty() || is_done(self, draft) || (may_give_up && self.is_out_of_effort())) {
            stride = stride.clamp(1, items.len());
            if let Some(mut changed) = without(self, draft, &items[..stride])?
                && !self.has_rival(&changed)
                && self.admits(&mut changed)?
                && (self.plan.goal.minimal || self.distance(draft) > 0 || self.distance(&changed) == 0)
            {
                (*draft, self.refusals) = (changed, 0);
                items = &items[stride..];
                stride = if std::mem::replace(&mut has_just_gained, true) {
                    stride + stride.div_ceil(2)
                } else {
                    stride.div_ceil(2)
                };
            } else {
                items = &items[usize::from(stride == 1)..];
                self.refusals += usize::from(stride == 1);
                (stride, has_just_gained) = (stride / 2, false);
            }
        }
        if draft.rating.is_none() {
            self.rate(draft)?;
        }
        Ok(())
    }

    /// Makes a puzzle of a full draft.
    pub(super) fn dig_all(&mut self, draft: &mut Draft) -> Attempt<()> {
        if self.setbacks == 0 && self.remove_all_givens(draft)? {
            return self.thin_to_level(draft);
        }
        let is_staged = self.digs_in_stages();
        self.ceiling = if is_staged { Some(PLAIN_LEVEL) } else { self.ceiling };
        self.pin_clues(draft)?;
        self.dig_layers(draft)?;
        self.dig(draft, &[])?;
        self.ceiling = self.plan.goal.ceiling;
        if is_staged {
            self.dig(draft, &[])?;
        }
        if self.setbacks == 0 {
            self.replace_givens(draft)?;
        }
        self.thin_to_level(draft)
    }

    /// Suppositions on clues and layers are slow to try. So most givens go without them, and the rest only until the
    /// level is met.
    fn digs_in_stages(&self) -> bool {
        let is_plain = self.plan.invented.is_empty() && self.plan.layer_orbits.is_empty();
        self.ceiling > Some(PLAIN_LEVEL) && !self.plan.goal.minimal && !is_plain
    }

    /// A draft with some orbits blank, unless that leaves too few givens.
    pub(super) fn blanked(&self, draft: &Draft, orbits: &[&[Square]]) -> Option<Draft> {
        let goal = &self.plan.goal;
        Some(draft.without(orbits)).filter(|draft| goal.minimal || draft.given_count() >= *goal.givens.start())
    }

    /// Blanks what it can of the layers. They go before the digits, so that few are left.
    fn dig_layers(&mut self, draft: &mut Draft) -> Attempt<()> {
        let orbits = self.plan.layer_orbits.iter().map(Vec::as_slice);
        let mut order = self.random.shuffled(orbits.filter(|orbit| draft.givens[orbit[0].index()].is_some()));
        // A layer's lowest value, such as no shade or no border, makes the poorest given.
        order.sort_by_key(|orbit| orbit.iter().any(|square| draft.solution[square.index()].index() > 0));
        let without = |_: &mut Self, draft: &Draft, orbits: &[&[Square]]| Ok(Some(draft.without(orbits)));
        if order.is_empty() { Ok(()) } else { self.strip(draft, &order, order.len(), without, |_, _| false) }
    }

    /// Blanks what digits it can, and tries the orbits in `last` after all others.
    pub(super) fn dig(&mut self, draft: &mut Draft, last: &[&[Square]]) -> Attempt<()> {
        let (plan, goal) = (self.plan, &self.plan.goal);
        if self.digs_unrated(draft) {
            self.dig_unrated(draft, last)?;
            return if draft.rating.is_none() { self.rate(draft) } else { Ok(()) };
        }
        let caged_share = self.ceiling.filter(|_| plan.needs_givens() && plan.is_tiled());
        let caged_share = caged_share.map(|ceiling| MAX_CAGED_SHARES[usize::from(ceiling.number()) - 1]);
        if let Some(share) = caged_share
            && self.deal_givens(draft, share)?
        {
            return Ok(());
        }
        let order = self.digging_order(draft, last);
        // Where there are other clues, setters give as few digits as they can.
        let goes_deep = goal.is_sparing || (!draft.clues.is_empty() && !self.digs_in_stages() && caged_share.is_none());
        let tries_all = goal.is_sparing || plan.usual_givens.is_some() || !plan.layer_orbits.is_empty();
        let stride = match caged_share {
            _ if !last.is_empty() || self.digs_in_stages() => 1,
            Some(share) => (order.len() * (100 - share)).div_ceil(100),
            None if draft.clues.is_empty() => order.len() * 2 / 5,
            None => order.len() * 3 / 4,
        };
        let without =
            |construction: &mut Self, draft: &Draft, orbits: &[&[Square]]| Ok(construction.blanked(draft, orbits));
        let is_done = |construction: &Self, draft: &Draft| {
            let is_hard_enough = construction.distance(draft) == 0 || construction.ceiling != goal.ceiling;
            let may_gain = construction.has_spare_effort() && (tries_all || construction.refusals < MAX_REFUSALS);
            !(goal.minimal || (goes_deep && may_gain))
                && draft.given_count() * 100
                    <= caged_share.unwrap_or(MAX_GIVEN_SHARE) * plan.frame.layout().square_count()
                && is_hard_enough
        };
        self.strip(draft, &order, stride, without, is_done)?;
        // Digits that came back, or new clues, may have made a layer's given needless.
        if goal.minimal { self.dig_layers(draft) } else { Ok(()) }
    }

    /// Logic makes so much of clues that few drafts reach the last level, even with no given to spare. Rating is slow
    /// there, so it waits until every given that can go has gone.
    fn digs_unrated(&self, draft: &Draft) -> bool {
        let (goal, layout) = (&self.plan.goal, draft.variant.layout());
        self.ceiling == Some(LAST_LEVEL)
            && goal.level == self.ceiling
            && !goal.minimal
            && layout.answer_count() <= MAX_UNRATED_BOARD
            && !draft.variant.graph().has_only_units()
    }

    /// Blanks each orbit that one solution can do without.
    fn dig_unrated(&mut self, draft: &mut Draft, last: &[&[Square]]) -> Attempt<()> {
        let (order, ceiling) = (self.digging_order(draft, last), self.ceiling.take());
        let without =
            |construction: &mut Self, draft: &Draft, orbits: &[&[Square]]| Ok(construction.blanked(draft, orbits));
        let dug = self.strip(draft, &order, order.len() / 8, without, |_, _| false);
        self.ceiling = ceiling;
        dug
    }

    /// Tries whole choices of givens that fill a share of the board, in per cent, and says whether one met the goal.
    /// About every other one does, while mending one that does not takes dozens of ratings.
    fn deal_givens(&mut self, draft: &mut Draft, share: usize) -> Attempt<bool> {
        let most = share * self.plan.frame.layout().square_count() / 100;
        for _ in 0..if draft.given_count() > 2 * most { MAX_DEALS } else { 0 } {
            let (mut order, mut left) = (self.digging_order(draft, &[]), draft.given_count());
            order.retain(|orbit| {
                let goes = left > most;
                left = left.saturating_sub(orbit.len());
                goes
            });
            if let Some(mut dealt) = self.blanked(draft, &order)
                && self.admits(&mut dealt)?
                && self.distance(&dealt) == 0
            {
                *draft = dealt;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The orbits that have givens, in the order in which they should go.
    fn digging_order<'a>(&mut self, draft: &Draft, last: &[&'a [Square]]) -> Vec<&'a [Square]>
    where
        'plan: 'a,
    {
        let plan = self.plan;
        let given = plan.orbits.iter().map(Vec::as_slice).filter(|orbit| draft.givens[orbit[0].index()].is_some());
        let mut order = self.random.shuffled(given.filter(|orbit| !last.contains(orbit)));
        if !draft.clues.is_empty() {
            let worth = self.worth_of_givens(draft);
            order.sort_by_key(|orbit| worth[orbit[0].index()]);
        }
        order.extend(last);
        order
    }

    /// For each square, how late its given should go. A digit spoils the look of a line or a shape, and the first digit
    /// in a cage does more than the second.
    fn worth_of_givens(&mut self, draft: &Draft) -> Vec<usize> {
        let mut worth = vec![1; draft.givens.len()];
        let all = draft.clues.iter().flat_map(|clue| &clue.proposals);
        for cage in
            all.clone().filter(|clue| matches!(clue.spots[..], [Spot::Outline(_), _, ..]) && self.plan.is_tiled())
        {
            let square = cage.squares()[self.random.below(cage.squares().len())];
            worth[square.index()] = 2 + usize::from(cage.squares().len() > 2);
        }
        for spot in all.flat_map(|clue| &clue.spots) {
            if let Spot::Middle(square) = spot {
                worth[square.index()] = 0;
            }
        }
        worth
    }

    /// A draft with a few givens restored, and then as many others taken away as that allows.
    pub(super) fn swapped(&mut self, draft: &Draft) -> Attempt<Draft> {
        let blank = self.plan.orbits.iter().map(Vec::as_slice).filter(|orbit| draft.givens[orbit[0].index()].is_none());
        let is_free =
            |orbit: &&[Square]| draft.pins.iter().flat_map(|pin| &pin.1).all(|square| !orbit.contains(square));
        let mut restored = self.random.shuffled(blank.filter(is_free));
        restored.truncate(self.random.within(1..=3));
        let mut changed = Draft { rating: None, ..draft.clone() };
        for square in restored.iter().copied().flatten() {
            changed.givens[square.index()] = Some(draft.solution[square.index()]);
        }
        self.effort += draft.givens.len() as u64;
        if !self.digs_unrated(draft) {
            self.dig(&mut changed, &restored)?;
            return Ok(changed);
        }
        self.dig_unrated(&mut changed, &restored)?;
        if changed.givens == draft.givens {
            return Ok(draft.clone());
        }
        self.rate(&mut changed)?;
        Ok(changed)
    }
}
