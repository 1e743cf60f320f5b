//! Innies and outies: a region of full units has a known total, and so has what its cages leave of it.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::balance::{Balance, Equation, Taking, full_units, runs};
use crate::constraint::{Constraint, merged_terms};
use crate::graph::{Derivation, Derived, Graph, Sources};
use crate::layout::SquareMask;
use crate::symbols::MAX_VALUE;
use crate::variables::Variable;

/// The most innies or outies in one sum, since a longer one seldom tells anything.
pub const MOST_LEFT: usize = 7;
const MOST_IN_DIFFERENCE: usize = 5;
const TAKINGS: [Taking; 3] = [Taking::Inside, Taking::Most, Taking::All];

pub fn innies_and_outies(graph: &Graph, units: &[Equation], most_units: usize) -> Vec<Derived> {
    let sums = &exact_sums(graph);
    if sums.is_empty() {
        return Vec::new();
    }
    let mut runs = runs(units, graph);
    runs.retain(|run| run.len() <= most_units);
    left_by_tiles(graph, units, &runs, sums).unwrap_or_else(|| left_by_any_sums(graph, units, &runs, sums))
}

/// What it is called when so many variables are left inside a region and outside it, if it is worth having.
fn kind(inside: usize, outside: usize, total: i64) -> Option<Derivation> {
    match (inside, outside) {
        (0, 0) if total == 0 => None,
        (..=MOST_LEFT, 0) => Some(Derivation::Innies),
        (0, ..=MOST_LEFT) => Some(Derivation::Outies),
        _ => (inside + outside <= MOST_IN_DIFFERENCE).then_some(Derivation::Difference),
    }
}

fn stated(graph: &Graph, kind: Derivation, mut left: Equation) -> Derived {
    let (terms, total) = (&left.terms, left.total);
    let sees_later =
        |(place, term): (usize, &(Variable, i64))| terms[place + 1..].iter().all(|later| graph.sees(term.0, later.0));
    let constraint = if kind != Derivation::Difference && terms.iter().enumerate().all(sees_later) {
        Constraint::DistinctSum { variables: left.side(1), total }
    } else {
        Constraint::Sum { terms: std::mem::take(&mut left.terms), total: total..=total }
    };
    left.into_derived(kind, constraint)
}

fn left_by_any_sums(graph: &Graph, units: &[Equation], runs: &[Range<usize>], sums: &[Equation]) -> Vec<Derived> {
    let mut balance = Balance::new(units, sums, graph);
    let mut known: FxHashSet<_> = sums.iter().chain(units).map(|sum| (sum.terms.clone(), sum.total)).collect();
    let mut derived = Vec::new();
    for region in runs.iter().cloned().map(Vec::from_iter) {
        for taking in TAKINGS {
            if balance.is_out_of_steps() || balance.weigh(&region, taking).is_none_or(|left| left > MOST_LEFT) {
                continue;
            }
            let mut left = balance.equation(&region);
            let Some(kind) = kind(left.side(1).len(), left.side(-1).len(), left.total) else { continue };
            left.lead_with_plus();
            if known.insert((left.terms.clone(), left.total)) {
                derived.push(stated(graph, kind, left));
            }
        }
    }
    derived
}

/// The same several times as fast, if the board is small and the sums are plain and do not overlap, as in a killer.
fn left_by_tiles(graph: &Graph, units: &[Equation], runs: &[Range<usize>], sums: &[Equation]) -> Option<Vec<Derived>> {
    let count = graph.domains().variable_count();
    if count > graph.domains().square_count().min(SquareMask::CAPACITY) || sums.iter().any(|sum| sum.terms.is_empty()) {
        return None;
    }
    let mut tile_at = [None; SquareMask::CAPACITY];
    for (tile, sum) in sums.iter().enumerate() {
        for &(variable, weight) in &sum.terms {
            if weight != 1 || tile_at[variable.index()].replace(tile).is_some() {
                return None;
            }
        }
    }
    // A row for each unit and one more, with how many variables each tile has in the units before it.
    let mut before = vec![0_u8; sums.len() * (units.len() + 1)];
    for (row, unit) in (sums.len()..).step_by(sums.len()).zip(units) {
        before.copy_within(row - sums.len()..row, row);
        for tile in unit.terms.iter().filter_map(|term| tile_at[term.0.index()]) {
            before[row + tile] = before[row + tile].wrapping_add(1);
        }
    }
    let (sizes, ids): (Vec<_>, Vec<_>) = sums.iter().map(|sum| (sum.terms.len() as u8, sum.added[0])).unzip();
    let [unit_masks, tiles] = [units, sums].map(|sums| sums.iter().map(Equation::mask).collect::<Vec<_>>());
    let posted = tiles.iter().zip(sums).chain(unit_masks.iter().zip(units));
    let mut known: FxHashSet<_> = posted.map(|(&mask, sum)| (mask, SquareMask::EMPTY, sum.total)).collect();
    known.reserve(6 * units.len());
    let mut derived = Vec::with_capacity(6 * units.len());
    // The tiles that each taking adds to those of the one before, and those that none takes.
    let mut sorted = [[0_u8; SquareMask::CAPACITY]; TAKINGS.len() + 1];
    for run in runs {
        let [first, last] = [run.start, run.end].map(|row| &before[row * sums.len()..][..sums.len()]);
        let mut counts = [0; TAKINGS.len() + 1];
        for (tile, ((last, first), &size)) in last.iter().zip(first).zip(&sizes).enumerate() {
            let inside = last.wrapping_sub(*first);
            let taking = usize::from(inside < size) + usize::from(inside <= size / 2) + usize::from(inside == 0);
            sorted[taking][counts[taking]] = tile as u8;
            counts[taking] += 1;
        }
        let takes: [&[u8]; TAKINGS.len()] = std::array::from_fn(|taking| &sorted[taking][..counts[taking]]);
        let region = SquareMask::union(unit_masks[run.clone()].iter().copied());
        let units = &units[run.clone()];
        let (mut taken, mut total) = (SquareMask::EMPTY, units.iter().map(|unit| unit.total).sum::<i64>());
        for (taking, more) in takes.iter().enumerate().filter(|(_, more)| !more.is_empty()) {
            for tile in more.iter().copied().map(usize::from) {
                (taken, total) = (taken | tiles[tile], total - sums[tile].total);
            }
            let (inside, outside) = (region - taken, taken - region);
            let Some(kind) = kind(inside.len(), outside.len(), total) else { continue };
            if known.insert(if inside > outside { (inside, outside, total) } else { (outside, inside, -total) }) {
                let (mut added, mut subtracted) =
                    (Sources::new(), Sources::with_capacity(counts[..=taking].iter().sum()));
                for more in &takes[..=taking] {
                    subtracted.extend(more.iter().map(|&tile| ids[usize::from(tile)]));
                }
                for unit in units {
                    unit.added.iter().for_each(|&id| added.push(id));
                    unit.subtracted.iter().for_each(|&id| subtracted.push(id));
                }
                let mut terms = Vec::with_capacity(MOST_LEFT);
                for square in (inside | outside).iter() {
                    terms.push((square.into(), if inside.meets(SquareMask::only(square)) { 1 } else { -1 }));
                }
                let mut left = Equation { terms, total, added, subtracted };
                left.lead_with_plus();
                derived.push(stated(graph, kind, left));
            }
        }
    }
    Some(derived)
}

impl Graph {
    /// The full units of a board that masks fit, and the runs of them whose innies and outies are derived.
    pub(crate) fn summed_regions(&self) -> (Vec<SquareMask>, Vec<Range<usize>>) {
        let units = full_units(self);
        (units.iter().map(Equation::mask).collect(), runs(&units, self))
    }
}

/// The posted sums with one total, and weights of 1 and -1 only.
pub fn exact_sums(graph: &Graph) -> Vec<Equation> {
    let sums = graph.constraints().filter_map(|node| {
        let (terms, total): (SmallVec<[_; 8]>, _) = match node.constraint {
            Constraint::DistinctSum { variables, total } => {
                (variables.iter().map(|&variable| (variable, 1)).collect(), *total)
            }
            Constraint::Sum { terms, total } if total.start() == total.end() => (terms[..].into(), *total.start()),
            _ => return None,
        };
        Some(Equation::posted(node.id, merged_terms(&terms), total))
    });
    // A total out of reach could overflow, and the clue refutes the puzzle without help.
    let within_reach = |sum: &Equation| sum.total.unsigned_abs() <= MAX_VALUE.unsigned_abs() * sum.terms.len() as u64;
    sums.filter(|sum| within_reach(sum) && sum.terms.iter().all(|term| term.1.unsigned_abs() == 1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Posted;
    use crate::symbols::Symbols;
    use crate::variables::Domains;

    /// Rows and columns, and strips of variables that wrap from one row to the next, with a gap now and then.
    fn graph(side: usize, seed: usize) -> Graph {
        let line = |first: usize, stride: usize, length: usize| {
            (0..length).map(|place| Variable::new(first + place * stride)).collect()
        };
        let lines =
            (0..side).map(|row| line(row * side, 1, side)).chain((0..side).map(|column| line(column, side, side)));
        let mut constraints: Vec<Constraint> = lines.map(Constraint::Distinct).collect();
        let mut first = 0;
        while first + 4 <= side * side {
            let length = 1 + (first * first + seed) % 7 % 4;
            constraints.push(Constraint::DistinctSum { variables: line(first, 1, length), total: 3 * length as i64 });
            first += length + usize::from((first + seed).is_multiple_of(11));
        }
        let posted = constraints.into_iter().map(|constraint| Posted { constraint, clue: 0, name: "".into() });
        Graph::new(Domains::new(side * side, &Symbols::usual(side).unwrap(), []).into(), posted.collect())
    }

    #[test]
    fn tiles_leave_what_any_sums_would() {
        let in_order = |mut derived: Derived| {
            derived.added.sort_unstable();
            derived.subtracted.sort_unstable();
            format!("{derived:?}")
        };
        for seed in 0..14 {
            let graph = &graph(5 + seed / 2, seed);
            let (units, sums) = (full_units(graph), exact_sums(graph));
            let runs = runs(&units, graph);
            let [quick, plain] =
                [left_by_tiles(graph, &units, &runs, &sums).unwrap(), left_by_any_sums(graph, &units, &runs, &sums)]
                    .map(|derived| derived.into_iter().map(in_order).collect::<Vec<_>>());
            assert!(plain.len() > 3, "seed {seed}");
            assert_eq!(quick, plain, "seed {seed}");
        }
    }
}
