//! The clues that touch a square, in words, with what a cage can still hold.

use crate::board::Board;
use crate::constraint::Constraint;
use crate::layout::Square;
use crate::symbols::{SymbolSet, Symbols};
use crate::words;

/// The most combinations that are listed.
const MAX_LISTED: usize = 16;
/// The most partial sums tried, which matters only on large alphabets.
const MAX_TRIES: usize = 5000;

pub fn at(board: &Board, square: Square) -> Vec<String> {
    let (variant, layout) = (board.puzzle().variant(), board.layout());
    let mut lines = Vec::new();
    for (index, clue) in variant.clues().iter().enumerate() {
        if clue.is_local() && clue.squares().contains(&square) {
            let posted = variant.graph().constraints_on(square).filter(|(_, posted)| posted.origin.clue == index);
            let remaining = posted.filter_map(|(_, posted)| combinations(board, &posted.constraint));
            lines.push(words::join([clue.describe(layout)].into_iter().chain(remaining), " "));
        }
    }
    lines
}

/// The sets of symbols that the empty squares of a cage could take between them.
fn combinations(board: &Board, constraint: &Constraint) -> Option<String> {
    let (squares, symbols) = (constraint.differing()?, board.layout().symbols());
    let placed: SymbolSet = squares.iter().filter_map(|square| board.values()[square.index()]).collect();
    let open = squares.iter().filter(|square| board.values()[square.index()].is_none());
    let open: Vec<SymbolSet> = open.map(|square| board.candidates()[square.index()]).collect();
    let pool = open.iter().fold(SymbolSet::EMPTY, |pool, &set| pool | set);
    let mut search = CombinationSearch { symbols, tries: 0, found: Vec::new() };
    match constraint {
        _ if open.is_empty() => return None,
        Constraint::DistinctSum { total, .. } => {
            let rest = total - placed.iter().map(|symbol| symbols.value(symbol)).sum::<i64>();
            search.extend(SymbolSet::EMPTY, pool, open.len(), rest);
        }
        Constraint::Combinations { sets, .. } => {
            let rests = sets.iter().filter(|&&set| (placed - set).is_empty()).map(|&set| set - placed);
            search.found.extend(rests.filter(|&rest| (rest - pool).is_empty()));
        }
        _ => return None,
    }
    search.found.retain(|&set| open.iter().all(|&candidates| !(candidates & set).is_empty()));
    let is_cut = search.tries > MAX_TRIES || search.found.len() > MAX_LISTED;
    let listed = search.found.iter().take(MAX_LISTED).map(|&set| symbols.text(set));
    let listed = words::join(listed.chain(is_cut.then(|| "and more".to_owned())), " ");
    Some(match (search.found.is_empty(), is_cut) {
        (true, true) => return None,
        (true, false) => "No combination is left.".to_owned(),
        (false, _) => format!("Combinations left: {listed}."),
    })
}

struct CombinationSearch<'a> {
    symbols: &'a Symbols,
    tries: usize,
    found: Vec<SymbolSet>,
}

impl CombinationSearch<'_> {
    /// Finds each way to add `count` symbols of `pool`, worth `rest`, to `chosen`.
    fn extend(&mut self, chosen: SymbolSet, mut pool: SymbolSet, count: usize, rest: i64) {
        self.tries += 1;
        let values = pool.iter().map(|symbol| self.symbols.value(symbol));
        let Some(spare) = pool.len().checked_sub(count).filter(|_| self.tries <= MAX_TRIES) else { return };
        if !(values.clone().take(count).sum()..=values.skip(spare).sum()).contains(&rest) {
            return;
        }
        let Some(lowest) = pool.lowest().filter(|_| count > 0) else { return self.found.push(chosen) };
        pool.remove(lowest);
        self.extend(chosen | SymbolSet::only(lowest), pool, count - 1, rest - self.symbols.value(lowest));
        self.extend(chosen, pool, count, rest);
    }
}
