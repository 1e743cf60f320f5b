//! Where a rule states itself in primitives.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::constraint::{Constraint, Propagator, Relation};
use crate::layout::{Layout, Square};

/// Collects the primitives of one rule instance.
pub struct Post<'a> {
    layout: &'a Layout,
    /// Each with its own name, if the clue's title will not do.
    pub(super) constraints: Vec<(Constraint, Option<Arc<str>>)>,
}

impl<'a> Post<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        Self { layout, constraints: Vec::new() }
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
        self.add(Constraint::Distinct(squares.to_vec()));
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
        self.add(Constraint::Sum { terms: terms.into_iter().collect(), total });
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
