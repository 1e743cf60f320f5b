//! Words for the steps from connected groups and from regions that the solver finds.

use itertools::Itertools;

use super::Words;
use crate::constraint::{Constraint, RegionNeed};
use crate::layout::{PARTED, Square};
use crate::logic::candidate::Candidate;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::techniques::finding::Finding;
use crate::logic::techniques::regions::Pieces;
use crate::symbols::SymbolSet;
use crate::words::{self, capitalised, counted};

impl Finding {
    /// What a player calls it, and what to look for.
    pub(super) fn title_and_advice(&self) -> (&'static str, &'static str) {
        match self {
            Self::OnlyWay { .. } => {
                ("only way through", "those squares must connect to the rest. Which way can they go?")
            }
            Self::WalledOff { .. } => ("walled off", "what can those squares still connect to?"),
            Self::Routine => ("plain borders", "some borders follow from those that are known."),
            Self::Region { need, .. } => match need {
                RegionNeed::NoRepeat => ("no repeat in a region", "what does it hold already?"),
                RegionNeed::WayOut => ("only way to grow", "it is not whole yet. Where can it grow?"),
                RegionNeed::OutOfReach => ("cannot join", "which of its neighbours cannot be part of it?"),
                RegionNeed::Symbol => {
                    ("hidden single in a region", "it can reach only one place for a symbol that it lacks.")
                }
                RegionNeed::Room => ("just enough room", "count the squares that it can reach."),
                _ => ("closed area", "borders close it off, so it holds whole regions. What do they need?"),
            },
        }
    }
}

impl Words<'_> {
    /// The reason, without the conclusion.
    pub(super) fn finding(&self, step: &Deduction, finding: &Finding) -> String {
        let squares = step.remove.iter().map(|lost| lost.square).dedup().collect_vec();
        match finding {
            Finding::OnlyWay { symbols, from } => format!(
                "{} must be connected, and {} can reach the others only through {}.",
                self.group(squares[0], *symbols),
                self.few_places(from),
                self.few_places(&squares)
            ),
            Finding::WalledOff { symbols } => format!(
                "{} must be connected, and there is no way from them to {}.",
                self.group(squares[0], *symbols),
                self.few_places(&squares)
            ),
            Finding::Routine => "A border runs all the way between two regions, and never within one.".to_owned(),
            Finding::Region { squares, need } => self.need(step, squares, *need),
        }
    }

    /// The conclusion, if it is that a region grows.
    pub(super) fn growth(&self, step: &Deduction) -> Option<String> {
        let Pattern::Finding(_, Finding::Region { squares, .. }) = &step.pattern else { return None };
        let joins = |lost: &Candidate| self.grid.network.is_two_valued(lost.square) && lost.symbol == PARTED;
        let taken =
            Some(self.taken_in(step, squares)).filter(|taken| !taken.is_empty() && step.remove.iter().all(joins))?;
        Some(format!("it takes in {}", self.squares(taken, "and")))
    }

    /// The squares beyond a piece that a step is about.
    fn taken_in(&self, step: &Deduction, piece: &[Square]) -> Vec<Square> {
        let mut squares = self.places(&step.remove.iter().map(|lost| lost.square).collect_vec());
        squares.retain(|square| !piece.contains(square));
        squares
    }

    /// The group that a condition keeps connected, if that is all it does.
    pub(super) fn connected_group(&self, index: usize) -> Option<String> {
        let condition = Some(&self.grid.network.conditions[index]).filter(|condition| condition.is_stepwise)?;
        let Constraint::Connected { variables, connectivity } = &condition.constraints[0] else { return None };
        Some(self.group(variables[0].as_square(), connectivity.symbols[0]))
    }

    /// "The squares that are shaded".
    fn group(&self, square: Square, symbols: SymbolSet) -> String {
        match self.variant.layout().layer_of(square).filter(|layer| layer.states.is_empty()) {
            Some(layer) => format!("The squares whose {} is {}", layer.name(), self.values(square, symbols)),
            None => format!("The squares that are {}", self.values(square, symbols)),
        }
    }

    /// "the region of r1c1 and r1c2".
    pub(super) fn region(&self, squares: &[Square]) -> String {
        format!("the region of {}", self.few_places(squares))
    }

    fn need(&self, step: &Deduction, squares: &[Square], need: RegionNeed) -> String {
        let (region, size) = (capitalised(&self.region(squares)), self.variant.layout().symbols().count());
        let held = || self.taken_in(step, squares).first().and_then(|&square| self.grid.at(square).single());
        let symbol = step.place.map(|placed| placed.symbol).or_else(held);
        let symbol = symbol.map_or("", |symbol| self.variant.layout().symbols().name(symbol));
        let more = counted(size.saturating_sub(squares.len()), "more square");
        let is_decided = |border: Square| step.remove.iter().any(|lost| lost.square == border);
        match need {
            RegionNeed::NoRepeat => {
                let lost = step.remove.iter().map(|lost| lost.symbol).collect();
                format!("{region} has its {} already.", self.variant.layout().symbols().list(lost, "and"))
            }
            RegionNeed::WayOut => {
                let barred = self.barred(squares, |border| !is_decided(border));
                format!("{region} needs {more}.{barred} It has only one way to grow.")
            }
            RegionNeed::OutOfReach => format!("Look at {}.{}", self.region(squares), self.barred(squares, is_decided)),
            RegionNeed::Symbol if squares.len() == size => {
                format!("{region} needs its {symbol}, and only one square there can take it.")
            }
            RegionNeed::Symbol => format!(
                "{region} needs its {symbol}. With {more} to take in, it can reach only one square that can hold it."
            ),
            RegionNeed::Room => {
                let barred = self.barred(squares, |border| !is_decided(border));
                format!("{region} needs {more}.{barred} It can reach no more than it needs.")
            }
            RegionNeed::Area => {
                let regions = counted(squares.len() / size, "region");
                let area = format!("Borders close off {} squares around {}", squares.len(), self.square(squares[0]));
                format!("{area}, which make {regions}. There are just that many places for {symbol} among them.")
            }
            _ => format!("{region} could not be completed otherwise."),
        }
    }

    /// Says why a piece cannot grow across each of some undecided borders.
    fn barred(&self, piece: &[Square], is_meant: impl Fn(Square) -> bool) -> String {
        let (pieces, symbols) = (Pieces::new(self.grid), self.variant.layout().symbols());
        let held = |squares: &[Square]| -> SymbolSet {
            squares.iter().filter_map(|&each| self.grid.at(each).single()).collect()
        };
        let open =
            self.grid.network.borders.iter().filter(|&&(border, _)| !self.grid.is_filled(border) && is_meant(border));
        let beyond = open.filter_map(|&(_, [one, other])| match [one, other].map(|side| piece.contains(&side)) {
            [true, false] => Some(other),
            [false, true] => Some(one),
            _ => None,
        });
        let reason = |next: Square| {
            let other = pieces.around(next);
            let (name, together) = (self.square(next), piece.len() + other.len());
            match (held(piece) & held(&other)).lowest().map(|twice| symbols.name(twice)) {
                Some(twice) if other.len() == 1 => format!(" {name} would give it a second {twice}."),
                Some(twice) => format!(" The region of {name} would give it a second {twice}."),
                None if together > symbols.count() => {
                    format!(" With the region of {name} it would have {together} squares.")
                }
                None if (self.grid.at(next) - held(piece)).is_empty() => {
                    format!(" {name} can hold nothing that it lacks.")
                }
                None => format!(" With {name} it could not hold every {} once.", self.noun()),
            }
        };
        words::join(beyond.unique_by(|&next| pieces.around(next)).map(reason), "")
    }
}
