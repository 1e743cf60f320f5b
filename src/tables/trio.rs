//! A sum of three variables, such as a short arrow, which can be narrowed exactly for less than its bounds cost.

use crate::graph::Graph;
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// With more symbols, bounds are cheaper.
const MAX_SYMBOLS: usize = 16;

/// Each symbol of the first variable sets how far apart those of the other two are.
#[derive(Clone, Debug)]
pub struct Trio {
    pub variables: [Variable; 3],
    /// The size of the third variable's domain, if its symbols are counted from the top.
    pub mirrored: Option<u32>,
    /// The shifts in which the third variable's symbol is the higher, and those in which the second's is.
    pub rising: Vec<Shift>,
    pub falling: Vec<Shift>,
}

/// The fillings in which the first variable holds one symbol.
#[derive(Clone, Debug)]
pub struct Shift {
    pub symbol: SymbolSet,
    /// What the lower of the other two may hold, and how many places the higher is above it.
    pub lower: SymbolSet,
    pub places: u32,
}

impl Trio {
    /// There is one if the terms are of three different variables, and two have values that rise or fall in step.
    /// No weight may be 0, so that two symbols leave at most one for the third variable.
    pub(super) fn new(terms: &[(Variable, i64)], total: i64, graph: &Graph) -> Option<Self> {
        let &[one, two, three] = terms else { return None };
        let mut orders = [[one, two, three], [two, one, three], [three, one, two]];
        // Opposite signs need no mirroring.
        orders.sort_by_key(|[_, second, third]| (second.1 < 0) == (third.1 < 0));
        let is_small = terms.iter().all(|term| graph.domain(term.0).count() <= MAX_SYMBOLS);
        let are_different = one.0 != two.0 && one.0 != three.0 && two.0 != three.0;
        orders.into_iter().filter(|_| is_small && are_different).find_map(|terms| Self::in_order(terms, total, graph))
    }

    fn in_order(terms: [(Variable, i64); 3], total: i64, graph: &Graph) -> Option<Self> {
        let variables = terms.map(|term| term.0);
        let [firsts, seconds, thirds] = terms.map(|(variable, weight)| {
            Vec::from_iter(graph.domain(variable).values().iter().map(|&value| i128::from(weight) * i128::from(value)))
        });
        let mirrored = ((terms[1].1 < 0) == (terms[2].1 < 0)).then_some(thirds.len() as u32);
        let peers = [[0, 1], [0, 2], [1, 2]].map(|pair| (pair, graph.sees(variables[pair[0]], variables[pair[1]])));
        let mut trio = Self { variables, mirrored, rising: Vec::new(), falling: Vec::new() };
        for (first, worth) in firsts.iter().enumerate() {
            let (mut rise, mut lower) = (None, 0);
            for (second, more) in seconds.iter().enumerate() {
                let Some(third) = thirds.iter().position(|rest| worth + more + rest == total.into()) else { continue };
                let held = [first, second, third];
                if peers.iter().all(|&([one, other], sees)| !sees || held[one] != held[other]) {
                    let third = if mirrored.is_some() { thirds.len() - 1 - third } else { third };
                    let apart = third as i32 - second as i32;
                    if *rise.get_or_insert(apart) != apart {
                        return None;
                    }
                    lower |= 1 << second.min(third);
                }
            }
            if let Some(rise) = rise {
                let [symbol, lower] = [1 << first, lower].map(SymbolSet::from_bits);
                let shifts = if rise < 0 { &mut trio.falling } else { &mut trio.rising };
                shifts.push(Shift { symbol, lower, places: rise.unsigned_abs() });
            }
        }
        Some(trio)
    }

    pub(super) fn cost(&self) -> usize {
        30 + 14 * (self.rising.len() + self.falling.len())
    }
}
