//! Alternating chains whose links may come from clues.
//!
//! Two candidates clash if a clue cannot hold them both, or if it makes one force a third that sees the other. And a
//! clue that needs one of some symbols is a truth. A strong link is any truth in two parts: those of its candidates
//! that clash with the node before, and the rest.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::argument::{Argument, Clash, ClueChain, Ground, Joint, StrongLink};
use super::facts::{Implication, Memo};
use crate::bits::{bits, contains, insert, ones};
use crate::logic::candidate::{Candidate, Truth};
use crate::logic::deduction::{Collector, Deduction, Pattern};
use crate::logic::grid::Grid;
use crate::logic::score::Score;
use crate::logic::technique::Technique;
use crate::symbols::SymbolSet;

const MAX_CANDIDATES: usize = 2000;
/// The most candidates in a node, and the most clues that a chain names.
const MAX_GROUP: u32 = 6;
const MAX_CLUES: usize = 6;
/// The tenths added for each thing that a clue is seen to force, and how many of those count.
const FORCING_EXTRA: usize = 3;
const MAX_FORCINGS: usize = 4;

pub fn rated(length: usize) -> (Technique, Score) {
    (Technique::ClueChain, Technique::ClueChain.floor().plus(5 * (length - 1)))
}

/// A truth, and some of its members.
type Remnant = (usize, u64);

/// That one of some members of a truth holds.
struct Node {
    truth: usize,
    held: u64,
    rivals: Vec<u64>,
    /// What is left of the truths that it touches, and the nodes that those make. Each is found on first use.
    remnants: Option<Rc<[Remnant]>>,
    next: Option<Rc<[usize]>>,
    /// The last search that reached it, and from which node.
    reached: (usize, Option<usize>),
}

struct Search<'a> {
    grid: &'a Grid<'a>,
    implications: &'a Memo<Implication>,
    candidates: Vec<Candidate>,
    /// For each candidate, those that it clashes with, and the truths that it is in with its bit in each.
    rivals: Vec<Vec<u64>>,
    memberships: Vec<Vec<(usize, u64)>>,
    truths: Vec<(Ground, Vec<usize>)>,
    nodes: Vec<Node>,
    /// The node for some members of a truth, if it clashes with anything outside that truth.
    known: FxHashMap<Remnant, Option<usize>>,
    struck: Vec<u64>,
    work: usize,
}

pub fn find(
    grid: &Grid,
    needs: &[(usize, SymbolSet)],
    implications: &Memo<Implication>,
    collector: &mut Collector,
    longest: usize,
) {
    let mut is_found = false;
    // A clue too long for all its fillings to be tried may still rule out candidates by itself.
    for (index, known) in implications.each() {
        let remove = known.facts.iter().filter(|each| each.left.is_empty()).map(|each| each.candidate).collect_vec();
        let kind = (Technique::ClueFillings, rated(1).1);
        is_found |= !remove.is_empty() && collector.wants(kind);
        let truths = known.squares.iter().copied().map(Truth::Square).collect();
        collector.offer(Deduction::removing(kind, remove, truths, Pattern::Fillings(index)));
    }
    let candidates = grid.all();
    if is_found || candidates.len() > MAX_CANDIDATES || implications.each().next().is_none() {
        return;
    }
    let mut search = Search::new(grid, candidates, needs, implications);
    let mut removed = Vec::new();
    for start in 0..search.candidates.len() {
        if !removed.contains(&search.candidates[start])
            && let Some(step) = search.against(start, longest, collector)
        {
            let lost = step.remove.clone();
            removed.extend(if collector.offer_if_readable(grid, step) { lost } else { Vec::new() });
        }
        if !collector.spend(std::mem::take(&mut search.work)) {
            return;
        }
    }
}

impl<'a> Search<'a> {
    fn new(
        grid: &'a Grid<'a>,
        candidates: Vec<Candidate>,
        needs: &[(usize, SymbolSet)],
        implications: &'a Memo<Implication>,
    ) -> Self {
        let network = grid.network;
        let mut numbers = vec![0; network.candidate_count()];
        candidates.iter().enumerate().for_each(|(number, &each)| numbers[network.number(each)] = number);
        let number = |candidate| numbers[network.number(candidate)];
        let mut rivals = vec![vec![0; candidates.len().div_ceil(64)]; candidates.len()];
        for (row, &candidate) in rivals.iter_mut().zip(&candidates) {
            grid.rivals(candidate).for_each(|rival| insert(row, number(rival)));
        }
        for (_, known) in implications.each() {
            for Implication { candidate, left } in &known.facts {
                let lost = known
                    .squares
                    .iter()
                    .zip(left)
                    .flat_map(|(&each, &left)| Candidate::each(each, grid.at(each) - left));
                let seeing = known
                    .forced_by(*candidate)
                    .flat_map(|forced| grid.seen_by(forced.symbol, [forced.square].into_iter()));
                for rival in lost.chain(seeing.filter(|rival| rival.square != candidate.square)) {
                    insert(&mut rivals[number(*candidate)], number(rival));
                    insert(&mut rivals[number(rival)], number(*candidate));
                }
            }
        }
        let of_units = network
            .full_units()
            .flat_map(|(unit, _)| grid.missing(unit).iter().map(move |each| Truth::Unit(unit, each)));
        let plain = grid.empty_squares().map(Truth::Square).chain(of_units);
        let mut truths =
            plain.map(|truth| (Ground::Truth(truth), grid.members(truth).map(number).collect_vec())).collect_vec();
        for &(index, symbols) in needs {
            let members = grid
                .empty_in(&network.conditions[index])
                .flat_map(|each| Candidate::each(each, grid.at(each) & symbols));
            truths.push((Ground::Clue(index, symbols), members.map(number).collect()));
        }
        truths.retain(|(_, members)| (1..=2 * MAX_GROUP as usize).contains(&members.len()));
        let mut memberships = vec![Vec::new(); candidates.len()];
        for (truth, (_, members)) in truths.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &member)| memberships[member].push((truth, 1 << place)));
        }
        let (struck, work, nodes, known) =
            (vec![0; truths.len()], 200 * candidates.len(), Vec::new(), FxHashMap::default());
        Self { grid, implications, candidates, rivals, memberships, truths, nodes, known, struck, work }
    }

    fn all_of(&self, truth: usize) -> u64 {
        (1 << self.truths[truth].1.len()) - 1
    }

    fn common_rivals(&self, truth: usize, held: u64) -> Vec<u64> {
        let rows = bits(held).map(|place| &self.rivals[self.truths[truth].1[place]]);
        (0..self.rivals[0].len()).map(|word| rows.clone().fold(u64::MAX, |common, row| common & row[word])).collect()
    }

    /// What is left of each truth that loses members once some candidates are false, if it is small enough for a node.
    fn after(&mut self, false_ones: &[u64]) -> Vec<Remnant> {
        let mut touched = Vec::with_capacity(128);
        for number in ones(false_ones) {
            for &(truth, bit) in &self.memberships[number] {
                if self.struck[truth] == 0 {
                    touched.push((truth, 0));
                }
                self.struck[truth] |= bit;
            }
        }
        self.work += 4 * touched.len();
        touched.retain_mut(|(truth, held)| {
            *held = self.all_of(*truth) & !std::mem::take(&mut self.struck[*truth]);
            held.count_ones() <= MAX_GROUP
        });
        touched
    }

    fn nodes_of(&mut self, remnants: impl Iterator<Item = Remnant>) -> Vec<usize> {
        remnants.filter(|remnant| remnant.1 != 0).filter_map(|(truth, held)| self.node(truth, held)).collect()
    }

    fn node(&mut self, truth: usize, held: u64) -> Option<usize> {
        self.work += 8;
        if let Some(&known) = self.known.get(&(truth, held)) {
            return known;
        }
        self.work += 50;
        let rivals = self.common_rivals(truth, held);
        let node = ones(&rivals).any(|rival| !self.truths[truth].1.contains(&rival)).then_some(self.nodes.len());
        self.nodes.extend(node.map(|_| Node {
            truth,
            held,
            rivals,
            remnants: None,
            next: None,
            reached: (usize::MAX, None),
        }));
        self.known.insert((truth, held), node);
        node
    }

    fn remnants(&mut self, node: usize) -> Rc<[Remnant]> {
        let known = self.nodes[node].remnants.take();
        let remnants = known.unwrap_or_else(|| self.after(&self.nodes[node].rivals.clone()).into());
        Rc::clone(self.nodes[node].remnants.insert(remnants))
    }

    fn next(&mut self, node: usize) -> Rc<[usize]> {
        let next = self.nodes[node].next.take().unwrap_or_else(|| {
            let remnants = self.remnants(node);
            self.nodes_of(remnants.iter().copied()).into()
        });
        Rc::clone(self.nodes[node].next.insert(next))
    }

    /// The next nodes that could end a chain. `closing` has, for each truth, the members that clash with its start.
    fn last(&mut self, node: usize, closing: &[u64]) -> Vec<usize> {
        let remnants = self.remnants(node);
        self.work += remnants.len();
        self.nodes_of(remnants.iter().copied().filter(|&(truth, held)| held & !closing[truth] == 0))
    }

    /// The shortest chain whose ends both clash with a candidate. Of several, it is the one with the fewest candidates.
    fn against(&mut self, start: usize, longest: usize, collector: &Collector) -> Option<Deduction> {
        let remnants = self.after(&self.rivals[start].clone());
        let size = |step: &Deduction| (step.difficulty, step.candidate_count(self.grid) + 3 * step.conditions().len());
        let emptied = remnants.iter().filter(|remnant| remnant.1 == 0);
        if let Some(step) = emptied.filter_map(|&remnant| self.step(start, &[remnant])).min_by_key(size) {
            return Some(step);
        }
        let (mut layer, mut closing) = (self.nodes_of(remnants.into_iter()), vec![0; self.truths.len()]);
        for &(truth, bit) in ones(&self.rivals[start]).flat_map(|number| &self.memberships[number]) {
            closing[truth] |= bit;
        }
        let longest = (2..=longest).take_while(|&length| collector.is_within_reach(rated(length).1)).last()?;
        layer.iter().for_each(|&node| self.nodes[node].reached = (start, None));
        for length in 2..=longest {
            for from in std::mem::take(&mut layer) {
                // Most nodes are met only in the last round, and few of those need be made.
                let (last, next);
                let nodes: &[usize] = if length == longest {
                    last = self.last(from, &closing);
                    &last
                } else {
                    next = self.next(from);
                    &next
                };
                self.work += nodes.len();
                for &node in nodes {
                    if self.nodes[node].reached.0 != start {
                        self.nodes[node].reached = (start, Some(from));
                        layer.push(node);
                    }
                }
            }
            let steps =
                layer.iter().filter(|&&node| contains(&self.nodes[node].rivals, start)).take(8).filter_map(|&end| {
                    let nodes = std::iter::successors(Some(end), |&node| self.nodes[node].reached.1);
                    let mut nodes = nodes.map(|node| (self.nodes[node].truth, self.nodes[node].held)).collect_vec();
                    nodes.reverse();
                    self.step(start, &nodes)
                });
            if let Some(step) = steps.min_by_key(size) {
                return Some(step);
            }
        }
        None
    }

    /// Why the pairs from two groups clash that do so only by a clue. One of `preferred` is taken if it will do.
    fn clashes(&self, ones: &[Candidate], others: &[Candidate], preferred: &[usize]) -> Vec<Clash> {
        let (network, mut clashes) = (self.grid.network, Vec::<Clash>::new());
        for (&one, &other) in
            ones.iter().cartesian_product(others).filter(|&(&one, &other)| !network.clash_plainly(one, other))
        {
            let known = clashes.iter().map(|clash| clash.condition).chain(preferred.iter().copied());
            let near = [one, other].into_iter().flat_map(|each| network.conditions_on(each.square).iter().copied());
            let ways = known.chain(near).filter_map(|index| Some((index, self.implications.of(index)?)));
            let mut ways = ways.flat_map(|(index, known)| [(index, known, one, other), (index, known, other, one)]);
            let direct = ways.clone().find(|&(_, known, cause, effect)| known.excludes(cause, effect)).map(|way| way.0);
            let direct = direct.or_else(|| Some(network.arc_against(one, other)?.condition));
            let clash =
                direct.map(|condition| Clash { condition, cause: one, effect: other, forces: false }).or_else(|| {
                    ways.find_map(|(condition, known, cause, rival)| {
                        let effect = known.forced_by(cause).find(|&forced| network.clash_plainly(forced, rival))?;
                        Some(Clash { condition, cause, effect, forces: true })
                    })
                });
            clashes.extend(clash);
        }
        clashes
    }

    /// The step of a chain, if it uses a clue and not too many. Each link is a truth, and the members at its second end.
    fn step(&self, start: usize, nodes: &[Remnant]) -> Option<Deduction> {
        let (grid, start) = (self.grid, self.candidates[start]);
        let group =
            |truth: usize, held| bits(held).map(|place| self.candidates[self.truths[truth].1[place]]).collect_vec();
        let named = |clashes: &[Clash]| clashes.iter().map(|clash| clash.condition).unique().collect_vec();
        let direct = |clashes: &[Clash]| named(&clashes.iter().copied().filter(|clash| !clash.forces).collect_vec());
        let mut links = Vec::<StrongLink>::new();
        for &(truth, held) in nodes {
            let ends = [group(truth, self.all_of(truth) & !held), group(truth, held)];
            let weak = links.last().map(|before| self.clashes(&before.ends[1], &ends[0], &[])).unwrap_or_default();
            links.push(StrongLink { ground: self.truths[truth].0, ends, via: weak });
        }
        let ends = [&links[0].ends[0][..], &links[links.len() - 1].ends[1]].concat();
        let own = self.clashes(&[start], &ends, &[]);
        let (outright, mut closing, mut remove) = (direct(&own), Vec::new(), Vec::new());
        let numbers = ends.iter().filter_map(|end| self.candidates.binary_search(end).ok()).collect_vec();
        for rival in ones(&self.rivals[numbers[0]])
            .filter(|&rival| numbers.iter().all(|&end| contains(&self.rivals[end], rival)))
        {
            let weak = self.clashes(&[self.candidates[rival]], &ends, &named(&own));
            let weak = if self.candidates[rival] == start { own.clone() } else { weak };
            if weak
                .iter()
                .all(|clash| if clash.forces { own.contains(clash) } else { outright.contains(&clash.condition) })
            {
                remove.push(self.candidates[rival]);
                closing.extend(weak);
            }
        }
        let chain = ClueChain { links, closing };
        let (mut conditions, mut truths) = (named(&Vec::from_iter(chain.clashes().copied())), Vec::new());
        for link in &chain.links {
            match link.ground {
                Ground::Truth(truth) => truths.push(truth),
                Ground::Clue(index, _) => {
                    conditions.extend((!conditions.contains(&index)).then_some(index));
                    truths.extend(grid.empty_in(&grid.network.conditions[index]).map(Truth::Square));
                }
            }
        }
        let (technique, score) = rated(chain.links.len());
        let kind = (technique, score.plus(FORCING_EXTRA * chain.forcings().min(MAX_FORCINGS)));
        let is_wanted = (1..=MAX_CLUES).contains(&conditions.len());
        let joint = Joint { conditions, units: Vec::new(), argument: Argument::Chain(chain) };
        is_wanted.then(|| Deduction::removing(kind, remove, truths, Pattern::Joint(joint.into())))
    }
}
