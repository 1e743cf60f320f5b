//! Sizes of paper, and lengths on it.

use std::str::FromStr;

use super::plane::{Point, point};
use crate::error::Error;

/// In points.
pub const MILLIMETRE: f32 = 72.0 / 25.4;
const UNITS: [(&str, f32); 5] = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("\"", 25.4), ("pt", 1.0 / MILLIMETRE)];
/// The longest side of a page that PDF allows.
const MAX_MILLIMETRES: f32 = 5080.0;

/// A length on paper. It is read from text such as `15mm`, `2cm`, `0.75in` or `36pt`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    micrometres: u32,
}

impl Length {
    /// So many millimetres, from 0 to 5,080.
    pub fn millimetres(count: f32) -> Self {
        Self { micrometres: (count.clamp(0.0, MAX_MILLIMETRES) * 1000.0).round() as u32 }
    }

    pub(super) fn points(self) -> f32 {
        self.micrometres as f32 / 1000.0 * MILLIMETRE
    }

    /// `number` in the unit that `text` ends with.
    fn in_unit_of(number: &str, text: &str) -> Option<Self> {
        let (name, factor) = UNITS.into_iter().find(|(name, _)| text.ends_with(name))?;
        let count = number.trim().trim_end_matches(name).trim().parse::<f32>().ok()? * factor;
        (0.0..=MAX_MILLIMETRES).contains(&count).then(|| Self::millimetres(count))
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let small = text.trim().to_lowercase();
        let length = if small == "0" { Some(Self::default()) } else { Self::in_unit_of(&small, &small) };
        length.ok_or_else(|| Error::new(format!("`{text}` is not a length such as 15mm, 2cm, 0.75in or 36pt")))
    }
}

/// A size of page. It is read from its name, or from a width and a height such as `6x9in` or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// Each board alone, with no words, on a page cut to its size.
    Board,
    /// 297 by 420 mm.
    A3,
    /// 148 by 210 mm.
    A5,
    /// 8.5 by 14 inches.
    Legal,
    /// Any width and height.
    Sized(Length, Length),
}

impl Paper {
    /// In points.
    pub(super) fn size(self) -> Option<Point> {
        match self {
            Self::A3 => Some(point(297.0, 420.0) * MILLIMETRE),
            Self::A4 => Some(point(210.0, 297.0) * MILLIMETRE),
            Self::A5 => Some(point(148.0, 210.0) * MILLIMETRE),
            Self::Letter => Some(point(612.0, 792.0)),
            Self::Legal => Some(point(612.0, 1008.0)),
            Self::Sized(width, height) => Some(point(width.points(), height.points())),
            Self::Board => None,
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let small = text.trim().to_lowercase();
        let sized = || {
            let (width, height) = small.split_once(['x', '×'])?;
            let width = Length::in_unit_of(width, width.trim()).or_else(|| Length::in_unit_of(width, height))?;
            Some(Self::Sized(width, Length::in_unit_of(height, height)?))
        };
        Ok(match &*small {
            "a3" => Self::A3,
            "a4" => Self::A4,
            "a5" => Self::A5,
            "letter" => Self::Letter,
            "legal" => Self::Legal,
            "board" => Self::Board,
            _ => sized().ok_or_else(|| {
                Error::new(format!(
                    "`{text}` is not a3, a4, a5, letter, legal, board, or a size such as 6x9in or 170x240mm"
                ))
            })?,
        })
    }
}
