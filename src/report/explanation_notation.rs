//! Eureka notation: `=` is a strong link, `-` a weak one, and what follows `=>` is the conclusion.

use itertools::Itertools;

use crate::layout::{Layout, Square};
use crate::logic::{Candidate, Step};
use crate::symbols::SymbolSet;
use crate::words::join;

/// `(3=4)r1c1 - (4)r1c5 = (4)r2c6 => r2c1<>4`. A step that is no chain has only its conclusion.
pub fn eureka(layout: &Layout, step: &Step) -> String {
    let symbols = |square: Square, set: SymbolSet| layout.symbols_of(square).text(set);
    let node = |members: &[Candidate]| {
        let part = |(set, squares): (SymbolSet, Vec<Square>)| {
            format!("({}){}", symbols(squares[0], set), names(layout, &squares))
        };
        join(grouped(layout, members).into_iter().map(part), "|")
    };
    let strong = step.links.iter().filter(|link| link.is_strong).map(|link| {
        let sets = [&link.from, &link.to].map(|end| end.iter().map(|each| each.symbol).collect());
        match link.from.iter().chain(&link.to).map(|each| each.square).all_equal_value() {
            Ok(square) => format!("({}={}){}", symbols(square, sets[0]), symbols(square, sets[1]), layout.name(square)),
            Err(_) => format!("{} = {}", node(&link.from), node(&link.to)),
        }
    });
    let effects = |candidates: &[Candidate], sign: &str| {
        let effect = |(set, squares): (SymbolSet, Vec<Square>)| {
            format!("{}{sign}{}", names(layout, &squares), symbols(squares[0], set))
        };
        grouped(layout, candidates).into_iter().map(effect).collect_vec()
    };
    let conclusion = [effects(&step.placed().collect_vec(), "="), effects(&step.remove, "<>")].concat().join(", ");
    if step.links.is_empty() { conclusion } else { format!("{} => {conclusion}", join(strong, " - ")) }
}

/// The squares of one layer that have the same symbols among some candidates.
fn grouped(layout: &Layout, candidates: &[Candidate]) -> Vec<(SymbolSet, Vec<Square>)> {
    let sorted = candidates.iter().copied().sorted_unstable().collect_vec();
    let mut groups: Vec<(SymbolSet, Vec<Square>)> = Vec::new();
    for run in sorted.chunk_by(|one, other| one.square == other.square) {
        let (square, set) = (run[0].square, run.iter().map(|each| each.symbol).collect());
        match groups
            .iter_mut()
            .find(|group| group.0 == set && layout.symbols_of(group.1[0]) == layout.symbols_of(square))
        {
            Some(group) => group.1.push(square),
            None => groups.push((set, vec![square])),
        }
    }
    groups
}

/// `r1c23` or `r23c1` for squares in one line, and else each by its name.
fn names(layout: &Layout, squares: &[Square]) -> String {
    let positions = squares.iter().map(|&square| layout.position(square));
    let rows = positions.clone().map(|each| each.row + 1).unique().collect_vec();
    let columns = positions.map(|each| each.column + 1).unique().collect_vec();
    let is_plain =
        layout.rows().max(layout.columns()) <= 9 && squares.iter().all(|&square| layout.layer_of(square).is_none());
    match is_plain && rows.len().min(columns.len()) == 1 {
        true => format!("r{}c{}", join(rows, ""), join(columns, "")),
        false => join(squares.iter().map(|&square| layout.name(square)), ","),
    }
}
