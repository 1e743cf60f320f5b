//! Adds clues and whole units together, in search of a sum that its groups of squares can only just meet.
//!
//! From each sum, read both ways, it keeps adding the clues that leave the least slack.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::argument::{Argument, Joint};
use super::bounds::{Bounds, Equation};
use crate::bits::{contains, insert};
use crate::layout::Square;
use crate::logic::candidate::Truth;
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::network::{Unit, UnitShape};
use crate::logic::score::Score;
use crate::logic::technique::Technique;

/// How many ways on are kept for each first clue.
const BREADTH: usize = 2;
const MAX_EQUATIONS: usize = 300;
/// The most units that one sum takes away.
const MAX_UNITS: usize = 12;

pub fn rated(clues: usize) -> (Technique, Score) {
    (Technique::SumLimits, Technique::SumLimits.floor().plus(3 * (clues - 1)))
}

/// Conditions or units, in order, each with how many times it is taken.
type Multiples = SmallVec<[(usize, i64); 4]>;

/// Conditions and units, and what they add up to.
#[derive(Clone)]
struct Total {
    clues: Multiples,
    units: Multiples,
    equation: Equation,
    slack: i64,
}

struct Search<'a> {
    grid: &'a Grid<'a>,
    bounds: Bounds<'a>,
    /// The equation of each full unit of the board.
    units: Vec<Option<Equation>>,
    counts: Vec<usize>,
}

pub fn find(grid: &Grid, collector: &mut Collector, most_clues: usize) {
    let posted = grid.network.conditions.iter().enumerate().take_while(|(_, condition)| !condition.is_derived());
    let sums = posted.flat_map(|(index, condition)| {
        condition.constraints.iter().filter_map(move |constraint| Some((index, Equation::of(grid, constraint)?)))
    });
    let sums = sums.filter(|(_, sum)| sum.terms.len() > 1).take(MAX_EQUATIONS).collect_vec();
    if sums.is_empty() {
        return;
    }
    let mut search = Search::new(grid);
    let signed = sums.into_iter().flat_map(|(index, sum)| [(index, -1, sum.negated()), (index, 1, sum)]);
    let parts =
        signed.map(|(index, sign, sum)| search.total(smallvec![(index, sign)], Multiples::new(), sum)).collect_vec();
    let mut seen: FxHashSet<Equation> = parts.iter().map(|part| part.equation.clone()).collect();
    let mut beams = parts.iter().map(|part| vec![part.clone()]).collect_vec();
    for count in (1..=most_clues).take_while(|&count| count == 1 || parts.len() > 2) {
        for beam in &mut beams {
            if !collector.is_within_reach(rated(count).1) || !collector.spend(std::mem::take(&mut search.bounds.work)) {
                return;
            }
            if count > 1 {
                *beam = search.lengthened(beam, &parts, &mut seen);
            }
            beam.iter().for_each(|total| search.offer(total, count, collector));
        }
    }
}

fn add(multiples: &mut Multiples, (index, times): (usize, i64)) {
    match multiples.binary_search_by_key(&index, |each| each.0) {
        Ok(place) => multiples[place].1 += times,
        Err(place) => multiples.insert(place, (index, times)),
    }
}

impl<'a> Search<'a> {
    fn new(grid: &'a Grid<'a>) -> Self {
        let (network, domains) = (grid.network, &grid.network.domains);
        let equation = |(index, unit): (usize, &Unit)| {
            (unit.squares[0].index() < domains.square_count()).then(|| Equation {
                terms: unit.squares_at(grid.empty_places[index]).map(|square| (square, 1)).collect(),
                total: grid.missing(index).iter().map(|symbol| domains.of_squares().value(symbol)).sum(),
            })
        };
        let units = network.full_units().map(equation).collect_vec();
        Self { grid, bounds: Bounds::new(grid), counts: vec![0; units.len()], units }
    }

    /// Takes away each unit that the equation mostly covers, and bounds what is left.
    fn total(&mut self, clues: Multiples, mut units: Multiples, mut equation: Equation) -> Total {
        while let Some((unit, weight, whole)) = self.covered(&equation).filter(|_| units.len() < MAX_UNITS) {
            equation = equation.plus(-weight, whole);
            add(&mut units, (unit, -weight));
        }
        units.retain(|unit| unit.1 != 0);
        Total { clues, units, slack: self.bounds.slack(&equation), equation }
    }

    /// The unit that shortens an equation most, if any does by two terms or more, and its weight there.
    fn covered(&mut self, equation: &Equation) -> Option<(usize, i64, &Equation)> {
        let network = self.grid.network;
        self.counts.fill(0);
        for member in equation.terms.iter().flat_map(|term| network.memberships(term.0)) {
            self.counts.get_mut(member.unit).into_iter().for_each(|count| *count += 1);
        }
        self.bounds.work += self.counts.len() + 4 * equation.terms.len();
        let gains = self.units.iter().zip(&self.counts).enumerate().filter_map(|(unit, (whole, &count))| {
            let whole = whole.as_ref().filter(|whole| 2 * count >= whole.terms.len() + 2)?;
            let inside = equation.terms.iter().filter(|term| whole.terms.binary_search(&(term.0, 1)).is_ok());
            let (alike, weight) = inside.map(|term| term.1).sorted_unstable().dedup_with_count().max()?;
            let gain = (alike + count).checked_sub(whole.terms.len()).filter(|&gain| gain > 1)?;
            Some((gain, network.units[unit].shape == UnitShape::Region, unit, weight, whole))
        });
        gains.max_by_key(|best| (best.0, best.1)).map(|(.., unit, weight, whole)| (unit, weight, whole))
    }

    /// The few tightest ways to add one more clue to one of some totals.
    fn lengthened(&mut self, beam: &[Total], parts: &[Total], seen: &mut FxHashSet<Equation>) -> Vec<Total> {
        let mut longer = Vec::new();
        for total in beam {
            let bearing = self.bearing(&total.equation);
            let bears = |&(square, weight): &(Square, i64)| contains(&bearing[usize::from(weight > 0)], square.index());
            self.bounds.work += 5 * parts.len();
            for part in parts.iter().filter(|part| part.equation.terms.iter().any(bears)) {
                let key = |joined: Total| ((joined.slack, joined.equation.terms.len()), total, part);
                longer.extend(self.joined(total, part, seen).map(key));
            }
        }
        longer.sort_by_key(|each| each.0);
        let mut chosen = Vec::new();
        // Few are chosen, so it is cheaper to add those up again than to keep them all.
        for (_, total, part) in longer {
            chosen.extend(
                self.joined(total, part, &FxHashSet::default()).filter(|new| seen.insert(new.equation.clone())),
            );
            if chosen.len() == BREADTH {
                break;
            }
        }
        chosen
    }

    /// The squares whose term would cancel one of an equation's, or see one of the same sign. The first set is for
    /// a term that is subtracted, and the second for one that is added.
    fn bearing(&self, equation: &Equation) -> [Vec<u64>; 2] {
        let mut bearing = [(); 2].map(|()| vec![0; self.grid.network.words]);
        for &(square, weight) in &equation.terms {
            let peers = self.grid.network.peer_words(square);
            bearing[usize::from(weight > 0)].iter_mut().zip(peers).for_each(|(word, peers)| *word |= peers);
            insert(&mut bearing[usize::from(weight < 0)], square.index());
        }
        bearing
    }

    /// The two together, if that is new, and tighter than they are apart.
    fn joined(&mut self, total: &Total, part: &Total, seen: &FxHashSet<Equation>) -> Option<Total> {
        let equation = total.equation.plus(1, &part.equation);
        self.bounds.work += 20 + 3 * equation.terms.len();
        if equation.terms.is_empty() || seen.contains(&equation) {
            return None;
        }
        let [mut clues, mut units] = [&total.clues, &total.units].map(|own| Multiples::from_slice(own));
        part.clues.iter().for_each(|&clue| add(&mut clues, clue));
        part.units.iter().for_each(|&unit| add(&mut units, unit));
        Some(self.total(clues, units, equation)).filter(|joined| joined.slack < total.slack + part.slack)
    }

    fn offer(&mut self, total: &Total, count: usize, collector: &mut Collector) {
        let bound = self.bounds.grouped(&total.equation);
        let remove = self.bounds.removals(&bound);
        if remove.is_empty() {
            return;
        }
        let [conditions, units] = [&total.clues, &total.units].map(|all| all.iter().map(|each| each.0).collect());
        let times = total.clues.iter().chain(&total.units).map(|each| each.1).collect();
        let joint = Joint { conditions, units, argument: Argument::Total { times, bound } };
        let truths = total.equation.terms.iter().map(|term| Truth::Square(term.0)).collect();
        collector.offer_if_readable(
            self.grid,
            Deduction::removing(rated(count), remove, truths, Pattern::Joint(joint.into())),
        );
    }
}
