//! Sums that are tighter together than apart, because variables of one see variables of the other.

use super::balance::Equation;
use super::totals::exact_sums;
use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::variables::Variable;

/// Only this many sums, the tightest, are tried in pairs.
const MOST_SUMS: usize = 24;
const MOST_VARIABLES: usize = 40;

/// A sum of plain variables, with how far its total is above the least that they can add to, and below the most.
#[derive(Clone)]
struct Slack {
    sum: Equation,
    slack: [i64; 2],
}

impl Slack {
    fn of(sum: Equation, graph: &Graph) -> Self {
        let values = |part: &[Variable]| graph.domains().shared(part).values();
        let parts = graph.differing_parts(sum.side(1));
        let least: i64 = parts.iter().flat_map(|part| values(part).iter().take(part.len())).sum();
        let most: i64 = parts.iter().flat_map(|part| values(part).iter().rev().take(part.len())).sum();
        Self { slack: [sum.total - least, most - sum.total], sum }
    }

    fn tightness(&self) -> i64 {
        self.slack[0].min(self.slack[1])
    }

    /// The two together, if that leaves no more slack than the looser has alone.
    fn joined(&self, other: &Self, graph: &Graph) -> Option<Self> {
        let (ours, theirs) = (self.sum.side(1), other.sum.side(1));
        let sees = |variable: &&Variable| theirs.iter().any(|&other| graph.sees(**variable, other));
        if ours.len() + theirs.len() > MOST_VARIABLES
            || ours.iter().any(|variable| theirs.contains(variable))
            || ours.iter().filter(sees).count() < 2
        {
            return None;
        }
        let mut sum = self.sum.clone();
        sum.terms.extend(&other.sum.terms);
        sum.terms.sort_unstable();
        sum.total += other.sum.total;
        sum.added.extend_from_slice(&other.sum.added);
        let joined = Self::of(sum, graph);
        let is_tight = |end: usize| {
            joined.slack[end] <= self.slack[end].max(other.slack[end])
                && joined.slack[end] < self.slack[end] + other.slack[end]
                && joined.slack[end] < 2 * graph.domain(ours[0]).count() as i64
        };
        (is_tight(0) || is_tight(1)).then_some(joined)
    }
}

impl Graph {
    /// Sums of several posted sums, made by joining the best pair again and again. They help a search, but are
    /// too long for a person, and so are no part of [`Graph::with_derived`].
    pub(crate) fn combined_sums(&self) -> Vec<Constraint> {
        joined_greedily(self, &exact_sums(self))
    }
}

fn joined_greedily(graph: &Graph, sums: &[Equation]) -> Vec<Constraint> {
    let is_plain = |sum: &&Equation| sum.terms.len() < MOST_VARIABLES && sum.terms.iter().all(|term| term.1 == 1);
    let mut pool: Vec<Slack> = sums
        .iter()
        .filter(is_plain)
        .filter(|sum| !graph.all_differ(&sum.side(1)))
        .take(10 * MOST_SUMS)
        .map(|sum| Slack::of(sum.clone(), graph))
        .collect();
    pool.sort_by_key(Slack::tightness);
    pool.truncate(MOST_SUMS);
    let with_earlier = |pool: &[Slack], last: usize| -> Vec<Slack> {
        pool[..last].iter().filter_map(|other| pool[last].joined(other, graph)).collect()
    };
    let mut pairs: Vec<Slack> = (0..pool.len()).flat_map(|last| with_earlier(&pool, last)).collect();
    let mut derived = Vec::new();
    while let Some(best) = pairs.iter().min_by_key(|pair| pair.tightness()).cloned() {
        let is_apart = |other: &Slack| other.sum.added.iter().all(|id| !best.sum.added.contains(id));
        pool.retain(is_apart);
        pairs.retain(is_apart);
        pool.push(best.clone());
        pairs.extend(with_earlier(&pool, pool.len() - 1));
        derived.push(Constraint::Sum { terms: best.sum.terms, total: best.sum.total..=best.sum.total });
    }
    derived
}
