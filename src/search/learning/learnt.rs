//! The learnt clauses, and unit propagation over them by two watched literals.

use std::cmp::Reverse;

use super::trail::{Antecedent, Assignment, Trail};
use crate::search::cnf::Literal;

/// A clause's header: its length, its glue (LBD), how much it was used lately, and where the last watch search ended.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const USED: usize = 2;
const RESUME: usize = 3;
const HEADER: usize = 4;
/// The glue of a clause that is never dropped.
const PERMANENT: u32 = 0;
/// What one conflict adds to the use of each clause that takes part.
const ONE_USE: u32 = 256;
/// Each reduction drops one clause in so many, and the use of the rest fades by as much, so that old uses count for less.
const DROPPED_SHARE: u32 = 4;
/// Added to every clause's use, so that those never used are still ranked by their length and glue.
const BASE_USE: u32 = ONE_USE / 4;
/// The learnt clauses that are kept at a reduction hold no more literals than this, so memory is bounded.
const MAX_KEPT_LITERALS: usize = 3_000_000;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of the clause's literals. If it is true, the clause need not be read.
    blocker: Literal,
}

pub struct Learnt {
    /// Each clause is a header and its literals. The first two are watched.
    arena: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// How much of the trail has been propagated.
    propagated: usize,
    /// Room for the literals of a wave that some clause watches.
    watched: Vec<Literal>,
    /// Room for the places in one list of the watches whose clauses must be read.
    unblocked: Vec<u32>,
    /// A measure of work.
    pub ticks: u64,
}

impl Learnt {
    pub fn new(variables: usize) -> Self {
        Self {
            arena: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
            propagated: 0,
            watched: vec![Literal::TRUE; variables + 1],
            unblocked: Vec::new(),
            ticks: 0,
        }
    }

    /// Adds a clause of two or more literals, and gives where it starts. The first two are watched.
    pub fn store(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, glue, ONE_USE, 2].map(Literal));
        self.arena.extend(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// Adds a clause and assigns its first literal. The rest are false, the second the latest. No glue means permanent.
    pub fn assert(&mut self, literals: &[Literal], glue: Option<u32>, trail: &mut Trail) {
        let antecedent = match literals.len() {
            1 => Antecedent::Decision,
            _ => Antecedent::Learnt(self.store(literals, glue.unwrap_or(PERMANENT))),
        };
        trail.assign(Assignment::new(literals[0], antecedent));
    }

    /// Adds a permanent clause of two or more literals, none of which is assigned.
    pub fn add_open(&mut self, literals: &[Literal]) {
        self.store(literals, PERMANENT);
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize + LENGTH].index()]
    }

    /// Notes that a clause took part in a conflict.
    #[inline]
    pub fn mark_used(&mut self, clause: u32) {
        let used = &mut self.arena[clause as usize + USED].0;
        *used = used.saturating_add(ONE_USE);
    }

    /// One wave. It fails with an assignment whose literal is false.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Assignment> {
        let (wave, mut found) = (&trail.assignments()[self.propagated..], 0);
        self.propagated += wave.len();
        for assignment in wave {
            self.watched[found] = !assignment.literal();
            found += usize::from(!self.watches[(!assignment.literal()).index()].is_empty());
        }
        (0..found).try_for_each(|index| self.visit_watchers(self.watched[index], trail))
    }

    pub fn is_propagated(&self, trail: &Trail) -> bool {
        self.propagated == trail.assignments().len()
    }

    /// Follows a trail that has been cut back.
    pub fn undo(&mut self, trail: &Trail) {
        self.propagated = self.propagated.min(trail.assignments().len());
    }

    #[inline]
    fn visit_watchers(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Assignment> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        self.ticks += watches.len() as u64 / 2;
        // Whether a blocker is true is unpredictable, so the others are picked out first, with no branch.
        self.unblocked.resize(self.unblocked.len().max(watches.len()), 0);
        let (mut found, mut conflict) = (0, Ok(()));
        for (place, watch) in (0..).zip(&watches) {
            self.unblocked[found] = place;
            found += usize::from(!trail.is_true(watch.blocker));
        }
        // From the last, so that a removal moves only a watch that has been seen.
        for &place in self.unblocked[..found].iter().rev() {
            let watch = &mut watches[place as usize];
            self.ticks += 2;
            let (header, rest) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[LENGTH].index()];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watch.blocker = other;
            if trail.is_true(other) {
                continue;
            }
            let resume = header[RESUME].index();
            let is_open = |&index: &usize| !trail.is_false(literals[index]);
            if let Some(index) = (resume..literals.len()).find(is_open).or_else(|| (2..resume).find(is_open)) {
                header[RESUME].0 = index as u32;
                let found = literals[index];
                if trail.is_true(found) {
                    watch.blocker = found;
                    continue;
                }
                (literals[0], literals[1], literals[index]) = (other, found, falsified);
                self.watches[found.index()].push(Watch { clause: watch.clause, blocker: other });
                watches.swap_remove(place as usize);
            } else if !trail.is_false(other) {
                trail.assign(Assignment::new(other, Antecedent::Learnt(watch.clause)));
            } else {
                conflict = Err(Assignment::new(other, Antecedent::Learnt(watch.clause)));
                break;
            }
        }
        self.watches[falsified.index()] = watches;
        conflict
    }

    /// At level 0, drops the least useful learnt clauses, and all that are satisfied.
    pub fn reduce(&mut self, trail: &Trail) {
        let old = std::mem::take(&mut self.arena);
        let after = |&start: &usize| Some(start + HEADER + old[start + LENGTH].index());
        let starts = std::iter::successors(Some(0), |start| old.get(*start).and_then(|_| after(start)))
            .take_while(|&start| start < old.len());
        let (mut kept, mut learnt): (Vec<usize>, Vec<usize>) =
            starts.partition(|&start| old[start + GLUE].0 == PERMANENT);
        // A short clause of few levels is cheap to watch and often applies. Of equals, the latest stays.
        let burden = |start: usize| u64::from(old[start + LENGTH].0) * u64::from(old[start + GLUE].0);
        let benefit = |start: usize| u64::from(old[start + USED].0) + u64::from(BASE_USE);
        learnt.sort_unstable_by_key(|&start| ((burden(start) << 16) / benefit(start), Reverse(start)));
        learnt.truncate(learnt.len() - learnt.len() / DROPPED_SHARE as usize);
        let mut size = 0;
        kept.extend(learnt.into_iter().take_while(|&start| {
            size += HEADER + old[start + LENGTH].index();
            size <= MAX_KEPT_LITERALS
        }));
        self.ticks += old.len() as u64 / 4;
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for start in kept {
            let literals = &old[start + HEADER..][..old[start + LENGTH].index()];
            // Level 0 is fully propagated, so a clause that is not yet true has two open literals.
            if !literals.iter().any(|&literal| trail.is_true(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| trail.is_open(literal)));
                let clause = self.store(&open, old[start + GLUE].0);
                self.arena[clause as usize + USED].0 = old[start + USED].0 / DROPPED_SHARE * (DROPPED_SHARE - 1);
            }
        }
    }
}
