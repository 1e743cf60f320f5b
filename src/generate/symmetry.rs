//! The symmetries that givens and clues can have.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::layout::{Layout, Position, Square};
use crate::rules::Mirror;
use crate::words::list;

/// How the givens and clues are arranged. It displays as its name, such as `rotate-180`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// Anywhere.
    None,
    /// The same after a half turn.
    #[serde(rename = "rotate-180")]
    Rotate180,
    /// The same after a quarter turn.
    #[serde(rename = "rotate-90")]
    Rotate90,
    /// The left mirrors the right.
    MirrorLeftRight,
    /// The top mirrors the bottom.
    MirrorUpDown,
    /// Both of those mirrors.
    MirrorBoth,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the top right.
    AntiDiagonal,
    /// Mirrored in both diagonals.
    DiagonalBoth,
    /// Every turn and mirror of a square.
    EightWay,
}

/// Whether a transform swaps rows with columns, then whether it flips the rows, and the columns.
type Transform = (bool, bool, bool);

const LEFT_RIGHT: Transform = (false, false, true);
const UP_DOWN: Transform = (false, true, false);
const DIAGONAL: Transform = (true, false, false);
const ANTI_DIAGONAL: Transform = (true, true, true);

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::MirrorLeftRight,
        Self::MirrorUpDown,
        Self::MirrorBoth,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::DiagonalBoth,
        Self::EightWay,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// Whether a board has this symmetry, as it must for its givens to have it.
    pub fn fits(self, layout: &Layout) -> bool {
        self.mirrors(layout).is_some()
    }

    fn facts(self) -> (&'static str, &'static [Transform]) {
        match self {
            Self::None => ("none", &[]),
            Self::Rotate180 => ("rotate-180", &[(false, true, true)]),
            Self::Rotate90 => ("rotate-90", &[(true, false, true)]),
            Self::MirrorLeftRight => ("mirror-left-right", &[LEFT_RIGHT]),
            Self::MirrorUpDown => ("mirror-up-down", &[UP_DOWN]),
            Self::MirrorBoth => ("mirror-both", &[LEFT_RIGHT, UP_DOWN]),
            Self::Diagonal => ("diagonal", &[DIAGONAL]),
            Self::AntiDiagonal => ("anti-diagonal", &[ANTI_DIAGONAL]),
            Self::DiagonalBoth => ("diagonal-both", &[DIAGONAL, ANTI_DIAGONAL]),
            Self::EightWay => ("eight-way", &[LEFT_RIGHT, DIAGONAL]),
        }
    }

    /// Each of its turns and reflections that moves some square, unless the board's shape lacks it.
    pub(crate) fn mirrors(self, layout: &Layout) -> Option<Vec<Mirror>> {
        let image = |square, &(swaps, flips_rows, flips_columns): &Transform| {
            let Position { row, column } = layout.position(square);
            let (row, column) =
                if swaps { (layout.rows() == layout.columns()).then_some((column, row))? } else { (row, column) };
            let row = if flips_rows { layout.rows() - 1 - row } else { row };
            layout.square_at(Position::new(row, if flips_columns { layout.columns() - 1 - column } else { column }))
        };
        let (mut mirrors, mut done) = (vec![Mirror::from_iter(layout.squares())], 0);
        while done < mirrors.len() {
            for step in self.facts().1 {
                let next = mirrors[done].iter().map(|&square| image(square, step)).collect::<Option<Mirror>>()?;
                if !mirrors.contains(&next) {
                    mirrors.push(next);
                }
            }
            done += 1;
        }
        Some(mirrors.split_off(1))
    }
}

/// The sets of squares that the mirrors of a symmetry map onto each other.
pub fn orbits(mirrors: &[Mirror], layout: &Layout) -> Vec<Vec<Square>> {
    let mut seen = layout.set_of([]);
    let orbit = |first: Square| {
        let images = mirrors.iter().map(|mirror| mirror[first.index()]);
        Vec::from_iter([first].into_iter().chain(images).filter(|square| !seen.put(square.index())))
    };
    layout.squares().map(orbit).filter(|orbit| !orbit.is_empty()).collect()
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|symmetry| symmetry.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let error = Error::new(format!("`{text}` is not a symmetry"))
                .with_help(format!("there are {}", list(Self::ALL, "and")));
            error.suggesting(text, Self::ALL.iter().map(|symmetry| symmetry.name()))
        })
    }
}
