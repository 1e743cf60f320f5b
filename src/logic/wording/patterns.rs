//! Words for locked candidates, subsets, fish, almost-locked sets and deadly patterns.

use super::Words;
use super::lists::gathered;
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Deduction, Escape, Pattern};
use crate::logic::technique::Technique;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{self, capitalised};

impl Words<'_> {
    pub(super) fn subset(&self, step: &Deduction) -> String {
        let members: Vec<Candidate> = step.truths.iter().flat_map(|&truth| self.grid.members(truth)).collect();
        let symbols: SymbolSet = members.iter().map(|member| member.symbol).collect();
        let mut squares: Vec<Square> = members.iter().map(|member| member.square).collect();
        squares.sort_unstable();
        squares.dedup();
        let both = self.squares(squares.iter().copied(), "and");
        match (&step.truths[..], &step.pattern) {
            (&[Truth::Unit(unit, symbol)], Pattern::Subset(other)) => {
                format!("In {}, {} fits only in {}.", self.unit(unit), self.symbol(symbol), self.unit(*other))
            }
            (&[Truth::Unit(unit, symbol)], _) => format!(
                "In {}, {} goes in {}. Wherever it goes,{}",
                self.unit(unit),
                self.symbol(symbol),
                self.squares(squares, "or"),
                match self.grid.network.arcs_between(&members, &step.remove) {
                    arcs if arcs.is_empty() => {
                        let seen = Vec::from_iter(step.remove.iter().map(|lost| lost.square));
                        format!(" it sees {}.", self.few_squares(&seen))
                    }
                    arcs => self.by(&arcs),
                },
            ),
            ([Truth::Unit(unit, _), ..], _) => {
                format!("In {}, {} fit only {both}.", self.unit(*unit), self.symbols(symbols, "and"))
            }
            (_, Pattern::Subset(unit)) => {
                format!("In {}, {both} take {} between them.", self.unit(*unit), self.symbols(symbols, "and"))
            }
            _ => format!("{both} take {} between them.", self.symbols(symbols, "and")),
        }
    }

    pub(super) fn fish(&self, step: &Deduction, symbol: Symbol, covers: &[Vec<Square>], fins: &[Square]) -> String {
        let units =
            step.truths.iter().filter_map(|truth| if let Truth::Unit(unit, _) = truth { Some(*unit) } else { None });
        let is_across = units.clone().all(|unit| self.grid.network.rows.contains(&unit));
        let bases = gathered(units.map(|unit| self.unit(unit)));
        let line = |cover: &Vec<Square>| {
            let position = self.variant.layout().position(cover[0]);
            1 + if is_across { position.column } else { position.row }
        };
        let ([base, cover], symbol) =
            (if is_across { ["row", "column"] } else { ["column", "row"] }, self.symbol(symbol));
        let fish = format!(
            "in {bases}, {symbol} fits only in {cover}s {}. Each of those {base}s needs its {symbol} in a different {cover}, \
             which leaves none for the rest of those {cover}s.",
            words::list(covers.iter().map(line), "and")
        );
        match self.squares(fins.iter().copied(), "or") {
            _ if fins.is_empty() => capitalised(&fish),
            fin => format!("Either the fin, {fin}, is {symbol}, or else {fish} Either way,"),
        }
    }

    /// "r1c1 and r1c2 hold all but one of 1, 2 and 3".
    fn almost_locked(&self, set: &[Square]) -> String {
        let squares = self.squares(set.iter().copied(), "and");
        match set.len() {
            1 => format!("{squares} is {}", self.symbols(self.union(set), "or")),
            _ => format!("{squares} hold all but one of {}", self.symbols(self.union(set), "and")),
        }
    }

    pub(super) fn set_wing(&self, step: &Deduction, sets: &[Vec<Square>; 3], links: [Symbol; 2]) -> String {
        let [first, middle, last] = sets.each_ref().map(|set| self.almost_locked(set));
        let ([one, other], lost) = (links.map(|link| self.symbol(link)), self.symbol(step.remove[0].symbol));
        format!(
            "{first}; {middle}; {last}. The middle set holds {one} or {other}. With {one} it takes that from the first set, \
             and with {other} from the last. The set that does without must hold {lost}."
        )
    }

    pub(super) fn sets(&self, step: &Deduction, sets: &[Vec<Square>; 2], restricted: SymbolSet) -> String {
        let lost: SymbolSet = step.remove.iter().map(|lost| lost.symbol).collect();
        let (lost, shared) = (self.symbols(lost, "and"), self.symbols(restricted, "nor"));
        if step.technique == Technique::XyzWing {
            let squares = sets.concat();
            let each = squares
                .iter()
                .map(|&square| format!("{} is {}", self.square(square), self.symbols(self.grid.at(square), "or")));
            let each = words::join(each, "; ");
            return format!("{each}. The one with three candidates sees the other two, so one of the three is {lost}.");
        }
        let [one, other] = sets.each_ref().map(|set| self.almost_locked(set));
        let effect = match restricted.len() {
            1 => format!("The two sets cannot both hold {shared}, so one of them does without it, and holds {lost}"),
            _ => format!("Neither {shared} can be in both sets, so each takes one, and all its other {}s", self.noun()),
        };
        format!("{one}; {other}. {effect}.")
    }

    pub(super) fn deadly(&self, step: &Deduction, squares: &[Square], extras: &[Candidate], escape: &Escape) -> String {
        let either = self.one_of(extras);
        let danger = if step.technique == Technique::Bug {
            "every empty square would have two candidates, each with two places in every unit, and any solution would have a twin".to_owned()
        } else {
            let pair = squares.iter().fold(self.union(squares), |common, &square| common & self.grid.at(square));
            let pair = pair - extras.iter().map(|extra| extra.symbol).collect();
            let (squares, pair) = (self.squares(squares.iter().copied(), "and"), self.symbols(pair, "and"));
            format!("{squares} would hold only {pair}, which could swap to give a second solution")
        };
        let more = match escape {
            Escape::Direct => String::new(),
            Escape::Conjugate(unit, symbol) => format!(
                " {} has its {} in one of those two squares, so the other takes the extra {}.",
                capitalised(self.unit(*unit)),
                self.symbol(*symbol),
                self.noun()
            ),
            Escape::Hidden(units, symbol) => {
                let (lost, symbol) = (step.remove[0], self.symbol(*symbol));
                return format!(
                    "The puzzle has one solution. In {} and in {}, {symbol} fits only in the rectangle. With {} in {}, both \
                     of its neighbours there would be {symbol}, and {danger}.",
                    self.unit(units[0]),
                    self.unit(units[1]),
                    self.symbol(lost.symbol),
                    self.square(lost.square),
                );
            }
            Escape::Subset(unit, partners) => format!(
                " With {}, that uses up {} in {}.",
                self.squares(partners.iter().copied(), "and"),
                self.symbols(self.union(partners) | extras.iter().map(|extra| extra.symbol).collect(), "and"),
                self.unit(*unit)
            ),
        };
        format!("The puzzle has one solution, so {either}: otherwise {danger}.{more}")
    }
}
