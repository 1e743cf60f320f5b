//! A hint as the game keeps it, and the part of it that is on show.

use super::Preference;
use crate::layout::{Layout, Square};
use crate::logic::{Candidate, Step};
use crate::render::shading::Shading;
use crate::symbols::SymbolSet;
use crate::words;

/// The names of some squares, or of the first dozen.
pub fn few_names(layout: &Layout, squares: &[Square]) -> String {
    const MAX_NAMED: usize = 12;
    let names = squares.iter().take(MAX_NAMED).map(|&square| layout.name(square).to_string());
    words::list(names.chain((squares.len() > MAX_NAMED).then(|| "more".into())), "and")
}

/// What a hint is about.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A wrong value.
    Mistake(Square),
    /// A square whose marks leave out its answer.
    Marks(Square),
    Step(Box<Step>),
}

/// A hint, and how far it has been shown.
#[derive(Clone, Debug)]
pub struct ShownHint {
    pub subject: Subject,
    /// The unknowns that it changes. Like the lists after it, it has the squares under them too.
    targets: Vec<Square>,
    /// What the reasoning rests on.
    pattern: Vec<Square>,
    /// Where to look first, and then the units and clues that the step uses.
    areas: [Vec<Square>; 2],
    /// The stages that the options allow, each with its words.
    pub stages: Vec<(Preference, Vec<String>)>,
    pub shown: usize,
}

/// The part that a square plays in the hint on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintRole {
    /// It is where to look, or is in a unit or a clue that the step uses.
    Area,
    /// The reasoning rests on it.
    Pattern,
    /// It is the square to fill or to mend, or one that loses candidates.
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
    /// The move that it ends in. A step may only remove candidates.
    pub placement: Option<Candidate>,
    /// The square to scroll into view: the one to fill, or else the first of those to look at.
    pub focus: Option<Square>,
    /// The whole step, once it is shown, to draw with [`Diagram::with_step`](crate::print::Diagram::with_step).
    pub step: Option<Step>,
    /// Whether enough is shown for [`Action::ApplyHint`](super::Action::ApplyHint).
    pub can_apply: bool,
}

/// The candidates of one square that the hint on show speaks of, for a front end that draws its own pencil marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HintMarks {
    /// Those that the reasoning rests on.
    pub pattern: SymbolSet,
    /// Those of the pattern that a chain's strong link leads to: they hold if the one before does not.
    pub holding: SymbolSet,
    /// Those that it rules out, and for a hidden single its symbol where that is blocked.
    pub removed: SymbolSet,
    /// Those that earlier steps ruled out, which the player went past and did not write down.
    pub passed: SymbolSet,
}

impl ShownHint {
    pub fn new(layout: &Layout, subject: Subject, stages: Vec<(Preference, Vec<String>)>) -> Self {
        let squares = |candidates: &[Candidate]| Vec::from_iter(candidates.iter().map(|each| each.square));
        let [targets, pattern, first, later] = match &subject {
            &(Subject::Mistake(square) | Subject::Marks(square)) => [vec![square], vec![], vec![], vec![]],
            Subject::Step(step) => {
                let targets = step.place.map_or_else(|| squares(&step.remove), |placed| vec![placed.square]);
                let blockers = step.blockers.iter().map(|blocker| blocker.placed.square);
                let Shading { units, focus } = Shading::of(step, layout);
                let pattern = blockers.chain(squares(&step.pattern)).collect();
                [targets, pattern, step.area.clone(), [units.concat(), focus].concat()]
            }
        }
        .map(|all| all.iter().flat_map(|&square| layout.squares_under(square)).chain(all.iter().copied()).collect());
        Self { subject, targets, pattern, areas: [first, later], stages, shown: 0 }
    }

    pub fn step(&self) -> Option<&Step> {
        if let Subject::Step(step) = &self.subject { Some(step) } else { None }
    }

    /// The unknown to fill or to mend, if it has been pointed at.
    pub fn target(&self) -> Option<Square> {
        let target = match &self.subject {
            Subject::Mistake(square) | Subject::Marks(square) => *square,
            Subject::Step(step) => step.place.or(step.remove.first().copied())?.square,
        };
        (self.role(target) == Some(HintRole::Target)).then_some(target)
    }

    /// Whether a change to the pencil marks could make it stale.
    pub fn reads_marks(&self) -> bool {
        matches!(self.subject, Subject::Marks(_)) || self.step().is_some_and(|step| step.place.is_none())
    }

    pub fn shows(&self, stage: Preference) -> bool {
        self.stages[..self.shown].iter().any(|(shown, _)| *shown == stage)
    }

    /// Whether it has said what to do.
    pub fn is_revealed(&self) -> bool {
        self.shows(Preference::HintValue) || (self.step().is_none() && self.shows(Preference::HintPosition))
    }

    pub fn role(&self, square: Square) -> Option<HintRole> {
        let has_value = self.shows(Preference::HintValue);
        if self.targets.contains(&square) && (has_value || self.shows(Preference::HintPosition)) {
            return Some(HintRole::Target);
        }
        if has_value && self.pattern.contains(&square) {
            return Some(HintRole::Pattern);
        }
        let is_pointed_at = has_value || self.shows(Preference::HintMessage);
        (is_pointed_at && self.areas[usize::from(has_value)].contains(&square)).then_some(HintRole::Area)
    }

    pub fn marks(&self, square: Square, passed: &[Candidate]) -> HintMarks {
        let here = |all: &[Candidate]| -> SymbolSet {
            all.iter().filter(|each| each.square == square).map(|each| each.symbol).collect()
        };
        let mut marks = HintMarks { passed: here(passed), ..HintMarks::default() };
        let Some(step) = self.step().filter(|_| self.shows(Preference::HintValue)) else { return marks };
        (marks.pattern, marks.removed) = (here(&step.pattern), here(&step.remove));
        step.links.iter().filter(|link| link.is_strong).for_each(|link| marks.holding |= here(&link.to));
        let is_other = step.place.is_some_and(|placed| placed.square != square);
        let blockers = step.blockers.iter().filter(|blocker| is_other && blocker.blocked == square);
        blockers.for_each(|blocker| marks.removed.insert(blocker.placed.symbol));
        marks
    }

    pub fn view(&self) -> HintView {
        let step = self.step().filter(|_| self.shows(Preference::HintValue));
        let area = self.areas[0].iter().copied().min().filter(|_| self.shows(Preference::HintMessage));
        HintView {
            focus: self.target().and(self.targets.first().copied()).or(area),
            lines: self.stages[..self.shown].iter().flat_map(|(_, lines)| lines.clone()).collect(),
            more: self.shown < self.stages.len(),
            pattern: step.map(|step| step.pattern.clone()).unwrap_or_default(),
            remove: step.map(|step| step.remove.clone()).unwrap_or_default(),
            placement: step.and_then(|step| step.place),
            step: step.cloned(),
            can_apply: self.is_revealed(),
        }
    }
}
