//! The record of a trial, and the part of it that proves a candidate false.

use crate::logic::candidate::{Candidate, Truth};
use crate::logic::grid::Grid;
use crate::symbols::SymbolSet;

/// Why a trial made an inference. Other inferences are named by their place in the record.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Supposed,
    /// It clashes with the inference at this index, in the same square or as a peer.
    Clash(usize),
    /// A binary constraint of this condition forbids it together with that inference.
    Arc(usize, usize),
    Last(Truth),
    /// This condition ruled it out, when the record had this length.
    Condition(usize, usize),
    Locked(Truth),
    /// A trial of its own failed: a place in `Record::refutations`.
    Refuted(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub candidate: Candidate,
    pub holds: bool,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug)]
pub enum Failure {
    Empty(Truth),
    /// A condition cannot be met.
    Broken(usize),
}

/// A step of a proof. Removing a placed symbol from its peers gets no line of its own.
#[derive(Clone, Debug)]
pub enum ProofLine {
    Forced(Candidate, Truth),
    Narrowed(usize, Vec<Candidate>),
    Locked(Truth, Vec<Candidate>),
    /// A condition needs the symbol of these candidates, which see all its places there.
    Needed(usize, Vec<Candidate>),
    /// Truths of a unit, and the members that they have left.
    Subset {
        unit: usize,
        truths: Vec<Truth>,
        members: Vec<Candidate>,
        lost: Vec<Candidate>,
    },
    Refuted(Proof),
}

#[derive(Clone, Debug)]
pub struct Proof {
    pub supposed: Candidate,
    pub lines: Vec<ProofLine>,
    pub failure: Failure,
    /// How many inferences it takes, those of inner proofs included.
    pub size: usize,
}

impl Proof {
    /// What it and its inner proofs suppose.
    pub fn suppositions(&self) -> Vec<Candidate> {
        let inner =
            |line: &ProofLine| if let ProofLine::Refuted(inner) = line { inner.suppositions() } else { Vec::new() };
        self.lines.iter().flat_map(inner).chain([self.supposed]).collect()
    }

    pub fn uses_clue(&self) -> bool {
        matches!(self.failure, Failure::Broken(_))
            || self.lines.iter().any(|line| matches!(line, ProofLine::Narrowed(..) | ProofLine::Needed(..)))
    }

    /// The candidate that a line leaves alone in the one square that it strikes from, if the next line places that.
    pub fn left_by(&self, line: usize) -> Option<Candidate> {
        match self.lines.get(line..line + 2)? {
            &[ProofLine::Narrowed(_, ref lost), ProofLine::Forced(last, Truth::Square(square))] => {
                lost.iter().all(|lost| lost.square == square).then_some(last)
            }
            _ => None,
        }
    }

    /// How many lines it takes in words, where such a pair is one.
    pub fn told_lines(&self) -> usize {
        (0..self.lines.len()).filter(|&line| self.left_by(line).is_none()).count()
    }

    /// The truths that it rests on.
    pub fn premises(&self, grid: &Grid) -> Vec<Truth> {
        let mut truths = Vec::new();
        let squares = |condition: usize| grid.empty_in(&grid.network.conditions[condition]);
        for line in &self.lines {
            match line {
                ProofLine::Forced(_, truth) | ProofLine::Locked(truth, _) => truths.push(*truth),
                ProofLine::Narrowed(condition, _) | ProofLine::Needed(condition, _) => {
                    truths.extend(squares(*condition).map(Truth::Square))
                }
                ProofLine::Subset { truths: own, .. } => truths.extend(own),
                ProofLine::Refuted(inner) => truths.extend(inner.premises(grid)),
            }
        }
        match self.failure {
            Failure::Empty(truth) => truths.push(truth),
            Failure::Broken(condition) => truths.extend(squares(condition).map(Truth::Square)),
        }
        truths.sort_unstable();
        truths.dedup();
        truths
    }
}

pub struct Record {
    pub inferences: Vec<Inference>,
    /// For each candidate that is struck now, the inference that struck it.
    struck_at: Vec<u32>,
    /// The proofs of inner trials, each with the outer inferences that it needs.
    pub refutations: Vec<(Proof, Vec<usize>)>,
}

impl Record {
    pub fn new(grid: &Grid) -> Self {
        let struck_at = vec![0; grid.network.candidate_count()];
        Self { inferences: Vec::with_capacity(256), struck_at, refutations: Vec::new() }
    }

    pub fn strike(&mut self, number: usize, candidate: Candidate, cause: Cause) {
        self.struck_at[number] = self.inferences.len() as u32;
        self.inferences.push(Inference { candidate, holds: false, cause });
    }

    /// Keeps the proof of the inner trial that began at `mark`, as a cause to strike what it supposed.
    pub fn refute(&mut self, grid: &Grid, left: &[SymbolSet], mark: usize, failure: Failure) -> Cause {
        self.refutations.push(self.trace(grid, left, mark, failure));
        Cause::Refuted(self.refutations.len() - 1)
    }

    /// Works back from a failure to the supposition at `mark`. `left` holds the trial's candidates.
    /// Also returns the inferences before the mark that the proof needs.
    pub fn trace(&self, grid: &Grid, left: &[SymbolSet], mark: usize, failure: Failure) -> (Proof, Vec<usize>) {
        let needed = self.needed(grid, left, mark, failure);
        let mut proof = Proof { supposed: self.inferences[mark].candidate, lines: Vec::new(), failure, size: 0 };
        for entry in (mark..needed.len()).filter(|&entry| needed[entry]) {
            let Inference { candidate, cause, .. } = self.inferences[entry];
            proof.size += 1;
            match (cause, proof.lines.last_mut()) {
                (Cause::Supposed | Cause::Clash(_), _) => {}
                // The line that took its other value has said so.
                (Cause::Last(Truth::Square(square)), _) if grid.network.is_two_valued(square) => {}
                (Cause::Arc(condition, _) | Cause::Condition(condition, _), Some(ProofLine::Narrowed(last, lost)))
                    if *last == condition =>
                {
                    lost.push(candidate);
                }
                (Cause::Locked(truth), Some(ProofLine::Locked(last, lost))) if *last == truth => lost.push(candidate),
                (Cause::Arc(condition, _) | Cause::Condition(condition, _), _) => {
                    proof.lines.push(ProofLine::Narrowed(condition, vec![candidate]));
                }
                (Cause::Locked(truth), _) => proof.lines.push(ProofLine::Locked(truth, vec![candidate])),
                (Cause::Last(truth), _) => proof.lines.push(ProofLine::Forced(candidate, truth)),
                (Cause::Refuted(inner), _) => {
                    proof.size += self.refutations[inner].0.size;
                    proof.lines.push(ProofLine::Refuted(self.refutations[inner].0.clone()));
                }
            }
        }
        (proof, (0..mark).filter(|&entry| needed[entry]).collect())
    }

    fn needed(&self, grid: &Grid, left: &[SymbolSet], mark: usize, failure: Failure) -> Vec<bool> {
        let network = grid.network;
        let mut needed = vec![false; self.inferences.len()];
        // Marks whatever struck a candidate of the truth before the record had this length.
        let need_truth = |needed: &mut [bool], truth: Truth, before: usize| {
            grid.members(truth).for_each(|candidate| {
                let entry = self.struck_at[network.number(candidate)] as usize;
                if !left[candidate.square.index()].contains(candidate.symbol) && entry < before {
                    needed[entry] = true;
                }
            });
        };
        let need_condition = |needed: &mut [bool], condition: usize, before: usize| {
            let squares = network.conditions[condition].squares.iter();
            squares.for_each(|&square| need_truth(needed, Truth::Square(square), before));
        };
        match failure {
            Failure::Empty(truth) => need_truth(&mut needed, truth, usize::MAX),
            Failure::Broken(condition) => need_condition(&mut needed, condition, usize::MAX),
        }
        for entry in (mark..needed.len()).rev() {
            match self.inferences[entry].cause {
                _ if !needed[entry] => {}
                Cause::Supposed => {}
                Cause::Clash(earlier) | Cause::Arc(_, earlier) => needed[earlier] = true,
                Cause::Last(truth) | Cause::Locked(truth) => need_truth(&mut needed, truth, entry),
                Cause::Condition(condition, before) => need_condition(&mut needed, condition, before),
                Cause::Refuted(inner) => self.refutations[inner].1.iter().for_each(|&outer| needed[outer] = true),
            }
        }
        needed
    }
}
