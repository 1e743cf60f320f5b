//! Restates a long constraint on fewer variables, by what the units say.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Graph;
use crate::constraint::Constraint;
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// A sum with no more terms than this is quick as it is, and one with more than that would take long to shorten.
const TERMS: std::ops::RangeInclusive<usize> = 12..=200;

impl Graph {
    /// A constraint that says the same wherever the units hold and the variables have these candidates, if it can be made
    /// shorter. A sum of four rows less one column of them, say, becomes one of the four squares that are left out.
    pub(crate) fn shortened(&self, constraint: &Constraint, candidates: &[SymbolSet]) -> Option<Constraint> {
        match constraint {
            &Constraint::Conditional { variable, symbols, ref constraint } => Some(Constraint::Conditional {
                variable,
                symbols,
                constraint: Arc::new(self.shortened(constraint, candidates)?),
            }),
            Constraint::Precedes { pairs, .. } => {
                // Two squares that differ decide the order, if nothing before them has.
                let last = pairs.iter().position(|pair| self.sees(pair[0], pair[1]))?;
                Some(Constraint::Precedes { pairs: pairs[..=last].to_vec(), is_strict: true })
            }
            Constraint::Sum { terms, total }
                if TERMS.contains(&terms.len()) && terms.iter().all(|term| term.1.abs() == 1) =>
            {
                let mut weights: BTreeMap<Variable, i64> = BTreeMap::new();
                terms.iter().for_each(|&(variable, weight)| *weights.entry(variable).or_default() += weight);
                let mut shift = 0;
                while let Some((unit, sign, worth)) = self.best_unit(&weights, candidates) {
                    unit.iter().for_each(|&variable| *weights.entry(variable).or_default() += sign);
                    weights.retain(|_, weight| *weight != 0);
                    shift += sign * worth;
                }
                let total = total.start().checked_add(shift)?..=total.end().checked_add(shift)?;
                let sign = if weights.values().all(|&weight| weight < 0) { -1 } else { 1 };
                let total = if sign < 0 { total.end().checked_neg()?..=total.start().checked_neg()? } else { total };
                match weights.len() {
                    0 if total.contains(&0) => {
                        Some(Constraint::Allowed { variable: terms[0].0, symbols: self.domain(terms[0].0).all() })
                    }
                    0 => Some(Constraint::never(&[terms[0].0])),
                    count => (count < terms.len()).then(|| Constraint::Sum {
                        terms: weights.into_iter().map(|(own, weight)| (own, sign * weight)).collect(),
                        total,
                    }),
                }
            }
            _ => None,
        }
    }

    /// The unit that takes the most from the weights, whether to add or subtract it, and its total.
    fn best_unit(
        &self,
        weights: &BTreeMap<Variable, i64>,
        candidates: &[SymbolSet],
    ) -> Option<(&[Variable], i64, i64)> {
        let nodes: BTreeMap<_, _> =
            weights.keys().flat_map(|&variable| self.constraints_on(variable)).map(|node| (node.id, node)).collect();
        let known = nodes.into_values().filter_map(|node| {
            let Constraint::Distinct(unit) = node.constraint else { return None };
            let held = unit.iter().fold(SymbolSet::EMPTY, |all, variable| all | candidates[variable.index()]);
            let domain = self.domains().shared(unit);
            (held.len() == unit.len()).then(|| (&unit[..], held.iter().map(|symbol| domain.value(symbol)).sum()))
        });
        let gain = |&(unit, sign, _): &(&[Variable], i64, i64)| -> i64 {
            let weights = unit.iter().map(|variable| weights.get(variable).copied().unwrap_or(0));
            weights.map(|weight| weight.abs() - (weight + sign).abs()).sum()
        };
        known
            .flat_map(|(unit, worth)| [(unit, 1, worth), (unit, -1, worth)])
            .max_by_key(gain)
            .filter(|best| gain(best) > 0)
    }
}
