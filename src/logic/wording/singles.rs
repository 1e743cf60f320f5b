//! Words for singles: a few on a large board, and on a small one sentences for a child, with why each other choice fails.

use itertools::Itertools;

use super::Words;
use crate::constraint::Constraint;
use crate::graph::ConstraintNode;
use crate::layout::Square;
use crate::logic::MAX_SMALL_BOARD;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::Deduction;
use crate::logic::technique::Technique;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::capitalised;

impl<'a> Words<'a> {
    pub(super) fn is_for_children(&self, step: &Deduction) -> bool {
        let layout = self.variant.layout();
        step.technique.is_single()
            && layout.square_count() <= MAX_SMALL_BOARD
            && (self.grid.network.conditions.is_empty() || layout.square_count() <= MAX_SMALL_BOARD / 2)
            && step.place.is_some_and(|placed| layout.layer_of(placed.square).is_none())
    }

    /// The reason and the conclusion.
    pub(super) fn placement(&self, step: &Deduction, placed: Candidate) -> String {
        let (square, symbol, claim) = (self.square(placed.square), self.symbol(placed.symbol), self.claim(placed));
        let (is_for_children, is_two_valued) =
            (self.is_for_children(step), self.grid.network.is_two_valued(placed.square));
        match (step.technique, step.truths[0]) {
            (Technique::LastInUnit, Truth::Unit(unit, _)) if is_for_children => {
                format!(
                    "{} has one empty square, and only {symbol} is missing. So {claim}.",
                    capitalised(self.unit(unit))
                )
            }
            (Technique::LastInUnit, Truth::Unit(unit, _)) => {
                format!("{} lacks only {symbol}, at {square}.", capitalised(self.unit(unit)))
            }
            (_, truth @ Truth::Unit(unit, _)) if is_for_children => {
                let (unit, others) = (capitalised(self.unit(unit)), self.failures(truth, placed));
                format!("{unit} needs its {symbol}.{others} So {claim}.")
            }
            (_, Truth::Unit(unit, _)) => format!("In {}, {symbol} fits only {square}.", self.unit(unit)),
            (Technique::CaseSplit, _) if is_two_valued => {
                let other = self.denial(&[placed]);
                format!("No pattern was found, so suppose that {other}. A search then finds no solution. So {claim}.")
            }
            (Technique::CaseSplit, _) => format!(
                "No pattern was found, so try each case for {square}. A search finds no solution with {}. So {claim}.",
                self.symbols(self.grid.at(placed.square) - SymbolSet::only(placed.symbol), "or")
            ),
            _ if is_two_valued => {
                let other = Candidate::new(placed.square, Symbol::new(1 - placed.symbol.index()));
                format!("It cannot be that {}: {}. So {claim}.", self.claim(other), self.excluded(other))
            }
            (_, truth) if is_for_children => {
                format!("What can go in {square}?{} So {claim}.", self.failures(truth, placed))
            }
            _ if self.states(placed.square).is_empty() => format!("Only {symbol} fits {square}."),
            _ => format!("Nothing else is left, so {claim}."),
        }
    }

    /// A sentence for each reason that the other ways to meet a truth fail.
    fn failures(&self, truth: Truth, placed: Candidate) -> String {
        let (mut open, mut text) = (self.grid.alternatives(truth, placed), String::new());
        while !open.is_empty() {
            let causes = open.iter().flat_map(|&other| self.causes(other)).map(|cause| cause.0).collect_vec();
            let commonest =
                causes.iter().rev().max_by_key(|node| causes.iter().filter(|other| other.id == node.id).count());
            let is_caused = |other: &mut Candidate| {
                commonest.is_none_or(|node| self.causes(*other).any(|cause| cause.0.id == node.id))
            };
            let failed = open.extract_if(.., is_caused).collect_vec();
            let symbols: SymbolSet = failed.iter().map(|each| each.symbol).collect();
            let all = self.symbols(symbols, "and");
            let because = match commonest.map(|node| (node.constraint, node.name())) {
                Some((Constraint::Allowed { .. } | Constraint::Pair { .. }, _)) => self.excluded(failed[0]),
                Some((_, unit)) => format!("{unit} already has {}{all}", if symbols.len() == 1 { "its " } else { "" }),
                None => format!("{} crossed out", if failed.len() == 1 { "that is" } else { "those are" }),
            };
            text += &match truth {
                Truth::Square(_) => format!(" Not {}, because {because}.", self.symbols(symbols, "or")),
                Truth::Unit(..) => {
                    format!(
                        " It cannot go in {}, because {because}.",
                        self.squares(failed.iter().map(|each| each.square), "or")
                    )
                }
            };
        }
        text
    }

    /// The constraints that rule something out from the filled squares alone, each with any square that holds its symbol.
    fn causes(
        &self,
        Candidate { square, symbol }: Candidate,
    ) -> impl Iterator<Item = (ConstraintNode<'a>, Option<Square>)> {
        let holds = move |&other: &Square| self.grid.is_filled(other) && self.grid.at(other).contains(symbol);
        self.variant.player_graph().constraints_on(square.into()).filter_map(move |node| match node.constraint {
            Constraint::Allowed { symbols, .. } => (!symbols.contains(symbol)).then_some((node, None)),
            other => Some((node, Some(other.differing()?.iter().map(|peer| peer.as_square()).find(holds)?))),
        })
    }

    /// Why something was never a candidate in this position.
    pub fn excluded(&self, candidate: Candidate) -> String {
        let name = self.at(candidate.square).symbol(candidate.symbol);
        match self.causes(candidate).last() {
            Some((node, None)) => format!("{} does not allow it", node.name()),
            Some((node, Some(holder))) if matches!(node.constraint, Constraint::Pair { .. }) => {
                format!("{} is {name}, and by {} the two differ", self.square(holder), node.name())
            }
            Some((node, Some(holder))) => format!("{name} is already in {}, at {}", node.name(), self.square(holder)),
            None => "it is not a candidate".to_owned(),
        }
    }
}
