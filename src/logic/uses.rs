//! The units and clues that a step rests on.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::candidate::{Candidate, Truth};
use super::condition::Source;
use super::deduction::{Deduction, Escape, Pattern};
use super::grid::Grid;
use super::step::Premise;
use super::techniques::proof::{Failure, Proof, ProofLine};
use super::wording::Words;
use crate::constraint::Constraint;
use crate::graph::{ConstraintNode, Origin};
use crate::layout::Square;
use crate::puzzle::Variant;
use crate::symbols::SymbolSet;

pub fn of(words: &Words, variant: &Variant, grid: &Grid, step: &Deduction) -> Vec<Premise> {
    let mut uses = Uses { words, variant, grid, premises: Vec::new() };
    match &step.pattern {
        Pattern::Refutation(proof) => uses.proof(proof),
        Pattern::Chain(nodes) => {
            nodes[1..].chunks_exact(2).for_each(|ends| uses.arcs(&ends[0], &ends[1]));
            [&nodes[0], &nodes[nodes.len() - 1]].into_iter().for_each(|end| uses.arcs(end, &step.remove));
            if words.is_loop(nodes) {
                nodes.iter().for_each(|node| uses.arcs(node, &[&step.remove[..], &nodes[0]].concat()));
            }
        }
        Pattern::Plain => {
            step.truths.iter().for_each(|&truth| uses.arcs(&grid.members(truth).collect_vec(), &step.remove))
        }
        Pattern::Joint(joint) => {
            joint.conditions.iter().for_each(|&index| uses.condition(index));
            joint.units.iter().for_each(|&unit| uses.unit(unit));
        }
        _ => step.condition().into_iter().for_each(|index| uses.condition(index)),
    }
    step.truths.iter().for_each(|&truth| uses.truth(truth));
    if let Pattern::Subset(unit) | Pattern::Deadly { escape: Escape::Subset(unit, _), .. } = step.pattern {
        uses.unit(unit);
    }
    if !step.remove.is_empty() && !matches!(step.pattern, Pattern::Clue(_) | Pattern::Finding(..)) {
        let supposed = step.truths.iter().flat_map(|&truth| grid.members(truth));
        let supposed = supposed.chain(if let Pattern::Refutation(proof) = &step.pattern {
            proof.suppositions()
        } else {
            Vec::new()
        });
        let read = step.conditions().iter().flat_map(|&index| grid.empty_in(&grid.network.conditions[index]));
        let read = read.flat_map(|square| Candidate::each(square, grid.at(square)));
        uses.sight(supposed.chain(read).chain(step.remove.iter().copied()));
    }
    uses.premises.sort_by_key(|premise| !premise.is_central);
    uses.premises
}

struct Uses<'a> {
    words: &'a Words<'a>,
    variant: &'a Variant,
    grid: &'a Grid<'a>,
    premises: Vec<Premise>,
}

impl Uses<'_> {
    fn add(&mut self, premise: Premise) {
        if !self.premises.iter().any(|known| known.clue == premise.clue && known.squares == premise.squares) {
            self.premises.push(premise);
        }
    }

    fn node(&mut self, node: ConstraintNode<'_>, is_central: bool) {
        let Origin::Clue(clue) = node.origin() else { return };
        let squares = node.variables().iter().map(|each| each.as_square()).sorted_unstable().dedup().collect();
        let is_unit = matches!(node.constraint, Constraint::Distinct(_));
        self.add(Premise { name: node.name().to_owned(), squares, clue, is_unit, is_central });
    }

    fn unit(&mut self, unit: usize) {
        self.node(self.variant.player_graph().constraint(self.grid.network.units[unit].constraint), true);
    }

    fn truth(&mut self, truth: Truth) {
        if let Truth::Unit(unit, _) = truth {
            self.unit(unit);
        }
    }

    fn condition(&mut self, index: usize) {
        let condition = &self.grid.network.conditions[index];
        match condition.source {
            Source::Clue(clue, _) => {
                let (name, squares) = (self.words.condition(index), condition.squares.to_vec());
                self.add(Premise { name, squares, clue, is_unit: false, is_central: true });
            }
            Source::Derived(id, _) => {
                let derived = self.variant.player_graph().with_derived().constraint(id);
                derived.sources().for_each(|source| self.node(source, true));
                // It may also rest on which of its squares differ.
                if derived.constraint.differing().is_some() || derived.sources().next().is_none() {
                    let all = self.variant.layout().symbols().all();
                    self.sight(condition.squares.iter().flat_map(|&square| Candidate::each(square, all)));
                }
            }
        }
    }

    fn arcs(&mut self, ones: &[Candidate], others: &[Candidate]) {
        self.grid.network.arcs_between(ones, others).into_iter().for_each(|index| self.condition(index));
    }

    fn proof(&mut self, proof: &Proof) {
        for line in &proof.lines {
            match line {
                ProofLine::Forced(_, truth) | ProofLine::Locked(truth, _) => self.truth(*truth),
                ProofLine::Narrowed(index, _) | ProofLine::Needed(index, _) => self.condition(*index),
                ProofLine::Subset { unit, .. } => self.unit(*unit),
                ProofLine::Refuted(inner) => self.proof(inner),
            }
        }
        match proof.failure {
            Failure::Empty(truth) => self.truth(truth),
            Failure::Broken(index) => self.condition(index),
        }
    }

    /// What keeps different each two of some candidates' squares that share a symbol and see each other.
    fn sight(&mut self, candidates: impl Iterator<Item = Candidate>) {
        let mut held = BTreeMap::<Square, SymbolSet>::new();
        candidates.for_each(|each| held.entry(each.square).or_default().insert(each.symbol));
        for ((&one, &ones), (&other, &others)) in held.iter().tuple_combinations() {
            let has_both = |premise: &Premise| {
                premise.is_unit && [one, other].iter().all(|square| premise.squares.binary_search(square).is_ok())
            };
            if (ones & others).is_empty() || !self.grid.network.sees(one, other) || self.premises.iter().any(has_both) {
                continue;
            }
            let nodes = self.variant.player_graph().constraints_on(one.into());
            let parting =
                nodes.filter(|node| node.constraint.differing().is_some_and(|all| all.contains(&other.into())));
            parting.last().into_iter().for_each(|node| self.node(node, false));
        }
    }
}
