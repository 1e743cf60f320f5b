use super::cases;
use super::random::{Maker, brute_force, graph_of, holds, union};
use crate::constraint::{Constraint, merged_terms};
use crate::symbols::{SymbolSet, Symbols};

fn is_exact(constraint: &Constraint, symbols: &Symbols) -> bool {
    let squares = constraint.squares();
    let repeats = merged_terms(&squares.iter().map(|&square| (square, 1)).collect::<Vec<_>>()).len() < squares.len();
    match constraint {
        Constraint::Own { .. } | Constraint::SameMultiset(_) => false,
        // A large alphabet can have too many sets to list, and then bounds serve.
        Constraint::DistinctSum { .. } if symbols.count() > 33 => false,
        Constraint::Sum { terms, .. } => {
            terms.iter().map(|term| term.1.abs()).sum::<i64>() * symbols.values().last().unwrap() < 128
        }
        _ => !repeats,
    }
}

#[test]
fn narrowing_keeps_what_solutions_use_and_mostly_nothing_else() {
    let mut exact = 0;
    for seed in 0..4 * cases() {
        let mut maker = Maker::new(seed);
        let (constraint, mut start) = (maker.primitive(), maker.start());
        let (symbols, squares) = (maker.layout.symbols(), constraint.squares());
        for square in maker.layout.squares().filter(|square| !squares.contains(square)) {
            start[square.index()] = start[square.index()].iter().take(1).collect();
        }
        let Some(solutions) = brute_force(&graph_of(&maker.layout, vec![constraint.clone()]), &start, usize::MAX)
        else {
            continue;
        };
        let used = union(&solutions, start.len());
        let mut narrowed = start.clone();
        if constraint.narrow(symbols, &mut narrowed).is_err() {
            narrowed.fill(SymbolSet::EMPTY);
        }
        let case = format!("seed {seed}: {constraint:?} from {start:?} gave {narrowed:?}");
        assert!(used.iter().zip(&narrowed).all(|(&used, &narrowed)| (used - narrowed).is_empty()), "{case}");
        if is_exact(&constraint, symbols) {
            assert_eq!(narrowed, used, "{case}");
            exact += 1;
        }
        let filling: Vec<_> = start.iter().map(|set| set.highest().unwrap()).collect();
        let mut decided: Vec<_> = filling.iter().copied().map(SymbolSet::only).collect();
        assert_eq!(constraint.narrow(symbols, &mut decided).is_ok(), holds(&constraint, symbols, &filling), "{case}");
    }
    assert!(exact > cases());
}
