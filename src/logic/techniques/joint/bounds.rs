//! The least that a weighted sum can come to, given that its squares in one unit differ, and what that rules out.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::assignment::{MAX_TERMS, least_total};
use crate::bits::bits;
use crate::constraint::{Constraint, merged_terms};
use crate::layout::Square;
use crate::logic::candidate::Candidate;
use crate::logic::grid::Grid;
use crate::logic::network::UnitShape;
use crate::symbols::SymbolSet;

/// The most that a weight or a total may be, which keeps every sum far from overflowing.
const MAX_NUMBER: u64 = 1 << 24;

pub type Terms = SmallVec<[(Square, i64); 4]>;

/// Empty squares, in order and each with a weight, whose values come to a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Equation {
    pub terms: Vec<(Square, i64)>,
    pub total: i64,
}

impl Equation {
    /// What a constraint on the board says of its empty squares, if it is a sum with one total.
    pub fn of(grid: &Grid, constraint: &Constraint) -> Option<Self> {
        let (terms, total) = match constraint {
            Constraint::DistinctSum { variables, total } => (variables.iter().map(|&each| (each, 1)).collect(), *total),
            Constraint::Sum { terms, total } if total.start() == total.end() => (terms.clone(), *total.start()),
            _ => return None,
        };
        let (mut equation, domains) = (Self { terms: Vec::new(), total }, &grid.network.domains);
        for (variable, weight) in merged_terms(&terms) {
            if variable.index() >= domains.square_count()
                || weight.unsigned_abs().max(total.unsigned_abs()) > MAX_NUMBER
            {
                return None;
            }
            match grid.at(variable.as_square()).single().filter(|_| grid.is_filled(variable.as_square())) {
                Some(symbol) => equation.total -= weight * domains.of_squares().value(symbol),
                None => equation.terms.push((variable.as_square(), weight)),
            }
        }
        Some(equation)
    }

    /// It with another added so many times.
    pub fn plus(&self, times: i64, other: &Self) -> Self {
        let (mut terms, mut ours) = (Vec::with_capacity(self.terms.len() + other.terms.len()), &self.terms[..]);
        for &(square, weight) in &other.terms {
            let mut weight = times * weight;
            while let Some(&own) = ours.first().filter(|own| own.0 <= square) {
                if own.0 == square {
                    weight += own.1
                } else {
                    terms.push(own)
                }
                ours = &ours[1..];
            }
            if weight != 0 {
                terms.push((square, weight));
            }
        }
        terms.extend_from_slice(ours);
        Self { terms, total: self.total + times * other.total }
    }

    pub fn negated(&self) -> Self {
        self.plus(-2, self)
    }
}

/// Terms in one unit, or a term by itself, and the least that they come to.
#[derive(Clone, Debug)]
pub struct Group {
    pub terms: Terms,
    pub least: i64,
}

/// An equation in groups.
#[derive(Clone, Debug)]
pub struct Bound {
    pub groups: Vec<Group>,
    pub total: i64,
}

impl Bound {
    /// How far the total is above the least.
    pub fn slack(&self) -> i64 {
        self.total - self.groups.iter().map(|group| group.least).sum::<i64>()
    }
}

/// Some terms of an equation that lie in one unit, a bit for each.
#[derive(Clone, Copy)]
struct Members {
    places: u64,
    is_region: bool,
    /// How much more they come to together than apart.
    gain: i64,
}

type Grouping = SmallVec<[Members; 12]>;

fn total_gain(groups: &[Members]) -> i64 {
    groups.iter().map(|group| group.gain).sum()
}

/// Bounds the equations of one position, and remembers the groups that it has met.
pub struct Bounds<'a> {
    grid: &'a Grid<'a>,
    /// For groups whose weights differ, which take far longer.
    least: FxHashMap<Terms, Option<i64>>,
    rises: FxHashMap<Terms, Rc<[(Candidate, i64)]>>,
    /// Scratch space: for each unit, a bit for each term in it.
    members: Vec<u64>,
    pub work: usize,
}

impl<'a> Bounds<'a> {
    pub fn new(grid: &'a Grid<'a>) -> Self {
        let members = vec![0; grid.network.units.len()];
        Self { grid, least: FxHashMap::default(), rises: FxHashMap::default(), members, work: 0 }
    }

    fn alone(&self, (square, weight): (Square, i64)) -> i64 {
        let end = if weight > 0 { self.grid.at(square).lowest() } else { self.grid.at(square).highest() };
        end.map_or(0, |symbol| weight * self.grid.network.domains.of_squares().value(symbol))
    }

    /// The least that terms come to with different symbols, each of those that `allowed` gives its square.
    fn assigned(&mut self, terms: &[(Square, i64)], allowed: impl Fn(Square) -> SymbolSet) -> Option<i64> {
        let mut sets = [(SymbolSet::EMPTY, 0); MAX_TERMS];
        sets.iter_mut().zip(terms).for_each(|(set, &(square, weight))| *set = (allowed(square), weight));
        least_total(sets.get(..terms.len())?, self.grid.network.domains.of_squares(), &mut self.work)
    }

    /// How much more some terms of an equation come to together than apart.
    fn gain(&mut self, equation: &Equation, places: u64) -> i64 {
        let (grid, mut terms, mut count) = (self.grid, [(Square::new(0), 0); MAX_TERMS], 0);
        let (mut bests, mut is_contested) = (SymbolSet::EMPTY, false);
        for place in bits(places) {
            let Some(term) = terms.get_mut(count) else { return 0 };
            (*term, count) = (equation.terms[place], count + 1);
            let best = if term.1 > 0 { grid.at(term.0).lowest() } else { grid.at(term.0).highest() };
            let best = best.map_or(SymbolSet::EMPTY, SymbolSet::only);
            (is_contested, bests) = (is_contested | !(bests & best).is_empty(), bests | best);
        }
        let terms = &terms[..count];
        self.work += 10;
        let least = if !is_contested {
            None
        } else if terms.iter().all(|term| term.1 == terms[0].1) {
            self.assigned(terms, |square| grid.at(square))
        } else if let Some(&known) = self.least.get(terms) {
            known
        } else {
            let least = self.assigned(terms, |square| grid.at(square));
            self.least.insert(terms.into(), least);
            least
        };
        least.map_or(0, |least| least - terms.iter().map(|&term| self.alone(term)).sum::<i64>())
    }

    /// Each term by itself.
    pub fn ungrouped(&self, equation: &Equation) -> Bound {
        self.in_groups(equation, &[])
    }

    /// The terms in their tightest groups.
    pub fn grouped(&mut self, equation: &Equation) -> Bound {
        let groups = self.tightest_groups(equation);
        self.in_groups(equation, &groups)
    }

    /// The slack of [`Self::grouped`], which this finds more quickly.
    pub fn slack(&mut self, equation: &Equation) -> i64 {
        let apart: i64 = equation.terms.iter().map(|&term| self.alone(term)).sum();
        equation.total - apart - total_gain(&self.tightest_groups(equation))
    }

    fn in_groups(&self, equation: &Equation, groups: &[Members]) -> Bound {
        let group = |terms: Terms, gain: i64| Group {
            least: gain + terms.iter().map(|&term| self.alone(term)).sum::<i64>(),
            terms,
        };
        let is_alone = |place: usize| groups.iter().all(|group| group.places >> place & 1 == 0);
        let alone = equation.terms.iter().enumerate().filter(|&(place, _)| is_alone(place));
        let groups =
            groups.iter().map(|each| group(bits(each.places).map(|place| equation.terms[place]).collect(), each.gain));
        let groups = groups.chain(alone.map(|(_, &term)| group(Terms::from_slice(&[term]), 0)));
        Bound { groups: groups.collect(), total: equation.total }
    }

    /// The tighter of two groupings: the best units first, and the regions first.
    fn tightest_groups(&mut self, equation: &Equation) -> Grouping {
        let (network, mut units, mut added) = (self.grid.network, SmallVec::<[usize; 32]>::new(), 0);
        if equation.terms.len() > u64::BITS as usize {
            return Grouping::new();
        }
        for (place, term) in equation.terms.iter().enumerate() {
            added |= u64::from(term.1 > 0) << place;
            for member in network.memberships(term.0) {
                if self.members[member.unit] == 0 {
                    units.push(member.unit);
                }
                self.members[member.unit] |= 1 << place;
            }
        }
        self.work += 30 + 15 * equation.terms.len();
        let mut open = Grouping::new();
        for unit in units {
            let members = std::mem::take(&mut self.members[unit]);
            let is_region = network.is_full(unit) && network.units[unit].shape == UnitShape::Region;
            // A group keeps to one side of the equation, or its least would be that of a difference.
            for places in [members & added, members & !added] {
                if places & places.wrapping_sub(1) != 0
                    && let gain @ 1.. = self.gain(equation, places)
                {
                    open.push(Members { places, is_region, gain });
                }
            }
        }
        let regions_first = self.grouping(equation, Grouping::from_slice(&open), true);
        if open.iter().all(|members| members.is_region == open[0].is_region) {
            return regions_first;
        }
        let best_first = self.grouping(equation, open, false);
        if total_gain(&best_first) > total_gain(&regions_first) { best_first } else { regions_first }
    }

    fn grouping(&mut self, equation: &Equation, mut open: Grouping, regions_first: bool) -> Grouping {
        let mut groups = Grouping::new();
        while let Some(&best) = open.iter().max_by_key(|members| (regions_first && members.is_region, members.gain)) {
            groups.push(best);
            open.retain(|members| {
                if members.places & best.places != 0 {
                    members.places &= !best.places;
                    members.gain = if members.places == 0 { 0 } else { self.gain(equation, members.places) };
                }
                members.gain > 0
            });
        }
        groups
    }

    /// How much each candidate, in a group or taking a symbol from it, would raise its least.
    fn rises(&mut self, Group { terms, least }: &Group) -> Rc<[(Candidate, i64)]> {
        if let Some(known) = self.rises.get(terms) {
            return Rc::clone(known);
        }
        let (grid, mut rises) = (self.grid, Vec::new());
        let squares = terms.iter().map(|term| term.0);
        for own in squares.clone().flat_map(|square| Candidate::each(square, grid.at(square))) {
            let allowed = |square| if square == own.square { SymbolSet::only(own.symbol) } else { grid.at(square) };
            rises.extend(self.assigned(terms, allowed).map(|with| (own, with - least)));
        }
        let pool = squares.clone().fold(SymbolSet::EMPTY, |pool, square| pool | grid.at(square));
        for symbol in pool.iter().filter(|_| terms.len() > 1) {
            let without = self.assigned(terms, |square| grid.at(square) - SymbolSet::only(symbol));
            let rivals = grid.seen_by(symbol, squares.clone().filter(|&square| grid.at(square).contains(symbol)));
            rises.extend(rivals.filter_map(|rival| Some((rival, without? - least))));
        }
        Rc::clone(self.rises.entry(terms.clone()).or_insert(rises.into()))
    }

    /// The candidates that would take more than the slack.
    pub fn removals(&mut self, bound: &Bound) -> Vec<Candidate> {
        let (slack, values, mut remove) = (bound.slack(), self.grid.network.domains.of_squares().values(), Vec::new());
        let could_exceed = |group: &&Group| {
            group.terms.iter().any(|term| slack < term.1.abs() * (values[values.len() - 1] - values[0]))
        };
        for group in bound.groups.iter().filter(could_exceed).filter(|_| slack >= 0) {
            remove.extend(self.rises(group).iter().filter(|rise| rise.1 > slack).map(|rise| rise.0));
        }
        remove.sort_unstable();
        remove.dedup();
        remove
    }
}
