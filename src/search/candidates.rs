//! True candidates: the symbols that each square holds in some solution.

use std::ops::ControlFlow;

use super::engine::Engine;
use super::options::SearchOptions;
use crate::budget::Stopped;
use crate::symbols::{Symbol, SymbolSet};

impl Engine {
    /// Every solution met vouches for all its candidates. The top of the tree branches on a candidate that none
    /// has vouched for, and the guesses below prefer others like it, so that a solution settles many at once.
    pub fn true_candidates(&mut self, options: &SearchOptions) -> Result<Vec<SymbolSet>, Stopped> {
        let mut vouched = vec![SymbolSet::EMPTY; self.root.len()];
        let finished = self.seek(options, &mut |solution| {
            vouch(&mut vouched, solution);
            ControlFlow::Continue(())
        })?;
        if finished {
            return Ok(vouched);
        }
        let spare = self.spare();
        let mut possible = [self.root.clone()];
        self.explorer.settle(self.compiled.thorough(), &mut possible);
        let [mut possible] = possible;
        let mut doubtful = Vec::new();
        loop {
            for vouched in vouched.iter_mut().filter(|vouched| !(**vouched & spare).is_empty()) {
                *vouched |= spare;
            }
            doubtful.clear();
            doubtful.extend(possible.iter().zip(&vouched).map(|(&possible, &vouched)| possible - vouched));
            let first = doubtful.iter().enumerate().find_map(|(square, set)| Some((square, set.lowest()?)));
            let Some((square, symbol)) = first else { return Ok(vouched) };
            self.root.clone_from(&possible);
            self.root[square] = SymbolSet::only(symbol);
            self.explorer.prefer(&doubtful);
            let is_refuted = self.seek(options, &mut |solution| {
                vouch(&mut vouched, solution);
                ControlFlow::Break(())
            })?;
            if is_refuted {
                possible[square] -= if spare.contains(symbol) { spare } else { SymbolSet::only(symbol) };
            }
        }
    }
}

fn vouch(vouched: &mut [SymbolSet], solution: &[Symbol]) {
    vouched.iter_mut().zip(solution).for_each(|(vouched, &symbol)| vouched.insert(symbol));
}
