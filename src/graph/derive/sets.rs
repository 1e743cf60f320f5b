//! The sets of symbols that a cage can hold, given the other constraints that lie inside it.
//!
//! Each of those sees only the candidates, so "no two add to 5" says nothing until a square is decided. Together with the
//! cage's own rule it may leave few sets, and symbols that the cage must hold.

use itertools::Itertools;

use crate::constraint::{Constraint, narrow_together, sets_with_total};
use crate::graph::Graph;
use crate::symbols::SymbolSet;
use crate::variables::{Domains, Variable};

/// The most sets that are tried for one cage.
const MOST_SETS: usize = 300;
/// The most work on one set and on all, in the units of [`Constraint::cost`]. A set that is not refuted by then is kept.
const WORK_PER_SET: usize = 400_000;
const MOST_WORK: usize = 20_000_000;

impl Graph {
    /// For each cage that loses some sets, those that are left. They are for a search, since no person would try them all.
    pub(crate) fn feasible_sets(&self) -> Vec<Constraint> {
        let (mut found, mut work) = (Vec::new(), 0);
        let start = self.domains().start(&[]);
        for (cage, own) in self.constraints().filter_map(|node| Some((self.cage(node.constraint)?, node.id))) {
            let is_inside = |constraint: &Constraint| {
                constraint.variables().iter().all(|variable| cage.contains(variable) || self.is_helper(*variable))
            };
            let near = cage.iter().flat_map(|&variable| self.constraints_on(variable));
            let inside =
                near.filter(|node| !matches!(node.constraint, Constraint::Distinct(_)) && is_inside(node.constraint));
            let inside = inside.sorted_by_key(|node| node.id).dedup_by(|one, other| one.id == other.id).collect_vec();
            if inside.iter().all(|node| node.id == own) || work > MOST_WORK {
                continue;
            }
            let Some(sets) = self.sets_of(self.constraint(own).constraint, cage) else { continue };
            let distinct = Constraint::Distinct(cage.to_vec());
            let constraints = inside.iter().map(|node| node.constraint).chain([&distinct]).collect_vec();
            let cost = constraints.iter().map(|constraint| constraint.cost(constraint.variables().len())).sum();
            let mut trial = Trial { cage, constraints, domains: self.domains(), cost, work: 0 };
            let mut kept = sets.clone();
            kept.retain(|&set| {
                let mut candidates = start.clone();
                cage.iter().for_each(|variable| candidates[variable.index()] = set);
                let may_hold = work > MOST_WORK || trial.may_hold(candidates);
                work += std::mem::take(&mut trial.work);
                may_hold
            });
            if kept.len() < sets.len() {
                found.push(Constraint::Combinations { variables: cage.to_vec(), sets: kept.into() });
            }
        }
        found
    }

    /// The variables of a constraint that keeps three or more apart, and is no full unit.
    fn cage<'a>(&self, constraint: &'a Constraint) -> Option<&'a [Variable]> {
        constraint.differing().filter(|cage| cage.len() > 2 && cage.len() < self.domains().shared(cage).count())
    }

    /// What a cage allows by itself, if that is few enough to try.
    fn sets_of(&self, constraint: &Constraint, cage: &[Variable]) -> Option<Vec<SymbolSet>> {
        let symbols = self.domains().shared(cage);
        let sets = match constraint {
            Constraint::Combinations { sets, .. } => sets.to_vec(),
            Constraint::DistinctSum { total, .. } => {
                sets_with_total(symbols, symbols.all(), cage.len(), *total, 10 * MOST_SETS)?
            }
            _ => symbols.iter().combinations(cage.len()).take(MOST_SETS + 1).map(SymbolSet::from_iter).collect(),
        };
        (sets.len() <= MOST_SETS).then_some(sets)
    }
}

struct Trial<'a> {
    cage: &'a [Variable],
    constraints: Vec<&'a Constraint>,
    domains: &'a Domains,
    cost: usize,
    work: usize,
}

impl Trial<'_> {
    /// False only if no filling of the cage from these candidates satisfies the constraints.
    fn may_hold(&mut self, mut candidates: Vec<SymbolSet>) -> bool {
        self.work += self.cost + candidates.len();
        if narrow_together(self.constraints.iter().copied(), self.domains, &mut candidates, &mut ()).is_err() {
            return false;
        }
        let open = self.cage.iter().map(|variable| variable.index()).filter(|&own| candidates[own].len() > 1);
        let Some(variable) = open.min_by_key(|&own| candidates[own].len()) else { return true };
        candidates[variable].iter().any(|symbol| {
            let mut tried = candidates.clone();
            tried[variable] = SymbolSet::only(symbol);
            self.work > WORK_PER_SET || self.may_hold(tried)
        })
    }
}
