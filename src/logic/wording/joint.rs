//! Words for the steps that join clues with each other and with units.

use itertools::Itertools;

use super::{Words, number};
use crate::layout::Square;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::techniques::joint::argument::{Argument, Clash, ClassCount, ClueChain, Ground, Joint, StrongLink};
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{self, capitalised};

impl Words<'_> {
    pub(super) fn joint(&self, joint: &Joint) -> String {
        match &joint.argument {
            Argument::Cases { squares, fillings } => {
                let each = if fillings.len() > 1 { " In each case," } else { "" };
                format!("By {}, {}.{each}", self.clue_names(joint), self.fillings(squares, fillings))
            }
            Argument::Shares { symbols, least, squares } => self.shares(joint, *symbols, least, squares),
            Argument::Classes(count) => self.class_count(joint, count),
            Argument::Equal { squares, twin } => {
                let (noun, unit, twin) = (self.noun(), self.unit(joint.units[0]), self.square(*twin));
                let (all, only) = (self.subjects(squares), format!("{unit} can have it only in {twin}"));
                match squares.len() {
                    1 => format!("Whatever {noun} {all} holds, {only}, so the two are equal."),
                    _ => format!("By {}, {all} hold the same {noun}. Whatever it is, {only}.", self.clue_names(joint)),
                }
            }
            Argument::Total { times, bound } => self.total(joint, times, bound),
            Argument::Tally { cases, is_by_cases } => self.tally(joint, cases, *is_by_cases),
            Argument::Chain(chain) => self.clue_chain(chain),
        }
    }

    fn clue_names(&self, joint: &Joint) -> String {
        words::list(joint.conditions.iter().map(|&index| self.condition(index)), "and")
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
            words::list(places.iter().map(|place| &place.0), "and"),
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

    fn shares(&self, joint: &Joint, symbols: SymbolSet, least: &[usize], squares: &[Square]) -> String {
        let shares = joint.conditions.iter().zip(least).into_group_map_by(|share| *share.1).into_iter().sorted();
        let clause = |names: Vec<String>, amount: String| {
            let verb = if names.len() == 1 { "takes" } else { "each take" };
            (!names.is_empty()).then(|| format!("{} {verb} {amount}", words::list(&names, "and")))
        };
        let clues = shares.filter_map(|(least, shares)| {
            clause(shares.iter().map(|share| self.condition(*share.0)).collect(), format!("at least {}", number(least)))
        });
        let plain = clause(squares.iter().map(|&square| self.square(square)).collect(), number(1));
        format!(
            "Count {} in {}. There, {}. That is {}.",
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
            [claim] if tied.len() == 1 => format!("Where {claim}, by {names},"),
            [claim] => {
                format!("By {names}, either {claim}, or none is. If {},", if *holds { "none is" } else { "they are" })
            }
            _ => format!(
                "By {names}, these go together: {}. {}",
                claims.join("; "),
                if *holds { "Without them," } else { "With them," }
            ),
        };
        if !lost.is_empty() {
            text += &format!(" {}, and", self.denial(lost));
        }
        let (all, counted) = (self.subjects(squares), self.counted_symbols(unit, *symbols));
        match squares.len() {
            0 => format!("{text} {} has no place for {counted}.", self.unit(unit)),
            count if count < symbols.len() => format!("{text} {} has only {all} for {counted}.", self.unit(unit)),
            _ => format!("{text} {} has only {counted} for {all}.", self.unit(unit)),
        }
    }

    fn tally(&self, joint: &Joint, cases: &[Vec<usize>], is_by_cases: bool) -> String {
        let (index, noun) = (joint.conditions[0], self.noun());
        let times = |(symbol, count): (Symbol, usize)| match count {
            0 => format!("no {}", self.symbol(symbol)),
            _ => format!("{} {}{}", number(count), self.symbol(symbol), if count > 1 { "s" } else { "" }),
        };
        let lead = format!(
            "In {}, the counts of the {noun}s must add up to its {} squares, with no repeat in a row, column or box.",
            self.condition(index),
            self.condition_at(index).squares.len()
        );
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
    fn one_of(&self, members: &[Candidate]) -> String {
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

    /// First what its clues force, in a sentence for each two symbols, and then the chain.
    fn clue_chain(&self, chain: &ClueChain) -> String {
        let key = |clash: &&Clash| (clash.cause.symbol, clash.effect.symbol, self.by(&[clash.condition]));
        let forcing = chain.clashes.iter().filter(|clash| clash.forces).sorted_by_key(key).collect_vec();
        let sentence = |group: &[&Clash]| {
            let causes = group.iter().map(|clash| clash.cause).sorted().dedup().collect_vec();
            let effects = group.iter().map(|clash| clash.effect).sorted().dedup().collect_vec();
            let (by, partner) = (self.by(&[group[0].condition]), self.one_of(&effects));
            let all = self.present_facts(effects.iter().map(|each| (each.square, true, SymbolSet::only(each.symbol))));
            let effect = if causes.len() == 1 { all.join(" and ") } else { partner };
            format!("Where {},{by} {effect}.", self.one_of(&causes))
        };
        words::join(forcing.chunk_by(|one, other| key(one) == key(other)).map(sentence).chain([self.links(chain)]), " ")
    }

    fn links(&self, ClueChain { links, closing, .. }: &ClueChain) -> String {
        let place = |link: &StrongLink| match link.ground {
            Ground::Truth(Truth::Square(_)) => String::new(),
            Ground::Truth(Truth::Unit(unit, _)) => format!("in {}, ", self.unit(unit)),
            Ground::Clue(index, symbols) => {
                format!("since {} needs {}, ", self.condition(index), self.symbols(symbols, "or"))
            }
        };
        let ([one, other], closing) = (&links[0].ends, self.by(closing));
        if other.is_empty() {
            return capitalised(&format!("{}{}. Whichever it is,{closing}", place(&links[0]), self.one_of(one)));
        }
        let mut text = format!("{}either {}, or else {}.", place(&links[0]), self.one_of(one), self.one_of(other));
        for (link, number) in links.iter().zip(0..).skip(1) {
            let (lead, by) = (if number == 1 { "In the second case," } else { "Then" }, self.by(&link.via));
            let held = format!("{}{}", place(link), self.one_of(&link.ends[1]));
            text += &match link.ground {
                Ground::Truth(Truth::Unit(..)) | Ground::Clue(..) if !by.is_empty() => {
                    format!(" {lead}{by} {}, so {held}.", self.denial(&link.ends[0]))
                }
                _ => format!(" {lead}{by} {held}."),
            };
        }
        capitalised(&format!("{text} Either way,{closing}"))
    }
}
