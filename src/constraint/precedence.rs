//! Two lists in dictionary order.

use super::narrowing::{Contradiction, Log, Narrowing, RemovalReason};
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// Only the first place where the lists may differ, and the forced ties before it, can lose anything.
pub(super) fn narrow(
    pairs: &[[Variable; 2]],
    is_strict: bool,
    board: &mut Narrowing<impl Log>,
) -> Result<(), Contradiction> {
    let may_be_less = |[one, other]: [SymbolSet; 2]| one.lowest() < other.highest();
    // For each place, whether the lists can be in order from there on.
    let mut rests = vec![!is_strict; pairs.len() + 1];
    for (place, pair) in pairs.iter().enumerate().rev() {
        let [one, other] = pair.map(|variable| board[variable]);
        rests[place] = may_be_less([one, other]) || rests[place + 1] && !(one & other).is_empty();
    }
    if !rests[0] {
        return Err(Contradiction);
    }
    for (pair, &may_tie) in pairs.iter().zip(&rests[1..]) {
        let [one, other] = pair.map(|variable| board[variable]);
        let tied = if may_tie { one & other } else { SymbolSet::EMPTY };
        let less: SymbolSet = one.iter().filter(|&symbol| Some(symbol) < other.highest()).collect();
        let greater: SymbolSet = other.iter().filter(|&symbol| Some(symbol) > one.lowest()).collect();
        board.keep(pair[0], less | tied, |_| RemovalReason::NoFilling)?;
        board.keep(pair[1], greater | tied, |_| RemovalReason::NoFilling)?;
        if may_be_less([one, other]) {
            break;
        }
    }
    Ok(())
}
