//! A hint: one step from where the player is, in stages, and the ways to act on it.

use itertools::Itertools;

use super::checks::{CLASH, UNSOLVABLE};
use super::mistakes::Mistakes;
use super::save::Record;
use super::shown_hint::{ShownHint, Subject};
use super::task::Question;
use super::wording::instruction;
use super::{Action, Entry, Event, Game, Page, Preference, Reply, Sound, Tone};
use crate::layout::Square;
use crate::logic::{Candidate, Step};
use crate::symbols::SymbolSet;
use crate::words::{self, counted};

impl Game {
    pub(super) fn next_hint(&mut self) -> Reply {
        match &self.hint {
            Some(hint) => self.show_stages(hint.shown + 1),
            None if Page::Hints.preferences().any(|stage| self.options.is_on(stage)) => {
                return self.ask(self.practising().map_or(Question::Hint, Question::Practice));
            }
            None => return Err("hints are switched off in the options".into()),
        }
        Ok(())
    }

    pub(super) fn why(&mut self) -> Reply {
        let count = self.hint.as_ref().ok_or("ask for a hint first")?.stages.len();
        if !self.options.is_on(Preference::HintReasons) {
            return Err("the reasons for hints are switched off in the options".into());
        }
        self.show_stages(count);
        Ok(())
    }

    /// Shows the stages up to this one, or the last again.
    fn show_stages(&mut self, count: usize) {
        if let Some(hint) = &mut self.hint {
            let count = count.min(hint.stages.len());
            let fresh = &hint.stages[hint.shown.min(count.saturating_sub(1))..count];
            self.events.push(Event::Hinted(fresh.iter().flat_map(|(_, lines)| lines.clone()).collect()));
            hint.shown = hint.shown.max(count);
            hint.target().into_iter().for_each(|target| self.steer(&Action::Cursor(target)));
        }
    }

    fn revealed(&self) -> Result<Subject, String> {
        let hint = self.hint.as_ref().filter(|hint| hint.is_revealed());
        Ok(hint.ok_or("ask for hints until one shows its value")?.subject.clone())
    }

    /// Fills a square: the hint's own, or if it only rules out candidates, the next that can be worked out.
    pub(super) fn take_hint(&mut self) -> Reply {
        match self.revealed()? {
            Subject::Step(step) if step.place.is_none() && self.practising().is_none() => self.ask(Question::Placement),
            _ => self.apply_hint(),
        }
    }

    /// Does what the hint shows, and no more.
    pub(super) fn apply_hint(&mut self) -> Reply {
        match self.revealed()? {
            Subject::Mistake(square) => self.write(vec![square], Entry::Value(None)),
            Subject::Marks(square) => self.annotate(&[square], |game, square, contents| {
                contents.centre |= game.board().candidates()[square.index()];
            }),
            Subject::Step(step) if step.place.is_none() => self.rule_out(&step.remove),
            Subject::Step(step) => self.place(&step),
        }
    }

    /// Goes on to the step after the one on show. What that one rules out is remembered, and what it places is placed.
    pub(super) fn next_step(&mut self) -> Reply {
        let Subject::Step(step) = self.revealed()? else { return Err("mend the mistake first".into()) };
        let is_new_hint = step.place.is_some();
        if is_new_hint {
            self.place(&step)?;
        }
        self.passed.extend(&step.remove);
        self.hint = None;
        if self.is_solved() || self.jobs.ending.is_some() { Ok(()) } else { self.ask(Question::Step { is_new_hint }) }
    }

    fn place(&mut self, step: &Step) -> Reply {
        let (placed, passed) = (step.placed().collect_vec(), self.passed.clone());
        placed.iter().try_for_each(|place| self.changeable(&[place.square]).map(drop))?;
        self.write_values(&Vec::from_iter(placed.iter().map(|place| (place.square, Some(place.symbol)))))?;
        self.passed = passed.into_iter().filter(|lost| self.values()[lost.square.index()].is_none()).collect();
        Ok(())
    }

    /// Takes candidates out of the centre marks, with those that were passed, in one move. A square that has no marks
    /// gets its candidates first. What cannot be written down is remembered for the next hint.
    fn rule_out(&mut self, remove: &[Candidate]) -> Reply {
        let has_marks =
            |lost: &Candidate| self.options.is_on(Preference::Pencil) && self.need_board(&[lost.square]).is_ok();
        let (written, kept): (Vec<Candidate>, Vec<_>) = self.passed.iter().chain(remove).copied().partition(has_marks);
        let squares = written.iter().map(|lost| lost.square).sorted_unstable().dedup().collect_vec();
        self.annotate(&squares, |game, square, contents| {
            if contents.centre.is_empty() {
                contents.centre = game.board().candidates()[square.index()];
            }
            let lost: SymbolSet = written.iter().filter(|lost| lost.square == square).map(|lost| lost.symbol).collect();
            let left = contents.marks() - lost;
            contents.unmark(lost);
            // With no centre marks, the square would say nothing.
            if contents.centre.is_empty() {
                contents.centre = left;
            }
        })?;
        let text = match squares.len() {
            0 => "There are no marks to write that in, so the next hint goes on from here.".to_owned(),
            count => format!("Changed the centre marks of {}.", counted(count, "square")),
        };
        self.say(Tone::Plain, text);
        (self.hint, self.passed) = (None, kept);
        Ok(())
    }

    /// Makes the placement that a hint was taken on to.
    pub(super) fn take_placement(&mut self, step: Option<Box<Step>>) -> Reply {
        let step = step.ok_or("logic fills no square from here")?;
        let told = step.place.map(|placed| instruction(self.variant(), placed)).unwrap_or_default();
        self.say(Tone::Plain, format!("Further steps lead to this. {told}"));
        self.place(&step)
    }

    pub(super) fn give_hint(&mut self, question: &Question, mistakes: &Mistakes, step: Option<Box<Step>>) {
        if let Some(wrong) = self.first_mistake(mistakes) {
            return self.show_hint(question, Subject::Mistake(wrong.square), self.words_of_mistake(wrong));
        }
        if let Some(step) = step {
            let words = self.words_of_step(&step);
            return self.show_hint(question, Subject::Step(step), words);
        }
        let text = match mistakes {
            Mistakes::Clash => CLASH,
            Mistakes::Unsolvable => UNSOLVABLE,
            _ if let Some(text) = self.why_no_hint() => text,
            _ => "There is no hint: logic fixes no square here, as there is more than one way to go on.",
        };
        self.say(Tone::Warning, text);
        self.sound(Sound::HintNone);
    }

    pub(super) fn give_hint_of_marks(&mut self, question: &Question, square: Square) {
        self.show_hint(question, Subject::Marks(square), self.words_of_marks(square));
    }

    fn show_hint(&mut self, question: &Question, subject: Subject, words: [Vec<String>; 4]) {
        // The words may have come from another process.
        let words = words.map(|lines| lines.iter().map(|line| words::printable(line).into_owned()).collect());
        let is_wanted = |(stage, lines): &(Preference, Vec<String>)| self.options.is_on(*stage) && !lines.is_empty();
        let mut stages = Page::Hints.preferences().zip(words).filter(is_wanted).collect_vec();
        // A player who goes from step to step sees each whole, with no clues to it first.
        if matches!(question, Question::Step { .. }) && self.options.is_on(Preference::HintValue) {
            stages.retain(|(stage, _)| ![Preference::HintMessage, Preference::HintPosition].contains(stage));
        }
        self.hint = Some(ShownHint::new(self.layout(), subject, stages));
        if !matches!(question, Question::Step { is_new_hint: false }) {
            self.play.record(Record::Hint);
        }
        self.show_stages(1);
        self.sound(Sound::HintFound);
    }
}
