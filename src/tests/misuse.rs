//! The public interface, given squares and symbols of another puzzle, and a careless plugin.

use std::time::Duration;

use crate::play::{Action, Entry, Event, Game, Options, Recipe};
use crate::{
    Budget, ExplainOptions, Layout, Loader, Mark, Plugin, Position, Post, Puzzle, Rule, Shape, Square, Stroke, Symbol,
    SymbolSet, Violation,
};

fn foreign() -> (Square, Symbol) {
    let large = Loader::new().parse("size = 9").unwrap();
    (large.layout().squares().next_back().unwrap(), large.layout().symbols().named("9").unwrap())
}

#[test]
fn squares_and_symbols_of_a_larger_board_are_answered() {
    let (puzzle, (square, symbol)) = ("1..4..2..3....1.".parse::<Puzzle>().unwrap(), foreign());
    let (layout, symbols) = (puzzle.layout(), puzzle.layout().symbols());
    assert_eq!((layout.square_at(layout.position(square)), layout.neighbours(square).count()), (None, 0));
    assert_eq!((layout.line(&[symbol]).as_str(), symbols.value(symbol)), ("?", 0));
    assert_eq!(symbols.text(SymbolSet::only(symbol)), "?");
    assert!(Position::new(usize::MAX, 0).to_string().ends_with("c1"));
    assert!(puzzle.with_givens("1").is_err());

    let mut game = Game::new(Loader::new(), Options::default());
    game.apply(Action::Open(puzzle));
    let (own, before) = (game.cursor(), game.save().to_owned());
    let writes = [(square, None), (own, Some(symbol))].map(|(at, value)| Action::Write(vec![at], Entry::Value(value)));
    for action in writes.into_iter().chain([Action::Click(square), Action::Choose(symbol)]) {
        assert!(matches!(&game.apply(action)[..], [Event::Said(message)] if message.text.contains("no such")));
    }
    assert_eq!(game.view(square).value, None);
    assert_eq!(game.save(), before);
}

#[test]
fn a_job_keeps_to_its_callers_deadline() {
    let mut game = Game::new(Loader::new(), Options::default());
    game.apply(Action::New(Recipe { variants: vec!["killer".into()], ..Recipe::default() }));
    let done = game.jobs().next().unwrap().run(&Budget::unlimited().with_timeout(Duration::ZERO));
    assert!(matches!(&game.apply(Action::Finish(done))[..], [Event::Said(said)] if said.text.contains("out of time")));
}

/// It names no square, or else one that is not on the board.
struct Careless(Vec<Square>);

impl Rule for Careless {
    fn post(&self, post: &mut Post<'_>) {
        post.distinct(&self.0);
        post.count(&self.0, |_| true, 0..=1);
        post.sum(self.0.iter().map(|&square| (square, 1)), 0..=9);
    }

    fn violations(&self, _: &Layout, _: &[Option<Symbol>]) -> Vec<Violation> {
        vec![Violation::new("wrong", [foreign().0])]
    }

    fn describe(&self, _: &Layout) -> String {
        String::new()
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let path = Mark::Path { squares: Vec::new(), stroke: Stroke::Arrow, tag: String::new() };
        vec![path, Mark::Bulb { squares: vec![foreign().0], shape: Shape::Disc }]
    }
}

#[test]
fn a_plugin_that_names_no_square_or_a_foreign_one_does_no_harm() {
    let loader = Loader::new()
        .with_plugin(Plugin::new("empty", "", &[], "true", |_| Ok(Box::new(Careless(Vec::new())))))
        .with_plugin(Plugin::new("foreign", "", &[], "true", |_| Ok(Box::new(Careless(vec![foreign().0])))));
    assert!(loader.parse("extends = '4x4'\nrules.foreign = true").unwrap_err().message().contains("another board"));

    let (plain, puzzle) =
        (loader.variant("4x4").unwrap(), loader.parse("extends = '4x4'\nrules.empty = true").unwrap());
    assert_eq!(puzzle.count(None, &Default::default()), Ok(288));
    assert_eq!(puzzle.explain(&ExplainOptions::default()), plain.explain(&ExplainOptions::default()));
    assert_eq!(puzzle.marks(), plain.marks());
    let mut game = Game::new(loader, Options::default());
    game.apply(Action::Open(puzzle));
    assert_eq!(game.problems(), ["Wrong."]);
}
