//! Squares a chess move apart differ.

use super::{Counterpart, Plugin, Post, Rule, Violation};
use crate::layout::{Layout, Square};
use crate::symbols::Symbol;

pub const ANTI_KNIGHT: Plugin =
    Plugin::new("anti-knight", "Squares a knight's move apart hold different symbols.", &[], "true", |settings| {
        Ok(Box::new(Moves { piece: "knight", pairs: settings.layout().pairs_apart(1, 2) }))
    })
    .with_counterpart(|_| Some(Counterpart::Switches(vec!["antiknight"])));

pub const ANTI_KING: Plugin =
    Plugin::new("anti-king", "Squares a king's move apart hold different symbols.", &[], "true", |settings| {
        let layout = settings.layout();
        Ok(Box::new(Moves { piece: "king", pairs: [layout.pairs_apart(0, 1), layout.pairs_apart(1, 1)].concat() }))
    })
    .with_counterpart(|_| Some(Counterpart::Switches(vec!["antiking"])));

struct Moves {
    piece: &'static str,
    pairs: Vec<[Square; 2]>,
}

impl Rule for Moves {
    fn post(&self, post: &mut Post<'_>) {
        post.pairs(self.pairs.iter().copied(), |one, other| one != other);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let violation = |pair: &[Square; 2]| {
            let symbol = filling[pair[0].index()].filter(|&symbol| filling[pair[1].index()] == Some(symbol))?;
            let message = format!(
                "{} are a {}'s move apart, and both hold {}",
                layout.names(pair),
                self.piece,
                layout.symbols().name(symbol)
            );
            Some(Violation::new(message, *pair))
        };
        self.pairs.iter().filter_map(violation).collect()
    }

    fn describe(&self, _: &Layout) -> String {
        format!("Squares a {}'s move apart hold different symbols.", self.piece)
    }
}
