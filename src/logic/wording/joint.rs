//! Words for the steps that join clues with each other and with units.

use indexmap::IndexMap;
use itertools::Itertools;

use super::lists::gathered;
use super::{Words, number};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::Deduction;
use crate::logic::techniques::joint::argument::{Argument, Clash, ClassCount, ClueChain, Ground, Joint, StrongLink};
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{self, capitalised};

impl Words<'_> {
    pub(super) fn joint(&self, step: &Deduction, joint: &Joint) -> String {
        match &joint.argument {
            Argument::Cases { squares, fillings } => {
                let names = capitalised(&self.clue_names(joint));
                let lead = if joint.conditions.len() > 1 { "together leave" } else { "leaves" };
                if let [only] = &fillings[..] {
                    let facts =
                        squares.iter().zip(only).map(|(&square, &symbol)| (square, true, SymbolSet::only(symbol)));
                    return format!("{names} {lead} only one way: {}.", self.present_facts(facts).join("; "));
                }
                let (count, squares) = (number(fillings.len()), self.subjects(squares));
                format!("{names} {lead} {count} ways to fill {squares}: {}. In each case,", self.fillings(fillings))
            }
            Argument::Shares { symbols, least, squares } => self.shares(step, joint, *symbols, (least, squares)),
            Argument::Classes(count) => self.class_count(joint, count),
            Argument::Equal { squares, twin } => {
                let (noun, unit, twin) = (self.noun(), self.unit(joint.units[0]), self.square(*twin));
                let (all, only) = (self.subjects(squares), format!("{unit} can have it only in {twin}"));
                match squares.len() {
                    1 => format!("Whatever {noun} {all} holds, {only}, so the two are equal."),
                    _ => format!("By {}, {all} hold the same {noun}. Whatever it is, {only}.", self.clue_names(joint)),
                }
            }
            Argument::Total { times, bound } => self.total(step, joint, times, bound),
            Argument::Tally { cases, is_by_cases, clues } => self.tally(joint, cases, *is_by_cases, *clues),
            Argument::Chain(chain) => self.clue_chain(chain),
        }
    }

    fn clue_names(&self, joint: &Joint) -> String {
        gathered(joint.conditions.iter().map(|&index| self.condition(index)))
    }

    /// Where to look first, with its squares, unless that is the squares of the pattern.
    pub(super) fn place_of_joint(&self, joint: &Joint) -> Option<(String, Vec<Square>)> {
        let network = self.grid.network;
        let units = joint.units.iter().map(|&unit| (self.unit(unit).to_owned(), &network.units[unit].squares[..]));
        let clues =
            joint.conditions.iter().map(|&index| (self.condition(index), &network.conditions[index].squares[..]));
        let places = match joint.argument {
            Argument::Chain(_) => return None,
            Argument::Tally { .. } => clues.take(1).collect(),
            Argument::Shares { .. } | Argument::Equal { .. } => units.collect_vec(),
            _ => units.chain(clues).collect(),
        };
        Some((
            gathered(places.iter().map(|place| &place.0)),
            places.iter().flat_map(|place| place.1).copied().collect(),
        ))
    }

    pub(super) fn joint_advice(&self, joint: &Joint) -> String {
        let noun = self.noun();
        match &joint.argument {
            Argument::Cases { .. } => "there are only a few ways to fill those squares. What do they share?".to_owned(),
            Argument::Shares { symbols, .. } => {
                format!("how many of {} must each clue there take?", self.symbols(*symbols, "and"))
            }
            Argument::Classes(count) => {
                format!(
                    "colour the squares that are {} together, and count them.",
                    self.values(count.tied[0].0, count.tied[0].1)
                )
            }
            Argument::Equal { squares, .. } => format!("where can the {noun} of {} go there?", self.square(squares[0])),
            Argument::Total { .. } => {
                "add them up. What are the least and the most that their squares can hold?".to_owned()
            }
            Argument::Tally { .. } => format!("how often can each {noun} occur there, if the counts are to add up?"),
            Argument::Chain(_) => format!(
                "pencil in those squares, and see what{} they rule out.",
                self.by(&joint.conditions).replacen(' ', ", ", 1)
            ),
        }
    }

    /// "the even digits (2, 4 and 6)" if they are what a unit lacks of a class, and else "2, 4 and 6".
    fn counted_symbols(&self, unit: usize, symbols: SymbolSet) -> String {
        let mut classes = self.grid.network.partitions().iter().flatten().copied();
        let class = classes.find(|&class| class & self.grid.missing(unit) == symbols && symbols.len() > 1);
        match class.and_then(|class| self.class_name(self.grid.network.units[unit].squares[0], class)) {
            Some(name) => format!("the {name} {}s {}", self.noun(), self.symbols(symbols, "and")),
            None => self.symbols(symbols, "and"),
        }
    }

    fn shares(
        &self,
        step: &Deduction,
        joint: &Joint,
        symbols: SymbolSet,
        (least, squares): (&[usize], &[Square]),
    ) -> String {
        let shares = joint.conditions.iter().zip(least).into_group_map_by(|share| *share.1).into_iter().sorted();
        let clause = |names: Vec<String>, amount: String| {
            let verb = if names.len() == 1 { "takes" } else { "each take" };
            (!names.is_empty()).then(|| format!("{} {verb} {amount}", gathered(&names)))
        };
        let clues = shares.filter_map(|(least, shares)| {
            clause(shares.iter().map(|share| self.condition(*share.0)).collect(), format!("at least {}", number(least)))
        });
        let plain = clause(squares.iter().map(|&square| self.square(square)).collect(), number(1));
        let mut own = joint.conditions.iter().flat_map(|&index| &self.condition_at(index).squares);
        let limit = match (own.any(|&square| step.remove.iter().any(|lost| lost.square == square)), least.len()) {
            (false, _) => "",
            (true, 1) => ", so the clue can take no more",
            (true, _) => ", so no clue can take more",
        };
        format!(
            "Count {} in {}. There, {}. That uses up {}{limit}.",
            self.counted_symbols(joint.units[0], symbols),
            self.unit(joint.units[0]),
            words::join(clues.chain(plain), "; "),
            if symbols.len() == 2 { "both".to_owned() } else { format!("all {}", number(symbols.len())) }
        )
    }

    fn class_count(&self, joint: &Joint, ClassCount { tied, holds, lost, symbols, squares }: &ClassCount) -> String {
        let claims = self.present_facts(tied.iter().map(|&(square, class)| (square, true, class)));
        let (names, unit) = (self.clue_names(joint), joint.units[0]);
        let mut text = match &claims[..] {
            [claim] if tied.len() == 1 => format!("If {claim}, then by {names},"),
            [claim] => {
                let (all, none) = if tied.len() == 2 { ("both", "neither") } else { ("all", "none") };
                let case = if *holds { format!("{none} is") } else { "they are".to_owned() };
                let claim = claim.replacen(" are ", &format!(" are {all} "), 1);
                format!("By {names}, either {claim}, or {none} is. If {case},")
            }
            _ => format!(
                "By {names}, these are all true or all false: {}. If {},",
                claims.join("; "),
                if *holds { "false" } else { "true" }
            ),
        };
        if !lost.is_empty() {
            text += &format!(" {}, and", self.denial(lost));
        }
        let (all, counted) = (self.subjects(squares), self.counted_symbols(unit, *symbols));
        match squares.len() {
            0 => format!("{text} {} would have no place for {counted}.", self.unit(unit)),
            count if count < symbols.len() => {
                format!("{text} {} would have only {all} for {counted}.", self.unit(unit))
            }
            _ => format!("{text} {} would have to fill {all} with only {counted}.", self.unit(unit)),
        }
    }

    fn tally(&self, joint: &Joint, cases: &[Vec<usize>], is_by_cases: bool, clues: usize) -> String {
        let (index, noun) = (joint.conditions[0], self.noun());
        let times = |(symbol, count): (Symbol, usize)| match count {
            0 => format!("no {}", self.symbol(symbol)),
            _ => format!("{} {}{}", number(count), self.symbol(symbol), if count > 1 { "s" } else { "" }),
        };
        let mut lead = format!(
            "In {}, the counts of the {noun}s must add up to its {} squares, with no repeat in a row, column or box.",
            self.condition(index),
            self.condition_at(index).squares.len()
        );
        if clues > 0 {
            let names = joint.conditions[joint.conditions.len() - clues..].iter().map(|&index| self.condition(index));
            lead += &format!(" Those {noun}s must also fill {}.", gathered(names));
        }
        if is_by_cases || cases.len() == 1 {
            let case = |counts: &Vec<usize>| {
                words::list(
                    self.alphabet.iter().zip(counts.iter().copied()).filter(|each| each.1 > 0).map(times),
                    "and",
                )
            };
            return format!("{lead} That leaves {}. For those to fit,", words::join(cases.iter().map(case), "; or "));
        }
        let shared = self.alphabet.iter().filter_map(|symbol| {
            match cases.iter().map(|case| case[symbol.index()]).minmax().into_option()? {
                (least, most) if least == most => Some(times((symbol, least))),
                (least, _) => (least > 0).then(|| format!("at least {}", times((symbol, least)))),
            }
        });
        format!(
            "{lead} All {} ways to do that have {}. For those to fit,",
            number(cases.len()),
            words::list(shared, "and")
        )
    }

    /// "r1c1 is 1 or 2", "r1c1 or r1c2 is 3", "r1c1 is 1 or r1c2 is 2".
    pub(super) fn one_of(&self, members: &[Candidate]) -> String {
        let members = members.iter().copied().sorted_unstable().collect_vec();
        let by_square = members.chunk_by(|one, other| one.square == other.square);
        let by_square = by_square.map(|run| (run.iter().map(|each| each.symbol).collect::<SymbolSet>(), run[0].square));
        let groups = by_square.sorted_unstable().collect_vec();
        let clause = |group: &[(SymbolSet, Square)]| match group {
            &[(symbols, square)] if let Some(symbol) = symbols.single() => self.claim(Candidate::new(square, symbol)),
            _ => {
                let squares = words::list(group.iter().map(|each| self.subject(each.1)), "or");
                format!("{squares} is {}", self.values(group[0].1, group[0].0))
            }
        };
        words::join(groups.chunk_by(|one, other| one.0 == other.0).map(clause), ", or ")
    }

    /// " by the white dot,", for the clues that set two candidates against each other outright.
    fn by_clashes(&self, clashes: &[Clash]) -> String {
        self.by(&Vec::from_iter(clashes.iter().filter(|clash| !clash.forces).map(|clash| clash.condition)))
    }

    /// What some clashes force, in a clause for each clue: "by the V, if r2c7 is 2 then r1c7 is 3".
    fn forcings(&self, clashes: &[Clash]) -> Vec<String> {
        let mut clues = IndexMap::<String, IndexMap<_, [Vec<Candidate>; 2]>>::new();
        for &Clash { condition, cause, effect, .. } in clashes.iter().filter(|clash| clash.forces) {
            let alike = clues.entry(self.short_name(condition)).or_default().entry((cause.symbol, effect.symbol));
            let sides = alike.or_default().iter_mut().zip([cause, effect]);
            sides.filter(|(side, each)| !side.contains(each)).for_each(|(side, each)| side.push(each));
        }
        let clause = |[causes, effects]: &[Vec<Candidate>; 2]| {
            let all = self.present_facts(effects.iter().map(|each| (each.square, true, SymbolSet::only(each.symbol))));
            let effect = match (&causes[..], &effects[..]) {
                ([_], _) => all.join(" and "),
                ([one, other], [first, second]) if [one.square, other.square] == [second.square, first.square] => {
                    format!("the other is {}", self.values(first.square, SymbolSet::only(first.symbol)))
                }
                _ => self.one_of(effects),
            };
            format!("if {} then {effect}", self.one_of(causes))
        };
        clues
            .iter()
            .map(|(name, all)| format!("by {name}, {}", words::join(all.values().map(clause), ", and ")))
            .collect()
    }

    /// That a link's truth is met by one of some groups: "in box 1, 3 goes in r1c1, or else in r2c1 or r2c3".
    fn meeting(&self, link: &StrongLink, groups: &[Vec<Candidate>]) -> String {
        let groups = groups.iter().filter(|group| !group.is_empty()).collect_vec();
        let (lead, symbols) = match link.ground {
            Ground::Truth(Truth::Square(square)) if self.states(square).is_empty() && !self.is_border(square) => {
                let values =
                    groups.iter().map(|group| self.values(square, group.iter().map(|each| each.symbol).collect()));
                return format!("{} is {}", self.subject(square), words::join(values, ", or else "));
            }
            Ground::Truth(Truth::Square(_)) => (String::new(), SymbolSet::EMPTY),
            Ground::Truth(Truth::Unit(unit, symbol)) => {
                (format!("{} has its ", self.unit(unit)), SymbolSet::only(symbol))
            }
            Ground::Clue(index, symbols) => (format!("{} needs ", self.condition(index)), symbols),
        };
        if let Some(symbol) = symbols.single() {
            let places =
                groups.iter().map(|group| words::list(group.iter().map(|each| self.subject(each.square)), "or"));
            let symbol = self.values(groups[0][0].square, SymbolSet::only(symbol));
            return format!("{lead}{symbol} in {}", words::join(places, ", or else in "));
        }
        let cases = words::join(groups.iter().map(|group| self.one_of(group)), ", or else ");
        if symbols.is_empty() { cases } else { format!("{lead}{}, so {cases}", self.symbols(symbols, "or")) }
    }

    /// Its two cases, what the second leads to, and then why each of them rules out the same.
    fn clue_chain(&self, ClueChain { links, closing }: &ClueChain) -> String {
        let mut sentences = vec![words::sentence(&self.meeting(&links[0], &links[0].ends))];
        for (link, number) in links.iter().zip(0..).skip(1) {
            let lead = if number == 1 { "In the second case," } else { "Then" };
            let (held, forcings) = (self.meeting(link, &link.ends[1..]), self.forcings(&link.via).join("; "));
            let (by, denied) = (self.by_clashes(&link.via), self.plain_denial(&link.ends[0]));
            // That a clue needs one of several symbols is a further fact, and does not follow from what is denied.
            let then = if matches!(link.ground, Ground::Clue(_, needed) if needed.len() > 1) { "and" } else { "so" };
            sentences.push(match link.ground {
                _ if !forcings.is_empty() => format!("{lead}{by} {denied} ({forcings}), {then} {held}."),
                Ground::Truth(Truth::Unit(..)) | Ground::Clue(..) if !by.is_empty() => {
                    format!("{lead}{by} {denied}, {then} {held}.")
                }
                _ => format!("{lead}{by} {held}."),
            });
        }
        sentences.extend(self.forcings(closing).iter().map(|clause| words::sentence(clause)));
        let cases = if links[0].ends[1].is_empty() { "whichever it is" } else { "in both cases" };
        format!("{} So {cases},{}", sentences.join(" "), self.by_clashes(closing))
    }
}
