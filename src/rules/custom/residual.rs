//! An expression as a machine, whose state is what remains of it once the first values are put in.
//!
//! Tuples that leave the same remainder share a state, so `sum(cells) % 7 == 0` over twenty squares
//! has a few hundred states where a table would have 9²⁰ rows.

use super::expression::{Binary, Expression, Function};
use crate::rules::machine::{Machine, MachineInput};

pub struct Residual {
    conjuncts: Vec<Expression>,
    arity: usize,
    size: usize,
}

impl Residual {
    pub fn new(expression: &Expression, arity: usize) -> Self {
        Self { conjuncts: expression.conjuncts().into_iter().cloned().collect(), arity, size: expression.size(2) }
    }

    /// `None` if the expression now fails wherever it is evaluated.
    fn substitute(&self, expression: &Expression, input: MachineInput) -> Option<Expression> {
        use Expression::{Call, Cells, Chain, Number, Value};
        Some(match expression {
            Value(place) if *place == input.place => Number(input.value),
            Number(_) | Value(_) | Cells(_) => expression.clone(),
            Expression::Unary(operator, operand) => match self.substitute(operand, input)? {
                Number(number) => Number(operator.apply(number)?),
                operand => Expression::Unary(*operator, Box::new(operand)),
            },
            Expression::Binary(operator, sides) => {
                match [self.substitute(&sides[0], input)?, self.substitute(&sides[1], input)?] {
                    [Number(left), Number(right)] => Number(operator.apply(left, right)?),
                    sides => Expression::Binary(*operator, Box::new(sides)),
                }
            }
            Call(function, arguments) => {
                let mut rest = Vec::with_capacity(arguments.len() + 1);
                for argument in arguments {
                    if let Cells(_) = argument {
                        rest.push(Number(input.value));
                        rest.extend((input.place + 1 < self.arity).then_some(Cells(input.place + 1)));
                    } else {
                        rest.push(self.substitute(argument, input)?);
                    }
                }
                fold(*function, rest)?
            }
            Chain { decisive, operands } => {
                let mut rest = Vec::new();
                for operand in operands {
                    match self.substitute(operand, input) {
                        Some(Number(number)) if (number != 0) != *decisive => {}
                        Some(Number(_)) if rest.is_empty() => return Some(Number(i64::from(*decisive))),
                        None if rest.is_empty() => return None,
                        // An earlier operand may yet end the chain, or fail, so these two stay as its last.
                        ending @ (Some(Number(_)) | None) => {
                            rest.push(ending.map_or_else(failure, |_| Number(i64::from(*decisive))));
                            break;
                        }
                        Some(operand) => rest.push(operand),
                    }
                }
                if rest.is_empty() {
                    Number(i64::from(!decisive))
                } else {
                    Chain { decisive: *decisive, operands: rest }
                }
            }
        })
    }
}

fn failure() -> Expression {
    Expression::Binary(Binary::Divide, Box::new([Expression::Number(0), Expression::Number(0)]))
}

/// A call with its known arguments gathered at the front, and made into one where that can be done.
fn fold(function: Function, arguments: Vec<Expression>) -> Option<Expression> {
    // Whether a sum or a product overflows depends on its order, so those keep theirs.
    let keeps_order = matches!(function, Function::Sum | Function::Product);
    let (mut known, mut rest) = (Vec::new(), Vec::new());
    for argument in arguments {
        match argument {
            Expression::Number(number) if !keeps_order || rest.is_empty() => known.push(number),
            _ => rest.push(argument),
        }
    }
    if rest.is_empty() {
        return function.apply(known).map(Expression::Number);
    }
    if function == Function::Distinct {
        known.sort_unstable();
        known.dedup();
    } else if !known.is_empty() {
        known = vec![function.apply(known)?];
    }
    Some(Expression::Call(function, known.into_iter().map(Expression::Number).chain(rest).collect()))
}

/// Whether it asks a product to equal a number that its first factor does not divide.
fn is_indivisible(conjunct: &Expression) -> bool {
    let Expression::Binary(Binary::Equal, sides) = conjunct else { return false };
    match &**sides {
        [Expression::Call(Function::Product, factors), Expression::Number(target)]
        | [Expression::Number(target), Expression::Call(Function::Product, factors)] => match factors[0] {
            Expression::Number(0) => *target != 0,
            Expression::Number(factor) => target.wrapping_rem(factor) != 0,
            _ => false,
        },
        _ => false,
    }
}

impl Machine for Residual {
    /// The conjuncts that are not yet known to hold.
    type State = Vec<Expression>;

    fn start(&self) -> Vec<Expression> {
        self.conjuncts.clone()
    }

    fn step(&self, conjuncts: &Vec<Expression>, input: MachineInput) -> Option<Vec<Expression>> {
        let mut open = Vec::new();
        for conjunct in conjuncts {
            match self.substitute(conjunct, input)? {
                Expression::Number(0) => return None,
                Expression::Number(_) => {}
                rest if is_indivisible(&rest) => return None,
                rest => open.push(rest),
            }
        }
        Some(open)
    }

    fn accepts(&self, open: &Vec<Expression>) -> bool {
        open.is_empty()
    }

    fn weight(&self) -> usize {
        1 + self.size / 4
    }
}
