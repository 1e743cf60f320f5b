//! The colours of everything, for dark and light backgrounds and for terminals with many colours, few or none.

use ratatui::style::{Color, Modifier, Style};

use crate::game::Tone;
use crate::marks::Colour;
use crate::render::text::{Author, Cell, Ink, Tint, indexed};

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Indexed,
    True,
}

impl Colours {
    pub fn of_terminal() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let terminal = variable("TERM");
        match () {
            () if !variable("NO_COLOR").is_empty() || terminal == "dumb" || terminal.starts_with("vt") => Self::None,
            () if matches!(&*variable("COLORTERM"), "truecolor" | "24bit") || cfg!(windows) => Self::True,
            () if terminal.contains("256") || terminal.contains("direct") => Self::Indexed,
            () => Self::Sixteen,
        }
    }

    /// Whether there are colours soft enough to lie behind text.
    pub fn has_tints(self) -> bool {
        matches!(self, Self::Indexed | Self::True)
    }
}

/// What some terminals say of their background before they are asked.
pub fn is_light_by_environment() -> bool {
    std::env::var("COLORFGBG").is_ok_and(|pair| matches!(pair.rsplit(';').next(), Some("7" | "15")))
}

/// One colour: as red, green and blue, then among 256, then among 16; each for a dark background and a light one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint([u32; 2], [u8; 2], [Color; 2]);

impl Paint {
    fn new(exact: [Colour; 2], among_256: [Colour; 2], among_16: [Color; 2]) -> Self {
        let number = |colour: Colour| colour.rgb().into_iter().fold(0, |number, part| number << 8 | u32::from(part));
        Self(exact.map(number), among_256.map(indexed), among_16)
    }

    /// A clue's colour, light or dark enough to read.
    fn of_clue(colour: Colour) -> Self {
        let basic = match colour.pure(1 << 7).rgb().map(|part| part >= 60) {
            _ if colour.is_grey() => USUAL,
            [true, false, false] => [Color::LightRed, Color::Red],
            [true, true, _] => [Color::LightYellow, Color::Yellow],
            [true, false, true] => [Color::LightMagenta, Color::Magenta],
            [false, true, false] => [Color::LightGreen, Color::Green],
            [false, true, true] => [Color::LightCyan, Color::Cyan],
            [false, false, _] => [Color::LightBlue, Color::Blue],
        };
        let readable = [colour.within(150..=230), colour.within(50..=125)];
        Self::new(readable, [colour.within(185..=230), readable[1]], basic)
    }

    fn of_band(colour: Option<Colour>) -> Self {
        colour.map_or(BANDS[0], |colour| Self::behind_clue(colour, 0.4))
    }

    /// A clue's colour, soft enough to write on. `strength` is its share beside the paper's.
    fn behind_clue(colour: Colour, strength: f32) -> Self {
        let colour = colour.within(100..=190);
        let soft = PAPER.0.map(|paper| Colour::hex(paper).towards(colour, strength));
        // The 256 have few dark or pale colours, and the nearest to a soft one is often of another hue.
        // A hue that mixes its parts unequally, as orange does, needs two of their levels.
        let is_mixed = colour.pure(100).rgb().iter().any(|part| (30..70).contains(part));
        let coarse = [colour.pure(if is_mixed { 150 } else { 95 }), colour.pure(255).towards(Colour::grey(255), 0.68)];
        Self::new(soft, if colour.is_grey() { soft } else { coarse }, USUAL)
    }
}

const USUAL: [Color; 2] = [Color::Reset; 2];
const GREY: [Color; 2] = [Color::DarkGray; 2];

pub const TEXT: Paint = Paint([0xe6e9f0, 0x1f2430], [254, 234], USUAL);
pub const SOFT: Paint = Paint([0xa3abbd, 0x555d70], [248, 240], USUAL);
pub const FAINT: Paint = Paint([0x6f788d, 0x838a9b], [243, 244], GREY);
pub const ACCENT: Paint = Paint([0x7cb7ff, 0x1559c7], [75, 26], [Color::LightCyan, Color::Blue]);
pub const GOOD: Paint = Paint([0x8fd88f, 0x1b7a34], [114, 28], [Color::LightGreen, Color::Green]);
pub const WARM: Paint = Paint([0xf2c879, 0x935a00], [222, 130], [Color::LightYellow, Color::Magenta]);
pub const BAD: Paint = Paint([0xff8a8a, 0xc01c28], [210, 160], [Color::LightRed, Color::Red]);
pub const VIOLET: Paint = Paint([0xd0a2f7, 0x8438c4], [183, 92], [Color::LightMagenta, Color::Magenta]);
pub const TEAL: Paint = Paint([0x62d3c8, 0x00776f], [80, 30], [Color::Cyan, Color::Cyan]);
const GRID: Paint = Paint([0x363c4c, 0xd3d5dc], [238, 252], GREY);
const BORDER: Paint = Paint([0x8d97b0, 0x3d4455], [103, 238], USUAL);
const WALL: Paint = Paint([0xa8946a, 0x9a7d44], [137, 137], [Color::Yellow, Color::Magenta]);

pub const PAPER: Paint = Paint([0x161922, 0xfbfaf6], [233, 231], USUAL);
/// Black ink, which on a dark background is light.
const SOLID: Paint = Paint([0xc3c8d4, 0x1f2430], [251, 234], USUAL);
pub const ON_SOLID: Paint = Paint([0x161922, 0xfbfaf6], [232, 255], USUAL);
pub const RAISED: Paint = Paint([0x252a38, 0xe9e8e3], [235, 254], USUAL);
pub const SELECTED: Paint = Paint([0x2f4c7a, 0xbcd6fb], [24, 153], USUAL);
const UNIT: Paint = Paint([0x262c3d, 0xe8ecf5], [236, 254], USUAL);
pub const SAME: Paint = Paint([0x4a4c80, 0xc9c4f4], [60, 189], USUAL);
pub const WRONG: Paint = Paint([0x5a232b, 0xfbd5d5], [52, 224], USUAL);
pub const HINT_AREA: Paint = Paint([0x38331f, 0xfbf1c9], [237, 230], USUAL);
pub const HINT_PATTERN: Paint = Paint([0x5c4d1c, 0xf6dd88], [58, 222], USUAL);

pub const LASTS: [Paint; 4] = [GOOD, VIOLET, TEAL, WARM];
const HUES: [Paint; 6] = [SOFT, TEAL, VIOLET, GOOD, WARM, BAD];
/// The same hues, soft enough to write on.
const BANDS: [Paint; 6] = [
    Paint([0x464c60, 0xcfd1d8], [239, 251], USUAL),
    Paint([0x1d5457, 0xa9e0dc], [23, 152], USUAL),
    Paint([0x523a73, 0xdcc6f2], [54, 183], USUAL),
    Paint([0x2b5733, 0xb7e3b5], [22, 151], USUAL),
    Paint([0x614a20, 0xf3d9a0], [58, 223], USUAL),
    Paint([0x683340, 0xf5c4cb], [89, 218], USUAL),
];
const OUTLINES: [Paint; 6] = [
    Paint([0x1e2a42, 0xe4edfc], [235, 255], USUAL),
    Paint([0x1d3029, 0xe3f4e4], [236, 230], USUAL),
    Paint([0x352330, 0xfbe7ec], [234, 195], USUAL),
    Paint([0x322d1e, 0xfaf1d4], [237, 254], USUAL),
    Paint([0x2a2442, 0xeee7fb], [235, 194], USUAL),
    Paint([0x18303a, 0xdff3f5], [236, 225], USUAL),
];
/// The colours that a player gives to squares.
const SQUARE_COLOURS: [Paint; 8] = [
    Paint([0x7a2f35, 0xf7b9b9], [88, 217], [Color::Red, Color::LightRed]),
    Paint([0x80491c, 0xfacd9c], [94, 216], [Color::Yellow, Color::Yellow]),
    Paint([0x6b6418, 0xf3ea8e], [58, 228], [Color::LightYellow, Color::LightYellow]),
    Paint([0x27633a, 0xb1e5b3], [22, 157], [Color::Green, Color::LightGreen]),
    Paint([0x17616b, 0xa5e5ea], [23, 159], [Color::Cyan, Color::LightCyan]),
    Paint([0x2c4596, 0xb3c6fb], [19, 147], [Color::LightBlue, Color::LightBlue]),
    Paint([0x62368c, 0xdcbcf5], [54, 183], [Color::Magenta, Color::LightMagenta]),
    Paint([0x555a66, 0xcccccc], [240, 250], [Color::Gray, Color::Gray]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub colours: Colours,
    pub is_light: bool,
    pub ascii: bool,
    /// Whether the terminal's own background stands in for the paper.
    pub is_bare: bool,
}

impl Theme {
    fn colour(self, paint: Paint) -> Color {
        let side = usize::from(self.is_light);
        match self.colours {
            _ if self.is_bare && paint == PAPER => Color::Reset,
            Colours::None => Color::Reset,
            Colours::Sixteen => paint.2[side],
            Colours::Indexed => Color::Indexed(paint.1[side]),
            Colours::True => Color::from_u32(paint.0[side]),
        }
    }

    pub fn has_tints(self) -> bool {
        self.colours.has_tints()
    }

    pub fn text(self, paint: Paint) -> Style {
        Style::new().fg(self.colour(paint))
    }

    pub fn strong(self, paint: Paint) -> Style {
        self.text(paint).add_modifier(Modifier::BOLD)
    }

    pub fn behind(self, paint: Paint) -> Style {
        Style::new().bg(self.colour(paint))
    }

    /// Reverse video, which shows without colour too.
    pub fn block(self, paint: Paint) -> Style {
        self.strong(paint).patch(self.behind(PAPER)).add_modifier(Modifier::REVERSED)
    }

    /// The soft form of a colour, to lie behind text.
    pub fn band(self, paint: Paint) -> Style {
        self.behind(BANDS[HUES.iter().position(|&hue| hue == paint).unwrap_or(0)])
    }

    /// The colour that a value's look gives it, if any.
    pub fn of_value(self, colour: Option<Colour>) -> Style {
        colour.map_or(Style::new(), |colour| self.text(Paint::of_clue(colour)))
    }

    /// The background of a broad line, or of text that covers a fine one.
    pub fn under_line(self, colour: Option<Colour>) -> Style {
        self.behind(Paint::of_band(colour))
    }

    /// A background as it looks in the cursor's units. With enough colours, a cage's tint shows through.
    pub fn shaded(self, background: Color) -> Color {
        match (background, self.colour(ACCENT)) {
            (Color::Rgb(red, green, blue), Color::Rgb(to_red, to_green, to_blue)) => {
                let mix = |from: u8, to: u8| ((7 * u16::from(from) + u16::from(to)) / 8) as u8;
                Color::Rgb(mix(red, to_red), mix(green, to_green), mix(blue, to_blue))
            }
            _ if self.has_tints() => self.colour(UNIT),
            _ => background,
        }
    }

    /// Text from the board's picture or its key. On a dark background the disc is the white dot, and the ring the black.
    pub fn with_dots(self, text: &str) -> String {
        let is_dark = !(self.is_light || self.ascii || self.colours == Colours::None);
        let turned = |character| match character {
            '○' if is_dark => '●',
            '●' if is_dark => '○',
            other => other,
        };
        text.chars().map(turned).collect()
    }

    pub fn message(self, tone: Tone) -> Style {
        match tone {
            Tone::Good => self.strong(GOOD),
            Tone::Warning => self.text(WARM),
            Tone::Refusal => self.text(BAD),
            _ => self.text(TEXT),
        }
    }

    pub fn square_colour(self, index: usize) -> Style {
        let style = self.behind(SQUARE_COLOURS[index % SQUARE_COLOURS.len()]);
        if self.colours == Colours::Sixteen { style.fg(Color::Black) } else { style }
    }

    /// The style of a character of the board's picture.
    pub fn drawn(self, cell: &Cell) -> Style {
        let text = match cell.ink {
            _ if cell.author == Some(Author::Setter) => self.strong(cell.colour().map_or(TEXT, Paint::of_clue)),
            _ if let Some(colour) = cell.colour() => self.text(Paint::of_clue(colour)),
            _ if cell.author == Some(Author::Player) => self.text(ACCENT),
            Ink::Plain => self.strong(TEXT),
            Ink::Grid => self.text(GRID),
            Ink::Border => self.text(BORDER),
            Ink::Wall => self.text(WALL),
            Ink::Label => self.text(WARM),
            Ink::Mark(_) => self.text(SOFT),
            Ink::Value(_) => self.strong(TEAL),
            Ink::Rim(colour) => self.text(Paint::of_band(colour)),
            Ink::Hatch | Ink::Faint => self.text(FAINT),
        };
        text.patch(self.behind(match cell.tint {
            Tint::None => PAPER,
            Tint::Outline(turn) | Tint::Shade(turn) => OUTLINES[usize::from(turn) % OUTLINES.len()],
            Tint::Wash(colour) => Paint::behind_clue(colour, 0.22),
            Tint::Fill(colour) if colour.is_black() => SOLID,
            Tint::Fill(colour) => Paint::behind_clue(colour, 0.55),
            Tint::Band(colour) => Paint::of_band(colour),
            Tint::Overlap => RAISED,
        }))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_usual_lines_differ_in_colour_on_every_terminal_that_has_any() {
        let lines = [Colour::GREEN, Colour::ORANGE, Colour::PURPLE, Colour::BLUE, Colour::GREY, Colour::RED];
        let depths = [Colours::None, Colours::Sixteen, Colours::Indexed, Colours::True];
        for (colours, is_light) in depths.into_iter().cartesian_product([false, true]) {
            let theme = Theme { colours, is_light, ascii: false, is_bare: false };
            let cell = |colour| Cell { ink: Ink::Mark(colour), tint: Tint::Band(colour), ..Cell::default() };
            let styles = lines.map(|colour| theme.drawn(&cell(Some(colour))));
            assert_eq!(styles.iter().unique_by(|style| style.fg).count(), if colours == Colours::None { 1 } else { 6 });
            assert_eq!(styles.iter().unique_by(|style| style.bg).count(), if theme.has_tints() { 6 } else { 1 });
        }
    }
}
