//! True candidates: the symbols that each variable holds in some solution.

use std::ops::ControlFlow;

use super::engine::Engine;
use super::options::SearchOptions;
use crate::budget::Stopped;
use crate::symbols::{Symbol, SymbolSet};

impl Engine {
    /// Every solution found confirms all its candidates. Each search supposes a candidate that is not yet confirmed,
    /// and its guesses prefer other unconfirmed ones, so that one solution settles many at once.
    pub fn true_candidates(&mut self, options: &SearchOptions) -> Result<Vec<SymbolSet>, Stopped> {
        let mut confirmed = vec![SymbolSet::EMPTY; self.answer_count()];
        let finished = self.seek(options, &mut |solution| {
            confirm(&mut confirmed, solution);
            ControlFlow::Continue(())
        })?;
        if finished {
            return Ok(confirmed);
        }
        let symmetric = self.all_symmetric_symbols();
        let mut possible = [self.root.clone()];
        self.explorer.propagate(self.compiled.with_derived(), &mut possible);
        let [mut possible] = possible;
        loop {
            for confirmed in confirmed.iter_mut().filter(|confirmed| !(**confirmed & symmetric).is_empty()) {
                *confirmed |= symmetric;
            }
            let unconfirmed = &mut self.preferred;
            unconfirmed.clear();
            unconfirmed.extend(possible.iter().zip(&confirmed).map(|(&possible, &confirmed)| possible - confirmed));
            let first = unconfirmed.iter().enumerate().find_map(|(variable, set)| Some((variable, set.lowest()?)));
            let Some((variable, symbol)) = first else { return Ok(confirmed) };
            self.root.clone_from(&possible);
            self.root[variable] = SymbolSet::only(symbol);
            let is_refuted = self.seek(options, &mut |solution| {
                confirm(&mut confirmed, solution);
                ControlFlow::Break(())
            })?;
            if is_refuted {
                possible[variable] -= if symmetric.contains(symbol) { symmetric } else { SymbolSet::only(symbol) };
            }
        }
    }
}

fn confirm(confirmed: &mut [SymbolSet], solution: &[Symbol]) {
    confirmed.iter_mut().zip(solution).for_each(|(confirmed, &symbol)| confirmed.insert(symbol));
}
