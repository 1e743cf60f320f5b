//! The classes into which a puzzle's clues sort the symbols, such as odd and even, or low, middle and high.

use itertools::Itertools;

use super::condition::Condition;
use crate::constraint::{Constraint, Relation};
use crate::symbols::{Symbol, SymbolSet};
use crate::variables::Domains;

const MAX_PARTITIONS: usize = 4;
const MAX_CLASSES: usize = 4;
/// The most constraints that are examined, and the most entries in a table that is.
const MAX_EXAMINED: usize = 2000;
const MAX_TABLE: usize = 50_000;

/// Classes that share no symbol. A symbol that the clue never allows is in none.
pub type Partition = Vec<SymbolSet>;

pub fn find(conditions: &[Condition], domains: &Domains) -> Vec<Partition> {
    let all = domains.of_squares().all();
    let posted = conditions.iter().filter(|condition| !condition.is_derived());
    let on_board = posted.filter(|condition| condition.is_on_board(domains));
    let constraints = on_board.flat_map(|condition| condition.constraints.iter().take(3)).take(MAX_EXAMINED);
    let (mut partitions, mut last_table) = (Vec::new(), std::ptr::null());
    for constraint in constraints {
        match constraint {
            Constraint::Pair { relation, .. } => {
                partitions.push(alike(all, |symbol| relation.supports(0, symbol)));
                partitions.extend(alternating(all, relation));
            }
            Constraint::Automaton { automaton, .. } if automaton.transitions.len() <= MAX_EXAMINED => {
                let edges = || automaton.transitions.iter().flatten();
                partitions.push(alike(all, |symbol| edges().map(|edge| edge.0.contains(symbol)).collect_vec()));
            }
            Constraint::Table { variables, rows } if rows.len() <= MAX_TABLE && rows.as_ptr() != last_table => {
                last_table = rows.as_ptr();
                let rests =
                    |symbol| rows.chunks(variables.len()).filter(move |row| row[0] == symbol).map(|row| &row[1..]);
                partitions.push(alike(all, |symbol| rests(symbol).sorted_unstable().collect_vec()));
            }
            _ => {}
        }
    }
    let is_useful =
        |classes: &Partition| (2..=MAX_CLASSES).contains(&classes.len()) && classes.iter().all(|class| class.len() > 1);
    partitions.into_iter().filter(is_useful).unique().take(MAX_PARTITIONS).collect()
}

/// The symbols that behave alike.
fn alike<K: PartialEq>(all: SymbolSet, behaviour: impl Fn(Symbol) -> K) -> Partition {
    let mut classes: Vec<(K, SymbolSet)> = Vec::new();
    for symbol in all.iter() {
        let key = behaviour(symbol);
        match classes.iter_mut().find(|class| class.0 == key) {
            Some(class) => class.1.insert(symbol),
            None => classes.push((key, SymbolSet::only(symbol))),
        }
    }
    classes.into_iter().map(|class| class.1).collect()
}

/// Two classes, if the relation always leads from one to the other, as a white dot does from odd to even.
fn alternating(all: SymbolSet, relation: &Relation) -> Option<Partition> {
    let partners = |set: SymbolSet| {
        set.iter().fold(SymbolSet::EMPTY, |all, each| all | relation.supports(0, each) | relation.supports(1, each))
    };
    let used = partners(all);
    let mut one = SymbolSet::only(used.lowest()?);
    for _ in 0..all.len() {
        one |= partners(partners(one));
    }
    (partners(one) == used - one).then(|| vec![one, used - one])
}
