//! Shortens a proof that uses a rule of the whole board. Such a rule reads every square, so the proof as it was traced
//! rests on everything that went before.

use super::candidate::{Candidate, Truth};
use super::grid::Grid;
use super::techniques::proof::{Failure, Proof, ProofLine};
use crate::symbols::SymbolSet;

/// A proof with more inferences is left as it is.
const MAX_SIZE: usize = 400;

/// The proof without the inferences that it can do without, and the candidates at its failure.
pub fn shortened(grid: &Grid, proof: &Proof) -> Option<(Proof, Vec<SymbolSet>)> {
    let mut best = replayed(grid, proof, None).filter(|_| proof.size <= MAX_SIZE)?;
    for line in proof.lines.iter().rev() {
        let inferred = match line {
            ProofLine::Narrowed(_, lost) => &lost[..],
            ProofLine::Forced(forced, _) => std::slice::from_ref(forced),
            _ => &[],
        };
        for &candidate in inferred {
            best = replayed(grid, &best.0, Some(candidate)).unwrap_or(best);
        }
    }
    Some(best)
}

/// What still follows with one inference left out, if that still fails in the same way.
fn replayed(grid: &Grid, proof: &Proof, left_out: Option<Candidate>) -> Option<(Proof, Vec<SymbolSet>)> {
    let (network, mut candidates, mut lines) = (grid.network, grid.candidates.clone(), Vec::new());
    let place = |candidates: &mut [SymbolSet], Candidate { square, symbol }| {
        candidates[square.index()] &= SymbolSet::only(symbol);
        grid.seen_by(symbol, [square].into_iter()).for_each(|peer| candidates[peer.square.index()].remove(symbol));
    };
    let members = |candidates: &[SymbolSet], truth: Truth| -> Vec<Candidate> {
        grid.members(truth).filter(|each| candidates[each.square.index()].contains(each.symbol)).collect()
    };
    let narrowed = |candidates: &[SymbolSet], condition: usize| {
        let (condition, mut left) = (&network.conditions[condition], candidates.to_vec());
        let is_open = condition.squares.iter().all(|square| !left[square.index()].is_empty());
        (is_open && condition.narrow_step(&network.domains, &mut left).is_ok()).then_some(left)
    };
    place(&mut candidates, proof.supposed);
    for line in &proof.lines {
        match line {
            ProofLine::Forced(forced, truth)
                if left_out != Some(*forced) && members(&candidates, *truth) == [*forced] =>
            {
                place(&mut candidates, *forced);
                lines.push(line.clone());
            }
            ProofLine::Forced(..) => {}
            ProofLine::Narrowed(condition, lost) => {
                // One line may hold several rounds of a stepwise condition.
                let (mut open, mut kept) = (lost.clone(), Vec::new());
                open.retain(|&lost| left_out != Some(lost));
                while let Some(left) = narrowed(&candidates, *condition) {
                    let before = kept.len();
                    kept.extend(open.extract_if(.., |lost| !left[lost.square.index()].contains(lost.symbol)));
                    kept.iter().for_each(|lost| candidates[lost.square.index()].remove(lost.symbol));
                    if kept.len() == before {
                        break;
                    }
                }
                lines.extend((!kept.is_empty()).then_some(ProofLine::Narrowed(*condition, kept)));
            }
            _ => return None,
        }
    }
    let fails = match proof.failure {
        Failure::Empty(truth) => members(&candidates, truth).is_empty(),
        Failure::Broken(condition) => narrowed(&candidates, condition).is_none(),
    };
    fails.then_some((Proof { lines, ..*proof }, candidates))
}
