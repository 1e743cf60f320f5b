//! Sends each action to the part of the game that carries it out.

use std::time::Duration;

use super::bounds::{Held, InBounds, fills};
use super::save::Record;
use super::task::{Finding, Made, Question, Task};
use super::{Action, Done, Entry, Game, Options, Playthrough, Preference, Preset, Reply, Sound, Tone, Tool};
use crate::board::{Command, Move};
use crate::layout::Square;
use crate::logic::Step;
use crate::words::printable;

/// How much time on the clock a crash can lose.
const CLOCK_LOGGED_EVERY: Duration = Duration::from_secs(5);
const DAMAGED: &str = "the result is damaged: it does not fit its job";

impl Game {
    pub(super) fn dispatch(&mut self, action: Action) -> Reply {
        match action {
            Action::Elapse(time) => self.elapse(time),
            Action::Finish(done) => return self.finish(done),
            Action::New(recipe) => {
                self.jobs.asked = self.new_job(Task::Generate(recipe));
                self.sound(Sound::Generating);
            }
            Action::Open(puzzle) => self.open(puzzle),
            Action::Tutorial => self.start_tutorial(),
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
            Action::Beginner => return self.dispatch(Action::Preset(Preset::Beginner)),
            Action::Preset(preset) => {
                self.change_options(|options| preset.apply(options));
                self.tell(preset.about());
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
        if !matches!(action, Action::Type(_) | Action::Apply | Action::Erase | Action::Delete) {
            self.typed.clear();
        }
        self.check_fit(&action)?;
        match action {
            Action::NextEmpty | Action::PreviousEmpty => {
                let empty = self.cursor.nearest_empty(self.board(), matches!(action, Action::NextEmpty));
                self.play(Action::Cursor(empty.ok_or("no square is empty")?))
            }
            Action::Click(square) => self.click(square),
            Action::Press(symbol) => self.press(symbol),
            Action::Choose(symbol) => self.choose(symbol.index() as isize, 0),
            Action::Step(places) => self.choose(self.pad.index() as isize, places),
            Action::Type(character) => self.type_character(character),
            Action::Apply => self.apply_pad(),
            Action::Erase => self.erase(),
            Action::Delete => self.delete(),
            Action::SwitchPencil => self.take_up(if self.is_pencil() { self.tool } else { Tool::Centre }),
            Action::Use(tool) => self.take_up(tool),
            Action::ToggleColour(colour) => self.toggle_colour(colour),
            Action::Inspect => {
                let clues = self.clues_at(self.cursor.square).join(" ");
                self.tell(format!("{}. {clues}", self.inspect(self.cursor.square)));
                Ok(())
            }
            Action::Paint(colour) => self.paint(colour),
            Action::Write(squares, entry) => self.write(squares, entry),
            Action::Draw(strokes) => self.draw(&strokes),
            Action::Mark => self.mark_all(),
            Action::Clear => self.clear_marks(),
            Action::Restart => self.restart(),
            Action::EraseAll => self.erase_all(),
            Action::Undo => self.go_through_history(Command::Undo(1), "Undone", "there is nothing to undo"),
            Action::Redo => self.go_through_history(Command::Redo, "Redone", "there is nothing to redo"),
            Action::Bookmark => self.bookmark(),
            Action::Revert => self.revert(),
            Action::Snapshot(name) => self.snapshot(&name),
            Action::Restore(name) => self.restore(&name),
            Action::Hint => self.next_hint(),
            Action::Why => self.why(),
            Action::TakeHint => self.take_hint(),
            Action::ApplyHint => self.apply_hint(),
            Action::NextStep => self.next_step(),
            Action::Check => self.ask(Question::Check),
            Action::Rewind => {
                let old_values = |changes: &Move| changes.iter().map(|&(square, old)| (square, old.value)).collect();
                self.ask(Question::Rewind(self.board().history().past().iter().map(old_values).collect()))
            }
            Action::Edit => self.edit(),
            steering => {
                self.steer(&steering);
                Ok(())
            }
        }
    }

    fn check_fit(&self, action: &Action) -> Reply {
        let layout = self.layout();
        let fits = match action {
            Action::Cursor(square) | Action::Include(square) | Action::Toggle(square) | Action::Click(square) => {
                square.is_in(layout)
            }
            Action::Choose(symbol) | Action::Press(symbol) => symbol.index() < self.pad_symbols().count(),
            Action::Use(Tool::Layer(index)) if *index >= layout.layers().len() => {
                return Err("this puzzle has no such layer".into());
            }
            Action::Write(squares, Entry::Value(value)) => squares.iter().all(|&square| value.fits(square, layout)),
            Action::Write(squares, Entry::Mark(marks) | Entry::MarkCorner(marks) | Entry::MarkColour(marks, _)) => {
                squares.is_in(layout) && marks.fits(Square::new(0), layout)
            }
            Action::Write(squares, _) => squares.is_in(layout),
            _ => true,
        };
        if fits { Ok(()) } else { Err("this puzzle has no such square or symbol".into()) }
    }

    fn cancel(&mut self) -> Reply {
        if self.jobs.asked.take().is_some() {
            self.tell("Cancelled.");
        } else if self.is_paused {
            return self.dispatch(Action::Pause);
        } else if std::mem::take(&mut self.typed).is_empty() {
            self.passed.clear();
            if self.hint.take().is_none() && !self.cursor.deselect() {
                self.abandon_draft();
            }
        }
        Ok(())
    }

    fn finish(&mut self, done: Done) -> Reply {
        let slots = [&mut self.jobs.asked, &mut self.jobs.rating, &mut self.jobs.errors, &mut self.jobs.ending];
        let Some(slot) = slots.into_iter().find(|slot| slot.iter().any(|job| job.id == done.id)) else { return Ok(()) };
        let job = slot.take_if(|job| job.checksum == done.checksum).ok_or("that result is for another game")?;
        let finding = done.finding.and_then(|finding| {
            let is_possible = job.task.could_find(&finding, self.puzzle());
            is_possible.then_some(finding).ok_or(DAMAGED.into())
        });
        match (finding, &*job.task) {
            (Ok(Finding::Generated(made)), _) => {
                let Made { puzzle, heading, level, marks } = *made;
                let puzzle = puzzle.build(&self.loader).map_err(|error| error.to_string())?;
                if !(heading.lesson.is_in(puzzle.layout()) && marks.iter().all(|marks| fills(marks, puzzle.layout()))) {
                    return Err(DAMAGED.into());
                }
                let mut play = Playthrough::new(puzzle, heading);
                play.record(Record::Rated(level));
                self.start_new(play, marks);
            }
            (Ok(Finding::Rated(solutions, level)), _) => self.note_rating(solutions, level),
            (Ok(Finding::Hint(mistakes, step)), Task::Advise { question, .. }) => {
                self.give_hint(question, &mistakes, step.map(received))
            }
            (Ok(Finding::Mismarked(square)), Task::Advise { question, .. }) => {
                self.give_hint_of_marks(question, square)
            }
            (Ok(Finding::Hint(..) | Finding::Mismarked(_)), _) => return Err(DAMAGED.into()),
            (Ok(Finding::Placement(step)), _) => return self.take_placement(step),
            (Ok(Finding::Checked(mistakes, mismarked)), _) => self.report(&mistakes, &mismarked),
            (Ok(Finding::Rewind(mistakes, count)), _) => self.rewind(&mistakes, count),
            (Ok(Finding::Completed(can_be_completed)), _) => self.note_ending(can_be_completed),
            (Err(reason), Task::Complete(..)) => {
                self.say(Tone::Warning, format!("It is not known whether the rest can be completed: {reason}."));
            }
            (Ok(Finding::Faults(faults)), _) => {
                let variant = self.play.puzzle().variant();
                self.analysis.add(variant, faults, "following on from here, ");
                self.warn_of_problems(&[]);
            }
            (Err(reason), Task::Generate(..)) => return Err(reason),
            (Err(reason), Task::Advise { .. }) => return Err(format!("no answer was found: {reason}")),
            (Err(reason), Task::Rate(_)) => {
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

/// A step may have come from another process, so its words are made safe, and it loses what could not have travelled.
fn received(mut step: Box<Step>) -> Box<Step> {
    let Step { title, text, look, nudge, uses, reasons, .. } = &mut *step;
    for words in [title, text, look, nudge].into_iter().chain(uses.iter_mut().map(|premise| &mut premise.name)) {
        *words = printable(words).into_owned();
    }
    reasons.clear();
    step
}
