//! A kind that is made while the program runs, from data alone.

use std::sync::Arc;

use super::load;
use crate::puzzle::{Puzzle, Variant};
use crate::rules::{Canvas, Instance, Placement, Proposing, Registry, RuleKind, Settings, squares};
use crate::{Budget, GenerateOptions, Generator, Outcome, SearchOptions};

/// `candidates` with its values fixed, under another key.
fn among(key: String, values: Vec<i64>) -> RuleKind {
    let (base, allowed) = (RuleKind::from(squares::CANDIDATES), values.clone());
    let load = move |settings: &Settings<'_>| {
        let instance = settings.instance().clone().with("values", values.clone());
        (base.load)(&Settings::new(&instance, settings.layout(), &[], 0))
    };
    let propose = Arc::new(move |canvas: &mut Canvas<'_>| canvas.square(|value| allowed.contains(&value)));
    RuleKind {
        summary: format!("A marked square is {key}.").into(),
        key: key.into(),
        load: Box::new(load),
        proposing: Some(Proposing {
            propose,
            placement: Placement::Scattered(20),
            size: [1, 1],
            is_line: false,
            count: None,
        }),
        counterpart: None,
        ..RuleKind::from(squares::ODD)
    }
}

#[test]
fn a_kind_that_owns_its_data_is_counted_and_generated() {
    let mut registry = Registry::default();
    registry.register(among("prime".to_owned(), vec![2, 3]));
    let (registry, mut definition) = (Arc::new(registry), load("extends = '4x4'", "").unwrap().definition());
    let puzzle = |definition: &_| {
        Puzzle::new(Variant::build(definition, Arc::clone(&registry), |error, _| error).unwrap(), vec![None; 16])
    };

    definition.generate = Some(Instance::new("generate").with("prime", true));
    let generator = Generator::new(&puzzle(&definition), &GenerateOptions::default()).unwrap();
    let made = generator.puzzle(0, &Budget::unlimited()).unwrap().puzzle;
    let Ok(Outcome::Unique(solution)) = made.solve(&SearchOptions::default()) else { panic!("{made}") };
    let marked = made.variant().clues().iter().filter(|clue| clue.kind().key == "prime");
    let values: Vec<i64> =
        marked.map(|clue| made.layout().symbols().value(solution[clue.squares()[0].index()])).collect();
    assert!(!values.is_empty() && values.iter().all(|value| [2, 3].contains(value)), "{values:?}");

    definition.rules.push(Instance::new("prime").with("cells", "r1c1"));
    assert_eq!(puzzle(&definition).count(None, &SearchOptions::default()), Ok(288 / 2));
}
