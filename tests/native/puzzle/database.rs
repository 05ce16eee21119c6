//! The pattern database of one group of tiles, on a board of at most 16 cells.

use std::{array, iter, mem};

use super::{KEYS, Shape};

/// A set of cells, one bit each.
pub type Cells = u16;

/// The positions of the set bits, lowest first.
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// Which cells touch which.
pub struct Grid {
    pub cells: usize,
    pub exits: [Cells; 16],
    /// The neighbours of any set of the low eight cells, and of the high eight.
    around: [[Cells; 256]; 2],
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        let cells = shape.cells();
        assert!(cells <= 16, "a cell's number must fit in four bits");
        let mut exits = [0; 16];
        for (cell, exits) in exits.iter_mut().enumerate().take(cells) {
            *exits = KEYS.iter().filter_map(|&key| shape.step(cell, key)).map(|to| 1 << to).sum();
        }
        let around = [0, 8].map(|first| {
            array::from_fn(|set| members(set as u64).fold(0, |all, bit| all | exits[first + bit]))
        });
        Self { cells, exits, around }
    }

    /// Everywhere that a hole in `region` can go without moving a tile of `occupied`.
    fn flood(&self, mut region: Cells, occupied: Cells) -> Cells {
        loop {
            let [low, high] = region.to_le_bytes().map(usize::from);
            let grown = (region | self.around[0][low] | self.around[1][high]) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}

/// For each placement of `tiles`, four bits a tile, the fewest moves of them that take them home.
///
/// The search is breadth first from the goal. Its frontier is a bitmap, so placements are visited
/// in the order of memory.
pub fn build(grid: &Grid, tiles: &[usize]) -> Vec<u8> {
    let size = 1_usize << (4 * tiles.len());
    let mut distances = vec![0; size];
    let mut reached: Vec<Cells> = vec![0; size];
    let mut frontier = vec![0_u64; size.div_ceil(64)];
    let mut next = frontier.clone();

    let goal = tiles.iter().rev().fold(0, |placement, tile| placement << 4 | (tile - 1));
    reached[goal] = 1 << (grid.cells - 1);
    frontier[goal / 64] = 1 << (goal % 64);

    for distance in 0.. {
        let mut is_finished = true;
        for (index, word) in frontier.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            is_finished = false;
            for placement in members(mem::take(word)).map(|bit| index * 64 + bit) {
                let places = (0..tiles.len()).map(|slot| (4 * slot, placement >> (4 * slot) & 15));
                let occupied = places.clone().fold(0, |set, (_, cell)| set | 1 << cell);
                // A placement's own cells mark it as visited.
                if reached[placement] & occupied == 0 {
                    distances[placement] = distance;
                }
                let holes = grid.flood(reached[placement] & !occupied, occupied);
                reached[placement] = holes | occupied;
                for (shift, from) in places {
                    for to in members(grid.exits[from] & holes) {
                        let moved = placement ^ (from ^ to) << shift;
                        let is_new = !reached[moved] >> from & 1;
                        reached[moved] |= 1 << from;
                        next[moved / 64] |= u64::from(is_new) << (moved % 64);
                    }
                }
            }
        }
        if is_finished {
            break;
        }
        mem::swap(&mut frontier, &mut next);
    }
    distances
}
