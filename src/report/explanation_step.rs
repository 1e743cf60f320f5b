//! A step as JSON, with squares and symbols by name.

use serde::Serialize;

use super::explanation_notation::eureka;
use super::names::{Pairs, pairs};
use crate::layout::{Layout, Square};
use crate::logic;

#[derive(Serialize)]
pub struct Step<'a> {
    technique: &'static str,
    title: &'a str,
    difficulty: f64,
    text: &'a str,
    eureka: String,
    place: Pairs<'a>,
    remove: Pairs<'a>,
    pattern: Pairs<'a>,
    look: &'a str,
    area: Vec<String>,
    nudge: &'a str,
    uses: Vec<Premise<'a>>,
    links: Vec<Link<'a>>,
    blockers: Vec<Blocker<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<String>,
}

#[derive(Serialize)]
struct Premise<'a> {
    name: &'a str,
    squares: Vec<String>,
    unit: bool,
    central: bool,
}

#[derive(Serialize)]
struct Link<'a> {
    from: Pairs<'a>,
    to: Pairs<'a>,
    strong: bool,
}

#[derive(Serialize)]
struct Blocker<'a> {
    placed: (String, &'a str),
    blocked: String,
}

impl<'a> Step<'a> {
    pub fn new(layout: &'a Layout, step: &'a logic::Step, candidates: Option<String>) -> Self {
        let name = |square: Square| layout.name(square).to_string();
        let names = |squares: &[Square]| squares.iter().copied().map(name).collect();
        let premise = |premise: &'a logic::Premise| Premise {
            name: &premise.name,
            squares: names(&premise.squares),
            unit: premise.is_unit,
            central: premise.is_central,
        };
        let link = |link: &logic::Link| Link {
            from: pairs(layout, &link.from),
            to: pairs(layout, &link.to),
            strong: link.is_strong,
        };
        let blocker = |&logic::Blocker { placed, blocked }: &logic::Blocker| Blocker {
            placed: (name(placed.square), layout.symbols_of(placed.square).name(placed.symbol)),
            blocked: name(blocked),
        };
        Self {
            technique: step.technique.name(),
            title: &step.title,
            difficulty: step.difficulty.value(),
            text: &step.text,
            eureka: eureka(layout, step),
            place: pairs(layout, &Vec::from_iter(step.placed())),
            remove: pairs(layout, &step.remove),
            pattern: pairs(layout, &step.pattern),
            look: &step.look,
            area: names(&step.area),
            nudge: &step.nudge,
            uses: step.uses.iter().map(premise).collect(),
            links: step.links.iter().map(link).collect(),
            blockers: step.blockers.iter().map(blocker).collect(),
            candidates,
        }
    }
}
