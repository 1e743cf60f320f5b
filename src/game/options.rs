//! The player's options, with all that a front end needs to list and change them.

use crate::error::Error;
use crate::words;

/// A group of preferences: a page of the options screen, and a table of the options file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Page {
    /// How the game looks and what it keeps.
    Game,
    /// The clock, the score and highlights.
    Tools,
    /// A switch for each sound.
    Sounds,
    /// Pencil marks.
    Pencil,
    /// The stages of a hint.
    Hints,
    /// Squares that need no thought.
    Lasts,
    /// What counts as an error.
    Errors,
}

impl Page {
    /// Every page, in order.
    pub const ALL: &[Self] =
        &[Self::Game, Self::Tools, Self::Sounds, Self::Pencil, Self::Hints, Self::Lasts, Self::Errors];

    /// Its heading.
    pub fn title(self) -> &'static str {
        ["Game", "Tools", "Sounds", "Pencil marks", "Hints", "Lasts", "Errors"][self as usize]
    }

    /// The name of its table in the options file.
    pub fn key(self) -> &'static str {
        ["game", "tools", "sounds", "pencil", "hints", "lasts", "errors"][self as usize]
    }

    /// Its preferences, in order.
    pub fn preferences(self) -> impl Iterator<Item = Preference> + Clone {
        Preference::ALL.iter().copied().filter(move |preference| preference.page() == self)
    }
}

const SWITCH: &[&str] = &["off", "on"];
/// On, off, or on only while the squares are selected before the symbol.
const WITH_SELECTION: &[&str] = &["off", "on", "select-first"];
const SHOWING: &[&str] = &["off", "place", "value"];

struct Description {
    key: &'static str,
    choices: &'static [&'static str],
    default: u8,
    label: &'static str,
    about: &'static str,
}

/// A preference keeps its number for good, wherever it is listed.
macro_rules! preferences {
    ($($name:ident = $number:literal, $key:literal, $choices:expr, $default:literal, $label:literal, $about:literal;)*) => {
        /// One thing that a player can set, to one of a few named choices.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Preference {
            $(#[doc = $about] $name = $number,)*
        }

        impl Preference {
            /// Every preference, page by page.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn description(self) -> &'static Description {
                match self {
                    $(Self::$name => &Description {
                        key: $key, choices: $choices, default: $default, label: $label, about: $about
                    },)*
                }
            }
        }
    };
}

preferences! {
    Strict = 0, "game.strict", &["off", "on", "line-game"], 2, "Strict mode",
        "Refuse a move that breaks a rule, instead of flagging it.";
    Order = 44, "game.order", &["pad-first", "select-first"], 0, "Clicks",
        "Pick a symbol and click squares to write it, or select squares and click the pad.";
    Theme = 1, "game.theme", &["auto", "dark", "light"], 0, "Background", "The background that the colours should suit.";
    OwnBackground = 45, "game.own-background", SWITCH, 0, "The terminal's own background",
        "Keep the terminal's own background, instead of painting one.";
    Ascii = 2, "game.ascii", SWITCH, 0, "ASCII only", "Draw the board with ASCII characters only.";
    Mouse = 3, "game.mouse", SWITCH, 1, "Mouse", "Use the mouse. Switch it off to select text in the terminal.";
    Redraw = 4, "game.redraw", &["off", "on", "terminal"], 2, "Line game: draw each move",
        "Show the board after every move of the line game.";
    Spoken = 5, "game.spoken", SWITCH, 0, "Line game: board in words",
        "Show the line game's board as a list of rows, for a screen reader.";
    KeepGame = 6, "game.keep-game", SWITCH, 1, "Keep the game", "Save the game after every move, to continue it later.";
    KeepOptions = 7, "game.keep-options", SWITCH, 1, "Keep the options", "Save each change to these options.";

    Clock = 8, "tools.clock", SWITCH, 1, "Clock", "Show the time played.";
    Score = 9, "tools.score", SWITCH, 1, "Score", "Show the score.";
    Completed = 10, "tools.completed", SWITCH, 1, "Completed symbols", "Show which symbols are completely placed.";
    Holders = 11, "tools.holders", SWITCH, 0, "Highlight the symbol", "Highlight the squares that hold the selected symbol.";
    Places = 12, "tools.places", SWITCH, 0, "Highlight its places",
        "Highlight the empty squares that could hold the selected symbol.";
    Units = 46, "tools.units", WITH_SELECTION, 2, "Shade the cursor's units",
        "Shade the row, the column and the other units of the cursor.";
    Equals = 47, "tools.equals", WITH_SELECTION, 2, "Highlight equal values",
        "Highlight the values and marks that equal the value under the cursor.";
    Totals = 48, "tools.totals", SWITCH, 1, "Add up the selection", "Add up the selected values and cages.";
    Candidates = 49, "tools.candidates", SWITCH, 0, "Candidates", "Show the candidates of the cursor's square.";
    Combinations = 50, "tools.combinations", SWITCH, 0, "Combinations",
        "Show the combinations that the cursor's cage has left.";

    Sounds = 13, "sounds.all", SWITCH, 0, "Sounds", "Turn all sounds on or off, as Mute does.";
    GeneratingSound = 14, "sounds.generating", SWITCH, 1, "Generating", "A new puzzle is being made.";
    WinSound = 15, "sounds.win", SWITCH, 1, "The win", "The puzzle is finished.";
    ErrorSound = 16, "sounds.error", SWITCH, 1, "An error", "A move is refused or makes an error.";
    TickSound = 17, "sounds.tick", SWITCH, 0, "The clock's tick", "Each second of the clock.";
    ValueSound = 18, "sounds.value", SWITCH, 1, "A value", "A value is set or cleared.";
    MarkSound = 19, "sounds.mark", SWITCH, 1, "A pencil mark", "A mark is set or cleared.";
    MenuSound = 20, "sounds.menu", SWITCH, 1, "A menu action", "Undo, Restart and the like.";
    SymbolSound = 21, "sounds.symbol", SWITCH, 1, "A symbol completed", "A symbol is completely placed.";
    UnitSound = 22, "sounds.unit", SWITCH, 1, "A unit completed", "A row, a box or another unit is filled.";
    HintSound = 23, "sounds.hint", SWITCH, 1, "A hint", "One sound for a hint found, and another for none.";

    Pencil = 24, "pencil.allowed", SWITCH, 1, "Pencil marks", "Allow pencil marks at all.";
    PencilFilled = 25, "pencil.filled", SWITCH, 0, "Filled in at the start", "Fill in the marks of a new board.";
    PencilLegal = 26, "pencil.legal", SWITCH, 0, "Refuse illegal marks",
        "Refuse a mark that would break a rule as a value.";
    MarkLegal = 51, "pencil.mark-legal", SWITCH, 1, "Mark fills in candidates",
        "Mark fills in only the candidates, instead of every symbol.";
    PencilErased = 27, "pencil.erased", SWITCH, 1, "Erased when ruled out",
        "Erase a placed symbol's marks from its units; if illegal marks are refused, all that it rules out.";
    PencilBlock = 52, "pencil.block", SWITCH, 0, "Centre marks in a block",
        "In a large square with no corner marks, give each centre mark a place of its own.";

    HintMessage = 28, "hints.message", SWITCH, 1, "The message", "Say where to look and what for.";
    HintPosition = 29, "hints.position", SWITCH, 1, "The position", "Point at the square.";
    HintValue = 30, "hints.value", SWITCH, 1, "The value", "Give the value and the steps that lead to it.";
    HintReasons = 31, "hints.reasons", SWITCH, 1, "The reasons",
        "On request, say why each other value or place is impossible.";

    LastSquare = 32, "lasts.square", SHOWING, 0, "Last square of a unit", "Show the last empty square of a unit.";
    LastSymbol = 33, "lasts.symbol", SHOWING, 0, "Last place on the board", "Show the last place for a symbol on the board.";
    OnlyPlace = 34, "lasts.only-place", SHOWING, 0, "Only place in a unit", "Show the only place for a symbol in a unit.";
    OnlySymbol = 35, "lasts.only-symbol", SHOWING, 0, "Only symbol for a square", "Show a square with one candidate.";
    LastsAlike = 36, "lasts.one-colour", SWITCH, 0, "One colour for all", "Show all four kinds in the same colour.";
    LastsStressed = 37, "lasts.stress-selected", SWITCH, 0, "Stress the selected symbol",
        "Make those of the selected symbol stand out.";
    LastsSelected = 38, "lasts.only-selected", SWITCH, 0, "Only the selected symbol",
        "Show only those of the selected symbol.";

    NoValue = 39, "errors.no-value", SWITCH, 0, "A square with no value", "Show a square that has no legal value.";
    NoPlace = 40, "errors.no-place", SWITCH, 0, "A symbol with no place", "Show a unit in which a symbol has no place.";
    Conflicts = 41, "errors.conflicts", SWITCH, 1, "Duplicates and broken rules", "Show values that break a rule.";
    SharedPlace = 42, "errors.shared-place", SWITCH, 0, "Two symbols, one place",
        "Show a square that is the only place for two symbols.";
    Depth = 43, "errors.depth", &["1", "2", "3"], 0, "Search depth",
        "For the first two: placed values only (1), simple deductions (2) or deeper ones (3).";
}

impl Preference {
    /// The one with this key. The part after the dot is enough, where only one has it.
    pub fn named(name: &str) -> Result<Self, Error> {
        let all = || Self::ALL.iter().copied();
        let found: Vec<Self> = all().filter(|known| known.key() == name || known.short_key() == name).collect();
        let error = Error::new(format!("there is no option `{name}`"));
        match found[..] {
            [only] => Ok(only),
            [] => Err(error.suggesting(name, all().flat_map(|known| [known.key(), known.short_key()]))),
            _ => Err(error.with_help(format!("write {}", words::list(found.iter().map(|known| known.key()), "or")))),
        }
    }

    /// Its table and name in the options file, such as `tools.clock`.
    pub fn key(self) -> &'static str {
        self.description().key
    }

    pub(crate) fn short_key(self) -> &'static str {
        &self.key()[self.page().key().len() + 1..]
    }

    /// The page that lists it.
    pub fn page(self) -> Page {
        Page::ALL.iter().copied().find(|page| self.key().starts_with(page.key())).unwrap_or(Page::Game)
    }

    /// A few words, for a list.
    pub fn label(self) -> &'static str {
        self.description().label
    }

    /// What it does, in a sentence.
    pub fn about(self) -> &'static str {
        self.description().about
    }

    /// What it can be set to. A switch has `off` and `on`.
    pub fn choices(self) -> &'static [&'static str] {
        self.description().choices
    }

    /// The place of a choice among [`Preference::choices`]. `false` and `true` stand for `off` and `on`.
    pub fn choice_named(self, name: &str) -> Result<usize, Error> {
        let meant = match name {
            "false" => "off",
            "true" => "on",
            other => other,
        };
        self.choices().iter().position(|choice| choice.eq_ignore_ascii_case(meant)).ok_or_else(|| {
            Error::new(format!("`{}` cannot be `{name}`", self.key()))
                .with_help(format!("it can be {}", words::list(self.choices(), "or")))
        })
    }
}

/// A choice for every [`Preference`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options([u8; Preference::ALL.len()]);

impl Default for Options {
    fn default() -> Self {
        let mut options = Self([0; _]);
        Preference::ALL.iter().for_each(|&preference| options.reset(preference));
        options
    }
}

impl Options {
    /// The place of its present choice among [`Preference::choices`].
    pub fn choice(&self, preference: Preference) -> usize {
        self.0[preference as usize].into()
    }

    /// The name of its present choice.
    pub fn text(&self, preference: Preference) -> &'static str {
        preference.choices()[self.choice(preference)]
    }

    /// Whether it is at any choice but its first.
    pub fn is_on(&self, preference: Preference) -> bool {
        self.choice(preference) != 0
    }

    /// Makes a choice. One past the last is the first again.
    pub fn set(&mut self, preference: Preference, choice: usize) {
        self.0[preference as usize] = (choice % preference.choices().len()) as u8;
    }

    pub(super) fn reset(&mut self, preference: Preference) {
        self.0[preference as usize] = preference.description().default;
    }

    /// Whether a help is in force, which may depend on the order of clicks.
    pub(super) fn is_active(&self, help: Preference) -> bool {
        self.is_on(help) && (self.text(help) != "select-first" || self.is_on(Preference::Order))
    }
}
