//! When a depth-first search should start again. Its first guesses matter most, and were made with the least knowledge.

use super::options::UNIT;

/// The derived constraints are usually taken up at the same point, and blame is then gathered afresh.
const FIRST_REVIEW: u64 = 60 * UNIT;
/// A search that has finished more than this share of its tree is not restarted, unless it has stalled.
const MAX_DISCARDED: f64 = 0.2;
/// It has stalled if, at the pace of its own latest turns, the rest would take this many times the work of all methods so far.
/// First guesses that fail at once can account for most of a tree, and for hardly any of its work.
const STALLED_FACTOR: f64 = 10.0;

/// Reviews a search each time that its work doubles.
#[derive(Default)]
pub struct Restarts {
    work: u64,
    /// At the last review, the work so far and the share of the tree that was done.
    reviewed: (u64, f64),
    /// The part of the work since then that went to the tree, and not to the methods that take turns with it.
    tree_work: u64,
}

impl Restarts {
    /// Takes in a slice of work, after which this share of the tree is `done`, and says whether to restart.
    /// If so, the next review counts progress from 0.
    pub fn is_due(&mut self, work: u64, is_on_tree: bool, done: f64) -> bool {
        self.work += work;
        self.tree_work += if is_on_tree { work } else { 0 };
        if self.work < FIRST_REVIEW.max(2 * self.reviewed.0) {
            return false;
        }
        let (progress, tree_work) = (done - self.reviewed.1, std::mem::take(&mut self.tree_work) as f64);
        let has_stalled = (1.0 - done) * tree_work > STALLED_FACTOR * self.work as f64 * progress;
        let is_due = done < MAX_DISCARDED || has_stalled;
        self.reviewed = (self.work, if is_due { 0.0 } else { done });
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The slices after which a search restarts, if one in `turns` goes to a tree that is so far done after so many of its own.
    fn restarts(turns: u64, done: impl Fn(f64) -> f64) -> Vec<u64> {
        let (mut restarts, mut own) = (Restarts::default(), 0.0);
        let is_due = |slice: &u64| {
            own += f64::from(slice.is_multiple_of(turns));
            let is_due = restarts.is_due(FIRST_REVIEW, slice.is_multiple_of(turns), done(own));
            own *= f64::from(!is_due);
            is_due
        };
        (1..=64).filter(is_due).collect()
    }

    #[test]
    fn a_search_restarts_until_it_gets_on() {
        assert_eq!(restarts(1, |own| own / 70.0), [1, 2, 4, 8, 16]);
        assert!(restarts(1, |own| (0.3 + own / 20.0).min(1.0)).is_empty());
    }

    #[test]
    fn quick_failures_at_the_start_do_not_hide_a_stall() {
        assert_eq!(restarts(1, |own| 0.7 + own / 1e6), [2, 8, 32]);
    }

    #[test]
    fn the_turns_of_other_methods_do_not_make_a_stall() {
        assert!(restarts(32, |own| 0.5 + own / 500.0).is_empty());
    }
}
