//! A walk among partial fillings that break no unit or pair.
//!
//! A *need* is an empty variable, or a symbol that a full unit lacks. Each step takes a need at random, meets it in the way
//! that undoes least, and empties what clashes with that. Treating both kinds of need alike is what makes it quick.

use smallvec::SmallVec;

use super::links::Links;
use crate::rules::Random;
use crate::symbols::{Symbol, SymbolSet};

/// A step that undoes more than it does is taken one time in so many.
const UPHILL_ODDS: usize = 20;
/// A symbol that is taken out may not come back for up to this many steps.
const TABU_STEPS: usize = 3;
/// Looking at one unit or partner takes about as long as this many vector instructions.
const INSTRUCTIONS_PER_LOOK: u64 = 40;

type Clashes = SmallVec<[u16; 8]>;

pub struct Walk {
    values: Vec<Option<Symbol>>,
    worths: Vec<i32>,
    /// For each unit and symbol, the variable that holds it.
    holders: Vec<Option<u16>>,
    /// Variables by their index, and then units' symbols by their place in `holders`.
    needs: Vec<usize>,
    /// Where each need stands in `needs`, while it does.
    places: Vec<usize>,
    /// For each variable and symbol, the first step at which the one may hold the other.
    tabu: Vec<u64>,
    steps: u64,
}

impl Walk {
    /// The candidates must be narrowed, so that none clashes with a variable that is decided.
    pub fn new(links: &Links, candidates: &[SymbolSet]) -> Self {
        let (count, unit_symbols) = (candidates.len(), links.units.len() * links.symbols);
        let mut walk = Self {
            values: vec![None; count],
            worths: (0..count).map(|variable| links.worth(variable)).collect(),
            holders: vec![None; unit_symbols],
            needs: Vec::new(),
            places: vec![0; count + unit_symbols],
            tabu: vec![0; count * links.symbols],
            steps: 0,
        };
        (0..count).for_each(|variable| walk.add_need(variable));
        for (number, unit) in links.units.iter().enumerate().filter(|(_, unit)| unit.is_full) {
            (0..unit.variables.len()).for_each(|symbol| walk.add_need(count + number * links.symbols + symbol));
        }
        for (variable, set) in candidates.iter().enumerate() {
            set.single().into_iter().for_each(|symbol| walk.place(links, variable, symbol));
        }
        walk
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn is_finished(&self) -> bool {
        self.needs.is_empty()
    }

    pub fn filling(&self) -> impl Iterator<Item = Symbol> {
        self.values.iter().flatten().copied()
    }

    /// Returns its work. There must be a need.
    pub fn step(
        &mut self,
        links: &Links,
        candidates: &[SymbolSet],
        preferred: &[SymbolSet],
        random: &mut Random,
    ) -> u64 {
        self.steps += 1;
        let need = self.needs[random.below(self.needs.len())];
        let (mut best, mut least, mut ties, mut looks) = (None, i32::MAX, 0, 4);
        let mut clashes = Clashes::new();
        let mut weigh = |variable: usize, symbol: Symbol| {
            if self.tabu[variable * links.symbols + symbol.index()] > self.steps {
                return;
            }
            looks += links.units_of[variable].len() + links.partners_of[variable].len();
            self.find_clashes(links, variable, symbol, &mut clashes);
            let undone: i32 = clashes.iter().map(|&other| self.worths[usize::from(other)]).sum();
            // A preferred symbol only breaks a tie.
            let is_preferred = preferred.get(variable).is_some_and(|set| set.contains(symbol));
            let loss = 2 * (undone - self.worths[variable]) - i32::from(is_preferred);
            ties = if loss < least { 1 } else { ties + usize::from(loss == least) };
            if loss <= least && random.below(ties) == 0 {
                (best, least) = (Some((variable, symbol)), loss);
            }
        };
        match need.checked_sub(candidates.len()) {
            None => candidates[need].iter().for_each(|symbol| weigh(need, symbol)),
            Some(place) => {
                let symbol = Symbol::new(place % links.symbols);
                let variables = links.units[place / links.symbols].variables.iter().map(|variable| variable.index());
                variables.filter(|&own| candidates[own].contains(symbol)).for_each(|own| weigh(own, symbol));
            }
        }
        if let Some((variable, symbol)) = best.filter(|_| least <= 0 || random.below(UPHILL_ODDS) == 0) {
            self.find_clashes(links, variable, symbol, &mut clashes);
            clashes.iter().for_each(|&other| self.empty(links, other.into(), random));
            self.place(links, variable, symbol);
        }
        looks as u64 * INSTRUCTIONS_PER_LOOK
    }

    /// The variables that would have to be emptied, itself included, each once.
    #[inline]
    fn find_clashes(&self, links: &Links, variable: usize, symbol: Symbol, clashes: &mut Clashes) {
        clashes.clear();
        let mut add = |other: u16| {
            if !clashes.contains(&other) {
                clashes.push(other);
            }
        };
        self.values[variable].into_iter().for_each(|_| add(variable as u16));
        for unit in &links.units_of[variable] {
            self.holders[unit * links.symbols + symbol.index()].into_iter().for_each(&mut add);
        }
        for partner in &links.partners_of[variable] {
            let supports = partner.relation.supports(partner.own_side, symbol);
            if self.values[partner.other.index()].is_some_and(|held| !supports.contains(held)) {
                add(partner.other.index() as u16);
            }
        }
    }

    fn place(&mut self, links: &Links, variable: usize, symbol: Symbol) {
        self.values[variable] = Some(symbol);
        self.meet_need(variable);
        for &unit in &links.units_of[variable] {
            let place = unit * links.symbols + symbol.index();
            self.holders[place] = Some(variable as u16);
            if links.units[unit].is_full {
                self.meet_need(self.values.len() + place);
            }
        }
    }

    fn empty(&mut self, links: &Links, variable: usize, random: &mut Random) {
        let Some(symbol) = self.values[variable].take() else { return };
        self.tabu[variable * links.symbols + symbol.index()] = self.steps + random.within(1..=TABU_STEPS) as u64;
        self.add_need(variable);
        for &unit in &links.units_of[variable] {
            let place = unit * links.symbols + symbol.index();
            self.holders[place] = None;
            if links.units[unit].is_full {
                self.add_need(self.values.len() + place);
            }
        }
    }

    fn add_need(&mut self, need: usize) {
        self.places[need] = self.needs.len();
        self.needs.push(need);
    }

    fn meet_need(&mut self, need: usize) {
        let place = self.places[need];
        self.needs.swap_remove(place);
        self.needs.get(place).into_iter().for_each(|&moved| self.places[moved] = place);
    }
}
