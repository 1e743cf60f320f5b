//! Rows, columns and boxes that cross as a Sudoku's do, which are narrowed together far more quickly than one by one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::group::{CommonPeers, Group, GroupContents};
use crate::symbols::SymbolSet;
use crate::variables::Variable;

/// The most rows or columns of a box.
pub const MAX_BOX_SIDE: usize = 8;

/// The units of one grid. A *segment* is what a box shares with a row or a column.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The rows and columns of a box.
    pub box_size: [usize; 2],
    /// The boxes in reading order, end to end, each in reading order.
    pub boxes: Vec<Variable>,
    /// The rows, and then the columns.
    pub lines: Vec<Vec<Variable>>,
    pub symbols: SymbolSet,
    /// The numbers of each variable's box, row and column.
    homes: FxHashMap<Variable, [usize; 3]>,
}

impl Grid {
    /// The grids whose rows come one after another among these groups, and for each group the grid that has it.
    pub(super) fn among(groups: &[&Group]) -> (Vec<Self>, Vec<Option<usize>>) {
        let full = groups.iter().enumerate().filter(|(_, group)| matches!(group.contents, GroupContents::All(_)));
        let places: FxHashMap<&[Variable], usize> = full.map(|(place, group)| (&group.variables[..], place)).collect();
        let (mut grids, mut owners) = (Vec::new(), vec![None; groups.len()]);
        for first in 0..groups.len() {
            if owners[first].is_none()
                && let Some((grid, units)) = Self::from_rows(&groups[first..], &places)
            {
                units.into_iter().for_each(|unit| owners[unit] = Some(grids.len()));
                grids.push(grid);
            }
        }
        (grids, owners)
    }

    /// The grid whose rows are the first of these groups, and the places of its units.
    fn from_rows(groups: &[&Group], places: &FxHashMap<&[Variable], usize>) -> Option<(Self, Vec<usize>)> {
        let GroupContents::All(symbols) = groups[0].contents else { return None };
        let size = symbols.len();
        let rows = groups.get(..size).filter(|rows| rows.iter().all(|row| row.variables.len() == size))?;
        let at = |row: usize, column: usize| rows[row].variables[column];
        let column = |column: usize| Vec::from_iter((0..size).map(|row| at(row, column)));
        let in_box = |[height, width]: [usize; 2], number: usize| {
            (0..size)
                .map(move |place| at(number / height * height + place / width, number % height * width + place % width))
        };
        places.get(&column(0)[..])?;
        let sizes = (2..=MAX_BOX_SIDE).map(|height| [height, size / height]);
        let mut sizes = sizes.filter(|&[height, width]| height * width == size && (2..=MAX_BOX_SIDE).contains(&width));
        let box_size = sizes.find(|&box_size| places.contains_key(&Vec::from_iter(in_box(box_size, 0))[..]))?;
        let boxes: Vec<Variable> = (0..size).flat_map(|number| in_box(box_size, number)).collect();
        let lines: Vec<_> = rows.iter().map(|row| row.variables.clone()).chain((0..size).map(column)).collect();
        let [height, width] = box_size;
        let home = |row: usize, column: usize| (at(row, column), [row / height * height + column / width, row, column]);
        let homes = (0..size * size).map(|square| home(square / size, square % size)).collect();
        let grid = Self { box_size, boxes, lines, symbols, homes };
        let units = grid.units().map(|unit| places.get(unit).copied()).collect::<Option<_>>()?;
        (grid.homes.len() == size * size).then_some((grid, units))
    }

    /// The boxes, the rows and the columns.
    pub fn units(&self) -> impl Iterator<Item = &[Variable]> {
        self.boxes.chunks_exact(self.symbols.len()).chain(self.lines.iter().map(|line| &line[..]))
    }

    /// The side of a box, if boxes are square, and the first variables and these units start with the grid's own in order.
    pub(super) fn leads(&self, units: &[Variable]) -> Option<usize> {
        let (own, [height, width]) = (self.lines.iter().flatten().chain(&self.boxes), self.box_size);
        let is_first = own.clone().take(self.boxes.len()).enumerate().all(|(place, square)| square.index() == place);
        (height == width && is_first && own.eq(units.iter().take(3 * self.boxes.len()))).then_some(height)
    }

    /// The common peers of one of its units, less those that are only the rest of another.
    pub(super) fn further_peers(&self, unit: &Group) -> Vec<CommonPeers> {
        let homes = Vec::from_iter(unit.variables.iter().map(|variable| self.homes[variable]));
        let is_further = |(unseen, peer): &(u64, Variable)| {
            let seen = || homes.iter().enumerate().filter(|(place, _)| unseen >> place & 1 == 0);
            self.homes.get(peer).is_none_or(|own| (0..3).all(|way| seen().any(|(_, home)| home[way] != own[way])))
        };
        let peers = unit.common_peers.iter().flat_map(|peers| peers.variables.map(|peer| (peers.unseen, peer)));
        CommonPeers::paired(&peers.dedup().filter(is_further).collect_vec())
    }

    pub(super) fn cost(&self) -> usize {
        36 * self.boxes.len()
    }
}
