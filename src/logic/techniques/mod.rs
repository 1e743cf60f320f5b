//! The techniques, each written in terms of truths and links, so that it works on any board.

pub mod almost_locked;
pub mod chains;
pub mod clues;
pub mod connection;
pub mod finding;
pub mod fish;
pub mod forcing;
pub mod joint;
pub mod link_graph;
pub mod locked;
pub mod proof;
pub mod regions;
pub mod singles;
pub mod stepwise;
pub mod subsets;
pub mod trial;
pub mod uniqueness;
pub mod what_if;

/// Visits each choice of `size` of the masks whose union has at most `spread` bits, with a bit for each chosen
/// mask and that union. There are at most 64 masks. Returns how many choices it tried, as a measure of work.
fn for_each_choice(masks: &[u64], size: usize, spread: usize, visit: &mut impl FnMut(u64, u64)) -> usize {
    /// Only a large alphabet with few givens comes near this many choices.
    const MAX_TRIES: usize = 100_000;

    fn extend(
        (masks, spread): (&[u64], usize),
        (from, wanted): (usize, usize),
        (chosen, union): (u64, u64),
        tries: &mut usize,
        visit: &mut impl FnMut(u64, u64),
    ) {
        for index in from..(masks.len() + 1).saturating_sub(wanted) {
            *tries += 1;
            let next = (chosen | 1 << index, union | masks[index]);
            if next.1.count_ones() as usize > spread || *tries > MAX_TRIES {
                continue;
            }
            match wanted {
                1 => visit(next.0, next.1),
                _ => extend((masks, spread), (index + 1, wanted - 1), next, tries, visit),
            }
        }
    }

    let mut tries = 0;
    extend((masks, spread), (0, size), (0, 0), &mut tries, visit);
    tries
}

/// Things paired with masks, of which [`for_each_choice`] picks some.
struct Choices<T> {
    items: Vec<T>,
    masks: Vec<u64>,
}

impl<T: Copy> Choices<T> {
    fn new() -> Self {
        Self { items: Vec::with_capacity(16), masks: Vec::with_capacity(16) }
    }

    /// Starts afresh with those whose mask has from one to `spread` bits.
    fn refill(&mut self, spread: usize, entries: impl Iterator<Item = (T, u64)>) {
        self.items.clear();
        self.masks.clear();
        for (item, mask) in entries {
            if mask != 0 && mask.count_ones() as usize <= spread && self.items.len() < 64 {
                self.items.push(item);
                self.masks.push(mask);
            }
        }
    }

    fn chosen(&self, chosen: u64) -> impl Iterator<Item = T> + Clone {
        crate::bits::bits(chosen).map(|index| self.items[index])
    }
}
