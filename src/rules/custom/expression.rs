//! The expressions of `test`, and their plain meaning.

/// An integer expression over a tuple of values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    Number(i64),
    /// The value at a place in the tuple.
    Value(usize),
    /// The tuple's values from this place on. It stands only among a function's arguments.
    Cells(usize),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    Call(Function, Vec<Expression>),
    /// `and` if `decisive` is false, else `or`: the first operand with that truth ends it.
    Chain {
        decisive: bool,
        operands: Vec<Expression>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Sum,
    Product,
    Min,
    Max,
    Distinct,
}

impl Unary {
    pub fn apply(self, operand: i64) -> Option<i64> {
        match self {
            Self::Negate => operand.checked_neg(),
            Self::Not => Some(i64::from(operand == 0)),
            Self::Abs => operand.checked_abs(),
        }
    }
}

impl Binary {
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Equal => Some(i64::from(left == right)),
            Self::Unequal => Some(i64::from(left != right)),
            Self::Less => Some(i64::from(left < right)),
            Self::AtMost => Some(i64::from(left <= right)),
            Self::Greater => Some(i64::from(left > right)),
            Self::AtLeast => Some(i64::from(left >= right)),
        }
    }
}

impl Function {
    pub fn apply(self, mut arguments: Vec<i64>) -> Option<i64> {
        match self {
            Self::Sum => arguments.into_iter().try_fold(0, i64::checked_add),
            Self::Product => arguments.into_iter().try_fold(1, i64::checked_mul),
            Self::Min => arguments.into_iter().min(),
            Self::Max => arguments.into_iter().max(),
            Self::Distinct => {
                arguments.sort_unstable();
                arguments.dedup();
                Some(arguments.len() as i64)
            }
        }
    }
}

impl Expression {
    /// Its value, or `None` if it divides by zero or overflows.
    pub fn evaluate(&self, tuple: &[i64]) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Value(place) | Self::Cells(place) => Some(tuple[*place]),
            Self::Unary(operator, operand) => operator.apply(operand.evaluate(tuple)?),
            Self::Binary(operator, sides) => operator.apply(sides[0].evaluate(tuple)?, sides[1].evaluate(tuple)?),
            Self::Call(function, arguments) => {
                let mut values = Vec::new();
                for argument in arguments {
                    match argument {
                        Self::Cells(from) => values.extend(&tuple[*from..]),
                        _ => values.push(argument.evaluate(tuple)?),
                    }
                }
                function.apply(values)
            }
            Self::Chain { decisive, operands } => {
                for operand in operands {
                    if (operand.evaluate(tuple)? != 0) == *decisive {
                        return Some(i64::from(*decisive));
                    }
                }
                Some(i64::from(!decisive))
            }
        }
    }

    pub fn holds(&self, tuple: &[i64]) -> bool {
        self.evaluate(tuple).is_some_and(|value| value != 0)
    }

    /// The parts that `and` joins at the top, all of which must hold.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Chain { decisive: false, operands } => operands.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Value(_) | Self::Cells(_) => &[],
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, sides) => &sides[..],
            Self::Call(_, operands) | Self::Chain { operands, .. } => operands,
        }
    }

    /// How many nodes it has, where `cells` counts as `cells_size`.
    pub fn size(&self, cells_size: usize) -> usize {
        let own = if matches!(self, Self::Cells(_)) { cells_size } else { 1 };
        own + self.children().iter().map(|child| child.size(cells_size)).sum::<usize>()
    }
}
