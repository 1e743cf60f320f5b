//! A game as a pure state machine: an action in, the new state and its events out.

mod action;
mod analysis;
mod bounds;
mod checks;
mod clues;
mod cursor;
mod deduce;
mod describing;
mod dispatch;
mod entering;
mod event;
mod faults;
mod heading;
mod hint_words;
mod hints;
mod history;
mod job;
mod layers;
mod lesson;
mod mistakes;
mod notes;
mod opening;
mod options;
mod pad;
mod pen;
mod playthrough;
mod portable;
mod practice;
mod preset;
mod reading;
mod recipe;
mod replay;
mod save;
mod scene;
mod shown_hint;
mod syllabus;
mod tally;
mod task;
mod teaching;
mod totals;
mod verdict;
mod view;
mod wording;
mod writing;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use crate::board::{Colour, ColourSet};
pub use action::{Action, Direction, Entry, PenStroke, Tool};
pub use analysis::LastKind;
pub use event::{Event, Message, Sound, Tone, Win, clock_text};
pub use job::{Done, Job};
pub use options::{Options, Page, Preference};
pub use pad::PadView;
pub use playthrough::Playthrough;
pub(crate) use practice::{Exercise, practice_task};
pub use preset::Preset;
pub use recipe::Recipe;
pub use save::{MAX_SAVE_BYTES, is_newer_save, is_save};
pub use shown_hint::{HintMarks, HintRole, HintView};
pub use tally::{Tally, WinRecord};
pub use teaching::LessonView;
pub use view::{Last, SquareView, SymbolView};
pub(crate) use wording::holding;

use analysis::Analysis;
use cursor::Cursor;
use faults::FaultSearch;
use heading::Heading;
use job::Jobs;
use mistakes::Solutions;
use portable::PortablePuzzle;
use save::Record;
use shown_hint::ShownHint;
use task::Task;

use crate::board::{Board, Command, Ending};
use crate::error::Error;
use crate::formats::{self, Found};
use crate::layout::Square;
use crate::logic::Candidate;
use crate::puzzle::{Definition, Loader};
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{counted, sentence};

/// An error is the reason that an action is refused.
type Reply = Result<(), String>;

/// A game of any variant. It reads no clock, disk or terminal, and starts no thread: time comes in as
/// [`Action::Elapse`], and slow work goes out through [`Game::jobs`].
#[derive(Clone, Debug)]
pub struct Game {
    loader: Loader,
    /// What reads a paste.
    read: fn(&str, &Loader) -> Result<Found, Error>,
    options: Options,
    is_line_game: bool,
    play: Playthrough,
    former: Option<Playthrough>,
    /// Whether it has yet to be given a puzzle.
    is_fresh: bool,
    solutions: Option<Solutions>,
    cursor: Cursor,
    pad: Symbol,
    /// Whether the pad's symbol was picked there, and not typed.
    is_pad_picked: bool,
    typed: String,
    tool: Tool,
    is_paused: bool,
    analysis: Analysis,
    hint: Option<ShownHint>,
    /// What hints have ruled out since the player last changed a value, and is not written in the marks.
    passed: Vec<Candidate>,
    /// The entries that a check has found wrong.
    mistakes: Vec<(Square, Symbol)>,
    /// The squares whose marks it has found to leave out the answer, each with those marks.
    mismarked: Vec<(Square, SymbolSet)>,
    jobs: Jobs,
    events: Vec<Event>,
}

impl Game {
    /// A game with an empty 9×9 board, to be given a puzzle by [`Action::New`] or [`Action::Open`].
    pub fn new(loader: Loader, options: Options) -> Self {
        Self { read: formats::read, ..Self::without_formats(loader, options) }
    }

    /// A game whose [`Action::Paste`] takes only the givens of its board. A program that makes no other game carries no
    /// code for other programs' formats.
    pub fn without_formats(loader: Loader, options: Options) -> Self {
        let puzzle = Loader::new().build(&Definition::standard()).expect("rows, columns and boxes fit 9×9");
        let play = Playthrough::new(puzzle.clone(), Heading::of(&puzzle, &Loader::new()));
        Self {
            cursor: Cursor::on(&play.board),
            analysis: Analysis::of(&play.board, &options),
            loader,
            read: |_, _| Err(Error::new("it should have a symbol or a dot for each square")),
            options,
            is_line_game: false,
            play,
            former: None,
            is_fresh: true,
            solutions: None,
            pad: Symbol::new(0),
            typed: String::new(),
            is_pad_picked: false,
            tool: Tool::Pen,
            is_paused: false,
            hint: None,
            passed: Vec::new(),
            mistakes: Vec::new(),
            mismarked: Vec::new(),
            jobs: Jobs::default(),
            events: Vec::new(),
        }
    }

    /// Makes it the line game, which is strict unless the options say otherwise.
    pub(crate) fn set_line_game(&mut self) {
        self.is_line_game = true;
    }

    /// Carries out an action, or refuses it and says why.
    pub fn apply(&mut self, action: Action) -> Vec<Event> {
        if let Err(reason) = self.dispatch(action) {
            self.say(Tone::Refusal, sentence(&reason));
            self.sound(Sound::Error);
        }
        std::mem::take(&mut self.events)
    }

    /// The work that is wanted now. A job that is no longer listed may be cancelled.
    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        [&self.jobs.asked, &self.jobs.rating, &self.jobs.errors, &self.jobs.ending].into_iter().flatten()
    }

    /// Brings the save's clock up to date.
    pub(crate) fn log_clock(&mut self) {
        if self.play.logged != self.play.progress.elapsed {
            self.play.record(Record::Clock);
        }
    }

    fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        change(&mut self.options);
        if self.is_pencil() && !self.options.is_on(Preference::Pencil) {
            self.tool = Tool::Pen;
        }
        self.analyse();
    }

    fn board(&self) -> &Board {
        self.play.shown()
    }

    fn analyse(&mut self) {
        let (board, options) = (self.play.shown(), &self.options);
        self.analysis = Analysis::of(board, options);
        let search = FaultSearch {
            no_value: options.is_on(Preference::NoValue),
            no_place: options.is_on(Preference::NoPlace),
            is_deep: options.text(Preference::Depth) == "3",
        };
        let is_wanted = (search.no_value || search.no_place) && options.is_on(Preference::Depth);
        self.jobs.errors = None;
        let can_deduce = search.is_deep || !self.analysis.lacks_singles;
        if is_wanted && can_deduce && self.analysis.problems.is_empty() && !board.is_solved() {
            let (values, sets) = (board.values().to_vec(), board.candidates().to_vec());
            let puzzle = PortablePuzzle::Built(board.puzzle().clone());
            self.jobs.errors = self.new_job(Task::Deduce { puzzle, values, sets, search });
        }
        self.jobs.ending = match self.play.board.ending().clone() {
            Ending::Unproved(values) if !self.is_editing() => self.new_job(Task::Complete(
                PortablePuzzle::Built(self.play.board.whole_puzzle().clone()),
                self.solutions.clone(),
                values,
            )),
            _ => None,
        };
    }

    fn new_job(&mut self, task: Task) -> Option<Job> {
        let (recipe, mut hasher) =
            (if let Task::Generate(recipe) = &task { Some(recipe) } else { None }, DefaultHasher::new());
        (recipe, self.play.opening(), self.values()).hash(&mut hasher);
        self.jobs.count += 1;
        let (id, checksum) = (self.jobs.count, hasher.finish() as u32);
        Some(Job { id, checksum, task: Box::new(task), loader: self.loader.clone() })
    }

    /// Changes the board, and all that follows from it. Whether there was anything to do.
    fn command(&mut self, command: Command) -> bool {
        let (before, seen) = (self.board().values().to_vec(), self.variant().clone());
        let changes_squares = !matches!(command, Command::Bookmark | Command::Snapshot(_));
        if !self.play.record(Record::Board(command)) {
            return false;
        }
        if changes_squares {
            self.events.push(Event::Changed);
            // An answer rests on the marks too, and a rewind counts moves.
            self.jobs.cancel_advice();
            self.hint.take_if(|hint| hint.reads_marks());
            let board = self.play.shown();
            self.mismarked.retain(|&(square, wrong)| {
                let contents = board.contents(square);
                contents.value.is_none() && !contents.centre.is_empty() && (contents.marks() - wrong).is_empty()
            });
        }
        let values = self.play.shown().values();
        if values != before || !seen.is_same(self.play.shown().puzzle().variant()) {
            self.mistakes.retain(|&(square, symbol)| values[square.index()] == Some(symbol));
            (self.hint, self.passed) = (None, Vec::new());
            self.jobs.cancel_advice();
            self.analyse();
        }
        true
    }

    /// Says whether the board is solved, if it is full.
    fn announce_end(&mut self) {
        if self.is_solved() {
            let progress = &self.play.progress;
            let win = Win { time: progress.elapsed, score: self.play.score(), hints: progress.hints };
            self.say(Tone::Good, self.win_text());
            self.sound(Sound::Win);
            if !self.play.progress.is_won {
                self.play.record(Record::Won);
                self.events.push(Event::Won(win));
            }
        } else if !self.is_editing() && self.jobs.ending.is_none() && self.board().is_full() {
            self.announce_full_board();
        }
    }

    /// Takes in whether the layers can be completed round what the player has written.
    fn note_ending(&mut self, can_be_completed: bool) {
        if can_be_completed {
            self.play.record(Record::Proved);
            self.analyse();
            self.announce_end();
        } else if self.board().is_full() {
            self.say(Tone::Warning, "The board is full, but there is no way to complete the rest within the rules.");
        }
    }

    fn win_text(&self) -> String {
        let progress = &self.play.progress;
        let hints = if progress.hints == 0 { "no hints".into() } else { counted(progress.hints, "hint") };
        format!("Solved in {}, with a score of {} and {hints}.", clock_text(progress.elapsed), self.play.score())
    }

    /// Says the first few of the problems that are not `known`. Whether there were any.
    fn warn_of_problems(&mut self, known: &[String]) -> bool {
        let known: std::collections::HashSet<&String> = known.iter().collect();
        let fresh: Vec<String> =
            self.analysis.problems.iter().filter(|problem| !known.contains(problem)).take(3).cloned().collect();
        if !fresh.is_empty() {
            self.say(Tone::Warning, fresh.join(" "));
            self.sound(Sound::Error);
        }
        !fresh.is_empty()
    }

    fn say(&mut self, tone: Tone, text: impl AsRef<str>) {
        self.events.push(Event::said(tone, text));
    }

    /// Acknowledges a menu action.
    fn tell(&mut self, text: impl AsRef<str>) {
        self.say(Tone::Plain, text);
        self.sound(Sound::Menu);
    }

    fn sound(&mut self, sound: Sound) {
        if self.options.is_on(Preference::Sounds) && self.options.is_on(sound.switch()) {
            self.events.push(Event::Sound(sound));
        }
    }
}
