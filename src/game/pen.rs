//! The lines that a player draws. Like colours, they mean nothing to the rules.

use super::{Direction, Game, PenStroke, Reply};
use crate::board::{PEN_LINES, PEN_SIDES};
use crate::layout::Square;

impl Game {
    /// Adds the strokes in one move, or takes them out if all are there.
    pub(super) fn draw(&mut self, strokes: &[PenStroke]) -> Reply {
        let kept = strokes.iter().map(|&stroke| self.kept_at(stroke)).collect::<Option<Vec<_>>>();
        let kept = kept.ok_or("the pen goes from a square of the board to one that touches it")?;
        let is_new = kept.iter().any(|&(square, bit)| self.board().contents(square).lines >> bit & 1 == 0);
        let squares: Vec<Square> = kept.iter().map(|&(square, _)| square).collect();
        self.annotate(&squares, |_, square, contents| {
            for (_, bit) in kept.iter().filter(|(holder, _)| *holder == square) {
                contents.lines = contents.lines & !(1 << bit) | u8::from(is_new) << bit;
            }
        })
    }

    /// The square that keeps a stroke, which is the first that it touches, and its bit there.
    fn kept_at(&self, stroke: PenStroke) -> Option<(Square, usize)> {
        let layout = self.layout();
        let on_board = |square: Square| (square.index() < layout.square_count()).then_some(square);
        match stroke {
            PenStroke::Line(one, other) => {
                let (first, last) = (one.min(other), on_board(one.max(other))?);
                let offset = layout.position(first).offset(layout.position(last));
                Some((first, PEN_LINES.iter().position(|&line| line == offset)?))
            }
            PenStroke::Side(square, direction) => {
                let side = [Direction::Up, Direction::Right, Direction::Down, Direction::Left]
                    .iter()
                    .position(|&known| known == direction)?;
                let beyond = layout.step(on_board(square)?, PEN_SIDES[side].0, PEN_SIDES[side].1);
                let (square, side) =
                    beyond.filter(|&next| next < square).map_or((square, side), |next| (next, side ^ 2));
                Some((square, PEN_LINES.len() + side))
            }
        }
    }
}
