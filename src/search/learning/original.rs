//! Unit propagation over the formula's own clauses, in waves.
//!
//! Each conflict follows hundreds of assignments, each with a handful of consequences, so a loop for each literal
//! spends its time on mispredicted branches. Here a wave's lists are first copied end to end, in chunks of a fixed
//! size, and then run through by loops with no branch that depends on the data.

use super::trail::{Antecedent, Assignment, Trail};
use crate::search::cnf::{Formula, Literal};

/// A list for each literal, and a buffer that can hold them all.
struct Lists<T, const CHUNK: usize> {
    starts: Vec<u32>,
    items: Vec<T>,
    gathered: Vec<T>,
}

impl<T: Copy + Default, const CHUNK: usize> Lists<T, CHUNK> {
    /// A counting sort.
    fn new(literals: usize, entries: &[(Literal, T)]) -> Self {
        let (mut starts, mut total) = (vec![0; literals + 1], 0);
        entries.iter().for_each(|(literal, _)| starts[literal.index()] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items = vec![T::default(); entries.len() + CHUNK];
        for &(literal, item) in entries {
            starts[literal.index()] -= 1;
            items[starts[literal.index()] as usize] = item;
        }
        Self { starts, gathered: vec![T::default(); items.len()], items }
    }

    /// Copies the lists of some literals into the buffer from `end` on, and returns where they end.
    #[inline]
    fn gather(&mut self, wave: &[Assignment], mut end: usize) -> usize {
        let (starts, items, gathered) = (&self.starts[..], &self.items[..], &mut self.gathered[..]);
        for assignment in wave {
            let index = assignment.literal().index();
            let (start, length) = (starts[index] as usize, (starts[index + 1] - starts[index]) as usize);
            gathered[end..end + CHUNK].copy_from_slice(&items[start..start + CHUNK]);
            if length > CHUNK {
                gathered[end..end + length].copy_from_slice(&items[start..start + length]);
            }
            end += length;
        }
        end
    }
}

#[derive(Clone, Copy, Default)]
struct Occurrence {
    clause: u32,
    literal: u32,
}

impl Occurrence {
    /// What it adds to its clause's tally.
    fn weight(self) -> u64 {
        u64::from(self.literal) << 32 | 1
    }
}

pub struct Original {
    /// For each literal, what it implies by clauses of two.
    implied: Lists<Assignment, 8>,
    /// For each literal, its negation's places in longer clauses. The buffer logs those taken off the tallies.
    falsified: Lists<Occurrence, 4>,
    logged: usize,
    /// The length of the log at each decision.
    marks: Vec<usize>,
    /// For each longer clause, the sum (high half) and number (low half) of its non-false literals. With one left,
    /// the sum names the literal.
    tallies: Vec<u64>,
    units: Vec<Assignment>,
    /// The longer clauses end to end, and where each starts.
    literals: Vec<Literal>,
    starts: Vec<u32>,
    /// How much of the trail has been through the clauses of two, and through the longer ones.
    propagated: [usize; 2],
    /// A measure of work: the entries read.
    pub steps: u64,
}

impl Original {
    /// Assigns the formula's unit clauses, and says whether they hold together.
    pub fn new(formula: &Formula, trail: &mut Trail) -> (Self, bool) {
        let (mut pairs, mut occurrences, mut tidy) = (Vec::new(), Vec::new(), Vec::new());
        let (mut tallies, mut literals, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        let mut holds = true;
        for clause in formula.clauses() {
            clause.clone_into(&mut tidy);
            tidy.sort_unstable();
            tidy.dedup();
            match tidy[..] {
                [] => holds = false,
                [only] => holds &= trail.assign_all(&[Assignment::new(only, Antecedent::Decision)]).is_ok(),
                [one, other] => pairs.extend([
                    (!one, Assignment::new(other, Antecedent::Binary(one))),
                    (!other, Assignment::new(one, Antecedent::Binary(other))),
                ]),
                _ => {
                    let clause = tallies.len() as u32;
                    let places = tidy.iter().map(|&literal| (!literal, Occurrence { clause, literal: literal.0 }));
                    tallies.push(places.clone().fold(0u64, |tally, (_, place)| tally.wrapping_add(place.weight())));
                    occurrences.extend(places);
                    literals.extend(&tidy);
                    starts.push(literals.len() as u32);
                }
            }
        }
        let original = Self {
            implied: Lists::new(2 * formula.variables, &pairs),
            falsified: Lists::new(2 * formula.variables, &occurrences),
            logged: 0,
            marks: Vec::new(),
            units: vec![Assignment::default(); tallies.len() + 1],
            tallies,
            literals,
            starts,
            propagated: [0; 2],
            steps: 0,
        };
        (original, holds)
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.literals[self.starts[clause as usize] as usize..self.starts[clause as usize + 1] as usize]
    }

    /// All that the clauses of two imply, and then one wave through the longer ones. It fails with an assignment
    /// whose literal is false.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Assignment> {
        while let wave @ [_, ..] = &trail.assignments()[self.propagated[0]..] {
            self.propagated[0] += wave.len();
            let end = self.implied.gather(wave, 0);
            self.steps += (wave.len() + end) as u64;
            trail.assign_all(&self.implied.gathered[..end])?;
        }
        let wave = &trail.assignments()[self.propagated[1]..];
        self.propagated[1] += wave.len();
        let (end, mut found) = (self.falsified.gather(wave, self.logged), 0);
        let (tallies, units) = (&mut self.tallies[..], &mut self.units[..]);
        for occurrence in &self.falsified.gathered[self.logged..end] {
            let tally = &mut tallies[occurrence.clause as usize];
            *tally = tally.wrapping_sub(occurrence.weight());
            units[found] = Assignment::new(Literal((*tally >> 32) as u32), Antecedent::Original(occurrence.clause));
            found += usize::from(*tally as u32 == 1);
        }
        self.steps += (wave.len() + end - self.logged + found) as u64;
        self.logged = end;
        trail.assign_all(&self.units[..found])
    }

    pub fn is_propagated(&self, trail: &Trail) -> bool {
        self.propagated[1] == trail.assignments().len()
    }

    pub fn note_decision(&mut self) {
        self.marks.push(self.logged);
    }

    /// Follows a trail that has been cut back.
    pub fn undo(&mut self, trail: &Trail) {
        let Some(&mark) = self.marks.get(trail.level()) else { return };
        for occurrence in &self.falsified.gathered[mark..self.logged] {
            let tally = &mut self.tallies[occurrence.clause as usize];
            *tally = tally.wrapping_add(occurrence.weight());
        }
        self.marks.truncate(trail.level());
        (self.logged, self.propagated) = (mark, [trail.assignments().len(); 2]);
    }
}
