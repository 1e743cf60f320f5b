//! Signs between two squares.

use super::reading::Reading;
use super::{Counterpart, Kind, PairSign, Plugin, Post, Proposer, Rule, Setting, Settings, Violation};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Sign};
use crate::symbols::Symbol;
use crate::words::counted;

const CELLS: Setting = Setting::required("cells", Kind::Cells, "the two squares");
const EXAMPLE: &str = r#""r1c1 r1c2""#;

pub const WHITE_DOT: Plugin = Plugin::new(
    "white-dot",
    "Squares joined by a white dot differ by 1.",
    &[CELLS, Setting::optional("difference", Kind::Integer, "the difference between them (1)")],
    EXAMPLE,
    |settings| Dot::load(settings, PairRule::Difference(settings.at_least("difference", 0)?.unwrap_or(1))),
)
.with_reasoning("dot-pair", 14, "squares joined by a white dot differ by a set amount")
.with_proposer(Proposer::scattered(40, |canvas| {
    let rule = PairRule::Difference(canvas.number("difference").unwrap_or(1));
    canvas.pair(|first, second| rule.holds(first, second))
}))
.with_counterpart(|settings| Counterpart::pair(PairSign::WhiteDot, settings.optional("difference").ok()?, settings));

pub const BLACK_DOT: Plugin = Plugin::new(
    "black-dot",
    "Of two squares joined by a black dot, one is twice the other.",
    &[CELLS, Setting::optional("ratio", Kind::Integer, "how many times larger one is than the other (2)")],
    EXAMPLE,
    |settings| Dot::load(settings, PairRule::Ratio(settings.at_least("ratio", 0)?.unwrap_or(2))),
)
.with_reasoning("dot-pair", 14, "of two squares joined by a black dot, one is a set multiple of the other")
.with_proposer(Proposer::scattered(25, |canvas| {
    let rule = PairRule::Ratio(canvas.number("ratio").unwrap_or(2));
    canvas.pair(|first, second| rule.holds(first, second))
}))
.with_counterpart(|settings| Counterpart::pair(PairSign::BlackDot, settings.optional("ratio").ok()?, settings));

pub const X: Plugin = Plugin::new("x", "Squares joined by an X add to 10.", &[CELLS], EXAMPLE, |settings| {
    Dot::load(settings, PairRule::X)
})
.with_reasoning("pair-sum", 13, "squares joined by an X add to 10")
.with_proposer(Proposer::scattered(25, |canvas| canvas.pair(|first, second| PairRule::X.holds(first, second))))
.with_counterpart(|settings| Counterpart::pair(PairSign::X, None, settings));

pub const V: Plugin =
    Plugin::new("v", "Squares joined by a V add to 5.", &[CELLS], EXAMPLE, |settings| Dot::load(settings, PairRule::V))
        .with_reasoning("pair-sum", 13, "squares joined by a V add to 5")
        .with_proposer(Proposer::scattered(15, |canvas| canvas.pair(|first, second| PairRule::V.holds(first, second))))
        .with_counterpart(|settings| Counterpart::pair(PairSign::V, None, settings));

pub const GREATER_THAN: Plugin = Plugin::new(
    "greater-than",
    "A chevron between two squares opens towards the greater.",
    &[Setting::required("cells", Kind::Cells, "the greater square, then the lesser")],
    EXAMPLE,
    |settings| Dot::load(settings, PairRule::Greater),
)
.with_reasoning("inequality", 14, "a chevron opens towards the greater value")
.with_proposer(Proposer::scattered(140, |canvas| canvas.pair(|first, second| PairRule::Greater.holds(first, second))))
.with_counterpart(|settings| {
    // A thermometer of two squares says the same.
    let squares = settings.cells("cells").ok()?.into_iter().rev().collect();
    Some(Counterpart::Line { name: "thermometer", squares, value: None })
});

/// What a sign says of its two squares.
#[derive(Clone, Copy)]
pub enum PairRule {
    Difference(i64),
    Ratio(i64),
    X,
    V,
    Greater,
}

impl PairRule {
    /// For posting. It is written apart from `holds`, so that tests can compare the two.
    pub fn relates(self, first: i64, second: i64) -> bool {
        let (low, high) = (first.min(second), first.max(second));
        match self {
            Self::Difference(difference) => high - low == difference,
            Self::Ratio(0) => low == 0,
            Self::Ratio(ratio) => low.checked_mul(ratio) == Some(high),
            Self::X => high == 10 - low,
            Self::V => high == 5 - low,
            Self::Greater => first != low,
        }
    }

    /// For checking: the rule as it is worded.
    pub fn holds(self, first: i64, second: i64) -> bool {
        match self {
            Self::Difference(difference) => (first - second).abs() == difference,
            Self::Ratio(ratio) => first == second.saturating_mul(ratio) || second == first.saturating_mul(ratio),
            Self::X => first + second == 10,
            Self::V => first + second == 5,
            Self::Greater => first > second,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Difference(_) => "white dot",
            Self::Ratio(_) => "black dot",
            Self::X => "X",
            Self::V => "V",
            Self::Greater => "chevron",
        }
    }

    /// What follows "they must".
    pub fn demand(self) -> String {
        match self {
            Self::Difference(difference) => format!("differ by {difference}"),
            Self::Ratio(ratio) => format!("be in the ratio 1:{ratio}"),
            Self::X => "add to 10".to_owned(),
            Self::V => "add to 5".to_owned(),
            Self::Greater => "have the greater value first".to_owned(),
        }
    }
}

struct Dot {
    squares: [Square; 2],
    rule: PairRule,
}

impl Dot {
    fn load(settings: &Settings<'_>, rule: PairRule) -> Result<Box<dyn Rule>, Error> {
        let squares = settings.cells("cells")?.try_into().map_err(|squares: Vec<Square>| {
            let message = format!("this {} joins two squares, not {}", rule.noun(), counted(squares.len(), "square"));
            settings.error("cells", message).with_help("write each pair as an entry of its own, in a list")
        })?;
        Ok(Box::new(Self { squares, rule }))
    }
}

impl Rule for Dot {
    fn post(&self, post: &mut Post<'_>) {
        post.pairs([self.squares], |first, second| self.rule.relates(first, second));
        // Also posted as a sum, so that innies and outies can use it like a cage.
        match self.rule {
            PairRule::X => post.total(&self.squares, 10),
            PairRule::V => post.total(&self.squares, 5),
            _ => {}
        }
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let demand = format!("must {}, for the {} between them", self.rule.demand(), self.rule.noun());
        let holds = |first, second| self.rule.holds(first, second);
        Reading::new(layout, filling).failing_pairs([self.squares], holds, &demand)
    }

    fn describe(&self, layout: &Layout) -> String {
        let [first, second] = self.squares.map(|square| layout.name(square));
        match self.rule {
            PairRule::Greater => format!("{first} is greater than {second}."),
            rule => format!("{first} and {second} must {}.", rule.demand()),
        }
    }

    fn gist(&self, layout: &Layout) -> Option<String> {
        Some(match self.rule {
            PairRule::Greater => format!("makes {} the greater", layout.name(self.squares[0])),
            PairRule::Ratio(2) => "makes one twice the other".to_owned(),
            PairRule::Ratio(ratio) => format!("makes one {ratio} times the other"),
            rule => format!("makes them {}", rule.demand()),
        })
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        let unless = |usual: i64, number: i64| if number == usual { String::new() } else { number.to_string() };
        let sign = match self.rule {
            PairRule::Difference(difference) => Sign::White(unless(1, difference)),
            PairRule::Ratio(ratio) => Sign::Black(unless(2, ratio)),
            PairRule::X | PairRule::V => Sign::Text(self.rule.noun().to_owned()),
            PairRule::Greater => Sign::Greater,
        };
        vec![Mark::Dot { squares: self.squares, sign }]
    }

    fn legend(&self, _: &Layout) -> Option<String> {
        match self.rule {
            PairRule::Difference(1) | PairRule::Ratio(2) | PairRule::X | PairRule::V | PairRule::Greater => None,
            PairRule::Difference(number) | PairRule::Ratio(number) => {
                Some(format!("Squares joined by a {} marked {number} must {}.", self.rule.noun(), self.rule.demand()))
            }
        }
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        Some(format!("the {} between {}", self.rule.noun(), layout.names(&self.squares)))
    }
}
