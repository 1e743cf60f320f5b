//! The kernels that stand in for sums, counts and tables of a certain form.

use itertools::Itertools;

use super::brute_force::{brute_force, graph_of, union};
use crate::constraint::Constraint;
use crate::rules::Random;
use crate::search::{SimdLevel, lanes};
use crate::symbols::{Symbol, SymbolSet, Symbols};
use crate::tables::{Kernel, Tables};
use crate::variables::{Domains, Variable};

/// Checks that narrowing from random candidates keeps just what solutions use, at every level. Returns the kernels.
fn narrows_exactly(domains: &Domains, constraints: Vec<Constraint>, random: &mut Random) -> Vec<Kernel> {
    let graph = graph_of(domains, constraints);
    let tables = Tables::posted(&graph);
    for _ in 0..8 {
        let set = |variable| {
            let all = domains.of(variable).all().bits() as usize;
            SymbolSet::from_bits((random.within(1..=all) & (random.within(1..=all) | all >> 2)) as u64)
        };
        let start = domains.variables().map(set).collect_vec();
        let used = union(&brute_force(&graph, &start, usize::MAX).unwrap(), start.len());
        for level in SimdLevel::available() {
            let mut boards = [start.clone()];
            if lanes::explorer_at(level, &tables).propagate(&tables, &mut boards) == 0 {
                boards[0].fill(SymbolSet::EMPTY);
            }
            assert_eq!(boards[0], used, "{graph:?} from {start:?}");
        }
    }
    tables.kernels
}

fn first_variables(count: usize) -> Vec<Variable> {
    (0..count).map(Variable::new).collect()
}

#[test]
fn a_sum_of_three_is_narrowed_exactly() {
    let mut random = Random::new(1, 0);
    let weights = [[1, 1, 1], [1, 1, -1], [-1, 1, -1], [10, 1, -1], [2, -3, 2], [-1, -1, 4]];
    for (weights, count) in weights.into_iter().cartesian_product([4, 9, 16]) {
        let domains = Domains::new(3, &Symbols::usual(count).unwrap(), []);
        for peers in [None, Some([0, 1]), Some([1, 2]), Some([0, 2])] {
            let total = weights.iter().map(|weight| weight * random.within(1..=count) as i64).sum();
            let sum =
                Constraint::Sum { terms: first_variables(3).into_iter().zip(weights).collect(), total: total..=total };
            let unit = peers.map(|peers| Constraint::Distinct(peers.map(Variable::new).to_vec()));
            let kernels = narrows_exactly(&domains, [sum].into_iter().chain(unit).collect(), &mut random);
            assert!(matches!(kernels[0], Kernel::Trio(_)), "{weights:?}");
        }
    }
}

#[test]
fn a_sum_of_three_may_mix_domains_in_lanes_of_any_width() {
    let mut random = Random::new(3, 0);
    let others = [vec![-7, -1, 0, 4, 5], Vec::from_iter(-3..=3), Vec::from_iter(2..=13)];
    for (weights, widest) in [[1, 1, 1], [3, 1, -1], [-1, -2, -2]].into_iter().cartesian_product([4, 17, 33]) {
        let others = others.iter().map(|values| Symbols::of_values(values.iter().copied()).unwrap());
        let domains = Domains::new(1, &Symbols::usual(widest).unwrap(), others);
        for total in [-9, 0, 6] {
            let terms = (1..=3).map(Variable::new).zip(weights).collect();
            let kernels = narrows_exactly(&domains, vec![Constraint::Sum { terms, total: total..=total }], &mut random);
            assert!(matches!(kernels[0], Kernel::Trio(_)), "{weights:?}");
        }
    }
}

#[test]
fn classes_that_must_occur_are_one_kernel_whether_counted_or_tabulated() {
    let mut random = Random::new(2, 0);
    let partitions: [&[u64]; 3] = [&[0b000011, 0b001100, 0b110000], &[0b001001, 0b010010, 0b100100], &[0b1, 0b10100]];
    for (classes, count) in partitions.into_iter().cartesian_product(3..=5) {
        let (symbols, variables) = (Symbols::usual(6).unwrap(), first_variables(count));
        let (domains, classes) =
            (Domains::new(count, &symbols, []), classes.iter().map(|&bits| SymbolSet::from_bits(bits)));
        let counts = classes.clone().map(|symbols| Constraint::Count {
            variables: variables.clone(),
            symbols,
            count: 1..=count,
        });
        let covers = |row: &Vec<Symbol>| classes.clone().all(|class| row.iter().any(|&symbol| class.contains(symbol)));
        let rows = (0..count).map(|_| symbols.all().iter()).multi_cartesian_product().filter(covers).concat();
        let table = |rows: &[Symbol]| vec![Constraint::Table { variables: variables.clone(), rows: rows.into() }];
        for constraints in [counts.collect(), table(&rows)] {
            assert!(matches!(narrows_exactly(&domains, constraints, &mut random)[..], [Kernel::Cover(_)]));
        }
        // A table that lacks one of those rows says more.
        assert!(matches!(narrows_exactly(&domains, table(&rows[count..]), &mut random)[..], [Kernel::Diagram(_)]));
    }
}

#[test]
fn a_cage_of_two_is_narrowed_exactly() {
    let mut random = Random::new(4, 0);
    for (count, total) in [6, 9, 17].into_iter().cartesian_product(3..=11) {
        let domains = Domains::new(2, &Symbols::usual(count).unwrap(), []);
        let cage = Constraint::DistinctSum { variables: first_variables(2), total };
        assert!(matches!(narrows_exactly(&domains, vec![cage], &mut random)[..], [Kernel::Group(_)]));
    }
}

#[test]
fn a_cage_holds_a_symbol_that_a_unit_has_no_other_place_for() {
    let domains = Domains::new(7, &Symbols::usual(6).unwrap(), []);
    let sets = [0b100011, 0b011100].map(SymbolSet::from_bits).into();
    let cage = Constraint::Combinations { variables: [0, 1, 6].map(Variable::new).to_vec(), sets };
    let graph = graph_of(&domains, vec![Constraint::Distinct(first_variables(6)), cage]);
    let (tables, mut start) = (Tables::with_derived(&graph), domains.start(&[]));
    start[2..6].fill(SymbolSet::lowest_few(5));
    let used = union(&brute_force(&graph, &start, usize::MAX).unwrap(), start.len());
    assert_eq!(used[6], SymbolSet::lowest_few(2));
    for level in SimdLevel::available() {
        let mut boards = [start.clone()];
        lanes::explorer_at(level, &tables).propagate(&tables, &mut boards);
        assert_eq!(boards[0], used);
    }
}
