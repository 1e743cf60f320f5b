//! The game as a picture.

use super::{Colour, Game, HintRole, LastKind, SquareView};
use crate::board::Contents;
use crate::layout::Square;
use crate::render::picture::{Cell, Emphasis, Scene, Theme, Wash};

impl Game {
    /// The board with all that [`Game::view`] says of it, and the player's pen lines. A pause leaves no entries in it.
    pub fn scene(&self, theme: Theme) -> Scene {
        let layout = self.layout();
        let views: Vec<SquareView> = layout.answer().map(|square| self.view(square)).collect();
        let step = self.hint().and_then(|hint| hint.step);
        let cell = |(square, view)| self.cell(square, view, step.is_some());
        let mut cells: Vec<Cell> = layout.answer().zip(&views).map(cell).collect();
        // What is wrong in a layer shows in the squares under it.
        for square in layout.answer().skip(layout.square_count()) {
            let Cell { wash: wash @ Some(Wash::Fault), sign, .. } = cells[square.index()] else { continue };
            for under in layout.squares_under(square) {
                cells[under.index()] = Cell { wash, sign, ..cells[under.index()] };
            }
        }
        let views = &views;
        let those = |test: fn(&SquareView) -> bool| layout.answer().filter(move |square| test(&views[square.index()]));
        let lesson = self.lesson().into_iter().flat_map(|lesson| lesson.squares);
        let noted: Vec<Square> =
            those(|view| view.hint == Some(HintRole::Target)).filter(|_| step.is_none()).chain(lesson).collect();
        Scene::in_play(self.puzzle(), &cells, step.as_ref(), theme)
            .with(&Vec::from_iter(those(|view| view.selected)), Emphasis::Selected)
            .with(&noted, Emphasis::Noted)
    }

    /// A step that is shown has its own shading.
    fn cell(&self, square: Square, view: &SquareView, shows_step: bool) -> Cell {
        let kept = if self.is_paused { Contents::default() } else { self.board().contents(square) };
        let (wash, sign) = match view.last {
            _ if view.mistake => (Some(Wash::Fault), Some('×')),
            _ if view.conflict => (Some(Wash::Fault), Some('!')),
            _ if view.dead => (Some(Wash::Fault), Some('#')),
            _ if view.hint.is_some() && !shows_step => (Some(Wash::Hint), None),
            Some(last) => {
                let (colour, sign) = match last.kind {
                    LastKind::Square => (3, '='),
                    LastKind::Symbol => (4, '$'),
                    LastKind::OnlyPlace => (6, '^'),
                    LastKind::OnlySymbol => (1, '&'),
                };
                (Some(if last.stressed { Wash::Equal } else { Wash::Coloured(Colour::ALL[colour]) }), Some(sign))
            }
            _ if view.starved => (Some(Wash::Unit), Some('~')),
            _ if view.could_hold_pad => (Some(Wash::Selected), Some('+')),
            _ if view.selected => (Some(Wash::Selected), None),
            _ if view.holds_pad || (view.equal.is_some() && view.value.is_some()) => (Some(Wash::Equal), None),
            _ => (view.in_unit.then_some(Wash::Unit), None),
        };
        Cell {
            contents: Contents { centre: view.pencil - self.hint_marks(square).passed, corner: view.corner, ..kept },
            is_given: view.given,
            is_fogged: view.fogged,
            wash,
            sign,
            suggestion: view.last.and_then(|last| last.symbol),
            stressed: view.equal,
        }
    }
}
