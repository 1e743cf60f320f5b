//! Steps are judged by search or by plain backtracking over the rules' own checks.

mod advice;
mod layers;
mod paths;
mod proofs;
mod soundness;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::layout::Square;
use crate::puzzle::{Loader, Puzzle, Variant};
use crate::search::{SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

const CLASSIC: &str = "extends = 'classic'";
const JIGSAW: &str = r#"
extends = "classic"
[rules]
boxes = false
regions.map = """
AAAABBCCC
AAABBBCCC
AABBBBCCC
DDDEEEFFF
DDDEEEEFF
DDDEEFFFF
GGGHHHHII
GGGHHHIII
GGGHHIIII
"""
"#;
const KILLER: &str = r#"
extends = "6x6"
[rules]
cage = [
  { sum = 7, cells = "r1c1 r1c2" }, { sum = 9, cells = "r2c1 r2c2 r2c3" }, { sum = 8, cells = "r1c3 r1c4" },
  { sum = 11, cells = "r3c1 r4c1 r5c1" }, { sum = 10, cells = "r3c2 r3c3 r4c2" }, { sum = 12, cells = "r5c4 r5c5 r6c5" },
]
"#;
const LINES: &str = r#"
extends = "6x6"
[rules]
thermo = ["r1c1 r2c2 r3c3"]
white-dot = ["r5c1 r5c2", "r5c2 r6c2"]
black-dot = ["r1c5 r1c6"]
arrow = [{ circle = "r4c6", cells = "r4c5 r5c5" }]
sandwich = [{ sum = 5, cells = "r3c1-r3c6" }]
custom = [{ name = "product", cells = "r6c4 r6c5 r6c6", test = "product(cells) % 4 == 0" }]
"#;

fn puzzle(text: &str) -> Puzzle {
    Loader::new().parse(text).unwrap()
}

/// A random solution, with givens taken away for as long as it has at most `most` solutions.
fn dug(variant: &Variant, seed: u64, most: u128) -> Vec<Option<Symbol>> {
    let (layout, options) = (variant.layout(), SearchOptions::default());
    let (mut random, mut solver) = (Xoshiro256PlusPlus::seed_from_u64(seed), Solver::new(variant));
    let mut order: Vec<usize> = (0..layout.answer_count()).collect();
    let mut filling = vec![None; order.len()];
    order.shuffle(&mut random);
    for &index in &order[..order.len() / 5] {
        filling[index] = Some(Symbol::new(random.random_range(0..layout.symbols_of(Square::new(index)).count())));
        if solver.first(&layout.start(&filling), &options).unwrap().is_none() {
            filling[index] = None;
        }
    }
    filling = solver.first(&layout.start(&filling), &options).unwrap().unwrap().into_iter().map(Some).collect();
    order.shuffle(&mut random);
    for index in order {
        let given = filling[index].take();
        if solver.count(&layout.start(&filling), Some(most + 1), &options).unwrap() > most {
            filling[index] = given;
        }
    }
    filling
}

/// A minimal puzzle with one solution.
struct Sample {
    givens: Vec<Option<Symbol>>,
    start: Vec<SymbolSet>,
    solution: Vec<Symbol>,
}

/// The 9×9 puzzles are kept, since they were picked from thousands so that every technique fires.
fn samples(rules: &str) -> (Variant, Vec<Sample>) {
    let empty = puzzle(rules);
    let kept = |lines: &str| lines.lines().map(|line| empty.with_givens(line).unwrap().givens().to_vec()).collect();
    let fillings: Vec<Vec<Option<Symbol>>> = match rules {
        CLASSIC => kept(include_str!("classic.txt")),
        JIGSAW => kept(include_str!("jigsaw.txt")),
        _ => (0..18).map(|seed| dug(empty.variant(), seed, 1)).collect(),
    };
    let sample = |givens: Vec<Option<Symbol>>| {
        let start = empty.layout().start(&givens);
        let solution = Solver::new(empty.variant()).first(&start, &SearchOptions::default()).unwrap().unwrap();
        Sample { givens, start, solution }
    };
    (empty.variant().clone(), fillings.into_iter().map(sample).collect())
}
