//! What the absence of a sign between two squares means.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::demand::Demand;
use super::language::{Callee, Program};
use super::pairs::PairRule;
use super::reading::Reading;
use super::{Counterpart, Kind, PairSign, Plugin, Post, Rule, Setting, Settings, Violation};
use crate::error::Error;
use crate::layout::{Layout, Square};
use crate::symbols::Symbol;
use crate::words::list;

pub const NON_CONSECUTIVE: Plugin =
    Plugin::new("non-consecutive", "Squares that share an edge do not differ by 1.", &[], "true", |settings| {
        let pairs = settings.layout().pairs_apart(0, 1);
        Ok(Box::new(Unmarked { pairs, forbidden: vec![PairRule::Difference(1)], ..Unmarked::default() }))
    })
    .with_reasoning("non-consecutive", 15, "squares that share an edge do not differ by 1")
    .with_counterpart(|_| Some(Counterpart::Negative { not: vec![PairSign::WhiteDot], marks: Vec::new() }));

const SIGNS: [(&str, PairSign, PairRule); 4] = [
    ("white-dot", PairSign::WhiteDot, PairRule::Difference(1)),
    ("black-dot", PairSign::BlackDot, PairRule::Ratio(2)),
    ("x", PairSign::X, PairRule::X),
    ("v", PairSign::V, PairRule::V),
];

pub const UNMARKED: Plugin = Plugin::new(
    "unmarked",
    "Every sign that could stand between two neighbours is shown.",
    &[
        Setting::required("not", Kind::Rules, "the rules that unmarked neighbours do not satisfy"),
        Setting::optional("marks", Kind::Rules, "the rules that count as marks (the same as `not`)"),
    ],
    r#"{ not = ["v"] }"#,
    |settings| Ok(Box::new(Unmarked::load(settings)?)),
)
.with_reasoning("missing-sign", 19, "every sign is shown, so neighbours with none cannot fit one")
.with_counterpart(|settings| {
    let sign = |key: &String| SIGNS.iter().find(|(known, ..)| known == key).map(|&(_, sign, _)| sign);
    let signs = |name| settings.required::<Vec<String>>(name).ok()?.iter().map(sign).collect::<Option<Vec<_>>>();
    Some(Counterpart::Negative { not: signs("not")?, marks: signs(marks_setting(settings))? })
});

fn marks_setting(settings: &Settings<'_>) -> &'static str {
    if settings.has("marks") { "marks" } else { "not" }
}

/// The rules that a setting names.
#[derive(Default)]
struct Named {
    built_in: Vec<(&'static str, PairRule)>,
    defined: Vec<(String, Arc<Program>)>,
}

impl Named {
    fn read(settings: &Settings<'_>, name: &str) -> Result<Self, Error> {
        let (mut named, keys) = (Self::default(), settings.required::<Vec<String>>(name)?);
        for key in keys.iter().unique() {
            match settings.loading.and_then(|loading| loading.kinds.callee(key)) {
                Some(Ok(Callee::Defined(program))) if program.has_cells() && !program.uses.others => {
                    named.defined.push((key.clone(), program))
                }
                _ if SIGNS.iter().any(|(known, ..)| known == key) => {}
                _ => {
                    let signs = SIGNS.map(|(known, ..)| known);
                    let help = format!(
                        "it takes {}, and defined kinds on two squares that do not use `others`",
                        signs.join(", ")
                    );
                    let error = Error::new(format!("`{name}` cannot name `{key}`")).with_help(help);
                    return Err(settings.locate(error.suggesting(key, signs), name, key, 0));
                }
            }
        }
        let is_named = |sign: &str| keys.iter().any(|key| key == sign) && named.defined.iter().all(|own| own.0 != sign);
        named.built_in = SIGNS.iter().filter(|(sign, ..)| is_named(sign)).map(|&(key, _, rule)| (key, rule)).collect();
        Ok(named)
    }
}

#[derive(Default)]
struct Unmarked {
    pairs: Vec<[Square; 2]>,
    forbidden: Vec<PairRule>,
    /// The keys of `forbidden`.
    shown: Vec<&'static str>,
    /// For each defined kind that is forbidden, what follows "they must not", and its denial.
    defined: Vec<(String, Demand)>,
    /// The nouns of the signs that count as marks.
    marks: Vec<String>,
}

impl Unmarked {
    fn load(settings: &Settings<'_>) -> Result<Self, Error> {
        let (not, marks) = (Named::read(settings, "not")?, Named::read(settings, marks_setting(settings))?);
        let layout = settings.layout();
        let built_in = marks.built_in.iter().flat_map(|(key, _)| settings.earlier(key));
        let mut marked: HashSet<Vec<Square>> = built_in.map(|loaded| loaded.squares.clone()).collect();
        // Defined kinds load later, and then report any fault of theirs.
        let instances = settings.loading.iter().flat_map(|loading| loading.instances);
        for instance in instances.filter(|instance| marks.defined.iter().any(|(key, _)| *key == instance.key)) {
            let squares = Settings::new(instance, layout, &[], 0).cells("cells").unwrap_or_default();
            marked.extend(squares.windows(2).map(<[Square]>::to_vec));
        }
        let mut pairs = layout.pairs_apart(0, 1);
        pairs.retain(|&[one, other]| !marked.contains(&[one, other][..]) && !marked.contains(&[other, one][..]));

        let mut defined = Vec::new();
        for (key, program) in not.defined {
            if let Some(setting) = program.settings.iter().find(|setting| setting.default.is_none()) {
                let error =
                    Error::new(format!("`{key}` has no default for `{}`, so its absence says nothing", setting.name));
                return Err(settings.locate(error.with_help("give it one in `defaults`"), "not", &key, 0));
            }
            let (demand, denial) =
                (format!("fit the rule of the {}, that {}", program.noun, program.clause), program.both_ways(false));
            let tuples = pairs.iter().map(|pair| pair.to_vec()).collect();
            defined.push((demand, Demand::new(denial, Vec::new(), tuples, settings)?));
            settings.shown_kinds.borrow_mut().push(key);
        }
        let nouns = marks.built_in.iter().map(|(_, rule)| rule.noun().to_owned());
        let marks = nouns.chain(marks.defined.iter().map(|(_, program)| program.noun.clone())).collect();
        let (shown, forbidden) = not.built_in.into_iter().unzip();
        Ok(Self { pairs, forbidden, shown, defined, marks })
    }

    fn without_marks(&self) -> String {
        if self.marks.is_empty() { String::new() } else { format!(" with no {} between them", list(&self.marks, "or")) }
    }
}

impl Rule for Unmarked {
    fn post(&self, post: &mut Post<'_>) {
        if !self.forbidden.is_empty() {
            post.pairs(self.pairs.iter().copied(), |one, other| {
                !self.forbidden.iter().any(|rule| rule.relates(one, other))
            });
        }
        self.defined.iter().for_each(|(_, denial)| denial.post(post, true));
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let reading = Reading::new(layout, filling);
        let denied = |demand: String| format!("are neighbours{}, so they must not {demand}", self.without_marks());
        let mut violations = Vec::new();
        for rule in &self.forbidden {
            let is_allowed = |one, other| !rule.holds(one, other);
            violations.extend(reading.failing_pairs(self.pairs.iter().copied(), is_allowed, &denied(rule.demand())));
        }
        for (demand, denial) in &self.defined {
            let broken = self.pairs.iter().filter(|pair| !denial.breaches(*pair, layout, filling).is_empty());
            let message = |pair: &[Square]| format!("{} {}", reading.all_shown(pair), denied(demand.clone()));
            violations.extend(broken.map(|pair| Violation::new(message(pair), *pair)));
        }
        violations
    }

    fn describe(&self, _: &Layout) -> String {
        let defined = self.defined.iter().map(|(demand, _)| demand.clone());
        match self.forbidden.iter().map(|rule| rule.demand()).chain(defined).collect_vec() {
            demands if demands.is_empty() => "A missing sign says nothing.".to_owned(),
            demands => format!("Squares that share an edge{} must not {}.", self.without_marks(), list(demands, "or")),
        }
    }

    fn title(&self, _: &Layout) -> Option<String> {
        (!self.marks.is_empty()).then(|| "the rule that every sign is shown".to_owned())
    }

    fn shows_all(&self) -> Vec<&'static str> {
        self.shown.clone()
    }
}
