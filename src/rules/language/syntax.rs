//! A definition's expressions, with every name resolved.

use std::sync::Arc;

use super::board::{Board, Constant};
use super::callable::Callable;
use super::functions::{Fold, Function, Wanted};
use super::text::Span;
use crate::error::Error;
use crate::layout::Layout;
use crate::rules::rule::Rule;
use crate::rules::setting::Kind;

/// What a kind of clue demands.
///
/// Its given values are numbered: `cells`, then the settings, then the numbers of the walk, then the walk's square.
#[derive(Default)]
pub struct Program {
    pub settings: Vec<Declared>,
    pub walk: Option<Walk>,
    pub tests: Vec<Expression>,
    pub uses: Uses,
    /// For a defined kind, what a clue is called and its rule as part of a sentence, for other rules to quote.
    pub noun: String,
    pub clause: String,
}

/// A setting, with any default.
pub struct Declared {
    pub name: String,
    pub default: Option<toml::Value>,
}

pub struct Walk {
    /// Its first expression, to blame for the whole.
    pub span: Span,
    pub start: Vec<Expression>,
    /// Whether a guard or a step looks at more of `cells` than the square that it is on.
    pub reads_cells: bool,
    pub guards: Vec<Expression>,
    /// The place in `start` of each number that changes, and its new value.
    pub steps: Vec<(usize, Expression)>,
}

/// What the expressions of a program mention.
#[derive(Clone, Default)]
pub struct Uses {
    /// How often `cells` is named.
    pub cells: usize,
    /// How many of the letters `a`, `b`, … there must be squares for.
    pub letters: usize,
    /// Where the last of those letters stands.
    pub last_letter: Option<Span>,
    /// Whether it speaks of the other clues of its kind.
    pub others: bool,
    /// Whether it matters where its squares are, and not only what they hold.
    pub places: bool,
    /// The given values that stand where a list must.
    pub lists: Vec<usize>,
    /// The deepest nesting, through the kinds that it calls.
    pub depth: usize,
}

pub struct Expression {
    pub form: Form,
    pub span: Span,
}

pub enum Form {
    Number(i64),
    Lowest,
    Highest,
    Values,
    Given(usize),
    /// A name that a `for` binds, counted from the outermost.
    Local(usize),
    /// The square at this place in `cells`.
    Letter(usize),
    List(Vec<Expression>),
    Comprehension(Box<Expression>, Vec<Clause>),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Arithmetic(Arithmetic, Box<[Expression; 2]>),
    Comparison(Comparison, Box<[Expression; 2]>),
    /// `and` if `decisive` is false, else `or`: the first operand with that truth ends it.
    Chain {
        decisive: bool,
        operands: Vec<Expression>,
    },
    /// The test, the value if it holds, and the value if not.
    Choice(Box<[Expression; 3]>),
    Index(Box<[Expression; 2]>),
    /// A layer's unknown at a square, or at each of a list. With no operand, all that the layer has.
    Layer(Span, Option<Box<Expression>>),
    Call(Function, Vec<Expression>),
    /// Whether a defined kind holds. It has an entry for each of the kind's given values, or `None` for a default.
    Defined(Arc<Program>, Vec<Option<Expression>>),
    Rule(Box<RuleCall>),
}

impl Form {
    /// Whether it is arithmetic, which a setter is unlikely to mean as a test.
    pub fn is_quantity(&self) -> bool {
        matches!(self, Self::Arithmetic(..) | Self::Call(Function::Fold(_) | Function::Len | Function::Abs, _))
            && !self.is_truth()
    }

    /// Whether its value is sure to be 0 or 1.
    pub fn is_truth(&self) -> bool {
        let is_logic = matches!(self, Self::Not(_) | Self::Comparison(..) | Self::Chain { .. });
        is_logic
            || matches!(
                self,
                Self::Call(Function::Fold(Fold::All | Fold::Any) | Function::Prime | Function::Connected, _)
                    | Self::Defined(..)
                    | Self::Rule(_)
            )
    }
}

pub enum Clause {
    /// Binds each item to one name or, if there are more names, takes it apart. It stops at the first item that fails
    /// the test of a `while`.
    For {
        names: usize,
        list: Expression,
        test: Option<Expression>,
    },
    If(Expression),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Each is false if it has to look outside a list. So `a != b` is not always `not a == b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// `==`, `in`, `is`, `is in`, and their opposites.
    Match {
        by_place: bool,
        in_list: bool,
        negated: bool,
    },
}

/// Whether a rule written in Rust holds.
pub struct RuleCall {
    pub rule: Arc<dyn Callable>,
    /// The settings that are text, or `true` or `false`.
    pub fixed: toml::Table,
    pub arguments: Vec<(String, Wanted, Expression)>,
}

impl RuleCall {
    /// The rule, given a value for each argument. `None` if it has no `cells`: see [`RuleCall::holds_when_empty`].
    pub fn load(
        &self,
        values: &[Constant],
        board: Board<'_>,
        allowance: &mut usize,
    ) -> Result<Option<Box<dyn Rule>>, Error> {
        let mut settings = self.fixed.clone();
        let named = self.arguments.iter().zip(values);
        settings.extend(named.map(|((name, ..), value)| (name.clone(), value.to_toml(board.layout))));
        let is_empty = settings.get("cells").and_then(toml::Value::as_array).is_some_and(Vec::is_empty);
        (!is_empty).then(|| self.rule.instantiate(settings, board, allowance)).transpose()
    }

    /// No squares break no pattern, and add to 0, but they cannot meet any other demand that a rule requires.
    pub fn holds_when_empty(&self, values: &[Constant]) -> bool {
        let is_required = |name: &str| self.rule.parameters().iter().any(|own| own.required && own.name == name);
        self.arguments.iter().zip(values).all(|((name, ..), value)| match name.as_str() {
            "sum" => *value == Constant::Number(0),
            name => name == "cells" || !is_required(name),
        })
    }
}

pub enum Callee {
    Defined(Arc<Program>),
    Rule(Arc<dyn Callable>),
}

impl Program {
    /// The program on two squares which says that this one holds, or that it does not, both ways round.
    pub fn both_ways(self: Arc<Self>, holds: bool) -> Arc<Self> {
        let span = self.walk.iter().map(|walk| &walk.span).chain(self.tests.iter().map(|test| &test.span)).next();
        let span = span.expect("a program has a test or a walk").clone();
        let made = |form| Expression { form, span: span.clone() };
        let way = |letters: [usize; 2]| {
            let pair = made(Form::List(letters.map(|place| made(Form::Letter(place))).into()));
            let arguments = [Some(pair)].into_iter().chain(self.settings.iter().map(|_| None)).collect();
            let call = made(Form::Defined(Arc::clone(&self), arguments));
            if holds { call } else { made(Form::Not(Box::new(call))) }
        };
        let uses = Uses { letters: 2, places: self.uses.places, ..Uses::default() };
        Arc::new(Self { tests: vec![way([0, 1]), way([1, 0])], uses, ..Self::default() })
    }

    /// Whether an instance lists squares. If not, it is a rule of the whole board.
    pub fn has_cells(&self) -> bool {
        self.walk.is_some() || self.uses.cells > 0 || self.uses.letters > 0 || self.uses.others
    }

    /// The given value at this place, for a clue that leaves it out.
    pub fn default_at(&self, place: usize, layout: &Layout) -> Result<Constant, Error> {
        let default = place.checked_sub(1).and_then(|setting| self.settings[setting].default.as_ref());
        default.map_or(Ok(Constant::List(Vec::new())), |default| Constant::of_toml(default, layout))
    }

    /// Whether it says the same of each of its squares alone, as `all(c % 2 == 1 for c in cells)` does.
    pub fn is_about_each_square(&self) -> bool {
        let goes_through_cells = |test: &Expression| match &test.form {
            Form::Call(Function::Fold(Fold::All), arguments) => matches!(
                &arguments[..],
                [Expression { form: Form::Comprehension(_, clauses), .. }]
                    if matches!(clauses[0], Clause::For { list: Expression { form: Form::Given(0), .. }, test: None, .. })
            ),
            _ => false,
        };
        let is_one_square = self.uses.cells == 0 && self.uses.letters == 1;
        let is_each = self.uses.cells == self.tests.len() && self.tests.iter().all(goes_through_cells);
        self.walk.is_none() && (is_one_square || (is_each && self.uses.letters == 0))
    }
}

impl Wanted {
    /// What an expression must give for a setting of this kind, unless that is text or a switch.
    pub fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Integer => Some(Self::Number),
            Kind::Integers => Some(Self::List(&Self::Number)),
            Kind::Tuples => Some(Self::List(&Self::List(&Self::Number))),
            Kind::Cells => Some(Self::List(&Self::Square)),
            Kind::Groups => Some(Self::List(&Self::List(&Self::Square))),
            _ => None,
        }
    }
}
