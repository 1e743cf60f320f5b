//! Squares whose values a finite automaton accepts.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::machine::{Machine, MachineInput};
use super::reading::{Reading, blame};
use super::{Kind, Plugin, Post, Rule, Setting, Settings, Violation, line};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Stroke};
use crate::symbols::Symbol;
use crate::words::{join, list};

/// What a break is read as. No symbol has this value.
pub const BREAK: i64 = -1;
/// The most moves times squares and breaks, which bounds the work of reading a line once.
const MAX_WORK: usize = 2_000_000;

pub const AUTOMATON: Plugin = Plugin::new(
    "automaton",
    "The values along a line lead a state machine from its start to an accepting state.",
    &[
        Setting::required("cells", Kind::Cells, "the squares, in order"),
        Setting::required(
            "moves",
            Kind::Tuples,
            "a list of moves; each is a state, the next state, and then the values that lead from one to the other",
        ),
        Setting::required("accept", Kind::Integers, "the states in which the line may end"),
        Setting::optional("start", Kind::Integers, "the states in which it may start (1)"),
        Setting::optional(
            "breaks",
            Kind::Integers,
            "the numbers of squares after which the machine also reads a -1 (never)",
        ),
    ],
    r#"{ cells = "r1c1-r1c3", moves = [[1, 1, 1, 2], [1, 2, 3, 4], [2, 2, 3, 4]], accept = [2] }"#,
    |settings| Ok(Box::new(Automaton::load(settings)?)),
)
.with_reasoning("pattern-fit", 22, "the symbols must match the pattern");

struct Automaton {
    squares: Vec<Square>,
    states: States,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct States {
    /// A state, a value and a next state, in order.
    moves: Arc<[[i64; 3]]>,
    start: Vec<i64>,
    accept: BTreeSet<i64>,
    /// In order. A place may repeat.
    breaks: Vec<usize>,
}

impl Automaton {
    fn load(settings: &Settings<'_>) -> Result<Self, Error> {
        let squares = settings.cells("cells")?;
        let mut moves = Vec::new();
        for written in settings.required::<Vec<Vec<i64>>>("moves")? {
            let [from, to, _, ..] = written[..] else {
                return Err(settings.error("moves", "a move is two states and then one or more values"));
            };
            moves.extend(written[2..].iter().map(|&value| [from, value, to]));
        }
        let place = |place: i64| usize::try_from(place).ok().filter(|&place| place <= squares.len());
        let breaks = settings.optional::<Vec<i64>>("breaks")?.unwrap_or_default();
        let breaks: Option<Vec<usize>> = breaks.into_iter().sorted().map(place).collect();
        let breaks = breaks
            .ok_or_else(|| settings.error("breaks", format!("a break is after 0 to {} squares", squares.len())))?;
        if moves.len() * (squares.len() + breaks.len()) > MAX_WORK {
            return Err(settings.error("moves", format!("moves times squares are more than the limit of {MAX_WORK}")));
        }
        let start = settings.optional("start")?.unwrap_or_else(|| vec![1]);
        let states = States {
            moves: moves.into_iter().sorted().dedup().collect(),
            start: start.into_iter().sorted().dedup().collect(),
            accept: settings.required("accept")?,
            breaks,
        };
        Ok(Self { squares, states })
    }
}

impl States {
    /// The states that any of some values leads to.
    fn after(&self, states: &[i64], values: &[i64]) -> Vec<i64> {
        let from = |(&state, &value): (&i64, &i64)| {
            let first = self.moves.partition_point(|known| known[..2] < [state, value][..]);
            self.moves[first..].iter().take_while(move |known| known[..2] == [state, value]).map(|known| known[2])
        };
        states.iter().cartesian_product(values).flat_map(from).sorted_unstable().dedup().collect()
    }

    /// The states after the breaks that follow so many squares.
    fn past_breaks(&self, states: Vec<i64>, read: usize) -> Vec<i64> {
        let here = self.breaks[self.breaks.partition_point(|&at| at < read)..].iter().take_while(|&&at| at == read);
        here.fold(states, |states, _| self.after(&states, &[BREAK]))
    }
}

impl Machine for States {
    type State = Vec<i64>;

    fn start(&self) -> Vec<i64> {
        self.past_breaks(self.start.clone(), 0)
    }

    fn step(&self, states: &Vec<i64>, input: MachineInput) -> Option<Vec<i64>> {
        Some(self.past_breaks(self.after(states, &[input.value]), input.place + 1)).filter(|next| !next.is_empty())
    }

    fn accepts(&self, states: &Vec<i64>) -> bool {
        states.iter().any(|state| self.accept.contains(state))
    }

    fn weight(&self) -> usize {
        let has_choices = self.start.len() > 1 || self.moves.windows(2).any(|pair| pair[0][..2] == pair[1][..2]);
        1 + if has_choices { self.moves.len() / 100 } else { 0 } + self.breaks.len() / 10
    }
}

impl Rule for Automaton {
    fn post(&self, post: &mut Post<'_>) {
        post.automaton(&self.squares, self.states.clone());
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let (symbols, mut states) = (layout.symbols(), self.states.start());
        for (place, square) in self.squares.iter().enumerate() {
            let value = filling[square.index()].map(|symbol| [symbols.value(symbol)]);
            let values = value.as_ref().map_or(symbols.values(), |value| &value[..]);
            states = self.states.past_breaks(self.states.after(&states, values), place + 1);
        }
        let shown = || Reading::new(layout, filling).all_shown(&self.squares);
        let message = || format!("{} must lead the state machine to an accepting state", shown());
        blame(&self.squares, (!self.states.accepts(&states)).then(message))
    }

    fn describe(&self, layout: &Layout) -> String {
        let States { moves, start, accept, breaks } = &self.states;
        let moves = join(moves.iter().map(|[from, value, to]| format!("from {from} to {to} on {value}")), ", ");
        let breaks = (!breaks.is_empty()).then(|| format!(", with a -1 after {} of them", list(breaks, "and")));
        format!(
            "{}, in order{}, must lead from state {} to state {}, by these moves: {moves}",
            layout.names(&self.squares),
            breaks.unwrap_or_default(),
            list(start, "or"),
            list(accept, "or"),
        )
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![line::path(&self.squares, Stroke::Thin, "?")]
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the state machine at {}", layout.name(self.squares[0])))
    }

    fn legend(&self, layout: &Layout) -> Option<String> {
        Some(self.describe(layout))
    }
}
