//! Lines whose inner squares lie between their two ends, or outside them.

use super::machine::{Machine, MachineInput, run};
use super::reading::Reading;
use super::{Canvas, Counterpart, Kind, Plugin, Post, Proposal, Proposer, Rule, Setting, Violation, line};
use crate::layout::{Layout, Square};
use crate::marks::{Colour, Mark, Shape};
use crate::symbols::{Symbol, Symbols};

const USUAL_GAP: i64 = 4;

pub const BETWEEN: Plugin = Plugin::new(
    "between",
    "The values on a plain line between two circles lie strictly between the values in the circles.",
    &[line::CELLS],
    r#""r1c1 r2c2 r2c3""#,
    |settings| {
        let squares = settings.cells("cells")?;
        let inner = line::parts(&squares).1;
        let gap = if inner.is_empty() { 0 } else { settings.most_differing(inner).max(1) as i64 + 1 };
        Ok(Box::new(BoundedLine { squares, bounds: Bounds { inside: true, gap } }))
    },
)
.with_reasoning("between-bounds", 19, "the line's values lie strictly between its two ends")
.with_proposer(
    Proposer::lines(11, |canvas| {
        let one_side = |values: &[i64]| {
            values[1..].iter().all(|value| value != &values[0] && (value > &values[0]) == (values[1] > values[0]))
        };
        canvas.line(one_side, |values| Bounds { inside: true, gap: 0 }.suit(canvas.layout.symbols(), values))
    })
    .with_size(4, 6),
)
.with_counterpart(|settings| Counterpart::line("betweenline", settings));

pub const LOCKOUT: Plugin = Plugin::new(
    "lockout",
    "Two diamonds joined by a line marked L differ by at least its number, and its values lie strictly outside their range.",
    &[line::CELLS, Setting::optional("difference", Kind::Integer, "the smallest difference between the two ends (4)")],
    r#"{ cells = "r1c1 r2c2 r2c3", difference = 2 }"#,
    |settings| {
        let gap = settings.at_least("difference", 0)?.unwrap_or(USUAL_GAP);
        Ok(Box::new(BoundedLine { squares: settings.cells("cells")?, bounds: Bounds { inside: false, gap } }))
    },
)
.with_reasoning("between-bounds", 19, "a lockout line's ends are far apart, and its values lie outside their range")
.with_proposer(Proposer::lines(11, propose_lockout).with_size(3, 5))
.with_counterpart(|settings| {
    let gap = settings.optional("difference").ok()?.unwrap_or(USUAL_GAP);
    Counterpart::line("lockout", settings).filter(|_| settings.layout().rows() == 9 && gap == USUAL_GAP)
});

fn propose_lockout(canvas: &mut Canvas<'_>) -> Option<Proposal> {
    let bounds = Bounds { inside: false, gap: canvas.number("difference").unwrap_or(USUAL_GAP) };
    canvas.line(|_| true, |values| bounds.suit(canvas.layout.symbols(), values))
}

struct BoundedLine {
    squares: Vec<Square>,
    bounds: Bounds,
}

/// Reads the two ends, and then the inner squares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bounds {
    inside: bool,
    /// The least by which the ends differ. Between them, that is the room that the inner squares need.
    gap: i64,
}

impl Bounds {
    /// Whether a line with these values, in the order drawn, obeys them.
    fn suit(self, symbols: &Symbols, values: &[i64]) -> bool {
        let &[first, ref inner @ .., last] = values else { return false };
        run(&self, symbols, &[&[first, last], inner].concat())
    }
}

impl Machine for Bounds {
    /// The lower end and the higher.
    type State = (i64, i64);

    fn start(&self) -> (i64, i64) {
        (0, 0)
    }

    fn step(&self, &(low, high): &(i64, i64), MachineInput { place, value, .. }: MachineInput) -> Option<(i64, i64)> {
        match place {
            0 => Some((value, value)),
            1 => Some((low.min(value), low.max(value))).filter(|(low, high)| high - low >= self.gap),
            _ if self.inside => (low + 1..high).contains(&value).then_some((low, high)),
            _ => (!(low..=high).contains(&value)).then_some((low, high)),
        }
    }

    fn accepts(&self, _: &(i64, i64)) -> bool {
        true
    }
}

impl Rule for BoundedLine {
    fn post(&self, post: &mut Post<'_>) {
        let (ends, inner) = line::parts(&self.squares);
        post.automaton(&[&ends, inner].concat(), self.bounds);
        let with_ends = inner.iter().flat_map(|&square| ends.map(|end| [end, square]));
        post.pairs(with_ends, |end, inner| end != inner);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let (reading, Bounds { inside, gap }) = (Reading::new(layout, filling), self.bounds);
        let (ends, inner) = line::parts(&self.squares);
        let far_enough = |first: i64, last: i64| inside || (first - last).abs() >= gap;
        let demand = format!("end a lockout line, so they must differ by at least {gap}");
        let too_near = reading.failing_pairs([ends], far_enough, &demand);
        if !too_near.is_empty() {
            return too_near;
        }
        let fits = |value: i64, first: i64, last: i64| {
            let (low, high) = (first.min(last), first.max(last));
            if inside { low < value && value < high } else { value < low || high < value }
        };
        let suits = |first: i64, last: i64| {
            far_enough(first, last)
                && inner.iter().all(|&square| reading.options(square).iter().any(|&value| fits(value, first, last)))
        };
        let place = if inside { "between" } else { "outside the range of" };
        if reading.options(ends[0]).iter().any(|&first| reading.options(ends[1]).iter().any(|&last| suits(first, last)))
        {
            return Vec::new();
        }
        let message = format!(
            "{} must lie strictly {place} the line's ends, {}",
            reading.all_shown(inner),
            reading.all_shown(&ends)
        );
        vec![Violation::new(message, &self.squares[..])]
    }

    fn describe(&self, layout: &Layout) -> String {
        let (ends, inner) = line::parts(&self.squares);
        let (ends, gap) = (layout.names(&ends), self.bounds.gap);
        let inner = if inner.is_empty() { "the squares that join them".to_owned() } else { layout.names(inner) };
        if self.bounds.inside {
            format!("{ends} are the ends of a line, and {inner} must lie strictly between them.")
        } else {
            format!("{ends} differ by at least {gap}, and {inner} must lie strictly outside their range.")
        }
    }

    fn gist(&self, layout: &Layout) -> Option<String> {
        let ends = layout.names(&line::parts(&self.squares).0);
        Some(match self.bounds.inside {
            true => format!("lies strictly between its ends, {ends}"),
            false => {
                format!("lies outside the range of its ends, {ends}, which differ by at least {}", self.bounds.gap)
            }
        })
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        if self.bounds.inside {
            line::with_ends(&self.squares, Shape::Ring, "")
        } else {
            line::with_ends(&self.squares, Shape::Diamond, &format!("L{}", self.bounds.gap))
        }
    }

    fn colour(&self, _: &Layout) -> Option<Colour> {
        (!self.bounds.inside).then_some(Colour::INDIGO)
    }

    fn title(&self, layout: &Layout) -> Option<String> {
        let noun = if self.bounds.inside { "between" } else { "lockout" };
        Some(format!("the {noun} line at {}", layout.name(self.squares[0])))
    }
}
