//! A diagram as the lanes run it: four nodes share a word, so that one look-up follows up to sixteen edges.

const NODES_PER_GROUP: u32 = 4;

/// The edges of one bundle that go from one group of nodes to another.
#[derive(Clone, Debug)]
pub struct Block {
    /// For each set of nodes of the first group, those of the second that it leads to.
    pub forward: [u8; 16],
    /// For each set of nodes of the second group, those of the first that lead to it.
    pub backward: [u8; 16],
    pub from: u32,
    pub to: u32,
}

/// Where a node is: its group, and its bit in that.
pub(super) type Seat = (u32, u32);

/// Seats for so many nodes of one layer, in groups from `*groups` on.
pub(super) fn seats(nodes: u32, groups: &mut u32) -> impl Iterator<Item = Seat> + use<> {
    let first = std::mem::replace(groups, *groups + nodes.div_ceil(NODES_PER_GROUP));
    (0..nodes).map(move |node| (first + node / NODES_PER_GROUP, node % NODES_PER_GROUP))
}

pub(super) fn blocks(edges: &[[u32; 2]], seats: &[Seat]) -> Vec<Block> {
    // A byte for each set of a group's nodes, which is 1 if the set has this node.
    let sets_with = |node: u32| u128::from_le_bytes(std::array::from_fn(|set| (set >> node & 1) as u8));
    let sets_with: [u128; 4] = std::array::from_fn(|node| sets_with(node as u32));
    let mut blocks: Vec<Block> = Vec::with_capacity(edges.len().div_ceil(2));
    for edge in edges {
        let [(from, tail), (to, head)] = edge.map(|node| seats[node as usize]);
        // Edges are in order of their tails, so a block of this group is among the last.
        let mut latest = blocks.iter().enumerate().rev().take_while(|(_, block)| block.from == from);
        let place = latest.find(|(_, block)| block.to == to).map_or(blocks.len(), |(place, _)| place);
        if place == blocks.len() {
            blocks.push(Block { forward: [0; 16], backward: [0; 16], from, to });
        }
        let add = |table: &mut [u8; 16], one: u32, other: u32| {
            *table = (u128::from_le_bytes(*table) | sets_with[one as usize] << other).to_le_bytes();
        };
        add(&mut blocks[place].forward, tail, head);
        add(&mut blocks[place].backward, head, tail);
    }
    blocks
}
