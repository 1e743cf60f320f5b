//! All that a player can ask for, and the one table of keys, which the menu and the help are drawn from.

use std::path::PathBuf;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::tools::next_tool;
use crate::game::{Action, Direction, Entry, Game, Tool};
use crate::layout::Square;
use crate::puzzle::Puzzle;
use crate::storage::Unfinished;
use crate::symbols::Symbol;

/// Typed first, it makes the next key a command even if that key is a symbol.
pub const PREFIX: char = ';';

#[derive(Clone)]
pub enum Command {
    Act(Action),
    Show(View),
    /// Closes the dialog on top.
    Close,
    /// A new puzzle like the one in play.
    Another,
    /// The tool for the next layer, or after the last the pen.
    NextLayer,
    Resume(Unfinished),
    /// Opens an empty board in edit mode.
    TypeIn(Puzzle),
    Save(PathBuf),
    Load(PathBuf),
    Zoom(isize),
    /// Scrolls the panel's text by so many pages.
    ScrollPanel(isize),
    Quit,
}

/// A dialog to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Home,
    Welcome,
    Picker,
    Daily,
    Practice,
    Options,
    Help,
    Rules,
    Statistics,
    Unfinished,
    Colours,
    /// Asks which mark to colour, and then for its colour.
    MarkColours(Option<Symbol>),
    Snapshot,
    Restore,
    Save,
    Load,
}

pub struct Binding {
    pub key: char,
    pub meaning: &'static str,
    pub command: Command,
}

/// The commands that are on a character, in groups.
pub fn bindings() -> [(&'static str, Vec<Binding>); 4] {
    let bind = |key, meaning, command| Binding { key, meaning, command };
    let act = |key, meaning, action| bind(key, meaning, Command::Act(action));
    let show = |key, meaning, view| bind(key, meaning, Command::Show(view));
    let notes = vec![
        act('p', "centre marks, or the pen", Action::Use(Tool::Centre)),
        act('P', "corner marks, or the pen", Action::Use(Tool::Corner)),
        bind('D', "draw in a layer, or the pen", Command::NextLayer),
        act('m', "mark every square", Action::Mark),
        act('c', "clear all marks", Action::Clear),
        show('f', "add or remove a colour", View::Colours),
        show('F', "colour one mark", View::MarkColours(None)),
        act('N', "next empty square", Action::NextEmpty),
        act('[', "previous pad symbol", Action::Step(-1)),
        act(']', "next pad symbol", Action::Step(1)),
    ];
    let helps = vec![
        act('i', "hint; again for more", Action::Hint),
        act('w', "why nothing else fits", Action::Why),
        act('y', "do what the hint shows", Action::ApplyHint),
        act('I', "the hint's next step", Action::NextStep),
        act('Y', "skip to a filled square", Action::TakeHint),
        act('d', "this square's candidates", Action::Inspect),
        act('x', "check for mistakes", Action::Check),
        act('z', "rewind to before a mistake", Action::Rewind),
        show('g', "guide to the rules", View::Rules),
    ];
    let history = vec![
        act('u', "undo", Action::Undo),
        act('r', "redo", Action::Redo),
        act('b', "bookmark", Action::Bookmark),
        act('v', "revert to a bookmark", Action::Revert),
        act('a', "restart", Action::Restart),
        show('B', "name a snapshot", View::Snapshot),
        show('V', "restore a snapshot", View::Restore),
    ];
    let game = vec![
        show('n', "new game", View::Picker),
        bind('A', "another like this one", Command::Another),
        act('e', "edit: type in a puzzle", Action::Edit),
        act('E', "erase all, in edit mode", Action::EraseAll),
        show('S', "save to a file", View::Save),
        show('O', "open a file", View::Load),
        show('G', "daily, practice, statistics", View::Home),
        act('s', "pause", Action::Pause),
        show('o', "options", View::Options),
        act('t', "mute", Action::Mute),
        bind('+', "larger squares", Command::Zoom(1)),
        bind('-', "smaller squares", Command::Zoom(-1)),
        show('?', "these keys", View::Help),
        bind('q', "quit", Command::Quit),
    ];
    [("Notes", notes), ("Help", helps), ("History", history), ("Game", game)]
}

/// Each item's label, and its key, which is a letter of that.
pub const MENU: [(&str, char); 13] = [
    ("New", 'n'),
    ("Edit", 'e'),
    ("Restart", 'a'),
    ("Mark", 'm'),
    ("Clear", 'c'),
    ("Undo", 'u'),
    ("Redo", 'r'),
    ("Bookmark", 'b'),
    ("Revert", 'v'),
    ("Hint", 'i'),
    ("Pause", 's'),
    ("Options", 'o'),
    ("Mute", 't'),
];

pub fn bound_to(key: char) -> Option<Command> {
    let mut all = bindings().into_iter().flat_map(|(_, group)| group);
    all.find(|binding| binding.key == key).map(|binding| binding.command)
}

/// What to type for a command in this game: its key, after the prefix if the key is a symbol.
pub fn key_text(game: &Game, key: char) -> String {
    if game.is_symbol_key(key) { format!("{PREFIX}{key}") } else { key.to_string() }
}

/// The meaning of a key on the board. Alt does what the prefix does.
pub fn command(game: &Game, key: KeyEvent, is_prefixed: bool) -> Option<Command> {
    let go = |direction, is_shifted| match is_shifted {
        true if game.is_drawing_borders() => Action::Click(border_towards(game, direction).unwrap_or(game.cursor())),
        true => Action::Extend(direction),
        false => Action::Move(direction),
    };
    let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
    // Windows reports AltGr as Ctrl with Alt, and that is plain typing.
    let held = key.modifiers - KeyModifiers::SHIFT;
    let action = match key.code {
        KeyCode::Up => go(Direction::Up, is_shifted),
        KeyCode::Down => go(Direction::Down, is_shifted),
        KeyCode::Left => go(Direction::Left, is_shifted),
        KeyCode::Right => go(Direction::Right, is_shifted),
        KeyCode::Enter | KeyCode::Char(' ') => Action::Apply,
        KeyCode::Delete | KeyCode::Backspace => Action::Delete,
        KeyCode::Tab => Action::Use(next_tool(game, 1, |_| true)),
        KeyCode::BackTab => Action::Use(next_tool(game, -1, |_| true)),
        KeyCode::Esc => Action::Cancel,
        KeyCode::PageUp => return Some(Command::ScrollPanel(-1)),
        KeyCode::PageDown => return Some(Command::ScrollPanel(1)),
        KeyCode::F(1) => return Some(Command::Show(View::Help)),
        KeyCode::Char(character) if held == KeyModifiers::CONTROL => match character {
            'a' => Action::SelectAll,
            'h' => Action::Delete,
            'j' => Action::Apply,
            _ => return None,
        },
        KeyCode::Char(character) if game.is_symbol_key(character) && !is_prefixed && held != KeyModifiers::ALT => {
            Action::Type(character)
        }
        KeyCode::Char('h' | 'H') => go(Direction::Left, is_shifted),
        KeyCode::Char('j' | 'J') => go(Direction::Down, is_shifted),
        KeyCode::Char('k' | 'K') => go(Direction::Up, is_shifted),
        KeyCode::Char('l' | 'L') => go(Direction::Right, is_shifted),
        KeyCode::Char('0' | '.') => Action::Delete,
        KeyCode::Char('=') => return bound_to('+'),
        KeyCode::Char(character) => return bound_to(character).or(Some(Command::Act(Action::Type(character)))),
        _ => return None,
    };
    Some(Command::Act(action))
}

fn border_towards(game: &Game, direction: Direction) -> Option<Square> {
    let (down, across) = match direction {
        Direction::Up => (-1, 0),
        Direction::Down => (1, 0),
        Direction::Left => (0, -1),
        Direction::Right => (0, 1),
    };
    game.layout().border(game.cursor(), game.layout().step(game.cursor(), down, across)?)
}

/// In edit mode a puzzle is typed as it is read: each entry, or blank, moves on to the next square.
pub fn transcribe(game: &Game, key: KeyEvent) -> Option<[Action; 2]> {
    let (layout, cursor) = (game.layout(), game.cursor());
    if !game.is_editing()
        || game.tool() != Tool::Pen
        || !game.typed().is_empty()
        || !(key.modifiers - KeyModifiers::SHIFT).is_empty()
    {
        return None;
    }
    let write = |square, value| Action::Write(vec![square], Entry::Value(value));
    let value = match key.code {
        KeyCode::Backspace if game.view(cursor).value.is_none() => {
            let before = layout.squares().nth(cursor.index().checked_sub(1)?)?;
            return Some([Action::Cursor(before), write(before, None)]);
        }
        KeyCode::Char(blank @ ('.' | '0')) if !game.is_symbol_key(blank) => None,
        KeyCode::Char(character) if layout.symbols().separator().is_empty() => {
            Some(layout.symbols().named(&character.to_string())?)
        }
        _ => return None,
    };
    let next = layout.squares().nth(cursor.index() + 1).unwrap_or(cursor);
    Some([write(cursor, value), Action::Cursor(next)])
}
