//! Sends each action to the part of the game that carries it out.

use std::time::Duration;

use super::job::{Finding, Question, Task};
use super::play::Record;
use super::{Action, Done, Entry, Game, Options, Play, Preference, Reply, Sound, Tone};
use crate::board::Command;
use crate::layout::Square;

/// How much time on the clock a crash can lose.
const CLOCK_LOGGED_EVERY: Duration = Duration::from_secs(5);

impl Game {
    pub(super) fn dispatch(&mut self, action: Action) -> Reply {
        match action {
            Action::Elapse(time) => self.elapse(time),
            Action::Finish(done) => return self.finish(done),
            Action::New(recipe) => {
                self.jobs.asked = self.jobs.next(Task::Generate(self.loader.clone(), recipe));
                self.sound(Sound::Generating);
            }
            Action::Open(puzzle) => self.open(puzzle),
            Action::Paste(text) => return self.paste(&text),
            Action::Pause => {
                self.is_paused = !self.is_paused;
                self.log_clock();
                self.jobs.cancel_advice();
                self.tell(if self.is_paused { "Paused." } else { "Resumed." });
            }
            Action::Cancel => return self.cancel(),
            Action::Mute => {
                let is_on = !self.options.is_on(Preference::Sounds);
                self.options.set(Preference::Sounds, is_on.into());
                self.tell(if is_on { "Sound is on." } else { "Sound is off." });
            }
            Action::Set(preference, choice) => self.change_options(|options| options.set(preference, choice)),
            Action::Beginner => {
                self.change_options(Options::suit_beginner);
                self.tell("The helps are on, and the clock is off.");
            }
            Action::Defaults => {
                self.change_options(|options| *options = Options::default());
                self.tell("The options are as they first were.");
            }
            _ if self.is_paused => return Err("the game is paused".into()),
            action => return self.play(action),
        }
        Ok(())
    }

    /// The actions that need the board in view.
    fn play(&mut self, action: Action) -> Reply {
        if !matches!(action, Action::Type(_) | Action::Apply | Action::Erase) {
            self.typed.clear();
        }
        self.check_fit(&action)?;
        match action {
            Action::Click(square) => {
                self.cursor.steer(&Action::Cursor(square), self.play.board.layout());
                self.toggle(self.pad)
            }
            Action::Choose(symbol) => self.choose(symbol.index() as isize, 0),
            Action::Step(places) => self.choose(self.pad.index() as isize, places),
            Action::Type(character) => self.type_character(character),
            Action::Apply => self.apply_pad(),
            Action::Erase => self.erase(),
            Action::SwitchPencil => self.switch_pencil(),
            Action::Paint(colour) => self.paint(colour),
            Action::Write(squares, entry) => self.write(squares, entry),
            Action::Mark => self.mark_all(),
            Action::Clear => self.clear_marks(),
            Action::Restart => self.restart(),
            Action::EraseAll => self.erase_all(),
            Action::Undo => self.travel(Command::Undo(1), "Undone", "there is nothing to undo"),
            Action::Redo => self.travel(Command::Redo, "Redone", "there is nothing to redo"),
            Action::Bookmark => self.bookmark(),
            Action::Revert => self.revert(),
            Action::Snapshot(name) => self.snapshot(&name),
            Action::Restore(name) => self.restore(&name),
            Action::Hint => self.next_hint(),
            Action::Why => self.why(),
            Action::TakeHint => self.take_hint(),
            Action::Check => self.ask(Question::Check),
            Action::Rewind => self.ask(Question::Rewind(self.board().history().past().to_vec())),
            Action::Edit => self.edit(),
            steering => {
                self.cursor.steer(&steering, self.play.board.layout());
                Ok(())
            }
        }
    }

    /// Squares and symbols are plain numbers, which may have come from another puzzle.
    fn check_fit(&self, action: &Action) -> Reply {
        let (layout, symbols) = (self.layout(), self.layout().symbols().all());
        let has = |square: &Square| square.index() < layout.square_count();
        let fits = match action {
            Action::Cursor(square) | Action::Include(square) | Action::Toggle(square) | Action::Click(square) => {
                has(square)
            }
            Action::Write(_, Entry::Value(Some(symbol))) | Action::Choose(symbol) if !symbols.contains(*symbol) => {
                false
            }
            Action::Write(_, Entry::Mark(marks)) if !(*marks - symbols).is_empty() => false,
            Action::Write(squares, _) => squares.iter().all(has),
            _ => true,
        };
        if fits { Ok(()) } else { Err("this puzzle has no such square or symbol".into()) }
    }

    fn cancel(&mut self) -> Reply {
        if self.jobs.asked.take().is_some() {
            self.tell("Cancelled.");
        } else if self.is_paused {
            return self.dispatch(Action::Pause);
        } else if std::mem::take(&mut self.typed).is_empty() && self.advice.take().is_none() && !self.cursor.deselect()
        {
            self.abandon_draft();
        }
        Ok(())
    }

    fn finish(&mut self, done: Done) -> Reply {
        let slots = [&mut self.jobs.asked, &mut self.jobs.study, &mut self.jobs.errors];
        let Some(job) = slots.into_iter().find_map(|slot| slot.take_if(|job| job.id == done.id)) else {
            return Ok(());
        };
        match (done.finding, &*job.task) {
            (Ok(Finding::Generated(made)), _) => {
                let (puzzle, heading, level) = *made;
                let mut play = Play::new(puzzle, heading);
                play.record(Record::Rated(level));
                self.start_afresh(play);
            }
            (Ok(Finding::Studied(solutions, level)), _) => self.note_study(solutions, level),
            (Ok(Finding::Hint(audit, hint)), _) => self.give_hint(audit, hint),
            (Ok(Finding::Checked(audit)), _) => self.report(&audit),
            (Ok(Finding::Rewind(audit, count)), _) => self.rewind(&audit, count),
            (Ok(Finding::Faults(faults)), _) => {
                let variant = self.play.board.puzzle().variant();
                self.survey.add(variant, faults, "following on from here, ");
                self.warn_of_problems(&[]);
            }
            (Err(reason), Task::Generate(..)) => return Err(reason),
            (Err(reason), Task::Advise { .. }) => return Err(format!("no answer was found: {reason}")),
            (Err(reason), Task::Study(_)) => {
                self.say(Tone::Warning, format!("It is not known whether this puzzle has one solution: {reason}."));
            }
            (Err(reason), Task::Deduce { .. }) => {
                self.say(Tone::Warning, format!("The search for errors did not finish: {reason}."));
            }
        }
        Ok(())
    }

    fn elapse(&mut self, time: Duration) {
        if !self.is_clock_running() {
            return;
        }
        let before = self.play.progress.elapsed;
        let now = before.saturating_add(time);
        self.play.progress.elapsed = now;
        if now.as_secs() > before.as_secs() && self.options.is_on(Preference::Clock) {
            self.sound(Sound::Tick);
        }
        if now - self.play.logged >= CLOCK_LOGGED_EVERY {
            self.log_clock();
        }
    }
}
