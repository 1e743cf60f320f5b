//! Putting a puzzle in play: opened, generated, loaded, pasted or typed in.

use super::cursor::Cursor;
use super::heading::Heading;
use super::mistakes::Solutions;
use super::playthrough::Playthrough;
use super::portable::PortablePuzzle;
use super::save::Record;
use super::task::Task;
use super::verdict::with_answer_for_fog;
use super::{Action, Event, Game, Preference, Reply, Sound, Tone, Tool};
use crate::board::Contents;
use crate::error::Error;
use crate::formats::Found;
use crate::logic::Level;
use crate::puzzle::{Definition, Entered, Puzzle};
use crate::symbols::SymbolSet;
use crate::words::sentence;

impl Game {
    /// The game as the text of a save file: rules, givens, marks, history, bookmarks, snapshots and clock.
    /// Until another puzzle is put in play the text only grows, so keeping it on disk costs an append.
    pub fn save(&mut self) -> &str {
        self.log_clock();
        &self.play.log
    }

    /// Goes on with a saved game. `name` is what errors call the file.
    pub fn load(&mut self, bytes: &[u8], name: &str) -> Result<Vec<Event>, Error> {
        Ok(self.resume(Playthrough::read(bytes, name, &self.loader)?))
    }

    /// [`Game::load`], for a save that has been read already.
    pub fn resume(&mut self, play: Playthrough) -> Vec<Event> {
        self.start(play);
        if self.is_solved() {
            self.say(Tone::Good, self.win_text());
        }
        std::mem::take(&mut self.events)
    }

    /// What was in play before the last puzzle was started, with its save brought up to date.
    pub fn take_former(&mut self) -> Option<Playthrough> {
        self.former.take()
    }

    pub(super) fn open(&mut self, mut puzzle: Puzzle) {
        let (heading, entries) = (Heading::of(&puzzle, &self.loader), std::mem::take(&mut puzzle.entries));
        self.start_new(Playthrough::new(with_answer_for_fog(puzzle), heading), None);
        if !entries.is_empty() {
            self.rewrite(|_, square, old| match entries.get(square.index()).filter(|_| old.value.is_none()) {
                Some(&Entered { value, centre, corner }) => Contents { value, centre, corner, ..old },
                None => old,
            });
            self.say(Tone::Plain, "It came half solved. Undo leaves only its givens.");
        }
    }

    /// The marks that a board starts with are a move, but not one of the player's.
    pub(super) fn start_new(&mut self, play: Playthrough, marks: Option<Vec<SymbolSet>>) {
        self.start(play);
        let is_filled = self.options.is_on(Preference::Pencil) && self.options.is_on(Preference::PencilFilled);
        let is_marked = match marks {
            Some(marks) => self.rewrite(|game, square, old| match old.value {
                Some(_) => old,
                None if game.layout().layer_of(square).is_some() => old,
                None => Contents { centre: marks[square.index()], ..old },
            }),
            None => is_filled && self.play.heading.lesson.is_none() && self.fill_marks(),
        };
        if is_marked {
            self.play.record(Record::Ready);
        }
    }

    pub(super) fn start(&mut self, play: Playthrough) {
        self.log_clock();
        self.former = Some(std::mem::replace(&mut self.play, play));
        // A puzzle that has a level is known to have one solution.
        let rate = Task::Rate(PortablePuzzle::Built(self.play.puzzle().clone()));
        self.jobs.rating = if self.level().is_none() { self.new_job(rate) } else { None };
        self.is_fresh = false;
        self.solutions = None;
        self.is_paused = false;
        self.show_other_board();
    }

    fn show_other_board(&mut self) {
        self.cursor = Cursor::on(self.board());
        self.pad = self.variant().value_looks().board.turns()[0];
        self.tool = Tool::Pen;
        self.hold(self.tools()[0]);
        self.typed.clear();
        self.mistakes.clear();
        self.mismarked.clear();
        (self.hint, self.passed) = (None, Vec::new());
        self.jobs.asked = None;
        self.analyse();
        self.events.push(Event::Started);
    }

    pub(super) fn note_rating(&mut self, solutions: Solutions, level: Option<Level>) {
        if let Some(level) = level {
            self.play.record(Record::Rated(level));
        }
        match solutions {
            _ if self.is_editing() => {}
            _ if let Some(text) = self.how_it_is_checked(&solutions) => self.say(Tone::Plain, text),
            Solutions::None => {
                let fault = self.puzzle().violations().into_iter().next();
                let reason = fault.map(|fault| sentence(&fault.message)).unwrap_or_default();
                self.say(Tone::Warning, format!("This puzzle has no solution. {reason}"));
            }
            Solutions::Several if self.is_bare_variant() => {
                self.say(Tone::Warning, "This is the variant's empty board. New makes a puzzle of it.");
            }
            Solutions::Several => {
                self.say(Tone::Warning, "This puzzle has several solutions. Any filling that keeps the rules wins.");
            }
            Solutions::One(_) => {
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
        if self.board().veil().is_some() {
            return Err("a puzzle with fog cannot be edited here, since that would show what is under it".into());
        }
        let Some(draft) = &self.play.draft else {
            self.play.record(Record::Editing(true));
            self.show_other_board();
            self.tell("Edit mode: type in or paste a puzzle, then leave edit mode to play it.");
            return Ok(());
        };
        if draft.values() == self.play.puzzle().givens() {
            self.abandon_draft();
            return Ok(());
        }
        let puzzle = Puzzle::new(self.variant().clone(), draft.values().to_vec());
        let title = self.play.heading.variant.clone();
        let heading = Heading { title, typed: true, lesson: None, ..self.play.heading.clone() };
        // The new puzzle replaces this typed one, which is now kept only if it has moves.
        self.play.heading.typed = false;
        self.play.record(Record::Editing(false));
        self.start_new(Playthrough::new(puzzle, heading), None);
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
        self.hold(Tool::Pen);
        self.cursor = Cursor::on(self.board());
        self.tell("The board is empty.");
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &str) -> Reply {
        let (layout, symbols) = (self.layout(), self.layout().symbols());
        let is_blank = |entry: &str| symbols.named(entry).is_none() && ["0", "-", "_", "*"].contains(&entry);
        let entries: Vec<&str> = symbols.entries(text).map(|entry| if is_blank(entry) { "." } else { entry }).collect();
        let values = match layout.filling(&entries.join(" "), None) {
            Ok(values) if self.is_editing() => values,
            in_these_rules => match ((self.read)(text, &self.loader), in_these_rules) {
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
