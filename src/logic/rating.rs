//! A puzzle's score: its hardest step, raised for easy puzzles by how much searching their steps take.

use super::deduction::Deduction;
use super::score::{Level, Score};
use super::technique::Technique;
use super::techniques::singles;
use super::walk::{Round, Walk};
use crate::budget::Stopped;

/// How hard a puzzle is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// On Sudoku Explainer's scale.
    pub score: Score,
    /// The level that the score falls in.
    pub level: Level,
    /// The technique of the hardest step.
    pub hardest: Technique,
    /// Each technique that the rating's path used, with its number of steps.
    pub techniques: Vec<(Technique, usize)>,
}

/// A rating, or the reason that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rated {
    /// The puzzle has one solution.
    Unique(Rating),
    /// It has none.
    NoSolution,
    /// It has several.
    Multiple,
}

impl Rated {
    /// The rating, if the puzzle has one solution.
    pub fn rating(self) -> Option<Rating> {
        if let Self::Unique(rating) = self { Some(rating) } else { None }
    }
}

/// The effort that scores 1.1, the factor in effort for each further tenth, and the most that effort alone can score.
const EFFORT_AT_LOWEST: f64 = 1.2;
const EFFORT_PER_TENTH: f64 = 1.15;
const MOST_FROM_EFFORT: Score = Score(25);

/// The effort of finding one step: greater with more of the board empty, with fewer moves on offer, and for a move that
/// scanning a region does not show.
fn effort(step: &Deduction, round: &Round) -> f64 {
    let obscurity = match step.place {
        Some(_) if step.difficulty >= singles::NAKED.1 => 6.0,
        Some(_) if step.difficulty >= singles::IN_LINE.1 => 2.0,
        Some(_) => 1.0,
        None => 0.5,
    };
    obscurity * round.emptiness / (1 + round.on_offer) as f64
}

/// The smallest boards are for children, whose every puzzle would else score alike. So their effort counts for more.
fn effort_scale(square_count: usize) -> f64 {
    let smallness = (36.0 / square_count.max(16) as f64).max(1.0);
    smallness * smallness
}

fn score_for(effort: f64) -> Score {
    let marks = std::iter::successors(Some(EFFORT_AT_LOWEST), |mark| Some(mark * EFFORT_PER_TENTH));
    Score::LOWEST.plus(marks.take_while(|&mark| mark <= effort).count()).min(MOST_FROM_EFFORT)
}

/// Walks to the end, and rates the path if it solves the puzzle.
pub fn rate(walk: &mut Walk) -> Result<Option<Rating>, Stopped> {
    let mut counts = [0; Technique::ALL.len()];
    let mut hardest = (Score::LOWEST, Technique::LastInUnit);
    let mut total = 0.0;
    while walk.advance(|step, round| {
        counts[step.technique as usize] += 1;
        hardest = hardest.max((step.difficulty, step.technique));
        total += effort(&step, round);
    })? {}
    Ok(walk.is_solved().then(|| {
        let score = hardest.0.max(score_for(total * effort_scale(walk.grid.filled.len())));
        let techniques = Technique::ALL.iter().copied().zip(counts).filter(|&(_, count)| count > 0).collect();
        Rating { score, level: score.level(), hardest: hardest.1, techniques }
    }))
}
