//! Hints in stages, and checks for mistakes.

use super::job::{Question, Task};
use super::mistakes::Audit;
use super::play::Record;
use super::{Action, Entry, Event, Game, Page, Preference, Reply, Sound, Tone};
use crate::board::Command;
use crate::layout::Square;
use crate::logic::{Candidate, Hint};
use crate::words::{self, counted};

const CLASH: &str =
    "Each of your entries is in some solution, but no solution has them all. Rewind goes back to where one did.";
const UNSOLVABLE: &str = "This puzzle has no solution, whatever is entered.";

/// A hint, and how far it has been shown.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The square that it is about, with the symbol to place there, or the wrong one that is there.
    target: Candidate,
    /// None for a mistake.
    step: Option<Box<Hint>>,
    /// The stages that the options allow, each with its words.
    stages: Vec<(Preference, Vec<String>)>,
    shown: usize,
}

/// The part that a square plays in the hint on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintRole {
    /// It is where to look.
    Area,
    /// The reasoning rests on it.
    Pattern,
    /// It is the square to fill, or to mend.
    Target,
}

/// As much of a hint as has been asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HintView {
    /// The words of every stage so far.
    pub lines: Vec<String>,
    /// Whether there is another stage.
    pub more: bool,
    /// The candidates that the reasoning rests on.
    pub pattern: Vec<Candidate>,
    /// The candidates that it removes.
    pub remove: Vec<Candidate>,
    /// The move that it ends in.
    pub placement: Option<Candidate>,
}

impl Advice {
    fn shows(&self, stage: Preference) -> bool {
        self.stages[..self.shown].iter().any(|(shown, _)| *shown == stage)
    }

    pub fn role(&self, square: Square) -> Option<HintRole> {
        let has_value = self.shows(Preference::HintValue);
        if square == self.target.square && (has_value || self.shows(Preference::HintPosition)) {
            return Some(HintRole::Target);
        }
        let hint = self.step.as_ref()?;
        if has_value && hint.steps.iter().any(|step| step.squares.contains(&square)) {
            return Some(HintRole::Pattern);
        }
        (self.shows(Preference::HintMessage) && hint.area.contains(&square)).then_some(HintRole::Area)
    }

    pub fn view(&self) -> HintView {
        let hint = self.step.as_ref().filter(|_| self.shows(Preference::HintValue));
        let steps = || hint.iter().flat_map(|hint| &hint.steps);
        HintView {
            lines: self.stages[..self.shown].iter().flat_map(|(_, lines)| lines.clone()).collect(),
            more: self.shown < self.stages.len(),
            pattern: steps().flat_map(|step| step.pattern.clone()).collect(),
            remove: steps().flat_map(|step| step.remove.clone()).collect(),
            placement: hint.map(|_| self.target),
        }
    }
}

impl Game {
    pub(super) fn ask(&mut self, question: Question) -> Reply {
        if self.is_editing() {
            return Err("leave edit mode first".into());
        }
        if self.is_solved() {
            return Err("the puzzle is finished".into());
        }
        let (puzzle, values) = (self.puzzle().clone(), self.board().values().to_vec());
        self.jobs.asked = self.jobs.next(Task::Advise { puzzle, solutions: self.solutions.clone(), values, question });
        Ok(())
    }

    pub(super) fn next_hint(&mut self) -> Reply {
        match &self.advice {
            Some(advice) => self.show_stages(advice.shown + 1),
            None if Page::Hints.preferences().any(|stage| self.options.is_on(stage)) => {
                return self.ask(Question::Hint);
            }
            None => return Err("hints are switched off in the options".into()),
        }
        Ok(())
    }

    pub(super) fn why(&mut self) -> Reply {
        let stages = &self.advice.as_ref().ok_or("ask for a hint first")?.stages;
        let index = stages.iter().position(|(stage, _)| *stage == Preference::HintReasons);
        self.show_stages(index.ok_or("the reasons for hints are switched off in the options")? + 1);
        Ok(())
    }

    /// Shows the stages up to this one, or the last again.
    fn show_stages(&mut self, count: usize) {
        if let Some(advice) = &mut self.advice {
            let count = count.min(advice.stages.len());
            let fresh = &advice.stages[advice.shown.min(count.saturating_sub(1))..count];
            self.events.push(Event::Hinted(fresh.iter().flat_map(|(_, lines)| lines.clone()).collect()));
            advice.shown = advice.shown.max(count);
            let target = advice.target.square;
            if advice.role(target) == Some(HintRole::Target) {
                self.cursor.steer(&Action::Cursor(target), self.play.board.layout());
            }
        }
    }

    pub(super) fn take_hint(&mut self) -> Reply {
        let is_plain = |advice: &&Advice| {
            advice.shows(Preference::HintValue) || (advice.step.is_none() && advice.shows(Preference::HintPosition))
        };
        let advice = self.advice.as_ref().filter(is_plain).ok_or("ask for hints until one shows its value")?;
        self.write(vec![advice.target.square], Entry::Value(advice.step.as_ref().map(|_| advice.target.symbol)))
    }

    pub(super) fn give_hint(&mut self, audit: Audit, step: Option<Box<Hint>>) {
        let layout = self.layout();
        let named = |target: Candidate| (layout.position(target.square), layout.symbols().name(target.symbol));
        let (target, words) = match (self.first_mistake(&audit), &step) {
            (Some(target), _) => {
                let (square, symbol) = named(target);
                let objections = self.board().objections(&[target.square], target.symbol);
                let reason =
                    objections.first().map_or("The rest of the puzzle cannot be filled in around it.".into(), |text| {
                        words::sentence(text)
                    });
                let message = "There is a mistake on the board, to be mended first.".to_owned();
                let value = format!("{square} is not {symbol}: erase it, or rewind to before it.");
                (target, [vec![message], vec![format!("The mistake is at {square}.")], vec![value], vec![reason]])
            }
            (None, Some(hint)) => {
                let (square, symbol) = named(hint.placement);
                let steps = (1..).zip(&hint.steps).map(|(number, step)| match hint.steps.len() {
                    1 => format!("{}: {}", words::capitalised(&step.title), step.text),
                    _ => format!("Step {number}, {}: {}", step.title, step.text),
                });
                let value = steps.chain([format!("Put {symbol} in {square}.")]).collect();
                let message = vec![format!("{} {}", hint.look, hint.nudge)];
                (hint.placement, [message, vec![format!("The square to fill is {square}.")], value, self.reasons(hint)])
            }
            (None, None) => {
                let text = match audit {
                    Audit::Clash => CLASH,
                    Audit::Unsolvable => UNSOLVABLE,
                    _ => "There is no hint: logic fixes no square here, as there is more than one way to go on.",
                };
                self.say(Tone::Warning, text);
                return self.sound(Sound::HintNone);
            }
        };
        let stages = Page::Hints.preferences().zip(words).filter(|(stage, _)| self.options.is_on(*stage)).collect();
        self.advice = Some(Advice { target, step, stages, shown: 0 });
        self.play.record(Record::Hint);
        self.show_stages(1);
        self.sound(Sound::HintFound);
    }

    /// Where no other place needs ruling out, the other values are.
    fn reasons(&self, hint: &Hint) -> Vec<String> {
        let (layout, Candidate { square, symbol }) = (self.layout(), hint.placement);
        let reason = |other| {
            let reason = self.board().exclusion(square, other)?;
            Some(format!("{} cannot be {}: {reason}.", layout.position(square), layout.symbols().name(other)))
        };
        let others = layout.symbols().iter().filter(|&other| other != symbol);
        if hint.reasons.is_empty() { others.filter_map(reason).collect() } else { hint.reasons.clone() }
    }

    /// The wrong entry that has stood longest.
    fn first_mistake(&self, audit: &Audit) -> Option<Candidate> {
        let Audit::Wrong(squares) = audit else { return None };
        let (values, mut unmet) = (self.board().values(), self.layout().set_of(squares.iter().copied()));
        let mut oldest = *squares.first()?;
        for &(square, old) in self.board().history().past().iter().rev().flatten() {
            if unmet.contains(square.index()) && old.value != values[square.index()] {
                unmet.remove(square.index());
                oldest = square;
            }
        }
        Some(Candidate { square: oldest, symbol: values[oldest.index()]? })
    }

    pub(super) fn report(&mut self, audit: &Audit) {
        const MAX_NAMED: usize = 12;
        self.play.record(Record::Check);
        let text = match audit {
            Audit::Sound => return self.say(Tone::Good, "No mistakes so far."),
            Audit::Clash => CLASH.to_owned(),
            Audit::Unsolvable => UNSOLVABLE.to_owned(),
            Audit::Wrong(squares) => {
                let values = self.play.board.values();
                self.mistakes = squares.iter().filter_map(|&square| Some((square, values[square.index()]?))).collect();
                let names = squares.iter().take(MAX_NAMED).map(|&square| self.layout().position(square).to_string());
                let names = words::list(names.chain((squares.len() > MAX_NAMED).then(|| "more".into())), "and");
                format!("{}, at {names}. Rewind goes back to before the first.", counted(squares.len(), "mistake"))
            }
        };
        self.say(Tone::Warning, text);
        self.sound(Sound::Error);
    }

    pub(super) fn rewind(&mut self, audit: &Audit, count: usize) {
        let first = self.first_mistake(audit).map(|first| format!(" at {}", self.layout().position(first.square)));
        self.play.record(Record::Check);
        self.command(Command::Undo(count));
        self.tell(format!("Went back {}, to before the mistake{}.", counted(count, "move"), first.unwrap_or_default()));
        self.announce_end();
    }
}
