//! What a front end needs to lay out the tools and the pad.

use super::{Game, Tool};
use crate::symbols::Symbol;
use crate::words::capitalised;

/// The tools of the puzzle in play, and the keys of the one in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PadView {
    /// Each tool that is of use, with its name.
    pub tools: Vec<(Tool, String)>,
    /// Each symbol that the tool writes, with its name, or with its meaning where it is drawn: "shaded", "a star".
    pub keys: Vec<(Symbol, String)>,
    /// Whether a click, and [`Action::Apply`](super::Action::Apply), go through two values in turn.
    pub is_cycling: bool,
    /// Whether the tool draws the borders of regions. `Action::Apply` then joins the selected squares.
    pub is_drawing_borders: bool,
}

impl Game {
    /// The tools and the pad.
    pub fn pad_view(&self) -> PadView {
        let name = |tool| match tool {
            Tool::Pen => "Digit".to_owned(),
            Tool::Centre => "Centre".to_owned(),
            Tool::Corner => "Corner".to_owned(),
            Tool::Layer(index) if self.layout().layers()[index].is_borders() => "Regions".to_owned(),
            Tool::Layer(index) => capitalised(self.layout().layers()[index].name()),
        };
        let (symbols, look) = (self.pad_symbols(), self.pad_look());
        let key = |symbol| match self.layer().filter(|layer| !layer.states.is_empty()) {
            Some(layer) => layer.state(symbol),
            None if look.is_pictured() && look.of(symbol).text.is_empty() => look.of(symbol).in_words(),
            None => symbols.name(symbol).to_owned(),
        };
        PadView {
            tools: self.tools().into_iter().map(|tool| (tool, name(tool))).collect(),
            keys: look.turns().into_iter().map(|symbol| (symbol, key(symbol))).collect(),
            is_cycling: self.is_cycling(),
            is_drawing_borders: self.is_drawing_borders(),
        }
    }
}
