//! The unroller's values, its limits, and the conditions that it gathers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::layout::Square;
use crate::rules::formula::{Bounds, Operator, Term, Terms};
use crate::rules::language::board::{Board, Constant};
use crate::rules::language::syntax::Walk;
use crate::rules::language::text::Span;
use crate::rules::post::Unknown;
use crate::symbols::Symbols;

/// The most steps in unrolling all the clues of a puzzle.
pub const MAX_UNROLLING_STEPS: usize = 10_000_000;
/// The steps that an item of a list counts as, for the memory that it takes.
pub const ITEM_STEPS: usize = 4;
/// The most terms of one clue, and the longest chain of them.
const MAX_TERMS: usize = 500_000;
const MAX_DEPTH: usize = 400;

#[derive(Clone)]
pub enum Value {
    Number(Term),
    Square(Square),
    /// Each item is in the list if its truth holds.
    List(Items),
    /// The one whose truth holds. None does where an index is outside its list.
    Choice(Items),
}

/// A walk by its address, its settings followed by its numbers, and the square that it is on.
pub type Move = (*const Walk, Vec<Term>, Square);

/// Each set of numbers that a walk may have next, with the truth that leads to it.
pub type Following = Rc<[(Term, Vec<i64>)]>;

pub type Items = Rc<Vec<(Term, Value)>>;

/// What the value of an expression depends on, as far as the comparison around it.
#[derive(Default)]
pub struct Context {
    /// Truths, each with the way that it must go for this expression to be reached.
    guards: Vec<(Term, bool)>,
    /// What must hold for no index to be outside its list.
    inside: Vec<Term>,
    /// Where the guards and conditions of the nearest comparison begin.
    floors: (usize, usize),
    /// What must hold for nothing to divide by zero or overflow.
    sound: Vec<Term>,
}

pub struct Unroller<'a> {
    pub board: Board<'a>,
    pub terms: Terms,
    /// What each variable is.
    pub unknowns: Vec<Unknown>,
    values: FxHashMap<Unknown, Term>,
    /// How many variables there were once the first walk had met its squares. A machine reads those in order.
    pub walked: usize,
    pub given: Vec<Value>,
    pub locals: Vec<Value>,
    pub context: Context,
    pub steps: usize,
    max_steps: usize,
    /// The steps left for the tables of the rules that it calls.
    pub allowance: usize,
    pub region_numbers: Vec<i64>,
    /// Where each step of a long walk has led. A walk may be called many times on the same squares, as round a loop.
    pub moves: FxHashMap<Move, Following>,
}

impl Value {
    pub fn sure(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Rc::new(items.into_iter().map(|item| (Term::TRUE, item)).collect()))
    }
}

impl<'a> Unroller<'a> {
    pub fn new(board: Board<'a>, max_steps: usize, allowance: usize) -> Self {
        let (unknowns, values, given, locals, context, region_numbers, moves) = Default::default();
        let terms = Terms::new(Vec::new());
        Self {
            board,
            terms,
            unknowns,
            values,
            walked: 0,
            given,
            locals,
            context,
            steps: 0,
            max_steps,
            allowance,
            region_numbers,
            moves,
        }
    }

    pub fn steps_taken(&self) -> usize {
        self.steps.saturating_add(self.terms.work)
    }

    /// Counts steps before they are taken.
    pub fn spend(&mut self, steps: usize, span: &Span) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps);
        let fault = if self.steps_taken() > self.max_steps {
            format!("writing out the tests of this puzzle takes more than the limit of {MAX_UNROLLING_STEPS} steps")
        } else if self.terms.count() > MAX_TERMS {
            format!("written out, this test has more than the limit of {MAX_TERMS} terms")
        } else if self.terms.depth > MAX_DEPTH {
            format!("written out, this test nests deeper than the limit of {MAX_DEPTH}")
        } else {
            return Ok(());
        };
        Err(span.error(fault).with_help("go through fewer squares or numbers, or filter them by their places first"))
    }

    pub fn value_of(&mut self, unknown: Unknown) -> Term {
        *self.values.entry(unknown).or_insert_with(|| {
            self.unknowns.push(unknown);
            match unknown {
                Unknown::Square(square) => self.terms.add_variable(self.board.layout.symbols_of(square)),
                Unknown::Apart(_) => self.terms.add_variable(&Symbols::truths()),
            }
        })
    }

    pub fn of_constant(&mut self, constant: &Constant) -> Value {
        match constant {
            Constant::Number(number) => Value::Number(self.terms.number(*number)),
            Constant::Square(square) => Value::Square(*square),
            Constant::List(items) => Value::sure(items.iter().map(|item| self.of_constant(item))),
        }
    }

    /// Unrolls what is reached only if a truth goes this way.
    pub fn under<T>(&mut self, truth: Term, way: bool, unroll: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.guard(truth, way);
        let result = unroll(self);
        self.unguard(outer);
        result
    }

    /// The same until [`Self::unguard`] is called with what it returns.
    pub fn guard(&mut self, truth: Term, way: bool) -> usize {
        let outer = self.context.guards.len();
        self.context.guards.extend((truth > Term::TRUE).then_some((truth, way)));
        outer
    }

    pub fn unguard(&mut self, outer: usize) {
        self.context.guards.truncate(outer);
    }

    /// The truths that would keep the present expression from being reached, from some guard on.
    fn excuses(&mut self, first: usize) -> Vec<Term> {
        let guards = self.context.guards[first..].iter();
        guards.map(|&(truth, way)| if way { self.terms.not(truth) } else { truth }).collect()
    }

    /// Unless this holds, the comparison around it is false.
    pub fn require_inside(&mut self, condition: Term) {
        if condition != Term::TRUE {
            let excuses = self.excuses(self.context.floors.0);
            self.context.inside.push(self.terms.any(&[&excuses[..], &[condition]].concat()));
        }
    }

    /// Unless this holds, the clue is broken.
    pub fn require_sound(&mut self, condition: Term) {
        if condition != Term::TRUE {
            let mut excuses = self.excuses(0);
            excuses.extend(self.context.inside.iter().map(|&inside| self.terms.not(inside)));
            self.context.sound.push(self.terms.any(&[&excuses[..], &[condition]].concat()));
        }
    }

    /// A number that must fit 64 bits.
    pub fn fitting(&mut self, number: Term) -> Term {
        if Bounds::WORD.covers(self.terms.bounds(number)) {
            return number;
        }
        let fits = self.terms.within(number, Bounds::WORD);
        self.require_sound(fits);
        let [least, most] = [i64::MIN, i64::MAX].map(|end| self.terms.number(end));
        let capped = self.terms.apply(Operator::Min, &[number, most]);
        self.terms.apply(Operator::Max, &[capped, least])
    }

    /// A comparison, which is false if it looks outside a list.
    pub fn comparing(&mut self, unroll: impl FnOnce(&mut Self) -> Result<Term, Error>) -> Result<Term, Error> {
        let floors = (self.context.guards.len(), self.context.inside.len());
        let outer = std::mem::replace(&mut self.context.floors, floors);
        let truth = unroll(self)?;
        self.context.floors = outer;
        if self.context.inside.len() == floors.1 {
            return Ok(truth);
        }
        let truths: Vec<Term> = self.context.inside.drain(floors.1..).chain([truth]).collect();
        Ok(self.terms.all(&truths))
    }

    /// Whether a whole clue holds, which it does not if anything in it goes wrong.
    pub fn as_clue(&mut self, unroll: impl FnOnce(&mut Self) -> Result<Vec<Term>, Error>) -> Result<Term, Error> {
        let outer = std::mem::take(&mut self.context);
        let truths = unroll(self)?;
        let own = std::mem::replace(&mut self.context, outer);
        Ok(self.terms.all(&[truths, own.inside, own.sound].concat()))
    }
}
