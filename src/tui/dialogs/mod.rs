//! All that opens over the board, or in its place.

mod help;
mod home;
mod list;
mod options;
mod picker;
mod preview;
mod prompt;
mod reader;

use ratatui::crossterm::event::KeyCode;

use super::commands::{Command, View};
use super::painter::{Painter, Target};
use crate::game::{Action, Colour, Message, Win, clock_text};
use crate::storage::{Session, Wake, typed_path};
use crate::words::counted;
use list::{Item, List};
use prompt::Prompt;

pub trait Dialog {
    /// `messages` are the game's latest, for a dialog that covers their usual place.
    fn draw(&mut self, painter: &mut Painter, session: &Session, messages: &[Message]);

    fn press(&mut self, key: KeyCode, session: &Session) -> Option<Command>;

    /// A click on one of its [`Target::Item`]s.
    fn pick(&mut self, _item: usize, _: &Session) -> Option<Command> {
        None
    }

    /// Whether it has a use for pasted text, which is otherwise read as a puzzle.
    fn takes_paste(&mut self, _text: &str) -> bool {
        false
    }

    /// Whether it fills the screen, in which case the clock stops.
    fn hides_board(&self) -> bool {
        false
    }

    /// Whether its work is done once it has given this command.
    fn closes_on(&self, command: &Command) -> bool {
        !self.hides_board() || matches!(command, Command::Close)
    }
}

fn key<'a>(name: &'a str, meaning: &'a str, code: KeyCode) -> (&'a str, &'a str, Option<Target>) {
    (name, meaning, Some(Target::Key(code)))
}

/// Where a key takes the choice in a list, if it is a key that moves.
fn moved(key: KeyCode, chosen: usize, count: usize) -> Option<usize> {
    const PAGE: usize = 10;
    let last = count.checked_sub(1)?;
    Some(match key {
        KeyCode::Up | KeyCode::Char('k') => (chosen + last) % count,
        KeyCode::Down | KeyCode::Char('j') => (chosen + 1) % count,
        KeyCode::PageUp => chosen.saturating_sub(PAGE),
        KeyCode::PageDown => (chosen + PAGE).min(last),
        KeyCode::Home => 0,
        KeyCode::End => last,
        _ => return None,
    })
}

/// Moves the first item in view no more than it takes to show the chosen one.
fn keep_in_view(first: &mut usize, chosen: usize, rows: u16) {
    *first = (*first).min(chosen).max((chosen + 1).saturating_sub(rows.max(1).into()));
}

pub fn open(view: View, session: &mut Session, wake: &Wake) -> Box<dyn Dialog> {
    match view {
        View::Home => Box::new(home::Home::new(session)),
        View::Picker => Box::new(picker::Picker::new(session, wake)),
        View::Options => Box::new(options::Options::default()),
        View::Help => Box::new(help::Help::default()),
        View::Rules => Box::new(reader::rules(session.game())),
        View::BestTimes => Box::new(reader::best_times(session)),
        View::Unfinished => {
            let items = session.unfinished().into_iter().map(|game| home::resuming(None, &game.title.clone(), game));
            Box::new(List::new("Unfinished games", Vec::new(), items.collect()))
        }
        View::Colours => {
            let paint = |colour| Command::Act(Action::Paint(colour));
            let item = |colour: Colour| Item {
                crayon: Some(colour.index()),
                ..Item::new(Some(colour.letter()), colour.name(), paint(Some(colour)))
            };
            let items = Colour::ALL.iter().copied().map(item).chain([Item::new(Some('0'), "no colour", paint(None))]);
            Box::new(List::new("Colour", Vec::new(), items.collect()))
        }
        View::Restore => {
            let item = |name: &str| Item::new(None, name, Command::Act(Action::Restore(name.to_owned())));
            let items: Vec<Item> = session.game().snapshots().into_iter().rev().map(item).collect();
            let lines = items.is_empty().then(|| "There are no snapshots yet.".to_owned());
            Box::new(List::new("Restore a snapshot", lines.into_iter().collect(), items))
        }
        View::Snapshot => Box::new(Prompt::new("Name the snapshot", |name| Command::Act(Action::Snapshot(name)))),
        View::Save => Box::new(Prompt::new("Save the game to a file", |name| Command::Save(typed_path(&name)))),
        View::Load => Box::new(Prompt::new("Open a saved game or a puzzle", |name| Command::Load(typed_path(&name)))),
    }
}

pub fn won(win: &Win, session: &Session) -> Box<dyn Dialog> {
    let game = session.game();
    let title = [Some(game.title().to_owned()), game.level_text()].into_iter().flatten().collect::<Vec<_>>();
    let figures = format!("Time {}   Score {}   {}", clock_text(win.time), win.score, counted(win.hints, "hint"));
    let items = vec![
        Item::new(Some('n'), "New game", Command::Show(View::Picker)),
        Item::new(Some('b'), "Best times", Command::Show(View::BestTimes)),
        Item::new(Some('l'), "Look at the board", Command::Close),
        Item::new(Some('q'), "Quit", Command::Quit),
    ];
    Box::new(List::new("★ Solved ★", vec![title.join(", "), figures], items))
}
