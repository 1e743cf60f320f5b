//! Squares whose symbols, joined, match a regular expression.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, Input, MatchKind};

use super::machine::{Machine, MachineInput};
use super::reading::{Reading, blame};
use super::{Kind, Plugin, Post, Rule, Setting, Settings, Violation, line};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Stroke};
use crate::symbols::Symbol;

/// The longest pattern, in bytes.
const MAX_PATTERN: usize = 10_000;
/// The most memory for each form of one pattern's automaton.
const MAX_AUTOMATON_BYTES: usize = 2 << 20;
/// How many bytes of automaton count as one step of a puzzle's allowance.
const BYTES_PER_STEP: usize = 8;

pub const REGEX: Plugin = Plugin::new(
    "regex",
    "The symbols along a line, joined, match a pattern.",
    &[
        Setting::required("cells", Kind::Cells, "the squares, in order"),
        Setting::required("pattern", Kind::Text, "a regular expression, which must match the whole"),
    ],
    r#"{ cells = "r1c1-r1c4", pattern = ".*1[34].*" }"#,
    |settings| Ok(Box::new(Regex::load(settings)?)),
)
.with_reasoning("pattern-fit", 22, "the symbols must match the pattern");

struct Regex {
    squares: Vec<Square>,
    /// Judges full tuples, apart from the automaton that is posted.
    matcher: PikeVM,
    pattern: Pattern,
}

#[derive(Clone)]
struct Pattern {
    text: String,
    /// How each symbol is written.
    names: Vec<String>,
    automaton: Arc<dense::DFA<Vec<u32>>>,
    start: StateID,
}

impl Regex {
    fn load(settings: &Settings<'_>) -> Result<Self, Error> {
        let text: String = settings.required("pattern")?;
        if text.len() > MAX_PATTERN {
            return Err(settings.error("pattern", format!("a pattern has at most {MAX_PATTERN} bytes")));
        }
        let too_large = || {
            let message = format!("this pattern needs an automaton of more than {} MB", MAX_AUTOMATON_BYTES >> 20);
            settings.error("pattern", message).with_help("use smaller counts in `{…}`, or part it into several rules")
        };
        let syntax = regex_syntax::parse(&text).map_err(|error| {
            let (cause, span) = match &error {
                regex_syntax::Error::Parse(error) => (error.kind().to_string(), error.span()),
                regex_syntax::Error::Translate(error) => (error.kind().to_string(), error.span()),
                _ => return settings.error("pattern", error.to_string()),
            };
            let error = Error::new(format!("this pattern does not parse: {cause}"));
            settings.inside(error, "pattern", span.start.offset..span.end.offset)
        })?;
        let limits = thompson::Config::new().nfa_size_limit(Some(MAX_AUTOMATON_BYTES));
        let mut compiler = thompson::Compiler::new();
        compiler.configure(limits.which_captures(thompson::WhichCaptures::Implicit));
        let loose = compiler.build_from_hir(&syntax).map_err(|_| too_large())?;

        let symbols = settings.layout().symbols();
        let names: Vec<String> = symbols.iter().map(|symbol| symbols.name(symbol).to_owned()).collect();
        let used = names.concat().into_bytes();
        if loose.look_set_any().contains_word_unicode() && !used.is_ascii() {
            return Err(settings.error("pattern", "a word boundary needs symbols that are all ASCII"));
        }
        // Bytes that are in no symbol are never followed, so `\d` costs no more than `[0-9]`.
        let config = (0..=u8::MAX)
            .filter(|byte| !used.contains(byte))
            .fold(dense::Config::new(), |config, byte| config.quit(byte, true));
        let config = config.match_kind(MatchKind::All).start_kind(StartKind::Anchored).accelerate(false);
        let config = config.dfa_size_limit(Some(MAX_AUTOMATON_BYTES)).determinize_size_limit(Some(MAX_AUTOMATON_BYTES));
        let automaton = dense::Builder::new().configure(config).build_from_nfa(&loose).map_err(|_| too_large())?;
        if !settings.spend((loose.memory_usage() + automaton.memory_usage()) / BYTES_PER_STEP) {
            return Err(
                settings.error("pattern", "the patterns of this puzzle, taken together, need too large automata")
            );
        }
        let start = automaton.start_state(&start::Config::new().anchored(Anchored::Yes)).map_err(|_| too_large())?;
        let matcher = PikeVM::builder().configure(PikeVM::config().match_kind(MatchKind::All)).build_from_nfa(loose);
        Ok(Self {
            squares: settings.cells("cells")?,
            matcher: matcher.map_err(|_| too_large())?,
            pattern: Pattern { text, names, automaton: Arc::new(automaton), start },
        })
    }

    /// Whether any symbols in the blanks would match.
    fn might_match(&self, layout: &Layout, filling: &[Option<Symbol>]) -> bool {
        let mut states = BTreeSet::from([self.pattern.start]);
        for symbols in layout.start(&self.squares.iter().map(|square| filling[square.index()]).collect::<Vec<_>>()) {
            let reached = |&state| symbols.iter().filter_map(move |symbol| self.pattern.after(state, symbol));
            states = states.iter().flat_map(reached).collect();
            // Too many states to follow quickly, so assume that it might.
            if states.len() > 1000 {
                return true;
            }
        }
        states.iter().any(|state| self.pattern.accepts(state))
    }
}

impl Pattern {
    fn after(&self, state: StateID, symbol: Symbol) -> Option<StateID> {
        let next = self.names[symbol.index()].bytes().fold(state, |state, byte| self.automaton.next_state(state, byte));
        (!self.automaton.is_dead_state(next)).then_some(next)
    }
}

/// The automaton is too large for a cache key, and the text and the names determine it.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.names) == (&other.text, &other.names)
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.text, &self.names).hash(hasher);
    }
}

impl Machine for Pattern {
    type State = StateID;

    fn start(&self) -> StateID {
        self.start
    }

    fn step(&self, &state: &StateID, input: MachineInput) -> Option<StateID> {
        self.after(state, input.symbol)
    }

    fn accepts(&self, &state: &StateID) -> bool {
        self.automaton.is_match_state(self.automaton.next_eoi_state(state))
    }
}

impl Rule for Regex {
    fn post(&self, post: &mut Post<'_>) {
        post.automaton(&self.squares, self.pattern.clone());
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let names = self.squares.iter().map(|square| Some(layout.symbols().name(filling[square.index()]?)));
        let fits = match names.collect::<Option<String>>() {
            Some(joined) => {
                let longest =
                    self.matcher.find(&mut self.matcher.create_cache(), Input::new(&joined).anchored(Anchored::Yes));
                longest.is_some_and(|found| found.end() == joined.len())
            }
            None => self.might_match(layout, filling),
        };
        let shown = || Reading::new(layout, filling).all_shown(&self.squares);
        blame(&self.squares, (!fits).then(|| format!("{} must match the pattern {}", shown(), self.pattern.text)))
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{}, joined, must match the pattern {}", layout.names(&self.squares), self.pattern.text)
    }

    fn gist(&self, _: &Layout) -> Option<String> {
        Some(format!("must match {}", self.pattern.text))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![line::path(&self.squares, Stroke::Thin, "?")]
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the pattern at {}", layout.name(self.squares[0])))
    }

    fn legend(&self, layout: &Layout) -> Option<String> {
        Some(self.describe(layout))
    }
}
