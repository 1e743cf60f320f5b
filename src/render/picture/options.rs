//! How a booklet is laid out.

use std::time::Duration;

use super::paper::{Length, MILLIMETRE, Paper};
use super::phrasebook::Phrasebook;
use super::typeface::Font;
use crate::error::Error;
use crate::logic::Technique;

/// The least width and height inside the margins, in millimetres.
const LEAST_ROOM: (f32, f32) = (50.0, 70.0);

/// What a booklet shows. The default is A4 in colour with rules and levels, and as many to a page as leave room to write.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PrintOptions {
    /// What it is printed on.
    pub paper: Paper,
    /// How many puzzles share a page, if that is not to follow from their size.
    pub per_page: Option<PerPage>,
    /// A heading for every page.
    pub title: Option<String>,
    /// The author of puzzles that name none.
    pub author: Option<String>,
    /// Whether to give descriptions and rules in words.
    pub rules: bool,
    /// Whether to give each puzzle's level.
    pub levels: bool,
    /// The longest that finding one level may take. The default is five seconds.
    pub rating_time: Option<Duration>,
    /// Whether to pencil in the candidates that the givens leave.
    pub candidates: bool,
    /// Whether to put the solutions at the back.
    pub solutions: bool,
    /// Whether to use black, white and grey alone.
    pub greyscale: bool,
    /// The white space round each page. The default is 15 mm.
    pub margin: Length,
    /// More white space for the binding: at the left of odd pages, and at the right of even ones.
    pub gutter: Length,
    /// Whether to begin with a page for the title, the subtitle and the author, and one for the contents.
    pub title_page: bool,
    /// A line under the title on the title page.
    pub subtitle: Option<String>,
    /// Whether to sort the puzzles by level, and start each level on a new page.
    pub sections: bool,
    /// Whether to number the pages, if there are several.
    pub page_numbers: bool,
    /// Whether each page of puzzles has a line for a name and a date.
    pub name_line: bool,
    /// Makes a practice sheet: each puzzle at the position where this technique applies, with the step as its solution.
    pub practice: Option<Technique>,
    /// Fonts to use before the bundled one. Bold text takes a bold one, if there is any.
    pub fonts: Vec<Font>,
    /// Other words for those that are printed.
    pub phrasebook: Phrasebook,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            per_page: None,
            title: None,
            author: None,
            rules: true,
            levels: true,
            rating_time: Some(Duration::from_secs(5)),
            candidates: false,
            solutions: false,
            greyscale: false,
            margin: Length::millimetres(15.0),
            gutter: Length::default(),
            title_page: false,
            subtitle: None,
            sections: false,
            page_numbers: true,
            name_line: false,
            practice: None,
            fonts: Vec::new(),
            phrasebook: Phrasebook::default(),
        }
    }
}

impl PrintOptions {
    /// Whether the margins leave room on the paper, and the options agree with each other.
    pub fn check(&self) -> Result<(), Error> {
        let Some(paper) = self.paper.size() else {
            let has_pages =
                self.title_page || self.name_line || self.per_page.is_some_and(|count| count != PerPage::One);
            let error = Error::new("`--paper board` has one board to a page, and no words");
            return if has_pages { Err(error.with_help("choose another paper")) } else { Ok(()) };
        };
        let margins = 2.0 * self.margin.points();
        let [width, height] =
            [paper.x - margins - self.gutter.points(), paper.y - margins].map(|side| side / MILLIMETRE);
        if width < LEAST_ROOM.0 || height < LEAST_ROOM.1 {
            let (left, (least_width, least_height)) =
                (format!("{:.0} by {:.0}", width.max(0.0), height.max(0.0)), LEAST_ROOM);
            let message = format!("the margins leave {left} mm, and a page needs {least_width} by {least_height}");
            return Err(Error::new(message).with_help("choose larger paper or smaller margins"));
        }
        if self.title_page && self.title.is_none() {
            return Err(Error::new("a title page needs a title"));
        }
        Ok(())
    }
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// A page each.
    One = 1,
    /// Two to a page.
    Two = 2,
    /// Four to a page.
    Four = 4,
    /// Six to a page.
    Six = 6,
}
