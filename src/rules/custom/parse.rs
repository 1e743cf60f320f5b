//! Reads the text of a `test`, by precedence climbing.

use std::ops::Range;

use super::expression::{Binary, Expression, Function, Unary};
use crate::error::Error;
use crate::words::counted;

/// The longest expression, in bytes.
const MAX_LENGTH: usize = 20_000;
/// The deepest nesting of brackets and operators.
const MAX_DEPTH: usize = 100;

const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const NEGATE: u8 = 7;

const OPERATORS: &[(&str, u8, Binary)] = &[
    ("==", 4, Binary::Equal),
    ("!=", 4, Binary::Unequal),
    ("<=", 4, Binary::AtMost),
    (">=", 4, Binary::AtLeast),
    ("<", 4, Binary::Less),
    (">", 4, Binary::Greater),
    ("+", 5, Binary::Add),
    ("-", 5, Binary::Subtract),
    ("*", 6, Binary::Multiply),
    ("/", 6, Binary::Divide),
    ("%", 6, Binary::Remainder),
];

const FUNCTIONS: &[(&str, Function)] = &[
    ("sum", Function::Sum),
    ("product", Function::Product),
    ("min", Function::Min),
    ("max", Function::Max),
    ("distinct", Function::Distinct),
];

/// What is wrong, and in which bytes of the text.
pub type Fault = (Error, Range<usize>);

/// An expression and its depth.
type Parsed = Result<(Expression, usize), Fault>;

/// The expression in `text`, over tuples of `arity` values.
pub fn parse(text: &str, arity: usize) -> Result<Expression, Fault> {
    if text.len() > MAX_LENGTH {
        return Err((Error::new(format!("a `test` has at most {MAX_LENGTH} bytes")), 0..text.len()));
    }
    let mut parser = Parser { text, span: 0..0, arity, nesting: 0 };
    parser.advance();
    let (expression, _) = parser.expression(OR)?;
    match parser.token() {
        "" => Ok(expression),
        "=" => Err((Error::new("`=` is not an operator").with_help("write `==` to compare"), parser.span)),
        _ => Err(parser.expected("an operator")),
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The next token, which is empty at the end.
    span: Range<usize>,
    arity: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn token(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    fn advance(&mut self) {
        let rest = self.text[self.span.end..].trim_start();
        let word = rest.find(|character: char| !character.is_alphanumeric() && character != '_').unwrap_or(rest.len());
        let is_double = ["==", "!=", "<=", ">=", "&&", "||"].iter().any(|operator| rest.starts_with(operator));
        let length = if is_double { 2 } else { word.max(rest.chars().next().map_or(0, char::len_utf8)) };
        let start = self.text.len() - rest.len();
        self.span = start..start + length;
    }

    fn take(&mut self, spellings: &[&str]) -> bool {
        let is_next = spellings.contains(&self.token());
        if is_next {
            self.advance();
        }
        is_next
    }

    fn expected(&self, what: &str) -> Fault {
        let found = if self.span.is_empty() { "the end".to_owned() } else { format!("`{}`", self.token()) };
        (Error::new(format!("expected {what}, but found {found}")), self.span.clone())
    }

    fn within_depth(&self, depth: usize) -> Result<usize, Fault> {
        if depth > MAX_DEPTH {
            return Err((Error::new(format!("a `test` may nest {MAX_DEPTH} deep")), self.span.clone()));
        }
        Ok(depth)
    }

    /// Operands joined by operators that bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: u8) -> Parsed {
        self.nesting = self.within_depth(self.nesting + 1)?;
        let (mut left, mut depth) = self.operand()?;
        loop {
            let operator =
                OPERATORS.iter().find(|&&(spelling, binding, _)| spelling == self.token() && binding >= loosest);
            let chains = [(AND, ["and", "&&"]), (OR, ["or", "||"])];
            let chain =
                chains.iter().find(|(binding, spellings)| *binding >= loosest && spellings.contains(&self.token()));
            if let Some(&(_, binding, operator)) = operator {
                self.advance();
                let (right, right_depth) = self.expression(binding + 1)?;
                (left, depth) = (Expression::Binary(operator, Box::new([left, right])), depth.max(right_depth));
            } else if let Some((binding, spellings)) = chain {
                let mut operands = vec![left];
                while self.take(spellings) {
                    let (operand, operand_depth) = self.expression(binding + 1)?;
                    operands.push(operand);
                    depth = depth.max(operand_depth);
                }
                left = Expression::Chain { decisive: *binding == OR, operands };
            } else {
                self.nesting -= 1;
                return Ok((left, depth));
            }
            depth = self.within_depth(depth + 1)?;
        }
    }

    fn operand(&mut self) -> Parsed {
        let (token, span) = (self.token(), self.span.clone());
        let unary = |operator, (operand, depth)| (Expression::Unary(operator, Box::new(operand)), depth + 1);
        if self.take(&["-"]) {
            return Ok(unary(Unary::Negate, self.expression(NEGATE)?));
        } else if self.take(&["not", "!"]) {
            return Ok(unary(Unary::Not, self.expression(NOT)?));
        } else if self.take(&["abs"]) {
            return Ok(unary(Unary::Abs, self.bracketed()?));
        } else if token == "(" {
            return self.bracketed();
        } else if !token.starts_with(char::is_alphanumeric) || ["and", "or"].contains(&token) {
            return Err(self.expected("a number, a letter or a function"));
        }
        self.advance();
        if let Some(&(_, function)) = FUNCTIONS.iter().find(|&&(name, _)| name == token) {
            return self.call(function);
        }
        self.atom(token).map(|atom| (atom, 1)).map_err(|error| (error, span))
    }

    fn atom(&self, token: &str) -> Result<Expression, Error> {
        match token.as_bytes() {
            &[letter @ b'a'..=b'z'] if usize::from(letter - b'a') < self.arity => {
                Ok(Expression::Value(usize::from(letter - b'a')))
            }
            [b'a'..=b'z'] => {
                let error =
                    Error::new(format!("there is no `{token}` in a tuple of {}", counted(self.arity, "square")));
                Err(error.with_help("`a` is the first value, `b` the second, and so on"))
            }
            digits if digits.iter().all(u8::is_ascii_digit) => token
                .parse()
                .map(Expression::Number)
                .map_err(|_| Error::new(format!("`{token}` does not fit in 64 bits"))),
            b"cells" => {
                Err(Error::new("`cells` is a list, not a number")
                    .with_help("pass it to a function, as in `sum(cells)`"))
            }
            _ => {
                let error = Error::new(format!("`{token}` is not a value or a function"))
                    .with_help("there are `a`, `b`, …, `cells`, `abs`, `sum`, `product`, `min`, `max` and `distinct`");
                Err(error.suggesting(token, FUNCTIONS.iter().map(|&(name, _)| name).chain(["abs", "cells"])))
            }
        }
    }

    fn require(&mut self, token: &str) -> Result<(), Fault> {
        if self.take(&[token]) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn bracketed(&mut self) -> Parsed {
        self.require("(")?;
        let inner = self.expression(OR)?;
        self.require(")")?;
        Ok(inner)
    }

    fn call(&mut self, function: Function) -> Parsed {
        self.require("(")?;
        let (mut arguments, mut depth) = (Vec::new(), 0);
        while arguments.is_empty() || self.take(&[","]) {
            let (argument, argument_depth) =
                if self.take(&["cells"]) { (Expression::Cells(0), 1) } else { self.expression(OR)? };
            arguments.push(argument);
            depth = depth.max(argument_depth);
        }
        self.require(")")?;
        Ok((Expression::Call(function, arguments), depth + 1))
    }
}
