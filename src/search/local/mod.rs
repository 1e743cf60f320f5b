//! Local search, for a large board with few clues. Depth-first search stalls there, since a guess made early shows its
//! fault only when the board is nearly full. Local search can find solutions, but never prove that there are no more.
//!
//! It first *pins* the variables of all constraints but units and pairs, at random and with narrowing. A walk then fills
//! the rest.

mod links;
mod walk;

use super::lanes::{self, Explorer, Tally};
use super::simd::LaneSet;
use crate::rules::Random;
use crate::symbols::{Symbol, SymbolSet};
use crate::tables::Tables;
use links::Links;
use walk::Walk;

/// The first walk ends after this many steps for each variable, and each later one may take twice as many.
const FIRST_STEPS: u64 = 40;
/// What a pin or the start of a walk costs, apart from narrowing.
const INSTRUCTIONS_PER_VARIABLE: u64 = 10;

pub struct LocalSearch<'a> {
    tables: &'a Tables,
    links: Links<'a>,
    preferred: &'a [SymbolSet],
    narrower: Box<dyn Explorer>,
    random: Random,
    /// The narrowed candidates that each try starts from, and those of this try.
    root: Vec<SymbolSet>,
    candidates: Vec<SymbolSet>,
    walk: Option<Walk>,
    most_steps: u64,
    lead: u64,
}

impl<'a> LocalSearch<'a> {
    /// None if too much of the board would be pinned, or narrowing shows that there is no solution.
    pub fn new(tables: &'a Tables, root: &[SymbolSet], preferred: &'a [SymbolSet], random: Random) -> Option<Self> {
        let links = Links::new(&tables.graph);
        if 2 * links.pinned.len() > root.len() {
            return None;
        }
        let (mut narrower, mut boards) = (lanes::explorer(tables), [root.to_vec()]);
        let (survivors, [root]) = (narrower.propagate(tables, &mut boards), boards);
        let (candidates, most_steps) = (root.clone(), FIRST_STEPS * root.len() as u64);
        let lead = root.iter().filter(|set| set.len() > 1).map(|set| set.len() as u64).sum::<u64>().pow(2) / 2;
        (survivors != 0).then_some(Self {
            tables,
            links,
            preferred,
            lead,
            narrower,
            random,
            root,
            candidates,
            walk: None,
            most_steps,
        })
    }

    /// The work that a board with so many candidates should take, if it is sparse.
    pub fn lead(&self) -> u64 {
        self.lead
    }

    /// Works for a while, or until it can add a solution to the list, which may be one that it has found before.
    pub fn search(&mut self, work: u64, solutions: &mut Vec<Symbol>) -> Tally {
        let mut tally = Tally::default();
        while tally.work < work {
            let Some(walk) = &mut self.walk else {
                self.pin();
                tally.work += self.narrower.take_work() + INSTRUCTIONS_PER_VARIABLE * self.root.len() as u64;
                continue;
            };
            if walk.is_finished() {
                solutions.extend(walk.filling().take(self.tables.domains().answer_count()));
                self.restart();
                break;
            }
            tally.work += walk.step(&self.links, &self.candidates, self.preferred, &mut self.random);
            if walk.steps() > self.most_steps {
                self.most_steps *= 2;
                self.restart();
            }
        }
        tally
    }

    fn restart(&mut self) {
        self.walk = None;
        self.candidates.clone_from(&self.root);
    }

    /// Tries a symbol in the pinned variable with the fewest, or starts the walk if none is left.
    fn pin(&mut self) {
        let open = self.links.pinned.iter().map(|variable| variable.index());
        let open = open.filter(|&variable| self.candidates[variable].len() > 1);
        let Some(variable) = open.min_by_key(|&variable| self.candidates[variable].len()) else {
            self.walk = Some(Walk::new(&self.links, &self.candidates));
            return;
        };
        let set = self.candidates[variable];
        let best = self.preferred.get(variable).map(|&own| own & set).filter(|best| !best.is_empty()).unwrap_or(set);
        let tried: SymbolSet = best.iter().skip(self.random.below(best.len())).take(1).collect();
        let mut boards = vec![self.candidates.clone(); 2];
        (boards[0][variable], boards[1][variable]) = (tried, set - tried);
        match LaneSet(self.narrower.propagate(self.tables, &mut boards)).next() {
            Some(survivor) => self.candidates = boards.swap_remove(survivor),
            None => self.restart(),
        }
    }
}
