//! Words for what a square, or an unknown of a layer, is or is not.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Words;
use crate::layout::{PARTED, Square};
use crate::logic::candidate::Candidate;
use crate::symbols::{Symbol, SymbolSet};
use crate::words;

const MODAL: [[&str; 2]; 2] = [["cannot be"; 2], ["must be"; 2]];

fn by_square(candidates: &[Candidate]) -> Vec<(Square, SymbolSet)> {
    let sorted = candidates.iter().copied().sorted_unstable().collect_vec();
    let runs = sorted.chunk_by(|one, other| one.square == other.square);
    runs.map(|run| (run[0].square, run.iter().map(|each| each.symbol).collect())).collect()
}

impl Words<'_> {
    /// The words that a square's layer has for its values, if any.
    pub(super) fn states(&self, square: Square) -> &[String] {
        self.variant.layout().layer_of(square).map_or(&[], |layer| &layer.states)
    }

    pub(super) fn is_border(&self, square: Square) -> bool {
        self.variant.layout().layer_of(square).is_some_and(|layer| layer.is_borders())
    }

    /// What goes before "is": "r1c1" if the value tells which layer is meant, and else "r1c1.height".
    pub(super) fn subject(&self, square: Square) -> String {
        let base = self.variant.layout().base(square).filter(|_| !self.states(square).is_empty());
        self.square(base.unwrap_or(square))
    }

    /// What players call these symbols, if the clues make them a class.
    pub(super) fn class_name(&self, square: Square, symbols: SymbolSet) -> Option<&'static str> {
        let (layout, partitions) = (self.variant.layout(), self.grid.network.partitions());
        let classes = partitions
            .iter()
            .find(|classes| classes.contains(&symbols))
            .filter(|_| layout.layer_of(square).is_none())?;
        let is_in_order = classes.windows(2).all(|pair| pair[0].highest() < pair[1].lowest());
        match (classes.iter().position(|&class| class == symbols)?, classes.len()) {
            _ if symbols == layout.symbols().matching(|value| value % 2 != 0) => Some("odd"),
            _ if symbols == layout.symbols().matching(|value| value % 2 == 0) => Some("even"),
            _ if !is_in_order => None,
            (0, 2 | 3) => Some("low"),
            (1, 3) => Some("middle"),
            (1, 2) | (2, 3) => Some("high"),
            _ => None,
        }
    }

    /// What comes after it: "3 or 4", "odd", "shaded".
    pub(super) fn values(&self, square: Square, symbols: SymbolSet) -> String {
        let (look, is_on_board) = (&self.variant.value_looks().board, self.variant.layout().layer_of(square).is_none());
        match self.states(square) {
            [] if is_on_board && look.is_pictured() && self.grid.network.is_two_valued(square) => {
                words::list(symbols.iter().map(|symbol| look.of(symbol).in_words()), "or")
            }
            [] => {
                let alphabet = self.variant.layout().symbols_of(square);
                let ends = symbols.lowest().zip(symbols.highest());
                let run = ends.filter(|(low, high)| high.index() - low.index() + 1 == symbols.len());
                let run = run.map(|(low, high)| format!("{} to {}", alphabet.name(low), alphabet.name(high)));
                match (self.class_name(square, symbols), run) {
                    (Some(name), Some(run)) => format!("{name} ({run})"),
                    (Some(name), None) => name.to_owned(),
                    (None, Some(run)) if symbols.len() > 3 => run,
                    _ => alphabet.list(symbols, "or"),
                }
            }
            states => words::list(symbols.iter().map(|symbol| &states[symbol.index()]), "or"),
        }
    }

    /// "r1c1 is 3", "r1c1 is shaded", "a border parts r1c1 and r1c2".
    pub(super) fn claim(&self, candidate: Candidate) -> String {
        self.claims(&[candidate.square], candidate.symbol)
    }

    /// The same of several squares of one layer.
    fn claims(&self, squares: &[Square], symbol: Symbol) -> String {
        if self.is_border(squares[0]) {
            let sides = squares.iter().map(|&border| self.variant.layout().squares_under(border)).collect();
            return if symbol == PARTED { self.partings(sides) } else { self.joins(sides) };
        }
        let value = self.values(squares[0], SymbolSet::only(symbol));
        let verb = match squares.len() {
            1 => "is",
            _ if value.starts_with("a ") || value.starts_with("an ") => "are each",
            _ => "are",
        };
        format!("{} {verb} {value}", self.subjects(squares))
    }

    /// "a border parts r1c1 and r1c2", "borders part r1c1 from r1c2 and r2c1 from r2c2".
    fn partings(&self, pairs: Vec<Vec<Square>>) -> String {
        let parted = |pair: &Vec<Square>| words::join(pair.iter().map(|&side| self.square(side)), " from ");
        match &pairs[..] {
            [pair] => format!("a border parts {}", self.squares(pair.iter().copied(), "and")),
            _ => format!("borders part {}", words::list(pairs.iter().map(parted), "and")),
        }
    }

    /// "r1c1, r1c2 and r2c1 share a region, as do r5c5 and r5c6".
    fn joins(&self, pairs: Vec<Vec<Square>>) -> String {
        let mut groups: Vec<Vec<Square>> = Vec::new();
        for mut group in pairs {
            let touched = groups.extract_if(.., |other| other.iter().any(|square| group.contains(square))).concat();
            group.extend(touched);
            groups.push(group.into_iter().sorted_unstable().dedup().collect());
        }
        let mut groups = groups.into_iter().map(|group| self.squares(group, "and"));
        let first = format!("{} share a region", groups.next().unwrap_or_default());
        words::join([first].into_iter().chain(groups), ", as do ")
    }

    pub(super) fn subjects(&self, squares: &[Square]) -> String {
        words::list(squares.iter().map(|&square| self.subject(square)), "and")
    }

    /// "r1c1 and r1c2 cannot be 3; r2c2 must be 1 or 2; r2c3 must be odd; r3c3 is shaded".
    pub fn denial(&self, candidates: &[Candidate]) -> String {
        let lost = by_square(candidates);
        let fitting = |&(square, lost): &(Square, SymbolSet), classes: &[SymbolSet]| {
            let (all, classes) =
                (self.grid.at(square), classes.iter().filter(|&&class| self.class_name(square, class).is_some()));
            let kept = classes.clone().find(|&&class| all & class == all - lost && (all - lost).len() > 1);
            kept.map(|&class| (true, class))
                .or_else(|| Some((false, *classes.clone().find(|&&class| all & class == lost)?)))
        };
        // A class is named for one lost symbol only where another square has more of it to lose.
        let classes = self.grid.network.partitions().concat();
        let named = lost
            .iter()
            .filter(|each| each.1.len() > 1)
            .filter_map(|each| Some(fitting(each, &classes)?.1))
            .collect_vec();
        let facts = lost.iter().map(|each @ &(square, lost)| {
            let left = self.grid.at(square) - lost;
            match fitting(each, &named) {
                Some((holds, class)) if left.len() > 1 => (square, holds, class),
                _ if (1..lost.len()).contains(&left.len()) => (square, true, left),
                _ => self.loss(square, lost),
            }
        });
        self.facts(facts, MODAL).join("; ")
    }

    /// The same, saying only what is lost.
    pub(super) fn plain_denial(&self, candidates: &[Candidate]) -> String {
        self.facts(by_square(candidates).into_iter().map(|(square, lost)| self.loss(square, lost)), MODAL).join("; ")
    }

    fn loss(&self, square: Square, lost: SymbolSet) -> (Square, bool, SymbolSet) {
        match self.grid.network.is_two_valued(square) && lost.len() == 1 {
            true => (square, true, SymbolSet::lowest_few(2) - lost),
            false => (square, false, lost),
        }
    }

    /// Clauses that say of each square that it holds one of some symbols, or does not. Like ones are joined. The `verbs`
    /// are for denying and then affirming, each of one square and then of several.
    pub(super) fn facts(
        &self,
        facts: impl Iterator<Item = (Square, bool, SymbolSet)>,
        verbs: [[&str; 2]; 2],
    ) -> Vec<String> {
        let layer = |square: Square| self.variant.layout().layer_of(square).map(|layer| layer.at(0));
        let mut groups = IndexMap::<_, Vec<Square>>::new();
        facts.for_each(|(square, holds, symbols)| {
            groups.entry((holds, symbols, layer(square))).or_default().push(square)
        });
        let clause = |(&(holds, symbols, _), squares): (&(bool, SymbolSet, _), &Vec<Square>)| match symbols.single() {
            Some(symbol) if holds && self.grid.network.is_two_valued(squares[0]) => self.claims(squares, symbol),
            _ => {
                let verb = verbs[usize::from(holds)][usize::from(squares.len() > 1)];
                format!("{} {verb} {}", self.subjects(squares), self.values(squares[0], symbols))
            }
        };
        groups.iter().map(clause).collect()
    }

    /// "r1c1 and r1c2 are 3", "r2c2 is not 1 or 2".
    pub(super) fn present_facts(&self, facts: impl Iterator<Item = (Square, bool, SymbolSet)>) -> Vec<String> {
        self.facts(facts, [["is not", "are not"], ["is", "are"]])
    }
}
