//! A solved board on which a rule looks for the shape of a clue.

use std::sync::Arc;

use smallvec::SmallVec;

use super::proposed::Squares;
use super::{Proposal, Random, Spot, Spots};
use crate::layout::{Layout, Square};
use crate::marks::{Mark, Stroke};
use crate::rules::LoadedRule;
use crate::rules::language::Board;
use crate::symbols::Symbol;

/// A turn or a reflection of the board: the square that each square goes to.
pub type Mirror = Vec<Square>;

/// The most squares tried in the search for one line.
const MAX_LINE_STEPS: usize = 300;

const STRAIGHT: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const SLANTED: [(isize, isize); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A solution, and a square of it at which a clue is wanted. Its shapes keep clear of other clues.
pub struct Canvas<'a> {
    pub(crate) layout: &'a Layout,
    /// Empty for a rule that shapes the board.
    pub(crate) solution: &'a [Symbol],
    /// The clues that the variant has of its own.
    pub(crate) loaded: &'a [Arc<LoadedRule>],
    pub(crate) taken: &'a Spots,
    pub(crate) random: &'a mut Random,
    pub(crate) anchor: Square,
    /// The fewest squares in a clue, and the most.
    pub(crate) size: [usize; 2],
    /// Those that every clue will get.
    pub(crate) settings: &'a toml::Table,
    /// The squares of the clues of its kind so far, if that speaks of them.
    pub(crate) others: &'a [Vec<Square>],
    /// The only squares on offer, from the anchor on, if the clue is to be the image of another.
    pub(crate) traced: Option<&'a [Square]>,
    /// The turns and reflections that a new board should keep.
    pub(crate) mirrors: &'a [Mirror],
}

impl<'a> Canvas<'a> {
    /// The board.
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    /// A square's value in the solution.
    pub fn value(&self, square: Square) -> i64 {
        self.solution.get(square.index()).map_or(0, |&symbol| self.layout.symbols_of(square).value(symbol))
    }

    /// The values of some squares, in order.
    pub fn values(&self, squares: &[Square]) -> Vec<i64> {
        squares.iter().map(|&square| self.value(square)).collect()
    }

    /// A random number below `bound`. Use no other source of randomness, or a seed will not give the same puzzle again.
    pub fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound)
    }

    pub(in crate::rules) fn board(&self) -> Board<'a> {
        Board { others: self.others, ..Board::new(self.layout, self.loaded) }
    }

    /// The solution, as a violation check reads it.
    pub(in crate::rules) fn filling(&self) -> Vec<Option<Symbol>> {
        self.layout.answer().map(|square| self.solution.get(square.index()).copied()).collect()
    }

    /// A number that every clue will get as a setting.
    pub(in crate::rules) fn number(&self, name: &str) -> Option<i64> {
        self.settings.get(name)?.as_integer()
    }

    pub(in crate::rules) fn is_free(&self, spot: Spot) -> bool {
        !self.taken.contains(spot)
    }

    /// The squares of a mark as a clue, if there is room for it.
    fn claim(&self, mark: &Mark) -> Option<Proposal> {
        let spots = Spot::of(mark, self.layout);
        spots.iter().all(|&spot| self.is_free(spot)).then(|| Proposal::new(mark.squares().to_vec(), spots))
    }

    /// The anchor alone, if its value passes a test.
    pub fn square(&self, test: impl Fn(i64) -> bool) -> Option<Proposal> {
        let spot = Spot::Middle(self.anchor);
        (self.is_free(spot) && test(self.value(self.anchor))).then(|| Proposal::new(vec![self.anchor], vec![spot]))
    }

    /// The anchor and a neighbour, in an order in which their values pass a test.
    pub fn pair(&mut self, test: impl Fn(i64, i64) -> bool) -> Option<Proposal> {
        self.pair_over(&|_, values| test(values[0], values[1]))
    }

    /// [`Canvas::pair`], with a test that sees the squares too.
    pub(in crate::rules) fn pair_over(&mut self, test: Test<'_>) -> Option<Proposal> {
        let mut neighbours = self.random.shuffled(self.layout.neighbours(self.anchor));
        neighbours.retain(|other| self.traced.is_none_or(|traced| traced.contains(other)));
        neighbours.into_iter().find_map(|other| {
            let edge = [self.anchor.min(other), self.anchor.max(other)];
            let mut orders = [edge, [edge[1], edge[0]]].into_iter().filter(|_| self.is_free(Spot::Edge(edge)));
            let order = orders.find(|order| test(order, &order.map(|square| self.value(square))))?;
            Some(Proposal::new(order.to_vec(), vec![Spot::Edge(edge)]))
        })
    }

    /// Four squares that meet at a corner of the anchor.
    pub fn block(&mut self) -> Option<Proposal> {
        let (down, right) = self.random.pick(&SLANTED)?;
        let steps = [(0, 0), (0, right), (down, 0), (down, right)];
        let around = || steps.iter().map(|&(down, right)| self.layout.step(self.anchor, down, right)).collect();
        let mut squares = self.traced.map(<[Square]>::to_vec).or_else(around)?;
        squares.sort_unstable();
        self.claim(&Mark::Corner { squares, label: String::new() })
    }

    /// The row or column through the anchor, from the left or the top unless `from_any_side`.
    pub fn row_or_column(&mut self, from_any_side: bool) -> Option<Proposal> {
        self.across(if from_any_side { &STRAIGHT } else { &STRAIGHT[..2] })
    }

    /// A diagonal through the anchor, from edge to edge.
    pub fn diagonal(&mut self) -> Option<Proposal> {
        self.across(&SLANTED)
    }

    fn across(&mut self, directions: &[(isize, isize)]) -> Option<Proposal> {
        let layout = self.layout;
        let mut directions = self.random.shuffled(directions.iter().copied());
        if let Some(&[first, next, ..]) = self.traced {
            // A clue that is read from one side only stands at the other end of its image.
            let (down, right) = layout.position(first).offset(layout.position(next));
            let way = [(down, right), (-down, -right)].into_iter().find(|way| directions.contains(way));
            directions = Vec::from_iter(way);
        }
        directions.into_iter().find_map(|(down, right)| {
            let ray =
                |from, down, right| std::iter::successors(Some(from), move |&square| layout.step(square, down, right));
            let squares: Vec<Square> = ray(ray(self.anchor, -down, -right).last()?, down, right).collect();
            let fits = (2..=self.layout.symbols().count()).contains(&squares.len());
            self.claim(&Mark::Outside { squares, label: String::new(), arrow: false }).filter(|_| fits)
        })
    }

    /// Connected squares that include the anchor, grown while their values pass a test. It may be the anchor alone.
    pub fn group(&mut self, test: impl Fn(&[i64]) -> bool) -> Option<Proposal> {
        if let Some(traced) = self.traced {
            let (values, mut squares) = (self.values(traced), traced.to_vec());
            squares.sort_unstable();
            let passes = (2..=values.len()).all(|count| test(&values[..count]));
            return self.claim(&Mark::Outline { squares, label: String::new() }).filter(|_| passes);
        }
        if !self.is_free(Spot::Outline(self.anchor)) {
            return None;
        }
        // The lesser of two draws, since small groups give a solver somewhere to start.
        let size =
            self.random.within(self.size[0]..=self.size[1]).min(self.random.within(self.size[0]..=self.size[1] + 1));
        let (mut squares, mut values) = (Squares::new(), SmallVec::<[i64; 8]>::new());
        // A square is here once for each member that it touches, which keeps groups compact.
        let (mut around, mut options) = (SmallVec::<[Square; 24]>::new(), SmallVec::<[Square; 24]>::new());
        let mut next = Some(self.anchor);
        while let Some(member) = next {
            squares.push(member);
            values.push(self.value(member));
            if squares.len() > self.size[1] {
                break;
            }
            let is_open = |square: &Square| self.is_free(Spot::Outline(*square)) && !squares.contains(square);
            let is_stranded = |square: &Square| !self.taken.beside(*square).iter().any(is_open);
            around.retain(|square| *square != member);
            self.taken.beside(member).iter().copied().filter(is_open).for_each(|square| around.push(square));
            // A square that would be left on its own is taken in first, and even past the size.
            options.clear();
            for &square in around.iter().filter(|square| squares.len() < size || is_stranded(square)) {
                values.push(self.value(square));
                if test(&values) {
                    options.push(square);
                }
                values.pop();
            }
            if squares.len() < size && options.iter().any(is_stranded) {
                options.retain(|square| is_stranded(square));
            }
            next = self.random.pick(&options);
        }
        squares.sort_unstable();
        Some(Proposal::new(&squares[..], squares.iter().copied().map(Spot::Outline)))
    }

    /// A line from the anchor that neither touches itself nor crosses another. The values of each beginning
    /// of it pass `may_begin`, and those of the whole pass `is_whole`.
    pub fn line(&mut self, may_begin: impl Fn(&[i64]) -> bool, is_whole: impl Fn(&[i64]) -> bool) -> Option<Proposal> {
        self.line_over(&|_, values| may_begin(values), &|_, values| is_whole(values))
    }

    /// [`Canvas::line`], with tests that see the squares too.
    pub(crate) fn line_over(&mut self, may_begin: Test<'_>, is_whole: Test<'_>) -> Option<Proposal> {
        let squares = match self.traced {
            None => self.longest_line(may_begin, is_whole),
            Some(traced) => {
                let values = self.values(traced);
                let begins = (1..=traced.len()).all(|count| may_begin(&traced[..count], &values[..count]));
                (begins && is_whole(traced, &values)).then(|| traced.to_vec())
            }
        }?;
        self.claim(&Mark::Path { squares, stroke: Stroke::Thick, tag: String::new() })
    }

    /// The nearest to a random length that a short search finds.
    fn longest_line(&mut self, may_begin: Test<'_>, is_whole: Test<'_>) -> Option<Vec<Square>> {
        let length = self.random.within(self.size[0]..=self.size[1]);
        let (mut squares, mut values, mut best) = (Vec::new(), Vec::new(), Vec::new());
        let mut pending = vec![(0, self.anchor)];
        for _ in 0..MAX_LINE_STEPS {
            let Some((place, square)) = pending.pop() else { break };
            squares.truncate(place);
            values.truncate(place);
            squares.push(square);
            values.push(self.value(square));
            if !self.is_free(Spot::Middle(square)) || !may_begin(&squares, &values) {
                continue;
            }
            if squares.len() > best.len() && squares.len() >= self.size[0] && is_whole(&squares, &values) {
                best.clone_from(&squares);
            }
            if best.len() == length {
                break;
            } else if squares.len() < length {
                pending.extend(self.continuations(&squares).map(|next| (place + 1, next)));
            }
        }
        (!best.is_empty()).then_some(best)
    }

    /// Where a line may go next, the most fitting last.
    fn continuations(&mut self, line: &[Square]) -> impl Iterator<Item = Square> {
        let (&end, earlier) = line.split_last().expect("a line has its anchor");
        let (mut steps, layout, taken) = ([SLANTED, STRAIGHT], self.layout, self.taken);
        steps.iter_mut().for_each(|steps| self.random.shuffle(steps));
        let is_clear = move |&next: &Square| {
            !taken.contains(Spot::Middle(next))
                && !line.contains(&next)
                && !taken.beside(next).iter().any(|neighbour| earlier.contains(neighbour))
                && Spot::crossed(layout, end, next).is_none_or(|corner| !taken.contains(corner))
        };
        steps.into_iter().flatten().filter_map(move |(down, right)| layout.step(end, down, right)).filter(is_clear)
    }
}

type Test<'a> = &'a dyn Fn(&[Square], &[i64]) -> bool;
