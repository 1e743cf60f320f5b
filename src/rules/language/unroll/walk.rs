//! Unrolls a walk along `cells`.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::state::{Following, Move, Unroller, Value};
use super::values::{Cases, are_sure};
use crate::error::Error;
use crate::layout::Extent;
use crate::rules::formula::Term;
use crate::rules::language::board::Constant;
use crate::rules::language::functions::Wanted;
use crate::rules::language::syntax::{Expression, Walk};
use crate::rules::post::Unknown;

/// A longer walk is unrolled state by state. As one nested term, compiling it would take the square of its length.
const MAX_NESTED_SQUARES: usize = 16;
/// With more states than this at one square, the numbers are most likely plain totals, which do not nest.
const MAX_STATES: usize = 100;

/// The numbers of a walk, all known.
type State = Vec<i64>;

impl Unroller<'_> {
    /// What a walk's guards demand, and then some tests of its last numbers.
    pub(super) fn walk(&mut self, walk: &Walk, tests: &[Expression]) -> Result<Vec<Term>, Error> {
        let mut numbers: Vec<Term> =
            walk.start.iter().map(|start| self.evaluate_number(start)).collect::<Result<_, _>>()?;
        let squares = self.list(self.given[0].clone(), &walk.span)?;
        if self.walked == 0 {
            self.meet(&squares);
        }
        if squares.len() > MAX_NESTED_SQUARES
            && are_sure(&squares)
            && let Some(truth) = self.by_states(walk, tests, &numbers, &squares)?
        {
            return Ok(vec![truth]);
        }
        let mut truths = Vec::new();
        for (is_in, square) in squares.iter() {
            let (guards, next) = self.under(*is_in, true, |unroller| unroller.step(walk, &numbers, square))?;
            truths.extend(guards.into_iter().map(|guard| self.terms.implies(*is_in, guard)));
            numbers = next
                .into_iter()
                .zip(numbers)
                .map(|(next, old)| self.terms.factored_choice(*is_in, next, old))
                .collect();
        }
        truths.extend(self.with_numbers(&numbers, |unroller| unroller.truths(tests))?);
        Ok(truths)
    }

    /// Numbers the variables as a machine should read them: what the layers have at each square, and then the square.
    fn meet(&mut self, squares: &[(Term, Value)]) {
        let layout = self.board.layout;
        for (_, square) in squares {
            let (&Value::Square(square), layers) = (square, layout.all_layers().iter()) else { continue };
            let laid = layers
                .filter(|layer| layer.extent == Extent::Board)
                .filter_map(|layer| layout.on_layer(square, layer).ok());
            laid.chain([square])
                .filter(|&own| !layout.is_region(own))
                .for_each(|own| _ = self.value_of(Unknown::Square(own)));
        }
        self.walked = self.unknowns.len();
    }

    fn with_numbers<T>(&mut self, numbers: &[Term], unroll: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.given.len();
        self.given.extend(numbers.iter().copied().map(Value::Number));
        let result = unroll(self);
        self.given.truncate(first);
        result
    }

    /// What the guards demand at one square, and the numbers after it.
    fn step(&mut self, walk: &Walk, numbers: &[Term], square: &Value) -> Result<(Vec<Term>, Vec<Term>), Error> {
        self.with_numbers(numbers, |unroller| {
            unroller.given.push(square.clone());
            let (guards, mut next) = (unroller.truths(&walk.guards)?, numbers.to_vec());
            for (place, step) in &walk.steps {
                next[*place] = unroller.evaluate_number(step)?;
            }
            Ok((guards, next))
        })
    }

    /// Each state that some numbers may be, unless there are too many.
    fn states(&mut self, numbers: &[Term], walk: &Walk) -> Option<Cases<State>> {
        let mut cases = |&number: &Term| {
            let cases = self.constants(Value::Number(number), Wanted::Number, &walk.span).ok()?.into_iter();
            cases.map(|(truth, own)| if let Constant::Number(own) = own { Some((truth, own)) } else { None }).collect()
        };
        let each = numbers.iter().map(&mut cases).collect::<Option<_>>()?;
        self.combinations(each, &walk.span).ok()
    }

    fn numbers(&mut self, state: &State) -> Vec<Term> {
        state.iter().map(|&number| self.terms.number(number)).collect()
    }

    /// All that a step depends on, if that is just numbers and one square.
    fn as_move(&self, walk: &Walk, numbers: &[Term], square: &Value) -> Option<Move> {
        let (false, &Value::Square(square)) = (walk.reads_cells, square) else { return None };
        let settings = self.given[1..].iter().map(|own| if let &Value::Number(own) = own { Some(own) } else { None });
        Some((walk, settings.chain(numbers.iter().copied().map(Some)).collect::<Option<_>>()?, square))
    }

    /// The states that can follow one at a square, unless there are too many.
    fn following(&mut self, walk: &Walk, state: &State, square: &Value) -> Result<Option<Following>, Error> {
        let (numbers, mut next) = (self.numbers(state), Vec::new());
        let key = self.as_move(walk, &numbers, square);
        if let Some(known) = key.as_ref().and_then(|key| self.moves.get(key)) {
            self.steps += known.len();
            return Ok(Some(Rc::clone(known)));
        }
        let may_pass = self.as_clue(|unroller| {
            let guards;
            (guards, next) = unroller.step(walk, &numbers, square)?;
            Ok(guards)
        })?;
        let Some(cases) = self.states(&next, walk) else { return Ok(None) };
        let cases = cases.into_iter().map(|(truth, state)| (self.both(may_pass, truth), state));
        let cases: Following = cases.filter(|case| case.0 != Term::FALSE).collect();
        self.moves.extend(key.map(|key| (key, Rc::clone(&cases))));
        Ok(Some(cases))
    }

    /// The whole walk as a choice, at each square, among the states that can follow. `None` if they are too many.
    fn by_states(
        &mut self,
        walk: &Walk,
        tests: &[Expression],
        start: &[Term],
        squares: &[(Term, Value)],
    ) -> Result<Option<Term>, Error> {
        let Some(first) = self.states(start, walk) else { return Ok(None) };
        let mut states = IndexSet::default();
        let numbered = |cases: &[(Term, State)], states: &mut IndexSet<State, FxBuildHasher>| -> Cases<usize> {
            let mut number =
                |state| states.get_index_of(state).unwrap_or_else(|| states.insert_full(State::clone(state)).0);
            cases.iter().map(|(truth, state)| (*truth, number(state))).collect()
        };
        let mut layers = vec![vec![numbered(&first, &mut states)]];
        for (_, square) in squares {
            let (mut reached, mut layer) = (IndexSet::default(), Vec::new());
            for state in &states {
                let Some(cases) = self.following(walk, state, square)?.filter(|_| reached.len() <= MAX_STATES) else {
                    return Ok(None);
                };
                layer.push(numbered(&cases, &mut reached));
            }
            layers.push(layer);
            states = reached;
        }
        let mut accepts = Vec::with_capacity(states.len());
        for state in &states {
            let numbers = self.numbers(state);
            accepts.push(self.as_clue(|unroller| unroller.with_numbers(&numbers, |unroller| unroller.truths(tests)))?);
        }
        for layer in layers.iter().rev() {
            let mut leads_on = |cases: &Cases<usize>| {
                let ways: Vec<Term> = cases.iter().map(|&(truth, next)| self.both(truth, accepts[next])).collect();
                self.terms.any(&ways)
            };
            accepts = layer.iter().map(&mut leads_on).collect();
            self.spend(1, &walk.span)?;
        }
        Ok(Some(accepts[0]))
    }
}
