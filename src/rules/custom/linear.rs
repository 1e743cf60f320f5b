//! Finds the tests that are weighted sums, which engines propagate better than a table.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::expression::{Binary, Expression, Function, Unary};

/// While the weights and the constant of every part stay below this in all, no part can overflow.
const MAX_MAGNITUDE: i64 = 1 << 30;

/// The values at some places, each times its weight, add to a total in a range.
pub struct WeightedSum {
    pub terms: Vec<(usize, i64)>,
    pub total: RangeInclusive<i64>,
}

impl WeightedSum {
    pub fn of(conjunct: &Expression, arity: usize) -> Option<Self> {
        let Expression::Binary(operator, sides) = conjunct else { return None };
        let LinearForm { weights, constant } =
            LinearForm::of(&sides[0], arity)?.plus(LinearForm::of(&sides[1], arity)?.times(-1)?)?;
        let total = match operator {
            Binary::Equal => -constant..=-constant,
            Binary::Less => i64::MIN..=-constant - 1,
            Binary::AtMost => i64::MIN..=-constant,
            Binary::Greater => 1 - constant..=i64::MAX,
            Binary::AtLeast => -constant..=i64::MAX,
            _ => return None,
        };
        (!weights.is_empty()).then(|| Self { terms: weights.into_iter().collect(), total })
    }
}

#[derive(Default)]
struct LinearForm {
    weights: BTreeMap<usize, i64>,
    constant: i64,
}

impl LinearForm {
    fn of(expression: &Expression, arity: usize) -> Option<Self> {
        let part = |part| Self::of(part, arity);
        let each =
            |places: std::ops::Range<usize>| Self { weights: places.map(|place| (place, 1)).collect(), constant: 0 };
        match expression {
            Expression::Number(constant) => Self { constant: *constant, ..Self::default() }.if_small(),
            Expression::Value(place) => Some(each(*place..place + 1)),
            Expression::Cells(from) => Some(each(*from..arity)),
            Expression::Unary(Unary::Negate, operand) => part(operand)?.times(-1),
            Expression::Binary(Binary::Add, sides) => part(&sides[0])?.plus(part(&sides[1])?),
            Expression::Binary(Binary::Subtract, sides) => part(&sides[0])?.plus(part(&sides[1])?.times(-1)?),
            Expression::Binary(Binary::Multiply, sides) => match (part(&sides[0])?, part(&sides[1])?) {
                (factor, form) | (form, factor) if factor.weights.is_empty() => form.times(factor.constant),
                _ => None,
            },
            Expression::Call(Function::Sum, arguments) => {
                arguments.iter().try_fold(Self::default(), |sum, argument| sum.plus(part(argument)?))
            }
            _ => None,
        }
    }

    fn plus(mut self, other: Self) -> Option<Self> {
        for (place, weight) in other.weights {
            *self.weights.entry(place).or_default() += weight;
        }
        self.constant += other.constant;
        self.if_small()
    }

    fn times(mut self, factor: i64) -> Option<Self> {
        self.weights.values_mut().chain([&mut self.constant]).for_each(|number| *number *= factor);
        self.if_small()
    }

    fn if_small(self) -> Option<Self> {
        let magnitudes = self.weights.values().chain([&self.constant]).map(|number| number.saturating_abs());
        (magnitudes.fold(0, i64::saturating_add) < MAX_MAGNITUDE).then_some(self)
    }
}
