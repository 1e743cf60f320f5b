//! Where a rule states itself in primitives.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::machine::{Lazy, Machine, Unfolded};
use crate::constraint::{Constraint, Propagator, Relation};
use crate::layout::{Layout, Square};
use crate::symbols::{MAX_VALUE, SymbolSet};

/// Collects the primitives of one rule instance.
pub struct Post<'a> {
    layout: &'a Layout,
    /// Each with its own name, if the clue's title will not do.
    pub(super) constraints: Vec<(Constraint, Option<Arc<str>>)>,
    /// The steps left to this puzzle for making tables and automata.
    pub(super) allowance: usize,
}

impl<'a> Post<'a> {
    pub(super) fn new(layout: &'a Layout, allowance: usize) -> Self {
        Self { layout, constraints: Vec::new(), allowance }
    }

    /// The board that the rule is for.
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    pub(crate) fn add(&mut self, constraint: Constraint) {
        self.constraints.push((constraint, None));
    }

    pub(crate) fn add_named(&mut self, name: &str, constraint: Constraint) {
        self.constraints.push((constraint, Some(name.into())));
    }

    /// The square's value passes a test.
    pub fn allow(&mut self, square: Square, test: impl Fn(i64) -> bool) {
        self.add(Constraint::Allowed { square, symbols: self.layout.symbols().matching(test) });
    }

    /// The squares are a unit: no two hold the same symbol.
    pub fn distinct(&mut self, squares: &[Square]) {
        if self.can_differ(squares) {
            self.add(Constraint::Distinct(squares.to_vec()));
        }
    }

    /// Nothing satisfies the rule. The square is the one to blame.
    pub(crate) fn never(&mut self, square: Square) {
        self.allow(square, |_| false);
    }

    /// Whether the squares could be a unit. If not, it posts that nothing satisfies the rule.
    fn can_differ(&mut self, squares: &[Square]) -> bool {
        let can = squares.len() <= self.layout.symbols().count()
            && (1..squares.len()).all(|place| !squares[..place].contains(&squares[place]));
        if !can {
            self.never(squares[0]);
        }
        can
    }

    /// The squares differ, and together hold one of the sets.
    pub(crate) fn combinations(&mut self, squares: &[Square], sets: Vec<SymbolSet>) {
        if sets.is_empty() {
            self.never(squares[0]);
        } else if self.can_differ(squares) {
            self.add(Constraint::Combinations { squares: squares.to_vec(), sets: sets.into() });
        }
    }

    /// The values add to the total.
    pub(crate) fn total(&mut self, squares: &[Square], total: i64) {
        self.sum(squares.iter().map(|&square| (square, 1)), total..=total);
    }

    /// The values differ, and add to the total.
    pub(crate) fn distinct_total(&mut self, squares: &[Square], total: i64) {
        if !(0..=MAX_VALUE * squares.len() as i64).contains(&total) {
            self.never(squares[0]);
        } else if self.can_differ(squares) {
            self.add(Constraint::DistinctSum { squares: squares.to_vec(), total });
        }
    }

    /// The machine accepts the squares, in order.
    pub(super) fn machine(&mut self, squares: &[Square], machine: impl Machine) {
        let values = self.layout.symbols().values();
        self.machine_on_each(&[squares.to_vec()], machine, |machine| Lazy { machine, values: values.to_vec() });
    }

    /// The machine accepts each tuple; all are of one length. `lazy` stands in if it is too large to unfold.
    pub(super) fn machine_on_each<M: Machine, P: Propagator + 'static>(
        &mut self,
        tuples: &[Vec<Square>],
        machine: M,
        lazy: impl FnOnce(M) -> P,
    ) {
        let symbols = self.layout.symbols();
        let Some(length) = tuples.first().map(Vec::len) else { return };
        match Unfolded::new(&machine, symbols, length, &mut self.allowance) {
            Some(unfolded) => tuples.iter().for_each(|tuple| self.add(unfolded.on(tuple.clone()))),
            None => {
                let propagator: Arc<dyn Propagator> = Arc::new(lazy(machine));
                for squares in tuples.iter().cloned() {
                    self.add(Constraint::Own { squares, propagator: Arc::clone(&propagator) });
                }
            }
        }
    }

    /// The two values of each pair pass a test.
    pub fn pairs(&mut self, pairs: impl IntoIterator<Item = [Square; 2]>, test: impl Fn(i64, i64) -> bool) {
        let relation = Arc::new(Relation::new(self.layout.symbols(), &test));
        for squares in pairs {
            if squares[0] == squares[1] {
                self.allow(squares[0], |value| test(value, value));
            } else {
                self.add(Constraint::Pair { squares, relation: Arc::clone(&relation) });
            }
        }
    }

    /// The values, each times its weight, add to a total in the range.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Square, i64)>, total: RangeInclusive<i64>) {
        let mut weights: BTreeMap<Square, i64> = BTreeMap::new();
        for (square, weight) in terms {
            *weights.entry(square).or_default() += weight;
        }
        // Engines get a range that the terms can reach, so that their arithmetic cannot overflow.
        let values = self.layout.symbols().values();
        let ends = weights
            .values()
            .map(|weight| [values[0], values[values.len() - 1]].map(|value| weight.saturating_mul(value)));
        let reach =
            |pick: fn(i64, i64) -> i64| ends.clone().map(|[one, other]| pick(one, other)).fold(0, i64::saturating_add);
        let total = reach(i64::min).max(*total.start())..=reach(i64::max).min(*total.end());
        let first = weights.keys().next().copied().unwrap_or(Square::new(0));
        weights.retain(|_, weight| *weight != 0);
        if total.is_empty() {
            self.never(first);
        } else if !weights.is_empty() {
            self.add(Constraint::Sum { terms: weights.into_iter().collect(), total });
        }
    }

    /// The number of squares whose values pass a test is in the range.
    pub fn count(&mut self, squares: &[Square], test: impl Fn(i64) -> bool, count: RangeInclusive<usize>) {
        self.add(Constraint::Count { squares: squares.to_vec(), symbols: self.layout.symbols().matching(test), count });
    }

    /// A propagator of the rule's own, for what no primitive can state.
    pub fn propagator(&mut self, squares: &[Square], propagator: impl Propagator + 'static) {
        self.add(Constraint::Own { squares: squares.to_vec(), propagator: Arc::new(propagator) });
    }
}
