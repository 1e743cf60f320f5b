//! A board's layers, and where their unknowns are.

use std::fmt;

use super::layer::{Extent, Layer, REGION};
use super::{Layout, Position, Square};
use crate::error::Error;
use crate::symbols::Symbols;
use crate::words::list;

impl Layout {
    /// The same board with these layers. Those of the answer come first.
    pub(crate) fn with_layers(mut self, mut layers: Vec<Layer>) -> Self {
        layers.sort_by_key(|layer| (layer.extent == Extent::Regions, layer.is_helper));
        let mut start = self.square_count();
        for layer in &mut layers {
            layer.range = start..start + self.size_of(&layer.extent);
            start = layer.range.end;
        }
        self.layers = layers;
        self
    }

    /// How many unknowns a layer of this extent has.
    pub(crate) fn size_of(&self, extent: &Extent) -> usize {
        match extent {
            Extent::Board | Extent::Regions => self.square_count(),
            Extent::Group { rows, columns } => rows * columns,
            Extent::Borders(pairs) => pairs.len(),
        }
    }

    /// The same board, on which the digits and the layers that `is_changed` picks all take these symbols.
    pub(crate) fn with_symbols(&self, symbols: &Symbols, is_changed: impl Fn(&Layer) -> bool) -> Self {
        let mut copy = Self { symbols: symbols.clone(), ..self.clone() };
        for layer in copy.layers.iter_mut().filter(|layer| is_changed(layer)) {
            (layer.symbols, layer.states, layer.fixed) = (symbols.clone(), Vec::new(), Vec::new());
        }
        copy
    }

    /// The layers of the answer, in the order in which a solution has them. Helpers are left out.
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..self.layers.partition_point(|layer| !layer.is_helper)]
    }

    /// The same, and then the helpers.
    pub(crate) fn all_layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Whether some layer is no part of the answer, so that only a search can tell whether a full filling holds.
    pub(crate) fn has_helpers(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_helper && layer.extent != Extent::Regions)
    }

    /// How many entries a solution has: one for each square, and then one for each unknown of each layer.
    pub fn answer_count(&self) -> usize {
        self.layers().last().map_or(self.square_count(), |last| last.range.end)
    }

    /// The squares of the board, and then the unknowns of each layer of the answer.
    pub fn answer(&self) -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator + Clone + use<> {
        (0..self.answer_count()).map(Square::new)
    }

    /// How many squares have a name, those of helpers included.
    pub(crate) fn named_count(&self) -> usize {
        self.layers.last().map_or(self.square_count(), |last| last.range.end)
    }

    /// The layer that a square is an unknown of. A square of the board has none.
    #[inline]
    pub fn layer_of(&self, square: Square) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.range.contains(&square.index()))
    }

    /// What a square can hold: the board's symbols, or the values of its layer.
    #[inline]
    pub fn symbols_of(&self, square: Square) -> &Symbols {
        self.layer_of(square).map_or(&self.symbols, |layer| &layer.symbols)
    }

    /// The squares of the board at which an unknown stands: itself, the one under it, the two beside a border, or none.
    pub fn squares_under(&self, square: Square) -> Vec<Square> {
        let Some(layer) = self.layer_of(square) else { return vec![square] };
        match &layer.extent {
            Extent::Board | Extent::Regions => vec![Square::new(layer.place(square))],
            Extent::Group { .. } => Vec::new(),
            Extent::Borders(pairs) => pairs[layer.place(square)].into(),
        }
    }

    /// The square of the board under an unknown, if there is just one.
    pub(crate) fn base(&self, square: Square) -> Option<Square> {
        let Some(layer) = self.layer_of(square) else { return Some(square) };
        layer.covers_board().then(|| Square::new(layer.place(square)))
    }

    /// A square's name: `r1c4`, `r1c4.shade` in a layer, `total[2]` in a group, and `r1c4|r1c5` for a border.
    pub fn name(&self, square: Square) -> impl fmt::Display {
        fmt::from_fn(move |formatter| {
            let Some(layer) = self.layer_of(square) else {
                return fmt::Display::fmt(&self.position(square), formatter);
            };
            match &layer.extent {
                Extent::Board | Extent::Regions => write!(formatter, "{}.{}", self.position(square), layer.name),
                Extent::Group { .. } if layer.range.len() == 1 => formatter.write_str(&layer.name),
                Extent::Group { .. } => write!(formatter, "{}[{}]", layer.name, layer.place(square) + 1),
                Extent::Borders(pairs) => {
                    let [one, other] = pairs[layer.place(square)].map(|square| self.position(square));
                    write!(formatter, "{one}|{other}")
                }
            }
        })
    }

    /// The layer that cells and expressions call by this name.
    pub(crate) fn layer_named(&self, name: &str) -> Result<&Layer, Error> {
        let named = self.layers.iter().filter(|layer| !layer.is_borders());
        let is_meant = |layer: &&Layer| layer.name.replace('-', "_") == name.replace('-', "_");
        named.clone().find(is_meant).ok_or_else(|| {
            let names = named.map(|layer| layer.name.as_str());
            let help = match list(names.clone().map(|name| format!("`{name}`")), "and") {
                _ if name == REGION => "the rule `chaos` has the solver find the regions".to_owned(),
                known if known.is_empty() => format!("a line `[layers.{name}]` adds it"),
                known => format!("it has {known}, and a line `[layers.{name}]` adds another"),
            };
            Error::new(format!("this puzzle has no layer `{name}`")).with_help(help).suggesting(name, names)
        })
    }

    /// The unknown that a layer has at a square of the board, or at the square under an unknown of another layer.
    pub(crate) fn on_layer(&self, square: Square, layer: &Layer) -> Result<Square, Error> {
        match self.base(square) {
            Some(base) if layer.covers_board() => Ok(layer.at(base.index())),
            Some(_) => Err(Error::new(format!("`{}` is next to the board, and not on its squares", layer.name))
                .with_help(format!("its first unknown is `{}[1]`", layer.name))),
            None => {
                Err(Error::new(format!("`{}` is not on a square, so it has no `{}`", self.name(square), layer.name)))
            }
        }
    }

    /// The unknowns that a name stands for, unless it is that of plain squares.
    pub(super) fn unknowns_named(&self, name: &str) -> Option<Result<Vec<Square>, Error>> {
        if let Some((squares, layer)) = name.rsplit_once('.').filter(|(_, layer)| !layer.is_empty()) {
            let laid = |squares: Vec<Square>| {
                let layer = self.layer_named(layer)?;
                squares.into_iter().map(|square| self.on_layer(square, layer)).collect()
            };
            return Some(self.plain_squares_named(squares).and_then(laid));
        }
        if let Some((one, other)) = name.split_once('|').filter(|_| self.borders().is_some()) {
            return Some(self.border_named(one, other).map(|border| vec![border]));
        }
        let (group, number) = name.split_once('[').map_or((name, None), |(group, rest)| (group, Some(rest)));
        let layer = self.layers.iter().find(|layer| layer.name == group && layer.name != REGION)?;
        let Some(number) = number else { return Some(Ok(layer.squares().collect())) };
        let place = number.strip_suffix(']').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        Some(place.and_then(|place| layer.squares().nth(place)).map(|square| vec![square]).ok_or_else(|| {
            Error::new(format!("there is no `{name}`"))
                .with_help(format!("they run from `{group}[1]` to `{group}[{}]`", layer.range.len()))
        }))
    }

    /// [`Layout::position`], for a square that is not on the board.
    pub(super) fn position_in_layer(&self, square: Square) -> Option<Position> {
        let layer = self.layer_of(square)?;
        let place = layer.place(square);
        Some(match &layer.extent {
            Extent::Board | Extent::Regions => self.positions[place],
            Extent::Group { columns, .. } => Position::new(place / columns, place % columns),
            Extent::Borders(pairs) => self.positions[pairs[place][0].index()],
        })
    }

    /// The unknown of a layer at a position.
    pub(super) fn layer_square_at(&self, layer: &Layer, position: Position) -> Option<Square> {
        match layer.extent {
            Extent::Board | Extent::Regions => Some(layer.at(self.square_at(position)?.index())),
            Extent::Group { rows, columns } => (position.row < rows && position.column < columns)
                .then(|| layer.at(position.row * columns + position.column)),
            Extent::Borders(_) => None,
        }
    }
}
