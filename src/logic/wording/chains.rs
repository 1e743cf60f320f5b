//! Words for alternating chains, the wings among them, and forcing chains.

use itertools::Itertools;

use super::Words;
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::Deduction;
use crate::logic::shortening::shortened;
use crate::logic::technique::Technique;
use crate::logic::techniques::proof::{Failure, Proof, ProofLine};
use crate::symbols::SymbolSet;
use crate::words::{self, capitalised};

impl Words<'_> {
    pub(super) fn chain(&self, step: &Deduction, nodes: &[Vec<Candidate>]) -> String {
        let (first, last) = (&nodes[0], &nodes[nodes.len() - 1]);
        let symbol = self.symbol(first[0].symbol);
        let at = |index: usize| self.square(nodes[index][0].square);
        let pair = |index: usize| self.symbols(self.grid.at(nodes[index][0].square), "or");
        let has_layer = nodes.iter().any(|node| self.variant.layout().layer_of(node[0].square).is_some());
        match (if has_layer { Technique::AlternatingChain } else { step.technique }, step.truths[1]) {
            (Technique::XyWing, _) => format!(
                "{} is {}. If it is {}, then {} is {symbol}; if it is {}, then {} is {symbol}.",
                at(2),
                pair(2),
                self.symbol(nodes[2][0].symbol),
                at(0),
                self.symbol(nodes[3][0].symbol),
                at(5),
            ),
            (Technique::WWing, Truth::Unit(unit, link)) => format!(
                "{} and {} are each {}. In {}, {} must go in {}, which sees the first, or {}, which sees the second. \
                 That makes one of the two {symbol}.",
                at(0),
                at(5),
                pair(0),
                self.unit(unit),
                self.symbol(link),
                at(2),
                at(3),
            ),
            (Technique::Colouring, _) => {
                let colour =
                    |skipped| self.squares(nodes.iter().skip(skipped).step_by(2).map(|node| node[0].square), "and");
                let unit = |pair: &[Vec<Candidate>]| self.conjugate(pair[0][0], pair[1][0]);
                format!(
                    "{symbol} has only two places in each of {}. Give {} one colour, and {} another: all of one colour \
                     are {symbol}, and a square that sees both colours is not.",
                    words::list(nodes.windows(2).filter_map(unit).map(|unit| self.unit(unit)), "and"),
                    colour(0),
                    colour(1),
                )
            }
            _ => {
                let link = |(index, &truth): (usize, &Truth)| {
                    let (denied, held) = (&nodes[2 * index], &nodes[2 * index + 1]);
                    let effect = match truth {
                        Truth::Square(square) if self.grid.network.is_two_valued(square) => None,
                        Truth::Square(square) => {
                            Some(format!("it is {}", self.values(square, SymbolSet::only(held[0].symbol))))
                        }
                        Truth::Unit(unit, _) => Some(format!("in {}, {}", self.unit(unit), self.node(held, true))),
                    };
                    let cause = self.node(denied, false);
                    let arc = || self.arc_between(nodes[2 * index - 1][0], denied[0]);
                    match (index, effect) {
                        (0, None) => format!("Suppose that {cause}"),
                        (0, Some(effect)) => format!("If {cause}, then {effect}"),
                        (_, None) => format!("Then {cause}{}", arc()),
                        (_, Some(effect)) => format!("Then {cause}{}, so {effect}", arc()),
                    }
                };
                let text = words::join(step.truths.iter().enumerate().map(link), ". ");
                if first == last {
                    return format!("{text}. That contradicts itself, which shows that {}.", self.node(first, true));
                }
                let either = format!("{text}. Either {}, or {}.", self.node(first, true), self.node(last, true));
                let by = |ends: Vec<Candidate>| self.by(&self.grid.network.arcs_between(&ends, &step.remove));
                // Only this family rules out more for being a loop.
                if step.technique.family() == "chains" && self.is_loop(nodes) {
                    return format!(
                        "{either} They cannot both be true, so the chain is a loop. Each of its links then has one true \
                         end, so{}",
                        by(nodes.concat())
                    );
                }
                match by([&first[..], last].concat()) {
                    by if by.is_empty() => either,
                    by => format!("{either} Either way,{by}"),
                }
            }
        }
    }

    /// A unit in which these are the only two places for their symbol.
    pub(super) fn conjugate(&self, one: Candidate, other: Candidate) -> Option<usize> {
        let (grid, network) = (self.grid, self.grid.network);
        let units =
            network.memberships(one.square).iter().map(|member| member.unit).filter(|&unit| network.is_full(unit));
        let mut pairs = units.filter(|&unit| grid.size(Truth::Unit(unit, one.symbol)) == 2);
        pairs.find(|&unit| grid.members(Truth::Unit(unit, one.symbol)).any(|member| member == other))
    }

    /// "r1c1 is 3", "r1c1 or r1c2 is 3", "r1c1 and r1c2 are not 3".
    fn node(&self, members: &[Candidate], holds: bool) -> String {
        let Candidate { square, symbol } = members[0];
        if self.grid.network.is_two_valued(square) {
            return if holds { self.claim(members[0]) } else { self.denial(members) };
        }
        let squares =
            words::list(members.iter().map(|member| self.subject(member.square)), if holds { "or" } else { "and" });
        let verb = match members.len() {
            _ if holds => "is",
            1 => "is not",
            _ => "are not",
        };
        format!("{squares} {verb} {}", self.values(square, SymbolSet::only(symbol)))
    }

    /// Names the clue that sets two candidates against each other, unless they clash in the usual way.
    fn arc_between(&self, one: Candidate, other: Candidate) -> String {
        let arcs = self.grid.network.arcs_between(&[one], &[other]);
        arcs.first().map(|&index| format!(" ({})", self.short_name(index))).unwrap_or_default()
    }

    pub(super) fn refutation(&self, proof: &Proof) -> String {
        let (mut lines, has_layers) = (Vec::new(), !self.variant.layout().layers().is_empty());
        let short = has_layers.then(|| shortened(self.grid, proof)).flatten();
        let (proof, end) = short.as_ref().map_or((proof, None), |(proof, end)| (proof, Some(&end[..])));
        self.proof_lines(proof, end, "", &mut lines);
        let is_short = proof.told_lines() <= 2 && !proof.lines.iter().any(|line| matches!(line, ProofLine::Refuted(_)));
        if is_short { words::join(lines.iter().map(|line| line.trim_start()), " ") } else { lines.join("\n") }
    }

    /// `end` has the candidates at its failure, if those are known.
    fn proof_lines(&self, proof: &Proof, end: Option<&[SymbolSet]>, indent: &str, lines: &mut Vec<String>) {
        lines.push(format!("{indent}Suppose that {}.", self.claim(proof.supposed)));
        let inner = format!("{indent}  ");
        let network = self.grid.network;
        let left_by = |line: usize| proof.left_by(line).filter(|last| !network.is_two_valued(last.square));
        let mut last_clue = None;
        for (place, line) in proof.lines.iter().enumerate() {
            if place > 0 && left_by(place - 1).is_some() {
                continue;
            }
            let clue = if let ProofLine::Narrowed(index, _) = line { Some(*index) } else { None };
            let is_same_clue = std::mem::replace(&mut last_clue, clue) == clue;
            let text = match line {
                ProofLine::Narrowed(index, lost) => {
                    let effect = left_by(place).map_or_else(|| self.denial(lost), |last| self.claim(last));
                    match (lines.last_mut().filter(|_| is_same_clue), self.connected_group(*index)) {
                        (Some(last), _) => {
                            *last = format!("{}; {effect}.", last.trim_end_matches('.'));
                            continue;
                        }
                        (None, Some(group)) => {
                            lines.push(format!("{inner}{group} must be connected, so {effect}."));
                            continue;
                        }
                        (None, None) => format!("by {}, {effect}", self.short_name(*index)),
                    }
                }
                ProofLine::Needed(index, lost) => {
                    format!(
                        "{} needs {}, so {}",
                        self.condition(*index),
                        self.symbol(lost[0].symbol),
                        self.denial(lost)
                    )
                }
                ProofLine::Subset { unit, members, lost, .. } => format!(
                    "in {}, {} take {}, so {}",
                    self.unit(*unit),
                    self.squares(members.iter().map(|member| member.square).sorted_unstable().dedup(), "and"),
                    self.at(lost[0].square).symbols(members.iter().map(|member| member.symbol).collect(), "and"),
                    self.denial(lost)
                ),
                &ProofLine::Forced(forced @ Candidate { square, symbol }, truth) => match truth {
                    Truth::Square(_) if !self.states(square).is_empty() => {
                        format!("nothing else fits, so {}", self.claim(forced))
                    }
                    Truth::Square(_) => format!("only {} fits {}", self.at(square).symbol(symbol), self.square(square)),
                    Truth::Unit(unit, _) => {
                        let symbol = self.at(square).symbol(symbol);
                        format!("in {}, {symbol} fits only {}", self.unit(unit), self.square(square))
                    }
                },
                ProofLine::Locked(truth, lost) => {
                    format!("wherever the {} goes, {}", self.truth(*truth), self.plain_denial(lost))
                }
                ProofLine::Refuted(nested) => {
                    self.proof_lines(nested, None, &inner, lines);
                    format!("so {}", self.denial(&[nested.supposed]))
                }
            };
            let is_first = place == 0 && !matches!(line, ProofLine::Refuted(_));
            lines.push(if is_first {
                format!("{inner}Then {text}.")
            } else {
                format!("{inner}{}.", capitalised(&text))
            });
        }
        let failure = match proof.failure {
            Failure::Empty(Truth::Square(square)) if self.grid.network.is_two_valued(square) => {
                "both cannot be true".to_owned()
            }
            Failure::Empty(Truth::Square(square)) => format!("that leaves nothing for {}", self.square(square)),
            Failure::Empty(truth) => format!("that leaves no place for {}", self.truth(truth)),
            Failure::Broken(index) if let Some(breach) = end.and_then(|end| self.breach(index, end)) => breach,
            Failure::Broken(index) => format!("that breaks {}", self.condition(index)),
        };
        lines.push(format!("{inner}{}.", capitalised(&failure)));
    }

    fn truth(&self, truth: Truth) -> String {
        match truth {
            Truth::Square(square) => self.square(square),
            Truth::Unit(unit, symbol) => {
                format!("{} in {}", self.at(self.grid.network.units[unit].squares[0]).symbol(symbol), self.unit(unit))
            }
        }
    }
}
