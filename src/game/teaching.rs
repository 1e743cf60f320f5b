//! The tutorial, and practice. How far a lesson has come is read from the board, so undo and saving need know nothing.

use super::heading::Heading;
use super::lesson::{Effect, Lesson};
use super::practice::practice_task;
use super::save::Record;
use super::syllabus::{SYLLABUS, Stage};
use super::{Entry, Game, Playthrough, Preference};
use crate::layout::Square;
use crate::logic::{Level, Technique};
use crate::puzzle::Loader;
use crate::symbols::SymbolSet;

/// What a lesson asks for now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LessonView {
    /// What to see and to do, in words that name no key.
    pub text: String,
    /// The squares that it points at.
    pub squares: Vec<Square>,
    /// What to write there, so that a front end can say how.
    pub entry: Option<Entry>,
}

impl Game {
    pub(super) fn start_tutorial(&mut self) {
        let (tutorial, loader) = (&SYLLABUS.tutorial, Loader::new());
        let puzzle = loader.parse(&tutorial.puzzle).expect("the tutorial's puzzle is valid");
        let heading =
            Heading { title: tutorial.title.clone(), lesson: Some(Lesson::Tutorial), ..Heading::of(&puzzle, &loader) };
        let mut play = Playthrough::new(puzzle, heading);
        play.record(Record::Rated(Level::ALL[0]));
        self.start(play);
    }

    /// What the tutorial, or practice, asks for now.
    pub fn lesson(&self) -> Option<LessonView> {
        let is_shown = !(self.is_paused || self.is_editing() || self.is_solved());
        let text = match self.play.heading.lesson.as_ref().filter(|_| is_shown)? {
            Lesson::Tutorial => match SYLLABUS.tutorial.stages.iter().find_map(|stage| self.unless_done(stage)) {
                None => SYLLABUS.tutorial.ending.clone(),
                stage => return stage,
            },
            Lesson::Practice { technique, .. } if self.practising().is_none() => {
                format!("That is the step: {}. Play on, or ask for another.", technique.title())
            }
            Lesson::Practice { technique, step, .. } => {
                let task = match step.place {
                    Some(_) => "fill the square",
                    None if self.options.is_on(Preference::Pencil) => "remove the centre marks that it rules out",
                    None => "switch pencil marks on in the options to see its candidates",
                };
                format!("{} A hint shows it.", practice_task(*technique, task))
            }
        };
        Some(LessonView { text, ..LessonView::default() })
    }

    /// The technique that is being practised, until a step of it has been taken.
    pub(super) fn practising(&self) -> Option<Technique> {
        let Some(Lesson::Practice { technique, step, others }) = &self.play.heading.lesson else { return None };
        (![step].into_iter().chain(others).any(|step| self.has_taken(step))).then_some(*technique)
    }

    fn has_taken(&self, Effect { place, remove }: &Effect) -> bool {
        let contents = |square| self.play.board.contents(square);
        let is_placed = place.iter().all(|&(square, symbol)| contents(square).value == Some(symbol));
        let is_removed = remove.iter().all(|&(square, symbol)| {
            let left = contents(square).value.map_or(contents(square).centre, SymbolSet::only);
            !left.is_empty() && !left.contains(symbol)
        });
        is_placed && is_removed
    }

    fn unless_done(&self, stage: &Stage) -> Option<LessonView> {
        let (layout, symbols) = (self.layout(), self.layout().symbols());
        let squares: Vec<Square> = stage.squares.iter().filter_map(|name| layout.square_named(name).ok()).collect();
        let set = |names: &[String]| names.iter().filter_map(|name| symbols.named(name)).collect::<SymbolSet>();
        let (value, centre, corner) =
            (stage.value.as_ref().and_then(|name| symbols.named(name)), set(&stage.centre), set(&stage.corner));
        let is_done = squares.iter().all(|&square| {
            let (contents, candidates) = (self.board().contents(square), self.board().candidates()[square.index()]);
            match value {
                Some(_) => contents.value == value,
                // A later value may have replaced the marks, or erased them.
                None if contents.value.is_some() || !self.options.is_on(Preference::Pencil) => true,
                None => (((centre - contents.centre) | (corner - contents.corner)) & candidates).is_empty(),
            }
        });
        let entry = match value {
            Some(_) => Entry::Value(value),
            None if corner.is_empty() => Entry::Mark(centre),
            None => Entry::MarkCorner(corner),
        };
        (!is_done).then(|| LessonView { text: stage.text.clone(), squares, entry: Some(entry) })
    }
}
