//! Holds every registered rule's primitives to its violation check, by brute force on small boards.
//!
//! Instances are made up from the kinds of a rule's settings, so a new rule is tested by being registered.

use toml::Value;

use super::load;
use crate::constraint::{Constraint, narrow_together};
use crate::layout::Layout;
use crate::puzzle::Variant;
use crate::rules::formula::Posting;
use crate::rules::{Instance, Kind, Post, Random, Registry, RuleKind};
use crate::search::{SearchOptions, Solver};
use crate::symbols::{Symbol, SymbolSet};

/// Small enough to try every filling. They have units and none, a value of 0, gaps between values, and a hole.
pub const BOARDS: [(&str, &str); 6] = [
    ("size = [2, 3]\nsymbols = 3", ""),
    ("size = [1, 4]\nsymbols = 4", "rows = true"),
    ("size = [2, 2]\nsymbols = '01245'", "boxes.size = [1, 2]"),
    ("size = [1, 3]\nsymbols = 9", "rows = true"),
    ("size = [2, 3]\nsymbols = '0123'\nshape = '''\n###\n#.#'''", "regions.map = '''\nAAB\nA.B'''"),
    ("size = [3, 3]\nsymbols = 2", ""),
];
const INSTANCES_A_BOARD: usize = 3;

fn example(kind: &RuleKind) -> toml::Table {
    let value: Value = kind.example.parse().unwrap();
    value.as_table().cloned().unwrap_or_default()
}

fn random_cells(layout: &Layout, random: &mut Random) -> String {
    let mut squares = random.shuffled(layout.squares());
    squares.truncate(random.within(1..=6));
    if random.below(4) == 0 {
        squares.push(squares[random.below(2) * random.below(squares.len())]);
    }
    layout.cells_text(&squares)
}

fn random_value(kind: Kind, layout: &Layout, random: &mut Random) -> Option<Value> {
    let mut several = |kind, most| {
        (0..random.within(1..=most)).map(|_| random_value(kind, layout, random)).collect::<Option<Vec<_>>>()
    };
    Some(match kind {
        Kind::Groups => several(Kind::Cells, 3)?.into(),
        Kind::Integers => several(Kind::Integer, 3)?.into(),
        Kind::Tuples => several(Kind::Integers, 2)?.into(),
        Kind::Choices(words) => several(Kind::Choice(words), 3)?.into(),
        Kind::Rules => several(Kind::Choice(&["white-dot", "black-dot", "x", "v"]), 3)?.into(),
        Kind::Cells => random_cells(layout, random).into(),
        Kind::Integer | Kind::Value => {
            let bound = [3, 5, 12][random.below(3)];
            (random.below(bound) as i64).into()
        }
        Kind::Boolean => (random.below(2) == 0).into(),
        Kind::Choice(words) => random.pick(words)?.into(),
        Kind::Picture => {
            let mut row = |_| {
                (0..layout.columns())
                    .filter_map(|_| random.pick(&['A', 'B', 'C', '.']))
                    .chain(['\n'])
                    .collect::<String>()
            };
            (0..layout.rows()).map(&mut row).collect::<String>().into()
        }
        Kind::Text => return None,
    })
}

/// An instance that may or may not load. Text, which cannot be made up, is the example's, and so is the shape of a
/// defined kind's setting.
pub fn random_clue(kind: &RuleKind, layout: &Layout, random: &mut Random) -> Instance {
    let mut instance = Instance::new(&*kind.key);
    for setting in &kind.parameters {
        if setting.required || random.below(2) == 0 {
            let shown = example(kind).remove(&*setting.name);
            let shape = match (setting.kind, &shown) {
                (Kind::Value, Some(Value::Array(_))) => Kind::Integers,
                (Kind::Value, Some(Value::String(_))) => Kind::Cells,
                (shape, _) => shape,
            };
            let value = random_value(shape, layout, random).or(shown);
            instance.settings_mut().extend(value.map(|value| (setting.name.to_string(), value)));
        }
    }
    instance
}

/// The candidates of the squares, after narrowing them together with the helpers.
fn narrowed(posting: &Posting, mut candidates: Vec<SymbolSet>) -> Option<Vec<SymbolSet>> {
    let Posting { domains, constraints } = posting;
    candidates.extend(domains.variables().skip(candidates.len()).map(|helper| domains.of(helper).all()));
    narrow_together(constraints, domains, &mut candidates, &mut ()).ok().map(|()| candidates)
}

fn posting(variant: &Variant, allowance: Option<usize>) -> Posting {
    let mut post = Post::new(variant.layout());
    post.allowance = allowance.unwrap_or(post.allowance);
    variant.clues().iter().for_each(|clue| clue.rule().post(&mut post));
    let constraints = post.take(0, &"".into()).unwrap().into_iter().map(|posted| posted.constraint).collect();
    Posting { domains: post.domains, constraints }
}

/// Checks a variant's last-added rule every way, and gives the number of fillings that satisfy it.
pub fn audit(variant: &Variant, random: &mut Random) -> usize {
    let (layout, text) = (variant.layout(), variant.definition().to_toml());
    let count = layout.symbols().count();
    // With no allowance, nothing is unfolded and the lazy propagators stand in.
    let mut postings = vec![posting(variant, None), posting(variant, Some(0))];
    if !postings[1].constraints.iter().any(|constraint| matches!(constraint, Constraint::Own { .. })) {
        postings.pop();
    }

    let mut solutions = Vec::new();
    for number in 0..count.pow(layout.square_count() as u32) {
        let symbol = |place: u32| Some(Symbol::new(number / count.pow(place) % count));
        let filling: Vec<Option<Symbol>> = (0..layout.square_count() as u32).map(symbol).collect();
        let holds = variant.clues().iter().all(|clue| clue.rule().violations(layout, &filling).is_empty());
        let values: Vec<i64> = filling.iter().flatten().map(|&symbol| layout.symbols().value(symbol)).collect();
        for posting in &postings {
            let passes = posting.holds(&values);
            assert_eq!(passes, holds, "the primitives and the check disagree on {} in\n{text}", layout.line(&filling));
        }
        solutions.extend(holds.then(|| layout.start(&filling)));
    }

    let within = |inner: &[SymbolSet], outer: &[SymbolSet]| {
        inner.iter().zip(outer).all(|(&inner, &outer)| (inner - outer).is_empty())
    };
    for _ in 0..20 {
        let mut some_symbols =
            |_| (0..random.within(1..=2 * count)).map(|_| Symbol::new(random.below(count))).collect();
        let candidates: Vec<SymbolSet> = layout.squares().map(&mut some_symbols).collect();
        for posting in &postings {
            let left = narrowed(posting, candidates.clone());
            let is_lost = |solution: &&Vec<_>| {
                within(solution, &candidates) && !left.as_ref().is_some_and(|left| within(solution, left))
            };
            assert_eq!(solutions.iter().find(is_lost), None, "narrowing {candidates:?} loses a solution of\n{text}");
        }
        let filling: Vec<_> =
            layout.squares().map(|_| Some(Symbol::new(random.below(count))).filter(|_| random.below(2) == 0)).collect();
        let (violations, start) = (variant.violations(&filling), layout.start(&filling));
        assert!(violations.iter().all(|violation| !violation.squares.is_empty()), "{violations:?} blames no square");
        let can_be_finished = solutions.iter().any(|solution| within(solution, &start));
        assert!(
            violations.is_empty() || !can_be_finished,
            "{} can be finished, despite {violations:?}, in\n{text}",
            layout.line(&filling)
        );
    }
    let everything = vec![layout.symbols().all(); layout.square_count()];
    assert_eq!(
        Solver::new(variant).count(&everything, None, &SearchOptions::default()),
        Ok(solutions.len() as u128),
        "{text}"
    );
    solutions.len()
}

#[test]
fn every_rule_posts_what_its_check_demands() {
    let boards = BOARDS.map(|(board, rules)| load(board, rules).unwrap().variant().clone());
    let bare = boards.clone().map(|board| audit(&board, &mut Random::new(0, 0)));
    // Finding regions takes a layer, and the search's tests hold that to brute force.
    for (seed, kind) in (0..).zip(Registry::default().kinds()).filter(|(_, kind)| !kind.finds_regions) {
        let (mut random, mut telling) = (Random::new(seed, 0), 0);
        for (turn, (board, bare)) in boards.iter().zip(bare).cycle().take(10 * boards.len()).enumerate() {
            // Few random clues of some kinds say anything, so those get more turns.
            if turn >= boards.len() && telling > 0 {
                break;
            }
            let mut variants: Vec<Variant> = Vec::new();
            // The interpreter is slow, and the compiler has a test of its own.
            let wanted = if kind.program.is_some() && telling > 0 { 1 } else { INSTANCES_A_BOARD };
            for _ in 0..400 {
                let instance = random_clue(kind, board.layout(), &mut random);
                let is_new =
                    |variant: &Variant| variant.definition().rules.last().unwrap().settings != instance.settings;
                if variants.len() < wanted && variants.iter().all(is_new) {
                    variants.extend(board.with_rules([board.definition().rules.clone(), vec![instance]].concat()));
                }
            }
            for variant in variants {
                telling += usize::from((1..bare).contains(&audit(&variant, &mut random)));
                for clue in variant.clues() {
                    assert!(!clue.is_local() || !clue.marks(board.layout()).is_empty(), "{clue:?} cannot be seen");
                    assert!(!clue.describe(board.layout()).is_empty());
                }
            }
        }
        assert!(telling > 0, "no instance of `{}` both allowed a filling and ruled one out", kind.key);
    }
}

#[test]
fn every_example_loads() {
    for kind in Registry::default().kinds() {
        let RuleKind { key, example, .. } = &**kind;
        let rules = format!("{key} = {example}\n{}", if *key == "boxes" { "" } else { "boxes = true" });
        load("size = 4", &rules).or_else(|_| load("size = 6", &rules)).unwrap();
    }
}
