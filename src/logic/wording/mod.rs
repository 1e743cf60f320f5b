//! Steps in words. No rule is named here: units and clues bring their own names and sentences.

mod chains;
mod clues;
mod facts;
mod findings;
mod joint;
mod lists;
mod names;
mod patterns;
mod reasons;
mod singles;
mod sums;

use itertools::Itertools;

use super::candidate::Truth;
use super::deduction::{Deduction, Pattern};
use super::grid::Grid;
use super::technique::Technique;
use super::techniques::finding::Finding;
use crate::layout::Square;
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::words::{self, capitalised};

/// The most squares that are named in saying where to look.
const MAX_NAMED: usize = 8;

/// Words for the steps of one position.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    variant: &'a Variant,
    grid: &'a Grid<'a>,
    /// The symbols of the squares that a pattern lies in, which may be those of a layer.
    alphabet: &'a Symbols,
    /// The rules that earlier steps have stated.
    known: &'a [String],
}

impl<'a> Words<'a> {
    pub fn new(variant: &'a Variant, grid: &'a Grid<'a>) -> Self {
        Self { variant, grid, alphabet: variant.layout().symbols(), known: &[] }
    }

    pub fn knowing(self, known: &'a [String]) -> Self {
        Self { known, ..self }
    }

    /// The words for a pattern in the layer of this square.
    fn at(&self, square: Square) -> Self {
        Self { alphabet: self.variant.layout().symbols_of(square), ..*self }
    }

    fn of(&self, step: &Deduction) -> Self {
        let first = step.truths.iter().flat_map(|&truth| self.grid.members(truth)).next();
        first.map_or(*self, |first| self.at(first.square))
    }

    /// The reason and the conclusion.
    pub fn step(&self, step: &Deduction) -> String {
        let words = self.of(step);
        let reason = match &step.pattern {
            Pattern::Finding(_, finding) => self.finding(step, finding),
            Pattern::Plain if let Some(placed) = step.place => return words.placement(step, placed),
            Pattern::Plain | Pattern::Subset(_) => words.subset(step),
            Pattern::Fish { symbol, covers, fins } => words.fish(step, *symbol, covers, fins),
            Pattern::Chain(nodes) => words.chain(step, nodes),
            Pattern::Sets { sets, restricted } => words.sets(step, sets, *restricted),
            Pattern::SetWing { sets, links } => words.set_wing(step, sets, *links),
            Pattern::Deadly { squares, extras, escape } => words.deadly(step, squares, extras, escape),
            Pattern::Clue(index) | Pattern::Fillings(index) | Pattern::Needs(index, _) => self.clue(step, *index),
            Pattern::Joint(joint) => self.joint(step, joint),
            Pattern::Refutation(proof) => self.refutation(proof),
        };
        let conclusion = step.place.map(|placed| self.claim(placed)).or_else(|| self.growth(step));
        let conclusion = conclusion.unwrap_or_else(|| {
            let is_hidden_subset =
                matches!((&step.pattern, &step.truths[..]), (Pattern::Subset(_), [Truth::Unit(..), _, ..]));
            match step.conditions() {
                [] if is_hidden_subset => format!("no other {} goes in those squares", words.noun()),
                [] => self.plain_denial(&step.remove),
                _ => self.denial(&step.remove),
            }
        });
        // A reason that ends in a comma or "so" leads into its conclusion.
        let link = match reason.ends_with(',') || reason.ends_with(" so") {
            true => " ",
            false if reason.contains('\n') => "\nSo ",
            false => " So ",
        };
        format!("{reason}{link}{conclusion}.")
    }

    /// Where to look first, and the squares of the board there. `squares` are those that the step's pattern lies in.
    pub fn look(&self, step: &Deduction, squares: &[Square]) -> (String, Vec<Square>) {
        let (place, squares) = match (step.condition().and_then(|index| self.totalled(index)), &step.pattern) {
            (Some(units), _) => units,
            (_, Pattern::Joint(joint)) if let Some(place) = self.place_of_joint(joint) => place,
            (_, &Pattern::Subset(unit)) if step.truths.len() > 1 => {
                (self.unit(unit).to_owned(), self.grid.network.units[unit].squares.clone())
            }
            _ => (self.place_of(step).unwrap_or_else(|| self.few_places(squares)), squares.to_vec()),
        };
        (format!("Look at {place}."), self.places(&squares))
    }

    /// The unit or clue that a step is about, if it is about one.
    fn place_of(&self, step: &Deduction) -> Option<String> {
        match (&step.pattern, &step.truths[..]) {
            (Pattern::Clue(index) | Pattern::Fillings(index) | Pattern::Needs(index, _), _) => {
                Some(self.condition_in(step, *index))
            }
            (Pattern::Finding(_, Finding::Region { squares, .. }), _) if squares.len() <= self.alphabet.count() => {
                Some(self.region(squares))
            }
            (Pattern::Finding(..), _) => None,
            (_, &[Truth::Unit(unit, _)]) | (&Pattern::Subset(unit), _) => Some(self.unit(unit).to_owned()),
            _ => None,
        }
    }

    /// The squares that matter, if the step follows from one condition.
    pub fn squares_of(&self, step: &Deduction) -> Option<Vec<Square>> {
        Some(match &step.pattern {
            Pattern::Finding(_, Finding::OnlyWay { from: squares, .. } | Finding::Region { squares, .. }) => {
                squares.clone()
            }
            Pattern::Finding(..) => step.remove.iter().map(|lost| lost.square).dedup().collect(),
            _ => self.squares_that_matter(step, step.condition()?),
        })
    }

    /// What to look for, without the answer.
    pub fn nudge(&self, step: &Deduction) -> String {
        let first = step.truths.iter().flat_map(|&truth| self.grid.members(truth)).next();
        let symbol = first.map_or("", |first| self.at(first.square).symbol(first.symbol));
        let is_of_symbol =
            |truth: &Truth| matches!(truth, Truth::Unit(_, each) if Some(*each) == first.map(|first| first.symbol));
        let noun = self.of(step).noun();
        let advice = match (step.technique, &step.pattern) {
            (_, Pattern::Finding(_, finding)) => finding.title_and_advice().1.replace("symbol", self.noun()),
            (Technique::LastInUnit, _) => "only one square there is empty. What is missing?".to_owned(),
            (Technique::HiddenSingle, _) => format!("one of the missing {noun}s fits in only one square there."),
            (Technique::NakedSingle, _) => format!("only one {noun} fits in that square."),
            (Technique::CaseSplit, _) => "no pattern was found, so try each of that square's candidates.".to_owned(),
            (Technique::InniesAndOuties, _) => "add up the clues there, and see what is left over.".to_owned(),
            (_, Pattern::Refutation(proof)) => format!("suppose that {}, and follow it.", self.claim(proof.supposed)),
            (_, Pattern::Clue(index) | Pattern::Fillings(index)) => {
                let because = self.reasoning(*index).map(|reasoning| reasoning.because.to_string());
                let because = self.demand(step, *index).or(because).map(|because| format!("{because}. What"));
                let question =
                    if step.fills(self.grid.network) { "follows from that" } else { "can its empty squares hold" };
                format!("{} {question}?", because.as_deref().unwrap_or("what"))
            }
            (_, Pattern::Needs(..)) => format!("there is a {noun} that it cannot do without."),
            (_, Pattern::Joint(joint)) => self.joint_advice(joint),
            _ if step.truths.iter().all(is_of_symbol) => format!("see where {symbol} can go."),
            _ => "pencil in the candidates of those squares.".to_owned(),
        };
        if self.is_for_children(step) {
            return capitalised(&advice);
        }
        format!("{}: {advice}", capitalised(&self.title(step)))
    }

    /// The first few of some squares.
    fn few_squares(&self, squares: &[Square]) -> String {
        let names = squares.iter().take(MAX_NAMED).map(|&square| self.square(square));
        let more = squares.len().checked_sub(MAX_NAMED + 1).map(|more| format!("{} more", more + 1));
        words::list(names.chain(more), "and")
    }

    /// The squares of the board at which some unknowns stand, in order.
    pub fn places(&self, squares: &[Square]) -> Vec<Square> {
        squares
            .iter()
            .flat_map(|&square| self.variant.layout().squares_under(square))
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// The first few of those, and of the unknowns that stand beside the board.
    pub fn few_places(&self, squares: &[Square]) -> String {
        let beside = squares.iter().copied().filter(|&square| self.variant.layout().squares_under(square).is_empty());
        self.few_squares(&self.places(squares).into_iter().chain(beside).collect_vec())
    }

    fn square(&self, square: Square) -> String {
        self.variant.layout().name(square).to_string()
    }

    fn squares(&self, squares: impl IntoIterator<Item = Square>, last: &str) -> String {
        words::list(squares.into_iter().map(|square| self.square(square)), last)
    }

    /// "digit" if that is what the symbols are.
    fn noun(&self) -> &'static str {
        let is_digit = |symbol| matches!(self.alphabet.name(symbol).as_bytes(), [b'0'..=b'9']);
        if self.alphabet.iter().all(is_digit) { "digit" } else { "symbol" }
    }

    fn symbol(&self, symbol: Symbol) -> &'a str {
        self.alphabet.name(symbol)
    }

    fn symbols(&self, symbols: SymbolSet, last: &str) -> String {
        self.alphabet.list(symbols, last)
    }

    fn unit(&self, unit: usize) -> &'a str {
        self.variant.player_graph().constraint(self.grid.network.units[unit].constraint).name()
    }

    /// What the squares could hold between them.
    fn union(&self, squares: &[Square]) -> SymbolSet {
        squares.iter().fold(SymbolSet::EMPTY, |all, &square| all | self.grid.at(square))
    }
}

fn number(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
