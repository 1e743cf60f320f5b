//! The clauses, and unit propagation over them by two watched literals.

use super::trail::{Reason, Trail};
use crate::search::cnf::{Formula, Literal};

/// A clause's header holds its length, its glue, whether it was lately used, and where the last search for a watch ended.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const USED: usize = 2;
const RESUME: usize = 3;
const HEADER: usize = 4;
/// The glue of a clause that is never dropped.
const PERMANENT: u32 = 0;
/// Learnt clauses with no more glue than this are the last to go.
const CORE_GLUE: u32 = 3;
/// The learnt clauses that are kept at a reduction hold no more literals than this, so memory is bounded.
const MOST_KEPT_LITERALS: usize = 3_000_000;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of the clause's literals. If it is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub struct Clauses {
    /// For each literal, those that it implies by the formula's clauses of two.
    implied: Vec<Literal>,
    implied_starts: Vec<u32>,
    /// The other clauses, each a header and its literals. The first two are watched.
    arena: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// A measure of work.
    pub ticks: u64,
}

impl Clauses {
    /// Assigns the formula's unit clauses. None if they already fail.
    pub fn new(formula: &Formula, trail: &mut Trail) -> Option<Self> {
        let literals = 2 * formula.variables;
        let mut clauses =
            Self { watches: vec![Vec::new(); literals], implied_starts: vec![0; literals + 1], ..Self::default() };
        let (mut pairs, mut tidy) = (Vec::new(), Vec::new());
        for mut clause in formula.clauses() {
            if clause.len() > 2 {
                clause.clone_into(&mut tidy);
                tidy.sort_unstable();
                tidy.dedup();
                clause = &tidy;
            }
            match *clause {
                [] => return None,
                [only] => match trail.value(only) {
                    0 => trail.assign(only, Reason::Decision),
                    1 => {}
                    _ => return None,
                },
                [one, other] => pairs.extend([(!one, other), (!other, one)]),
                _ => drop(clauses.store(clause, PERMANENT)),
            }
        }
        clauses.index_pairs(&pairs);
        Some(clauses)
    }

    /// A counting sort by premise.
    fn index_pairs(&mut self, pairs: &[(Literal, Literal)]) {
        pairs.iter().for_each(|(premise, _)| self.implied_starts[premise.index()] += 1);
        let mut total = 0;
        for start in &mut self.implied_starts {
            total += *start;
            *start = total;
        }
        self.implied = vec![Literal::TRUE; pairs.len()];
        for &(premise, conclusion) in pairs {
            self.implied_starts[premise.index()] -= 1;
            self.implied[self.implied_starts[premise.index()] as usize] = conclusion;
        }
    }

    fn store(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, glue, 1, 2].map(Literal));
        self.arena.extend(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// Adds a clause and assigns its first literal. The others are false, the second the latest. With no glue, it is permanent.
    pub fn assert(&mut self, literals: &[Literal], glue: Option<u32>, trail: &mut Trail) {
        let reason = match literals.len() {
            1 => Reason::Decision,
            _ => Reason::Clause(self.store(literals, glue.unwrap_or(PERMANENT))),
        };
        trail.assign(literals[0], reason);
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize + LENGTH].index()]
    }

    /// Notes that a clause took part in a conflict.
    #[inline]
    pub fn mark_used(&mut self, clause: u32) {
        self.arena[clause as usize + USED].0 = 1;
    }

    /// On a conflict, returns a false literal with a reason for it to be true.
    pub fn propagate(&mut self, trail: &mut Trail) -> Option<(Literal, Reason)> {
        loop {
            while let Some(&literal) = trail.literals.get(trail.propagated[0]) {
                trail.propagated[0] += 1;
                let range =
                    self.implied_starts[literal.index()] as usize..self.implied_starts[literal.index() + 1] as usize;
                self.ticks += 2 + range.len() as u64 / 4;
                for &implied in &self.implied[range] {
                    match trail.value(implied) {
                        1 => {}
                        0 => trail.assign(implied, Reason::Pair(!literal)),
                        _ => return Some((implied, Reason::Pair(!literal))),
                    }
                }
            }
            let &literal = trail.literals.get(trail.propagated[1])?;
            trail.propagated[1] += 1;
            if let Some(conflict) = self.visit_watchers(!literal, trail) {
                return Some(conflict);
            }
        }
    }

    #[inline]
    fn visit_watchers(&mut self, falsified: Literal, trail: &mut Trail) -> Option<(Literal, Reason)> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let (mut kept, mut next, mut conflict) = (0, 0, None);
        self.ticks += watches.len() as u64 / 2;
        while let Some(&watch) = watches.get(next) {
            next += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            self.ticks += 2;
            let (header, rest) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[LENGTH].index()];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watches[kept - 1].blocker = other;
            if trail.is_true(other) {
                continue;
            }
            let resume = header[RESUME].index();
            let is_open = |&index: &usize| trail.value(literals[index]) >= 0;
            if let Some(index) = (resume..literals.len()).find(is_open).or_else(|| (2..resume).find(is_open)) {
                header[RESUME].0 = index as u32;
                let found = literals[index];
                if trail.is_true(found) {
                    watches[kept - 1].blocker = found;
                    continue;
                }
                (literals[0], literals[1], literals[index]) = (other, found, falsified);
                self.watches[found.index()].push(Watch { clause: watch.clause, blocker: other });
                kept -= 1;
            } else if trail.value(other) == 0 {
                trail.assign(other, Reason::Clause(watch.clause));
            } else {
                conflict = Some((other, Reason::Clause(watch.clause)));
                break;
            }
        }
        watches.drain(kept..next);
        self.watches[falsified.index()] = watches;
        conflict
    }

    /// At level 0, drops the learnt clauses that promise least, and all that the trail has settled.
    pub fn reduce(&mut self, trail: &Trail) {
        let old = std::mem::take(&mut self.arena);
        let after = |&start: &usize| Some(start + HEADER + old[start + LENGTH].index());
        let starts = std::iter::successors(Some(0), |start| old.get(*start).and_then(|_| after(start)))
            .take_while(|&start| start < old.len());
        let (mut kept, mut learnt): (Vec<usize>, Vec<usize>) =
            starts.partition(|&start| old[start + GLUE].0 == PERMANENT);
        learnt.reverse();
        let is_core = |start: usize| old[start + GLUE].0 <= CORE_GLUE;
        learnt.sort_by_key(|&start| (!is_core(start), old[start + USED].0 == 0, old[start + GLUE]));
        let core = learnt.partition_point(|&start| is_core(start));
        learnt.truncate(core.midpoint(learnt.len()));
        let mut size = 0;
        kept.extend(learnt.into_iter().take_while(|&start| {
            size += HEADER + old[start + LENGTH].index();
            size <= MOST_KEPT_LITERALS
        }));
        self.ticks += old.len() as u64 / 4;
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for start in kept {
            let literals = &old[start + HEADER..][..old[start + LENGTH].index()];
            // Level 0 is fully propagated, so a clause that is not yet true has two open literals.
            if !literals.iter().any(|&literal| trail.is_true(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| trail.value(literal) == 0));
                let clause = self.store(&open, old[start + GLUE].0);
                self.arena[clause as usize + USED].0 = 0;
            }
        }
    }
}
