//! The game, through the interface that a front end uses.

mod entering;
mod fog;
mod helps;
mod jobs;
mod keeping;
mod layers;
mod lessons;
mod notes;
mod rules_of_play;
mod steps;
mod unchecked;

use std::time::Duration;

use anydoku::play::*;
use anydoku::{Budget, Loader, Puzzle, Square, Symbol, SymbolSet};

/// Its one solution is [`SOLUTION`].
const SMALL: &str = "extends = '4x4'\ngivens = '12.. 3... ...3 ..21'";
const SOLUTION: &str = "1234341221434321";
/// It has six solutions.
const TEACHING: &str = "extends = '4x4'\ngivens = '1... .... ..4. .4..'";
const EMPTY: &str = "extends = '4x4'";

/// A game whose jobs are done at once.
struct Player {
    game: Game,
    /// Those of the last action.
    events: Vec<Event>,
}

impl std::ops::Deref for Player {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

fn puzzle(text: &str) -> Puzzle {
    Loader::new().parse(text).unwrap()
}

impl Player {
    fn load(bytes: &[u8]) -> Self {
        let mut player = Self::new(EMPTY);
        player.events = player.game.load(bytes, "game").unwrap();
        player
    }

    fn new(text: &str) -> Self {
        let mut player = Self { game: Game::new(Loader::new(), Options::default()), events: Vec::new() };
        player.act(Action::Open(puzzle(text)));
        player
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.events = self.game.apply(action);
        while let Some(done) = self.game.jobs().map(|job| job.run(&Budget::unlimited())).collect::<Vec<_>>().pop() {
            self.events.extend(self.game.apply(Action::Finish(done)));
        }
        self
    }

    fn square(&self, name: &str) -> Square {
        self.layout().square_named(name).unwrap()
    }

    fn symbol(&self, name: &str) -> Symbol {
        self.layout().symbols().named(name).unwrap()
    }

    fn at(&self, name: &str) -> SquareView {
        self.view(self.square(name))
    }

    fn go(&mut self, name: &str) -> &mut Self {
        self.act(Action::Cursor(self.square(name)))
    }

    fn choose(&mut self, name: &str) -> &mut Self {
        self.act(Action::Choose(self.symbol(name)))
    }

    /// Entries such as `r1c3=3 r1c4=.`.
    fn put(&mut self, entries: &str) -> &mut Self {
        for (square, symbol) in entries.split(' ').map(|entry| entry.split_once('=').unwrap()) {
            self.act(Action::Write(
                vec![self.square(square)],
                Entry::Value(self.layout().symbols_of(self.square(square)).named(symbol)),
            ));
        }
        self
    }

    fn fill(&mut self, solution: &str) -> &mut Self {
        for (square, value) in
            self.layout().squares().zip(self.puzzle().with_givens(solution).unwrap().givens().to_vec())
        {
            if self.values()[square.index()] != value {
                self.act(Action::Write(vec![square], Entry::Value(value)));
            }
        }
        self
    }

    fn set(&mut self, preference: Preference, choice: &str) -> &mut Self {
        self.act(Action::Set(preference, preference.choice_named(choice).unwrap()))
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.act(Action::Elapse(Duration::from_secs(seconds)))
    }

    fn line(&self) -> String {
        self.layout().line(self.values())
    }

    fn marks(&self, name: &str) -> String {
        self.at(name).pencil.iter().map(|symbol| self.layout().symbols().name(symbol)).collect()
    }

    /// The names of the squares that pass a test.
    fn showing(&self, test: impl Fn(SquareView) -> bool) -> String {
        let squares = self.layout().squares().filter(|&square| test(self.view(square)));
        squares.map(|square| self.layout().position(square).to_string()).collect::<Vec<_>>().join(" ")
    }

    fn said(&self) -> String {
        let lines = self.events.iter().flat_map(|event| match event {
            Event::Said(message) => vec![message.text.clone()],
            Event::Hinted(lines) => lines.clone(),
            _ => Vec::new(),
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn was_refused(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Said(Message { tone: Tone::Refusal, .. })))
    }

    /// The seconds, score and hints of a win that was announced.
    fn win(&self) -> Option<(u64, u64, u64)> {
        let win = self.events.iter().find_map(|event| if let Event::Won(win) = event { Some(win) } else { None })?;
        Some((win.time.as_secs(), win.score, win.hints))
    }

    fn sounds(&self) -> Vec<Sound> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Sound(sound) = event { Some(*sound) } else { None })
            .collect()
    }

    #[track_caller]
    fn heard(&mut self, part: &str) -> &mut Self {
        assert!(self.said().contains(part), "`{part}` is not in `{}`", self.said());
        self
    }
}
