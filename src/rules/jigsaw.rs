//! Invents irregular regions.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::proposal::{Canvas, Mirror, Placement, Proposal, Proposer, Random};
use crate::layout::{Layout, Rectangle, Square, usual_box};

pub const PROPOSER: Proposer = Proposer::new(Placement::Shaping, propose);

/// How many trades between regions are tried for each square.
const TRADES: usize = 12;

/// The number of each square's region. It starts from plain blocks, and lets neighbouring regions trade squares while each
/// stays connected and within its grids. The regions keep those of `mirrors` that the blocks have.
pub fn random_regions(layout: &Layout, mirrors: &[Mirror], random: &mut Random) -> Vec<usize> {
    let size = layout.symbols().count();
    let neighbours: Vec<Vec<Square>> = layout.squares().map(|square| layout.neighbours(square).collect()).collect();
    let mut members = blocks(layout, size);
    let mut region_of = vec![0; layout.square_count()];
    for (region, squares) in members.iter().enumerate() {
        squares.iter().for_each(|square| region_of[square.index()] = region);
    }
    let keeps_blocks = |mirror: &&Mirror| {
        members.iter().all(|block| block.iter().map(|square| region_of[mirror[square.index()].index()]).all_equal())
    };
    let mirrors = mirrors.iter().filter(keeps_blocks).collect_vec();
    let grids = |square: Square| layout.grids().iter().map(move |grid| grid.contains(layout.position(square)));
    for _ in 0..TRADES * layout.square_count() {
        let one = Square::new(random.below(layout.square_count()));
        let Some(beside) = random.pick(&neighbours[one.index()]) else { continue };
        let (ours, theirs) = (region_of[one.index()], region_of[beside.index()]);
        if ours == theirs {
            continue;
        }
        let touches_ours = |square: &Square| {
            neighbours[square.index()].iter().any(|&next| next != one && region_of[next.index()] == ours)
        };
        let offers: SmallVec<[Square; 16]> = members[theirs].iter().copied().filter(touches_ours).collect();
        let Some(other) = random.pick(&offers) else { continue };
        let contacts = |region_of: &[usize]| -> usize {
            let region = |square: &Square| region_of[square.index()];
            let inside = |at: Square| neighbours[at.index()].iter().filter(|next| region(next) == region(&at)).count();
            inside(one) + inside(other)
        };
        let image = |mirror: &&Mirror| [mirror[one.index()], mirror[other.index()]];
        let mut trades: SmallVec<[[Square; 2]; 8]> = mirrors.iter().map(image).chain([[one, other]]).collect();
        trades.iter_mut().for_each(|trade| trade.sort_unstable());
        trades.sort_unstable();
        trades.dedup();
        let traded = trades.as_flattened();
        if !grids(one).eq(grids(other)) || (1..traded.len()).any(|place| traded[..place].contains(&traded[place])) {
            continue;
        }
        let swap =
            |region_of: &mut [usize]| trades.iter().for_each(|[one, other]| region_of.swap(one.index(), other.index()));
        let before = contacts(&region_of);
        swap(&mut region_of);
        // Trades that make regions stringy are mostly refused: such boards are ugly, and often have no solution.
        let is_compact = before.saturating_sub(contacts(&region_of)) <= random.below(4);
        let is_whole =
            |&start: &Square| reach(&neighbours, &region_of, start) == members[region_of[start.index()]].len();
        if is_compact && traded.iter().all(is_whole) {
            for (come, gone) in trades.iter().flat_map(|&[one, other]| [(one, other), (other, one)]) {
                let region = &mut members[region_of[come.index()]];
                region.retain(|&square| square != gone);
                region.push(come);
            }
        } else {
            swap(&mut region_of);
        }
    }
    region_of
}

fn propose(canvas: &mut Canvas<'_>) -> Option<Proposal> {
    let (layout, region_of) = (canvas.layout, random_regions(canvas.layout, canvas.mirrors, canvas.random));
    let letter = |region: usize| ('A'..='Z').chain('a'..='z').chain('0'..='9').chain('\u{100}'..).nth(region);
    let mut map = String::new();
    for position in Rectangle::of_size(layout.rows(), layout.columns()).positions() {
        map.push(layout.square_at(position).map_or(Some('.'), |square| letter(region_of[square.index()]))?);
        map.extend((position.column + 1 == layout.columns()).then_some('\n'));
    }
    Some(Proposal::new(Vec::new(), Vec::new()).with("map", map))
}

/// Bands of rows, cut into blocks of `size` squares: the usual boxes, on a board that has them.
fn blocks(layout: &Layout, size: usize) -> Vec<Vec<Square>> {
    let [height, _] = usual_box(size);
    let mut squares: Vec<Square> = layout.squares().collect();
    squares.sort_by_key(|&square| {
        let position = layout.position(square);
        let band = position.row / height;
        (band, if band.is_multiple_of(2) { position.column } else { layout.columns() - position.column }, position.row)
    });
    squares.chunks(size).map(<[Square]>::to_vec).collect()
}

/// How many squares of its region can be reached from a square.
fn reach(neighbours: &[Vec<Square>], region_of: &[usize], start: Square) -> usize {
    let (mut reached, mut visited): (SmallVec<[Square; 16]>, _) = (smallvec![start], 0);
    while let Some(square) = reached.get(visited) {
        for &next in &neighbours[square.index()] {
            if region_of[next.index()] == region_of[start.index()] && !reached.contains(&next) {
                reached.push(next);
            }
        }
        visited += 1;
    }
    visited
}
