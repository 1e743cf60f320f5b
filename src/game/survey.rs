//! What can be read off the candidates: lasts, errors, and what is complete.

use std::sync::Arc;

use super::{Options, Preference};
use crate::board::Board;
use crate::graph::ConstraintId;
use crate::layout::{Square, SquareSet};
use crate::puzzle::Variant;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::sentence;

/// The units that must hold every symbol.
pub struct FullUnits(pub Vec<(ConstraintId, Vec<Square>)>);

impl FullUnits {
    pub fn of(variant: &Variant) -> Arc<Self> {
        variant.compiled(|| {
            let full = variant.graph().units().filter(|(_, unit)| unit.len() == variant.layout().symbols().count());
            Self(full.map(|(id, unit)| (id, unit.to_vec())).collect())
        })
    }
}

/// The symbols that some squares have among their candidates, and those that only one of them has.
pub fn tally(squares: impl IntoIterator<Item = Square>, sets: &[SymbolSet]) -> (SymbolSet, SymbolSet) {
    let (mut some, mut several) = (SymbolSet::EMPTY, SymbolSet::EMPTY);
    for square in squares {
        several |= some & sets[square.index()];
        some |= sets[square.index()];
    }
    (some, some - several)
}

/// Why a square's value needs no thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LastKind {
    /// It is the last empty square of a unit.
    Square,
    /// It is the last place for a symbol on the board.
    Symbol,
    /// It is the only place for a symbol in a unit.
    OnlyPlace,
    /// It has one candidate.
    OnlySymbol,
}

impl LastKind {
    pub(crate) fn preference(self) -> Preference {
        [Preference::LastSquare, Preference::LastSymbol, Preference::OnlyPlace, Preference::OnlySymbol][self as usize]
    }
}

/// A sign that the board cannot be finished, though it may break no rule yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoValue(Square),
    NoPlace(ConstraintId, SymbolSet),
    SharedPlace(ConstraintId, Square, SymbolSet),
}

impl Fault {
    /// The faults that show in these candidates.
    pub fn all(variant: &Variant, sets: &[SymbolSet]) -> Vec<Self> {
        let layout = variant.layout();
        let mut faults: Vec<Self> =
            layout.squares().filter(|square| sets[square.index()].is_empty()).map(Self::NoValue).collect();
        for (id, unit) in &FullUnits::of(variant).0 {
            let (some, once) = tally(unit.iter().copied(), sets);
            if some != layout.symbols().all() {
                faults.push(Self::NoPlace(*id, layout.symbols().all() - some));
            }
            let claims = unit.iter().map(|&square| (square, sets[square.index()] & once));
            let shared = claims.filter(|(_, symbols)| symbols.len() > 1);
            faults.extend(shared.map(|(square, symbols)| Self::SharedPlace(*id, square, symbols)));
        }
        faults
    }

    pub fn preference(self) -> Preference {
        match self {
            Self::NoValue(_) => Preference::NoValue,
            Self::NoPlace(..) => Preference::NoPlace,
            Self::SharedPlace(..) => Preference::SharedPlace,
        }
    }

    fn describe(self, variant: &Variant) -> String {
        let (layout, name) = (variant.layout(), |id| &variant.graph().constraint(id).origin.name);
        match self {
            Self::NoValue(square) => format!("{} has no legal value", layout.position(square)),
            Self::NoPlace(id, symbols) => {
                format!("{} has no place for {}", name(id), layout.symbols().list(symbols, "or"))
            }
            Self::SharedPlace(id, square, symbols) => {
                let (square, symbols) = (layout.position(square), layout.symbols().list(symbols, "and"));
                format!("{square} is the only place in {} for {symbols}", name(id))
            }
        }
    }
}

/// All that the helps show of one filling, under one set of options.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub conflicts: SquareSet,
    pub dead: SquareSet,
    pub starved: SquareSet,
    pub starved_symbols: SymbolSet,
    /// The conflicts and errors, in sentences.
    pub problems: Vec<String>,
    pub lasts: Vec<Option<(LastKind, Symbol)>>,
    /// Whether or not the options show them.
    pub complete_symbols: SymbolSet,
    pub complete_units: usize,
}

impl Survey {
    pub fn of(board: &Board, options: &Options) -> Self {
        let (variant, layout, none) = (board.puzzle().variant(), board.layout(), board.layout().set_of([]));
        let mut survey = Self { dead: none.clone(), starved: none.clone(), conflicts: none, ..Self::default() };
        let units = FullUnits::of(variant);
        survey.complete_symbols = if units.0.is_empty() { SymbolSet::EMPTY } else { layout.symbols().all() };
        for (_, unit) in &units.0 {
            let placed: SymbolSet = unit.iter().filter_map(|square| board.values()[square.index()]).collect();
            survey.complete_symbols &= placed;
            survey.complete_units += usize::from(placed == layout.symbols().all());
        }
        for violation in board.violations() {
            let blamed = violation.squares.iter().map(|square| square.index());
            survey.complete_symbols -= blamed.clone().filter_map(|index| board.values()[index]).collect();
            if options.is_on(Preference::Conflicts) {
                survey.conflicts.extend(blamed);
                survey.problems.push(sentence(&violation.message));
            }
        }
        let faults = Fault::all(variant, board.candidates());
        survey.add(variant, faults.into_iter().filter(|fault| options.is_on(fault.preference())), "");
        survey.lasts = lasts(board, &units, options);
        survey
    }

    pub fn add(&mut self, variant: &Variant, faults: impl IntoIterator<Item = Fault>, preface: &str) {
        for fault in faults {
            match fault {
                Fault::NoValue(square) | Fault::SharedPlace(_, square, _) => self.dead.insert(square.index()),
                Fault::NoPlace(id, symbols) => {
                    self.starved
                        .extend(variant.graph().constraint(id).constraint.squares().into_iter().map(Square::index));
                    self.starved_symbols |= symbols;
                }
            }
            self.problems.push(sentence(&format!("{preface}{}", fault.describe(variant))));
        }
    }
}

/// For each square, the plainest kind of last that it is and that the options show.
fn lasts(board: &Board, units: &FullUnits, options: &Options) -> Vec<Option<(LastKind, Symbol)>> {
    let sets = board.candidates();
    let mut lasts = vec![None; sets.len()];
    let mut find = |kind: LastKind, squares: &[Square], symbols: Option<SymbolSet>| {
        for &square in squares.iter().filter(|_| options.is_on(kind.preference())) {
            let set = sets[square.index()];
            let symbol = symbols.map_or(set, |symbols| set & symbols).single();
            lasts[square.index()] = lasts[square.index()].or(symbol.map(|symbol| (kind, symbol)));
        }
    };
    let only_once = |squares: &[Square]| Some(tally(squares.iter().copied(), sets).1);
    let is_empty = |square: &Square| board.values()[square.index()].is_none();
    let open: Vec<Vec<Square>> =
        units.0.iter().map(|(_, unit)| unit.iter().copied().filter(is_empty).collect()).collect();
    let empty: Vec<Square> = board.empty_squares().collect();

    open.iter().filter(|unit| unit.len() == 1).for_each(|unit| find(LastKind::Square, unit, None));
    // The last place for a symbol must hold it only if some unit there still needs it.
    let last_on_board = only_once(&empty);
    open.iter().for_each(|unit| find(LastKind::Symbol, unit, last_on_board));
    open.iter().for_each(|unit| find(LastKind::OnlyPlace, unit, only_once(unit)));
    find(LastKind::OnlySymbol, &empty, None);
    lasts
}
