//! What the page asks of a game, and the actions that each request comes to.

use std::time::{Duration, UNIX_EPOCH};

use anydoku::play::{Action, Colour, Direction, Entry, Game, PenStroke, Preference, Preset, Recipe};
use anydoku::{Level, Square, Symbol, SymbolSet, Symmetry, Technique, daily_seed};
use serde::Deserialize;
use wasm_bindgen::JsError;

use anydoku_wasm::Fallible;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Up,
    Down,
    Left,
    Right,
}

impl From<Way> for Direction {
    fn from(way: Way) -> Self {
        [Self::Up, Self::Down, Self::Left, Self::Right][way as usize]
    }
}

/// A tool goes by its place in the pad's list, and a colour or a preset by its place among all.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// An action that takes nothing.
    Do(String),
    Move(Way),
    Extend(Way),
    Cursor(Square),
    Include(Square),
    Toggle(Square),
    Click(Square),
    /// A click on the edge between two squares.
    Border(Square, Square),
    Press(Symbol),
    Type(char),
    Hold(usize),
    Colour(usize),
    ColourMark(Symbol, Option<usize>),
    Lines(Vec<(Square, Square)>),
    Sides(Vec<(Square, Way)>),
    Snapshot(String),
    Restore(String),
    Paste(String),
    Set(String, String),
    Preset(usize),
    Elapse(u64),
    New(Order),
}

/// A recipe, whose seed is the time in milliseconds if it is the daily puzzle.
#[derive(Deserialize)]
pub struct Order {
    variants: Vec<String>,
    level: Option<u8>,
    symmetry: Option<String>,
    technique: Option<Technique>,
    daily: bool,
    seed: u64,
}

fn named(name: &str) -> Option<Action> {
    Some(match name {
        "select-all" => Action::SelectAll,
        "deselect" => Action::Deselect,
        "next-empty" => Action::NextEmpty,
        "previous-empty" => Action::PreviousEmpty,
        "apply" => Action::Apply,
        "delete" => Action::Delete,
        "mark" => Action::Mark,
        "clear" => Action::Clear,
        "undo" => Action::Undo,
        "redo" => Action::Redo,
        "bookmark" => Action::Bookmark,
        "revert" => Action::Revert,
        "restart" => Action::Restart,
        "hint" => Action::Hint,
        "why" => Action::Why,
        "apply-hint" => Action::ApplyHint,
        "next-step" => Action::NextStep,
        "check" => Action::Check,
        "rewind" => Action::Rewind,
        "inspect" => Action::Inspect,
        "edit" => Action::Edit,
        "erase-all" => Action::EraseAll,
        "pause" => Action::Pause,
        "mute" => Action::Mute,
        "cancel" => Action::Cancel,
        "defaults" => Action::Defaults,
        "tutorial" => Action::Tutorial,
        _ => return None,
    })
}

impl Command {
    /// There is none if the game is as it asks already.
    pub fn action(self, game: &Game) -> Fallible<Option<Action>> {
        let unknown = || JsError::new("the game has no such command");
        let colour = |place: usize| Colour::ALL.get(place).copied().ok_or_else(unknown);
        Ok(Some(match self {
            Self::Do(name) => named(&name).ok_or_else(unknown)?,
            Self::Move(way) => Action::Move(way.into()),
            Self::Extend(way) => Action::Extend(way.into()),
            Self::Cursor(square) => Action::Cursor(square),
            Self::Include(square) => Action::Include(square),
            Self::Toggle(square) => Action::Toggle(square),
            Self::Click(square) => Action::Click(square),
            Self::Border(one, other) => return Ok(game.layout().border(one, other).map(Action::Click)),
            Self::Press(symbol) => Action::Press(symbol),
            Self::Type(character) => Action::Type(character),
            Self::Hold(place) => {
                let tool = game.pad_view().tools.get(place).ok_or_else(unknown)?.0;
                return Ok((tool != game.tool()).then_some(Action::Use(tool)));
            }
            Self::Colour(place) => Action::ToggleColour(colour(place)?),
            Self::ColourMark(symbol, place) => Action::Write(
                game.selection(),
                Entry::MarkColour(SymbolSet::only(symbol), place.map(colour).transpose()?),
            ),
            Self::Lines(pairs) => Action::Draw(pairs.into_iter().map(|(from, to)| PenStroke::Line(from, to)).collect()),
            Self::Sides(sides) => {
                Action::Draw(sides.into_iter().map(|(square, way)| PenStroke::Side(square, way.into())).collect())
            }
            Self::Snapshot(name) => Action::Snapshot(name),
            Self::Restore(name) => Action::Restore(name),
            Self::Paste(text) => Action::Paste(text),
            Self::Set(key, choice) => {
                let preference = Preference::named(&key)?;
                Action::Set(preference, preference.choice_named(&choice)?)
            }
            Self::Preset(place) => Action::Preset(*Preset::ALL.get(place).ok_or_else(unknown)?),
            Self::Elapse(milliseconds) => Action::Elapse(Duration::from_millis(milliseconds)),
            Self::New(Order { variants, level, symmetry, technique, daily, seed }) => {
                let mut recipe = Recipe::default();
                (recipe.variants, recipe.technique, recipe.daily) = (variants, technique, daily);
                recipe.level = level.and_then(Level::new);
                recipe.symmetry = Symmetry::ALL.iter().copied().find(|known| Some(known.name()) == symmetry.as_deref());
                recipe.seed = if daily { daily_seed(UNIX_EPOCH + Duration::from_millis(seed)) } else { seed };
                Action::New(recipe)
            }
        }))
    }
}

/// Whether a menu should show an action as possible now.
pub fn offers(game: &Game, name: &str) -> bool {
    named(name).is_some_and(|action| game.offers(&action))
}
