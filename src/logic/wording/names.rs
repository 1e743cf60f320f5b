//! What players call a step. Most names are for special cases of a general pattern, and are read off the pattern.

use itertools::Itertools;

use super::Words;
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Deduction, Escape, Pattern};
use crate::logic::network::UnitShape;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

impl Words<'_> {
    pub fn title(&self, step: &Deduction) -> String {
        let general = step.technique.title();
        let own = match &step.pattern {
            Pattern::Finding(_, finding) => Some(finding.title_and_advice().0.to_owned()),
            Pattern::Clue(index) | Pattern::Fillings(index) => {
                self.reasoning(*index).map(|reasoning| reasoning.technique.replace('-', " "))
            }
            Pattern::Needs(..) => Some(general.replace("symbol", self.noun())),
            Pattern::Fish { fins, .. } => self.is_sashimi(step, fins).then(|| general.replace("finned", "sashimi")),
            Pattern::Chain(nodes) => self.chain_name(step, nodes).map(str::to_owned),
            Pattern::Sets { sets, restricted } => {
                self.is_sue_de_coq(sets, *restricted).then(|| "Sue de Coq".to_owned())
            }
            Pattern::SetWing { .. } => Some("ALS-XY-Wing".to_owned()),
            Pattern::Deadly { escape: Escape::Hidden(..), .. } => Some("hidden rectangle".to_owned()),
            Pattern::Deadly { extras, escape, .. } if step.technique == Technique::UniqueRectangle => {
                Some(format!("{general}, type {}", self.rectangle_type(extras, escape)))
            }
            _ => None,
        };
        own.unwrap_or_else(|| general.to_owned())
    }

    /// Whether some line of a fish has only one place besides the fins.
    fn is_sashimi(&self, step: &Deduction, fins: &[Square]) -> bool {
        let body = |truth: Truth| self.grid.members(truth).filter(|member| !fins.contains(&member.square)).count();
        !fins.is_empty() && step.truths.iter().any(|&truth| body(truth) <= 1)
    }

    /// Whether its ends clash, so that of each weak link too, one end holds.
    pub fn is_loop(&self, nodes: &[Vec<Candidate>]) -> bool {
        let mut ends = nodes[0].iter().cartesian_product(&nodes[nodes.len() - 1]);
        ends.all(|(&one, &other)| self.grid.network.clash(one, other))
    }

    fn chain_name(&self, step: &Deduction, nodes: &[Vec<Candidate>]) -> Option<&'static str> {
        let (grid, is_plain) = (self.grid, nodes.iter().all(|node| node.len() == 1));
        let squares = nodes.iter().map(|node| node[0].square).unique();
        let is_strong = |ends: &[Vec<Candidate>]| {
            let (one, other) = (ends[0][0], ends[1][0]);
            if one.square == other.square {
                grid.at(one.square).len() == 2
            } else {
                self.conjugate(one, other).is_some()
            }
        };
        let is_one_pair =
            squares.clone().map(|square| grid.at(square)).all_equal_value().is_ok_and(|pair| pair.len() == 2);
        match step.technique.family() {
            _ if is_plain && is_one_pair && squares.count() >= 4 => Some("remote pair"),
            "chains" if self.is_loop(nodes) => Some("continuous loop"),
            _ if step.technique == Technique::AlternatingChain && nodes.windows(2).all(is_strong) => Some("3D Medusa"),
            _ => None,
        }
    }

    /// Whether two sets that share two symbols lie in a line and a region, with two squares or more where those cross.
    fn is_sue_de_coq(&self, sets: &[Vec<Square>; 2], restricted: SymbolSet) -> bool {
        let network = self.grid.network;
        let units = |set: &Vec<Square>| {
            let units = network.memberships(set[0]).iter().map(|member| &network.units[member.unit]);
            units.filter(|unit| set.iter().all(|square| unit.squares.contains(square))).collect_vec()
        };
        let [ones, others] = sets.each_ref().map(units);
        restricted.len() == 2
            && ones.iter().cartesian_product(&others).any(|(one, other)| {
                let crossing =
                    sets.iter().flatten().filter(|each| one.squares.contains(each) && other.squares.contains(each));
                (one.shape == UnitShape::Region) != (other.shape == UnitShape::Region) && crossing.count() >= 2
            })
    }

    fn rectangle_type(&self, extras: &[Candidate], escape: &Escape) -> u8 {
        match (escape, &extras.iter().map(|extra| extra.square).dedup().collect_vec()[..]) {
            (Escape::Subset(..), _) => 3,
            (Escape::Conjugate(..), _) => 4,
            (_, [_]) => 1,
            (_, &[one, other]) if self.grid.network.sees(one, other) => 2,
            _ => 5,
        }
    }
}
