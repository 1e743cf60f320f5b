//! The least that a weighted sum can come to, given that its squares in one unit differ, and what that rules out.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::constraint::{Constraint, merged_terms};
use crate::layout::Square;
use crate::logic::bits::bits;
use crate::logic::candidate::Candidate;
use crate::logic::grid::Grid;
use crate::logic::network::UnitShape;
use crate::symbols::{Symbol, SymbolSet};

/// The most that a weight or a total may be, which keeps every sum far from overflowing.
const MAX_NUMBER: u64 = 1 << 24;
/// The most squares of a group, and the most sets of symbols that are tracked in finding its least.
const MAX_GROUP: usize = 9;
const MAX_STATES: usize = 1000;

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
        let more = other.terms.iter().map(|&(square, weight)| (square, times * weight));
        let terms = self.terms.iter().copied().merge(more);
        let terms =
            terms.coalesce(|one, next| if one.0 == next.0 { Ok((one.0, one.1 + next.1)) } else { Err((one, next)) });
        Self { terms: terms.filter(|term| term.1 != 0).collect(), total: self.total + times * other.total }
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

/// Bounds the equations of one position, and remembers the groups that it has met.
pub struct Bounds<'a> {
    grid: &'a Grid<'a>,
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
        let (symbols, mut states) = (self.grid.network.domains.of_squares(), vec![(SymbolSet::EMPTY, 0)]);
        for &(square, weight) in terms {
            // One of its best few is always free, so no other is needed.
            let mut best: SmallVec<[Symbol; 16]> = allowed(square).iter().collect();
            if weight < 0 {
                best.reverse();
            }
            let after = states.iter().flat_map(|&(used, sum): &(SymbolSet, i64)| {
                let free = best.iter().take(terms.len()).filter(move |&&symbol| !used.contains(symbol));
                free.map(move |&symbol| (used | SymbolSet::only(symbol), sum + weight * symbols.value(symbol)))
            });
            states = after.collect();
            self.work += 20 + 8 * states.len();
            states.sort_unstable();
            states.dedup_by_key(|state| state.0);
            if states.len() > MAX_STATES {
                return None;
            }
        }
        states.into_iter().map(|state| state.1).min()
    }

    fn least(&mut self, terms: &Terms) -> Option<i64> {
        let grid = self.grid;
        self.work += 20;
        self.least.get(terms).copied().unwrap_or_else(|| {
            let least = (terms.len() <= MAX_GROUP).then(|| self.assigned(terms, |square| grid.at(square))).flatten();
            self.least.insert(terms.clone(), least);
            least
        })
    }

    /// Each term by itself.
    pub fn ungrouped(&self, equation: &Equation) -> Bound {
        let group = |&term: &(Square, i64)| Group { terms: Terms::from_slice(&[term]), least: self.alone(term) };
        Bound { groups: equation.terms.iter().map(group).collect(), total: equation.total }
    }

    /// The tighter of two groupings: the best units first, and the regions first.
    pub fn grouped(&mut self, equation: &Equation) -> Bound {
        let network = self.grid.network;
        if equation.terms.len() > u64::BITS as usize {
            return self.ungrouped(equation);
        }
        let mut units = Vec::new();
        for (place, term) in equation.terms.iter().enumerate() {
            for member in network.memberships(term.0) {
                units.extend((self.members[member.unit] == 0).then_some(member.unit));
                self.members[member.unit] |= 1 << place;
            }
        }
        self.work += 100 + 30 * equation.terms.len();
        let is_region = |unit: usize| network.is_full(unit) && network.units[unit].shape == UnitShape::Region;
        let units = units.into_iter().map(|unit| (std::mem::take(&mut self.members[unit]), is_region(unit)));
        // A group keeps to one side of the equation, or its least would be that of a difference.
        let added: u64 = equation.terms.iter().positions(|term| term.1 > 0).map(|place| 1 << place).sum();
        let sides = units.flat_map(|(members, is_region)| [added, !added].map(|side| (members & side, is_region)));
        let units = sides.filter(|unit| unit.0.count_ones() > 1).collect_vec();
        let [best_first, regions_first] =
            [false, true].map(|regions_first| self.grouping(equation, &units, regions_first));
        std::cmp::min_by_key(regions_first, best_first, Bound::slack)
    }

    fn grouping(&mut self, equation: &Equation, units: &[(u64, bool)], regions_first: bool) -> Bound {
        let (mut taken, mut groups) = (0, Vec::new());
        // Each unit's members, with what grouping them gains once that is known.
        let mut open = units.iter().map(|unit| (unit.0, unit.1, None::<(i64, Group)>)).collect_vec();
        loop {
            open.retain_mut(|(members, _, known)| {
                if known.is_none() || *members & taken != 0 {
                    *members &= !taken;
                    let terms: Terms = bits(*members).map(|place| equation.terms[place]).collect();
                    let least = (terms.len() > 1).then(|| self.least(&terms)).flatten();
                    let apart: i64 = terms.iter().map(|&term| self.alone(term)).sum();
                    *known = least.filter(|&least| least > apart).map(|least| (least - apart, Group { terms, least }));
                }
                known.is_some()
            });
            let best = open.iter().max_by_key(|unit| (regions_first && unit.1, unit.2.as_ref().map(|known| known.0)));
            let Some((members, _, Some((_, group)))) = best else { break };
            taken |= members;
            groups.push(group.clone());
        }
        let rest = equation.terms.iter().enumerate().filter(|(place, _)| taken >> place & 1 == 0);
        groups.extend(rest.map(|(_, &term)| Group { terms: Terms::from_slice(&[term]), least: self.alone(term) }));
        Bound { groups, total: equation.total }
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
