//! IDA* with additive pattern databases and reflection, for boards of at most 16 cells.

use std::array;

use super::database::{self, Grid, members};
use super::{Board, KEYS, Shape};

/// Larger databases are built as the search proves to need them.
struct Tier {
    /// How many positions the solver has expanded before it builds this.
    after: u64,
    group_size: usize,
    /// The group of each tile of the 4x4 board.
    fifteen: &'static [u8; 15],
}

const TIERS: [Tier; 3] = [
    Tier { after: 0, group_size: 4, fifteen: b"aabbaabbccddccd" },
    Tier { after: 1_000_000, group_size: 5, fifteen: b"aaabaabbccbbccc" },
    Tier { after: 10_000_000, group_size: 6, fifteen: b"acccaabbaabbabb" },
];

/// Where a tile's cell and its group's are in [`View::places`], and the group's database.
#[derive(Clone, Copy, Default)]
struct Slot {
    shift: usize,
    group_shift: usize,
    group_mask: usize,
    database: usize,
}

/// A position as the databases see it, directly or in the mirror.
#[derive(Clone, Copy)]
struct View {
    /// The cell of each tile, four bits each, group by group.
    places: usize,
    estimate: u8,
}

#[derive(Clone, Copy)]
struct Position {
    /// The tile on each cell, four bits each.
    tiles: usize,
    hole: usize,
    direct: View,
    mirrored: View,
}

pub struct Solver {
    shape: Shape,
    grid: Grid,
    mirror_cell: [usize; 16],
    mirror_tile: [usize; 16],
    tiers_built: usize,
    slots: [Slot; 16],
    databases: Vec<u8>,
    expanded: u64,
    /// The cells that the hole visits, last first.
    route: Vec<usize>,
}

impl Solver {
    pub fn new(shape: Shape) -> Self {
        let twins = [(0, 1), (0, 2), (1, 2)]
            .into_iter()
            .find(|&(p, q)| shape.0[p] == shape.0[q] && shape.0[p] > 1);
        let mirror_cell = array::from_fn(|cell| {
            let mut place = shape.coordinates(cell % shape.cells());
            if let Some((p, q)) = twins {
                place.swap(p, q);
            }
            shape.cell(place)
        });
        Self {
            shape,
            grid: Grid::new(shape),
            mirror_cell,
            mirror_tile: array::from_fn(|t| t.checked_sub(1).map_or(0, |at| mirror_cell[at] + 1)),
            tiers_built: 0,
            slots: Default::default(),
            databases: Vec::new(),
            expanded: 0,
            route: Vec::new(),
        }
    }

    /// The first shortest solution in the order of [`KEYS`]. The board must be solvable.
    pub fn solve(&mut self, board: &Board) -> String {
        let mut bound = 0;
        loop {
            if let Some(tier) = TIERS.get(self.tiers_built)
                && self.expanded >= tier.after
            {
                self.build(tier);
            }
            let start = self.position(board);
            bound = bound.max(start.direct.estimate).max(start.mirrored.estimate);
            if self.descend(start, start.hole, bound) {
                break;
            }
            // Every solution of a board has the same parity.
            bound += 2;
        }
        let mut hole = board.hole();
        let keys = self.route.drain(..).rev().map(|next| {
            let key = KEYS.into_iter().find(|&key| self.shape.step(hole, key) == Some(next));
            hole = next;
            key.expect("a route goes from neighbour to neighbour")
        });
        keys.collect()
    }

    fn groups(&self, tier: &Tier) -> Vec<Vec<usize>> {
        let mut tiles: Vec<_> = (1..self.grid.cells).collect();
        if self.grid.cells == 16 && self.shape.0.iter().all(|size| [1, 4].contains(size)) {
            let group = |tile: &usize| tier.fifteen[tile - 1];
            tiles.sort_by_key(group);
            return tiles.chunk_by(|p, q| group(p) == group(q)).map(Vec::from).collect();
        }
        let longest = (0..3).max_by_key(|&axis| self.shape.0[axis]).unwrap();
        tiles.sort_by_key(|tile| self.shape.coordinates(tile - 1)[longest]);
        tiles.chunks(tier.group_size).map(Vec::from).collect()
    }

    fn build(&mut self, tier: &Tier) {
        self.databases.clear();
        let mut shift = 0;
        for group in self.groups(tier) {
            let (group_shift, database) = (shift, self.databases.len());
            let distances = database::build(&self.grid, &group);
            for tile in group {
                let group_mask = distances.len() - 1;
                self.slots[tile] = Slot { shift, group_shift, group_mask, database };
                shift += 4;
            }
            self.databases.extend(distances);
        }
        self.tiers_built += 1;
    }

    fn position(&self, board: &Board) -> Position {
        let placed = board.tiles.iter().copied().enumerate().filter(|&(_, tile)| tile != 0);
        let mirror =
            |(cell, tile): (usize, usize)| (self.mirror_cell[cell], self.mirror_tile[tile]);
        Position {
            tiles: placed.clone().map(|(cell, tile)| tile << (4 * cell)).sum(),
            hole: board.hole(),
            direct: self.view(placed.clone()),
            mirrored: self.view(placed.map(mirror)),
        }
    }

    fn view(&self, placed: impl Iterator<Item = (usize, usize)>) -> View {
        let places = placed.map(|(cell, tile)| cell << self.slots[tile].shift).sum();
        let slots = &self.slots[1..self.grid.cells];
        let firsts = slots.iter().filter(|slot| slot.shift == slot.group_shift);
        View { places, estimate: firsts.map(|slot| self.look_up(slot, places)).sum() }
    }

    fn look_up(&self, slot: &Slot, places: usize) -> u8 {
        self.databases[slot.database + (places >> slot.group_shift & slot.group_mask)]
    }

    fn moved(&self, view: View, tile: usize, from: usize, to: usize) -> View {
        let slot = &self.slots[tile];
        let places = view.places ^ (from ^ to) << slot.shift;
        let others = view.estimate - self.look_up(slot, view.places);
        View { places, estimate: others + self.look_up(slot, places) }
    }

    fn descend(&mut self, position: Position, previous: usize, moves_left: u8) -> bool {
        if moves_left == 0 {
            return true;
        }
        self.expanded += 1;
        let Position { tiles, hole, direct, mirrored } = position;
        for next in members(self.grid.exits[hole] & !(1 << previous)) {
            let tile = tiles >> (4 * next) & 15;
            let direct = self.moved(direct, tile, next, hole);
            if direct.estimate >= moves_left {
                continue;
            }
            let (from, to) = (self.mirror_cell[next], self.mirror_cell[hole]);
            let mirrored = self.moved(mirrored, self.mirror_tile[tile], from, to);
            if mirrored.estimate >= moves_left {
                continue;
            }
            let tiles = tiles ^ tile << (4 * next) ^ tile << (4 * hole);
            if self.descend(Position { tiles, hole: next, direct, mirrored }, hole, moves_left - 1)
            {
                self.route.push(next);
                return true;
            }
        }
        false
    }
}
