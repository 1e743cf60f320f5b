//! Font files: the bundled ones and a user's own.

use std::sync::Arc;

use harfrust::{Direction, GlyphBuffer, ShaperData, ShaperInstance, UnicodeBuffer};
use skrifa::charmap::Charmap;
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use super::font::Weight;
use super::plane::{PathSegment, Point, point};
use crate::error::Error;

static REGULAR: &[u8] = include_bytes!("fonts/DejaVuSansCondensed.ttf");
static BOLD: &[u8] = include_bytes!("fonts/DejaVuSansCondensed-Bold.ttf");
/// Not condensed, so that a circle is round.
static SHAPES: &[u8] = include_bytes!("fonts/DejaVuSans.ttf");

/// A TrueType or OpenType font to print with.
#[derive(Clone, derive_more::Debug)]
pub struct Font(#[debug(skip)] Arc<[u8]>);

impl Font {
    /// From the bytes of a `.ttf` or `.otf` file. Of a collection, `.ttc`, it takes the first font.
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        let has_outlines = |face: Face<'_>| face.font.outline_glyphs().format().is_some();
        match Face::new(bytes, Weight::Regular).map(has_outlines) {
            Some(true) => Ok(Self(bytes.into())),
            Some(false) => Err(Error::new("this font has only bitmaps, and printing needs outlines")),
            None => {
                Err(Error::new("this is not a TrueType or OpenType font").with_help("give a .ttf, .otf or .ttc file"))
            }
        }
    }
}

/// A font at one weight.
pub struct Face<'a> {
    pub bytes: &'a [u8],
    /// The setting that gives a variable font this weight.
    pub variation: (&'static [u8; 4], f32),
    font: FontRef<'a>,
    characters: Charmap<'a>,
    shaping: ShaperData,
    instance: ShaperInstance,
    pub units_per_em: f32,
    /// Whether it really has the weight that was asked for.
    has_weight: bool,
}

impl<'a> Face<'a> {
    /// The faces for text of one weight, in the order in which a character is looked for.
    pub fn all(fonts: &'a [Font], weight: Weight) -> Vec<Self> {
        let mut faces = Vec::from_iter(fonts.iter().filter_map(|font| Self::new(&font.0, weight)));
        faces.sort_by_key(|face| !face.has_weight);
        let bundled = [if weight == Weight::Bold { BOLD } else { REGULAR }, SHAPES];
        faces.extend(bundled.into_iter().filter_map(|bytes| Self::new(bytes, weight)));
        faces
    }

    fn new(bytes: &'a [u8], weight: Weight) -> Option<Self> {
        let (font, is_bold) = (FontRef::from_index(bytes, 0).ok()?, weight == Weight::Bold);
        let variation = (b"wght", if is_bold { 700.0 } else { 400.0 });
        let is_variable = font.axes().get_by_tag(Tag::new(variation.0)).is_some();
        Some(Self {
            bytes,
            variation,
            characters: font.charmap(),
            shaping: ShaperData::new(&font),
            instance: ShaperInstance::from_variations(&font, [(Tag::new(variation.0), variation.1)]),
            units_per_em: Some(font.head().ok()?.units_per_em()).filter(|&units| units > 0)?.into(),
            has_weight: is_variable || (font.attributes().weight.value() >= 600.0) == is_bold,
            font,
        })
    }

    pub fn has(&self, character: char) -> bool {
        self.characters.map(character).is_some()
    }

    /// The glyphs of a word, from left to right.
    pub fn shape(&self, word: &str, is_right_to_left: bool) -> GlyphBuffer {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(word);
        buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        self.shaping.shaper(&self.font).instance(Some(&self.instance)).build().shape(buffer, &[])
    }

    /// A glyph's shape at size 1. A glyph that the font cannot draw has none.
    pub fn outline(&self, glyph: u32) -> Vec<PathSegment> {
        let mut tracer = Tracer { scale: 1.0 / self.units_per_em, steps: Vec::new() };
        let outline = self.font.outline_glyphs().get(GlyphId::new(glyph));
        let drawn =
            outline.and_then(|outline| outline.draw((Size::unscaled(), self.instance.coords()), &mut tracer).ok());
        drawn.map_or(Vec::new(), |_| tracer.steps)
    }
}

struct Tracer {
    scale: f32,
    steps: Vec<PathSegment>,
}

impl Tracer {
    /// In a font, `y` runs up.
    fn point(&self, x: f32, y: f32) -> Point {
        point(x, -y) * self.scale
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.steps.push(PathSegment::Move(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.steps.push(PathSegment::Line(self.point(x, y)));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, end) = (self.point(control_x, control_y), self.point(x, y));
        let start = self.steps.last().and_then(|step| step.points().last().copied()).unwrap_or(control);
        self.steps.push(PathSegment::curve_by(start, control, end));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let points = [self.point(first_x, first_y), self.point(second_x, second_y), self.point(x, y)];
        self.steps.push(PathSegment::Curve(points));
    }

    fn close(&mut self) {
        self.steps.push(PathSegment::Close);
    }
}
