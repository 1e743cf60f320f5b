//! All that opens over the board, or in its place.

mod dialog;
mod help;
mod home;
mod list;
mod options;
mod picker;
mod preview;
mod prompt;
mod reader;

pub use dialog::Dialog;

use super::commands::{Command, View};
use crate::game::{Action, Colour, Win, clock_text};
use crate::storage::{Session, Wake, typed_path};
use crate::words::counted;
use list::{Item, List};
use prompt::Prompt;

pub fn open(view: View, session: &mut Session, wake: &Wake) -> Box<dyn Dialog> {
    match view {
        View::Home => Box::new(home::Home::new(session)),
        View::Picker => Box::new(picker::Picker::new(session, wake)),
        View::Options => Box::new(options::OptionsDialog::default()),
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
                square_colour: Some(colour.index()),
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
    let title =
        [Some(game.playthrough().title().to_owned()), game.level_text()].into_iter().flatten().collect::<Vec<_>>();
    let figures = format!("Time {}   Score {}   {}", clock_text(win.time), win.score, counted(win.hints, "hint"));
    let items = vec![
        Item::new(Some('n'), "New game", Command::Show(View::Picker)),
        Item::new(Some('b'), "Best times", Command::Show(View::BestTimes)),
        Item::new(Some('l'), "Look at the board", Command::Close),
        Item::new(Some('q'), "Quit", Command::Quit),
    ];
    Box::new(List::new("★ Solved ★", vec![title.join(", "), figures], items))
}
