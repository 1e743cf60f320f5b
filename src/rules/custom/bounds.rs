//! Propagates a test that is too large to unfold, by the least and greatest value of each part.

use std::sync::Arc;

use super::expression::{Binary, Expression, Function, Unary};
use crate::constraint::{Contradiction, Propagator};
use crate::symbols::SymbolSet;

/// The most nodes visited in trying single candidates, in one narrowing.
const MAX_TRIAL_WORK: usize = 100_000;

/// The least and the greatest value. Tuples that overflow fail, so saturating loses none that counts.
pub type Interval = (i64, i64);

const ANYTHING: Interval = (i64::MIN, i64::MAX);

/// Whether a tuple with its values in these spans might pass. If each span is one value, whether it does.
pub fn might_hold(expression: &Expression, tuple: &[Interval]) -> bool {
    if tuple.iter().all(|(least, most)| least == most) {
        return expression.holds(&tuple.iter().map(|&(value, _)| value).collect::<Vec<_>>());
    }
    interval(expression, tuple) != (0, 0)
}

fn truth(can_be_false: bool, can_be_true: bool) -> Interval {
    (i64::from(!can_be_false && can_be_true), i64::from(can_be_true))
}

fn has_zero((least, most): Interval) -> bool {
    least <= 0 && 0 <= most
}

fn interval(expression: &Expression, tuple: &[Interval]) -> Interval {
    match expression {
        Expression::Number(number) => (*number, *number),
        Expression::Value(place) | Expression::Cells(place) => tuple[*place],
        Expression::Unary(operator, operand) => {
            let (least, most) = interval(operand, tuple);
            match operator {
                Unary::Negate => (most.saturating_neg(), least.saturating_neg()),
                Unary::Not => truth((least, most) != (0, 0), has_zero((least, most))),
                Unary::Abs => (least.max(most.saturating_neg()).max(0), most.max(least.saturating_neg())),
            }
        }
        Expression::Binary(operator, sides) => {
            combine(*operator, interval(&sides[0], tuple), interval(&sides[1], tuple))
        }
        Expression::Call(function, arguments) => {
            let mut intervals = Vec::new();
            for argument in arguments {
                match argument {
                    Expression::Cells(from) => intervals.extend(&tuple[*from..]),
                    _ => intervals.push(interval(argument, tuple)),
                }
            }
            call(*function, intervals)
        }
        Expression::Chain { decisive, operands } => {
            let intervals: Vec<Interval> = operands.iter().map(|operand| interval(operand, tuple)).collect();
            let mut falses = intervals.iter().map(|&interval| has_zero(interval));
            let mut trues = intervals.iter().map(|&interval| interval != (0, 0));
            if *decisive {
                truth(falses.all(|can| can), trues.any(|can| can))
            } else {
                truth(falses.any(|can| can), trues.all(|can| can))
            }
        }
    }
}

fn call(function: Function, intervals: Vec<Interval>) -> Interval {
    let fold = |step: fn(Interval, Interval) -> Interval| intervals.iter().copied().reduce(step).unwrap_or(ANYTHING);
    match function {
        Function::Sum => fold(|left, right| combine(Binary::Add, left, right)),
        Function::Product => fold(|left, right| combine(Binary::Multiply, left, right)),
        Function::Min => fold(|left, right| (left.0.min(right.0), left.1.min(right.1))),
        Function::Max => fold(|left, right| (left.0.max(right.0), left.1.max(right.1))),
        Function::Distinct => {
            let known: Vec<i64> =
                intervals.iter().filter(|(least, most)| least == most).map(|&(value, _)| value).collect();
            let open = (intervals.len() - known.len()) as i64;
            let different = function.apply(known).unwrap_or(0);
            (different.max(1), different + open)
        }
    }
}

fn combine(operator: Binary, left: Interval, right: Interval) -> Interval {
    let corners = |apply: fn(i64, i64) -> i64| {
        let corners = [apply(left.0, right.0), apply(left.0, right.1), apply(left.1, right.0), apply(left.1, right.1)];
        corners.into_iter().fold((i64::MAX, i64::MIN), |(least, most), corner| (least.min(corner), most.max(corner)))
    };
    let are_known = left.0 == left.1 && right.0 == right.1;
    let overlap = left.0 <= right.1 && right.0 <= left.1;
    match operator {
        _ if are_known => operator.apply(left.0, right.0).map_or(ANYTHING, |value| (value, value)),
        Binary::Add => corners(i64::saturating_add),
        Binary::Subtract => corners(i64::saturating_sub),
        Binary::Multiply => corners(i64::saturating_mul),
        Binary::Divide if right.0 > 0 => corners(i64::div_euclid),
        Binary::Divide => ANYTHING,
        Binary::Remainder => (0, right.0.saturating_abs().max(right.1.saturating_abs())),
        Binary::Equal => truth(true, overlap),
        Binary::Unequal => truth(overlap, true),
        Binary::Less => truth(left.1 >= right.0, left.0 < right.1),
        Binary::AtMost => truth(left.1 > right.0, left.0 <= right.1),
        Binary::Greater => combine(Binary::Less, right, left),
        Binary::AtLeast => combine(Binary::AtMost, right, left),
    }
}

#[derive(Debug)]
pub struct Bounds {
    pub expression: Arc<Expression>,
    /// The value of each symbol.
    pub values: Vec<i64>,
}

impl Propagator for Bounds {
    fn narrow(&self, candidates: &mut [SymbolSet]) -> Result<(), Contradiction> {
        let interval_of = |symbols: SymbolSet| {
            let (lowest, highest) = symbols.lowest().zip(symbols.highest()).ok_or(Contradiction)?;
            Ok((self.values[lowest.index()], self.values[highest.index()]))
        };
        let mut tuple: Vec<Interval> =
            candidates.iter().map(|&symbols| interval_of(symbols)).collect::<Result<_, _>>()?;
        if !might_hold(&self.expression, &tuple) {
            return Err(Contradiction);
        }
        let trials: usize = candidates.iter().map(|symbols| symbols.len()).filter(|&count| count > 1).sum();
        if trials * self.expression.size(tuple.len()) > MAX_TRIAL_WORK {
            return Ok(());
        }
        for (place, symbols) in candidates.iter_mut().enumerate().filter(|(_, symbols)| symbols.len() > 1) {
            for symbol in symbols.iter() {
                tuple[place] = interval_of(SymbolSet::only(symbol))?;
                if !might_hold(&self.expression, &tuple) {
                    symbols.remove(symbol);
                }
            }
            tuple[place] = interval_of(*symbols)?;
        }
        // Two squares may have been narrowed to values that were never tried together.
        if might_hold(&self.expression, &tuple) { Ok(()) } else { Err(Contradiction) }
    }
}
