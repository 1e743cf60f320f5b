//! Putting a puzzle in play: opened, generated, loaded, pasted or typed in.

use super::cursor::Cursor;
use super::job::Task;
use super::play::{Play, Record};
use super::save::{self, Heading};
use super::{Action, Event, Game, Preference, Reply, Sound, Tone};
use crate::board::Contents;
use crate::error::Error;
use crate::formats::{self, Found};
use crate::logic::Level;
use crate::puzzle::{Definition, Loader, Puzzle};
use crate::rules::Instance;
use crate::search::Outcome;
use crate::symbols::Symbol;
use crate::words::sentence;

impl Heading {
    pub(super) fn of(puzzle: &Puzzle, loader: &Loader) -> Self {
        let size = || format!("Custom {}×{}", puzzle.layout().rows(), puzzle.layout().columns());
        let (variant, recipe) =
            known_variant(puzzle, loader).map_or_else(|| (size(), Vec::new()), |(title, name)| (title, vec![name]));
        Self { title: puzzle.name().map_or_else(|| variant.clone(), str::to_owned), variant, recipe, typed: false }
    }
}

/// The title and the name of a known variant with the puzzle's board, its fixed rules and its kinds of clue.
fn known_variant(puzzle: &Puzzle, loader: &Loader) -> Option<(String, String)> {
    let own = &puzzle.variant().definition().rules;
    loader.variant_names().into_iter().find_map(|name| {
        let definition = loader.combine(&[&name]).ok()?;
        let invented = definition.generate.iter().flat_map(|table| table.settings.keys());
        let invented: Vec<&String> = invented.filter(|key| loader.registry().rank(key).is_ok()).collect();
        let are_among = |some: &[Instance], all: &[Instance]| {
            let mut fixed = some.iter().filter(|rule| !invented.contains(&&rule.key));
            fixed.all(|rule| all.iter().any(|other| (&other.key, &other.settings) == (&rule.key, &rule.settings)))
        };
        let is_alike = are_among(&definition.rules, own)
            && are_among(own, &definition.rules)
            && invented.iter().all(|&key| own.iter().any(|rule| rule.key == *key));
        let known = is_alike.then(|| loader.build(&Definition { rules: Vec::new(), ..definition.clone() }))?.ok()?;
        (known.layout() == puzzle.layout()).then(|| (known.name().unwrap_or(&name).to_owned(), name))
    })
}

impl Game {
    /// The game as the text of a save file: rules, givens, marks, history, bookmarks, snapshots and clock.
    /// Until another puzzle is put in play the text only grows, so keeping it on disk costs an append.
    pub fn save(&mut self) -> &str {
        self.log_clock();
        &self.play.log
    }

    /// Goes on with a saved game. `name` is what errors call the file.
    pub fn load(&mut self, bytes: &[u8], name: &str) -> Result<Vec<Event>, Error> {
        Ok(self.resume(save::read(bytes, name, &self.loader)?))
    }

    pub(crate) fn resume(&mut self, play: Play) -> Vec<Event> {
        self.start(play);
        if self.is_solved() {
            self.say(Tone::Good, self.win_text());
        }
        std::mem::take(&mut self.events)
    }

    /// The play that another has just replaced, with the last lines of its log.
    pub(crate) fn take_former(&mut self) -> Option<Play> {
        self.former.take()
    }

    pub(super) fn open(&mut self, puzzle: Puzzle) {
        let heading = Heading::of(&puzzle, &self.loader);
        self.start_afresh(Play::new(puzzle, heading));
    }

    pub(super) fn start_afresh(&mut self, play: Play) {
        self.start(play);
        if self.options.is_on(Preference::Pencil) && self.options.is_on(Preference::PencilFilled) {
            self.fill_marks();
        }
    }

    fn start(&mut self, play: Play) {
        let (puzzle, wants_level) = (play.board.puzzle().clone(), play.progress.level.is_none());
        // A puzzle has a level only if it has one solution, so there is nothing to learn of one that has.
        self.jobs.study = if wants_level { self.jobs.next(Task::Study(puzzle)) } else { None };
        self.log_clock();
        self.former = Some(std::mem::replace(&mut self.play, play));
        self.is_fresh = false;
        self.solutions = None;
        self.pad = Symbol::new(0);
        self.is_paused = false;
        self.show_other_board();
    }

    fn show_other_board(&mut self) {
        self.cursor = Cursor::on(self.board());
        self.is_pencil = false;
        self.typed.clear();
        self.mistakes.clear();
        self.advice = None;
        self.jobs.asked = None;
        self.resurvey();
        self.events.push(Event::Started);
    }

    pub(super) fn note_study(&mut self, solutions: Outcome, level: Option<Level>) {
        if let Some(level) = level {
            self.play.record(Record::Rated(level));
        }
        match solutions {
            _ if self.is_editing() => {}
            Outcome::NoSolution => {
                let puzzle = self.play.board.puzzle();
                let fault = puzzle.variant().violations(puzzle.givens()).into_iter().next();
                let reason = fault.map(|fault| sentence(&fault.message)).unwrap_or_default();
                self.say(Tone::Warning, format!("This puzzle has no solution. {reason}"));
            }
            Outcome::Multiple(..) if self.is_bare_variant() => {
                self.say(Tone::Warning, "This is the variant's empty board. New makes a puzzle of it.");
            }
            Outcome::Multiple(..) => {
                self.say(Tone::Warning, "This puzzle has several solutions. Any filling that keeps the rules wins.");
            }
            Outcome::Unique(_) => {
                let level = self.level_text().map(|level| format!(" It is at {level}.")).unwrap_or_default();
                self.say(Tone::Plain, format!("This puzzle has one solution.{level}"));
            }
        }
        self.solutions = Some(solutions);
    }

    fn is_bare_variant(&self) -> bool {
        let has_clues = self.variant().clues().iter().any(|clue| clue.is_local());
        !has_clues && !self.play.heading.recipe.is_empty() && self.puzzle().givens().iter().all(Option::is_none)
    }

    pub(super) fn edit(&mut self) -> Reply {
        let Some(draft) = &self.play.draft else {
            self.play.record(Record::Editing(true));
            self.show_other_board();
            self.tell("Edit mode: type in or paste a puzzle, then leave edit mode to play it.");
            return Ok(());
        };
        if draft.values() == self.play.board.puzzle().givens() {
            self.abandon_draft();
            return Ok(());
        }
        let puzzle = Puzzle::new(self.variant().clone(), draft.values().to_vec());
        let heading = Heading { title: self.play.heading.variant.clone(), typed: true, ..self.play.heading.clone() };
        // The new puzzle corrects this one, which is then worth keeping only for its moves.
        self.play.heading.typed = false;
        self.play.record(Record::Editing(false));
        self.start_afresh(Play::new(puzzle, heading));
        self.sound(Sound::Menu);
        Ok(())
    }

    pub(super) fn abandon_draft(&mut self) {
        if self.is_editing() {
            self.play.record(Record::Editing(false));
            self.show_other_board();
            self.tell("Left edit mode. The puzzle is as it was.");
        }
    }

    pub(super) fn erase_all(&mut self) -> Reply {
        if !self.is_editing() {
            return Err("only edit mode can erase the givens".into());
        }
        self.rewrite(|_, _, _| Contents::default());
        self.tell("The board is empty.");
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &str) -> Reply {
        let (layout, symbols) = (self.layout(), self.layout().symbols());
        let is_blank = |entry: &str| symbols.named(entry).is_none() && ["0", "-", "_", "*"].contains(&entry);
        let entries: Vec<&str> = symbols.entries(text).map(|entry| if is_blank(entry) { "." } else { entry }).collect();
        let values = match layout.filling(&entries.join(" "), None) {
            Ok(values) if self.is_editing() => values,
            in_these_rules => match (formats::read(text, &self.loader), in_these_rules) {
                // Bare givens come with rows, columns and boxes, which must not displace the draft's rules.
                (Ok(Found { puzzle, .. }), _) if self.is_editing() && puzzle.layout() == layout && is_bare(&puzzle) => {
                    puzzle.givens().to_vec()
                }
                (Ok(Found { puzzle, warnings, .. }), _) => {
                    self.open(puzzle);
                    warnings.iter().for_each(|warning| self.say(Tone::Warning, sentence(warning)));
                    return Ok(());
                }
                (_, Ok(givens)) => return self.dispatch(Action::Open(Puzzle::new(self.variant().clone(), givens))),
                (Err(error), _) => return Err(format!("that is not a puzzle: {error}")),
            },
        };
        self.rewrite(|_, square, _| Contents { value: values[square.index()], ..Contents::default() });
        self.tell("Pasted. Leave edit mode to play it.");
        Ok(())
    }
}

fn is_bare(puzzle: &Puzzle) -> bool {
    let standard = Definition::standard().rules;
    puzzle.variant().definition().rules.iter().all(|rule| standard.iter().any(|known| known.key == rule.key))
}
