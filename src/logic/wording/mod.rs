//! Steps in words. No rule is named here: units and clues bring their own names and sentences.

mod chains;
mod clues;
mod patterns;

use super::candidate::{Candidate, Truth};
use super::deduction::{Deduction, Pattern};
use super::grid::Grid;
use super::technique::Technique;
use crate::constraint::Constraint;
use crate::layout::{Position, Square};
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{self, capitalised};

/// The most squares that are named in saying where to look.
const MAX_NAMED: usize = 8;

/// Words for the steps of one position.
pub struct Words<'a> {
    variant: &'a Variant,
    grid: &'a Grid<'a>,
}

impl<'a> Words<'a> {
    pub fn new(variant: &'a Variant, grid: &'a Grid<'a>) -> Self {
        Self { variant, grid }
    }

    /// The reason and the conclusion.
    pub fn step(&self, step: &Deduction) -> String {
        if let Some(placed) = step.place {
            return self.placement(step, placed);
        }
        let reason = match &step.pattern {
            Pattern::Plain | Pattern::Subset(_) => self.subset(step),
            Pattern::Fish { symbol, covers, fins } => self.fish(step, *symbol, covers, fins),
            Pattern::Chain(nodes) => self.chain(step, nodes),
            Pattern::Sets { sets, restricted } => self.sets(step, sets, *restricted),
            Pattern::Deadly { squares, extras, escape } => self.deadly(step, squares, extras, escape),
            Pattern::Clue(index) => self.clue(*index, false),
            Pattern::Fillings(index) => self.clue(*index, true),
            Pattern::Needs(index, symbol) => self.needs(*index, *symbol),
            Pattern::Refutation(proof) => self.refutation(proof),
        };
        let gap = if reason.contains('\n') { '\n' } else { ' ' };
        format!("{reason}{gap}So {}.", self.denial(&step.remove))
    }

    fn placement(&self, step: &Deduction, placed: Candidate) -> String {
        let (square, symbol) = (self.square(placed.square), self.symbol(placed.symbol));
        let reason = match (step.technique, step.truths[0]) {
            (Technique::LastInUnit, Truth::Unit(unit, _)) => {
                format!("{} has one empty square left, and only {symbol} is missing.", capitalised(self.unit(unit)))
            }
            (_, Truth::Unit(unit, _)) => {
                format!("{} needs its {symbol}, and only one square there can take it.", capitalised(self.unit(unit)))
            }
            (Technique::CaseSplit, _) => {
                let others = self.grid.at(placed.square) - SymbolSet::only(placed.symbol);
                format!(
                    "No pattern was found, so try each case for {square}. A search finds no solution with {}.",
                    self.symbols(others, "or")
                )
            }
            _ => format!("Everything but {symbol} is ruled out for {square}."),
        };
        format!("{reason} So {square} is {symbol}.")
    }

    /// What a player calls a step.
    pub fn title(&self, step: &Deduction) -> String {
        let own = match step.pattern {
            Pattern::Clue(index) => self.reasoning(index).map(|reasoning| reasoning.technique.replace('-', " ")),
            _ => None,
        };
        own.unwrap_or_else(|| step.technique.title().to_owned())
    }

    /// The unit or clue that a step is about, if it is about one.
    pub fn place_of(&self, step: &Deduction) -> Option<String> {
        match (&step.pattern, &step.truths[..]) {
            (Pattern::Clue(index) | Pattern::Fillings(index) | Pattern::Needs(index, _), _) => {
                Some(self.condition(*index))
            }
            (_, &[Truth::Unit(unit, _)]) | (&Pattern::Subset(unit), _) => Some(self.unit(unit).to_owned()),
            _ => None,
        }
    }

    /// What to look for, without the answer.
    pub fn nudge(&self, step: &Deduction) -> String {
        let first = step.truths.iter().flat_map(|&truth| self.grid.members(truth)).next();
        let symbol = first.map_or("", |first| self.symbol(first.symbol));
        let is_of_symbol =
            |truth: &Truth| matches!(truth, Truth::Unit(_, each) if Some(*each) == first.map(|first| first.symbol));
        let advice = match (step.technique, &step.pattern) {
            (Technique::LastInUnit, _) => "only one square there is empty. What is missing?".to_owned(),
            (Technique::HiddenSingle, _) => "one of the missing symbols fits in only one square there.".to_owned(),
            (Technique::NakedSingle, _) => "only one symbol fits in that square.".to_owned(),
            (Technique::CaseSplit, _) => "no pattern was found, so try each of that square's candidates.".to_owned(),
            (_, Pattern::Refutation(proof)) => format!("suppose that {}, and follow it.", self.claim(proof.supposed)),
            (_, Pattern::Clue(index) | Pattern::Fillings(index)) => {
                let because = self.reasoning(*index).map(|reasoning| format!("{}. What", reasoning.because));
                format!("{} can its empty squares hold?", because.as_deref().unwrap_or("what"))
            }
            (_, Pattern::Needs(..)) => "there is a symbol that it cannot do without.".to_owned(),
            _ if step.truths.iter().all(is_of_symbol) => format!("see where {symbol} can go."),
            _ => "pencil in the candidates of those squares.".to_owned(),
        };
        format!("{}: {advice}", capitalised(&self.title(step)))
    }

    /// Why something was never a candidate in this position.
    pub fn excluded(&self, Candidate { square, symbol }: Candidate) -> String {
        let holds = |&other: &Square| self.grid.is_filled(other) && self.grid.at(other).contains(symbol);
        let name = self.symbol(symbol);
        let reasons = self.variant.player_graph().constraints_on(square.into()).filter_map(|node| {
            let origin = node.name();
            let holder =
                || Some(self.square(node.constraint.differing()?.iter().map(|peer| peer.as_square()).find(holds)?));
            Some(match node.constraint {
                Constraint::Allowed { symbols, .. } if !symbols.contains(symbol) => {
                    format!("{origin} does not allow it")
                }
                Constraint::Pair { .. } => format!("{} is {name}, and by {origin} the two differ", holder()?),
                _ => format!("{name} is already in {origin}, at {}", holder()?),
            })
        });
        reasons.last().unwrap_or_else(|| "it is not a candidate".to_owned())
    }

    /// "r1c1 and r1c2 cannot be 3, and r2c2 cannot be 1 or 2".
    pub fn denial(&self, candidates: &[Candidate]) -> String {
        let mut candidates = candidates.to_vec();
        candidates.sort_unstable();
        let mut groups: Vec<(SymbolSet, Vec<Square>)> = Vec::new();
        for run in candidates.chunk_by(|one, other| one.square == other.square) {
            let lost: SymbolSet = run.iter().map(|candidate| candidate.symbol).collect();
            match groups.iter_mut().find(|(symbols, _)| *symbols == lost) {
                Some((_, squares)) => squares.push(run[0].square),
                None => groups.push((lost, vec![run[0].square])),
            }
        }
        let clause = |(lost, squares): &(SymbolSet, Vec<Square>)| {
            let left = self.grid.at(squares[0]) - *lost;
            let is_same = squares.iter().all(|&square| self.grid.at(square) - *lost == left);
            let squares = self.squares(squares.iter().copied(), "and");
            if is_same && !left.is_empty() && lost.len() > left.len().max(2) {
                format!("{squares} can only be {}", self.symbols(left, "or"))
            } else {
                format!("{squares} cannot be {}", self.symbols(*lost, "or"))
            }
        };
        words::join(groups.iter().map(clause), "; ")
    }

    /// The first few of some squares.
    pub fn few_squares(&self, squares: &[Square]) -> String {
        let names = squares.iter().take(MAX_NAMED).map(|&square| self.square(square).to_string());
        let more = squares.len().checked_sub(MAX_NAMED + 1).map(|more| format!("{} more", more + 1));
        words::list(names.chain(more), "and")
    }

    /// "r1c1 is 3".
    fn claim(&self, candidate: Candidate) -> String {
        format!("{} is {}", self.square(candidate.square), self.symbol(candidate.symbol))
    }

    fn square(&self, square: Square) -> Position {
        self.variant.layout().position(square)
    }

    fn squares(&self, squares: impl IntoIterator<Item = Square>, last: &str) -> String {
        words::list(squares.into_iter().map(|square| self.square(square)), last)
    }

    fn symbol(&self, symbol: Symbol) -> &'a str {
        self.variant.layout().symbols().name(symbol)
    }

    fn symbols(&self, symbols: SymbolSet, last: &str) -> String {
        self.variant.layout().symbols().list(symbols, last)
    }

    fn unit(&self, unit: usize) -> &'a str {
        self.variant.player_graph().constraint(self.grid.network.units[unit].constraint).name()
    }

    /// What the squares could hold between them.
    fn union(&self, squares: &[Square]) -> SymbolSet {
        squares.iter().fold(SymbolSet::EMPTY, |all, &square| all | self.grid.at(square))
    }
}
