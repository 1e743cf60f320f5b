//! What a game tells its front end.

use std::time::Duration;

use super::Preference;
use crate::words;

/// An output of [`Game::apply`](super::Game::apply).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Something to tell the player.
    Said(Message),
    /// The lines that a hint's new stage adds.
    Hinted(Vec<String>),
    /// A sound that the options allow.
    Sound(Sound),
    /// Another puzzle is in play, or edit mode began or ended.
    Started,
    /// A square's value, marks or colour changed.
    Changed,
    /// The puzzle is finished for the first time. A message announces it too.
    Won(Win),
}

impl Event {
    pub(crate) fn said(tone: Tone, text: impl AsRef<str>) -> Self {
        Self::Said(Message { tone, text: words::printable_line(text.as_ref()) })
    }
}

/// A line for the player, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// What kind of news it is.
    pub tone: Tone,
    /// One or more sentences.
    pub text: String,
}

/// What kind of news a [`Message`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Neither good nor bad.
    Plain,
    /// Good.
    Good,
    /// Something is wrong, and play goes on.
    Warning,
    /// The action was not carried out.
    Refusal,
}

/// An occasion for a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sound {
    /// A puzzle is being made.
    Generating,
    /// The puzzle is finished.
    Win,
    /// A refusal, or a move that makes an error.
    Error,
    /// A second has passed.
    Tick,
    /// A value is set or cleared.
    Value,
    /// A mark is set or cleared.
    Mark,
    /// A menu action.
    Menu,
    /// A symbol is completely placed.
    Symbol,
    /// A unit is filled.
    Unit,
    /// There is a hint.
    HintFound,
    /// There is none.
    HintNone,
}

impl Sound {
    pub(super) fn switch(self) -> Preference {
        match self {
            Self::Generating => Preference::GeneratingSound,
            Self::Win => Preference::WinSound,
            Self::Error => Preference::ErrorSound,
            Self::Tick => Preference::TickSound,
            Self::Value => Preference::ValueSound,
            Self::Mark => Preference::MarkSound,
            Self::Menu => Preference::MenuSound,
            Self::Symbol => Preference::SymbolSound,
            Self::Unit => Preference::UnitSound,
            Self::HintFound | Self::HintNone => Preference::HintSound,
        }
    }
}

/// How a puzzle was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The time on the clock.
    pub time: Duration,
    /// The final score.
    pub score: u64,
    /// How many hints were used.
    pub hints: u64,
}

/// A time as a clock shows it: `4:05`, or `1:04:05`.
pub fn clock_text(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}
