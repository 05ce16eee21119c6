//! The live cells of a macrocell file, in a form that does not depend on how its tree is laid out.

use std::collections::{HashMap, HashSet};

/// All trees are padded to this level, so that equal patterns have equal roots.
const ROOT_LEVEL: u32 = 62;

/// A square of any size. Those of one cell are [`DEAD`] and [`ALIVE`], and a larger one that is
/// empty is `DEAD` too.
pub type Square = usize;

const DEAD: Square = 0;
const ALIVE: Square = 1;

/// Numbers the squares of any number of files, so that equal cells have equal numbers.
#[derive(Default)]
pub struct Squares {
    numbers: HashMap<[Square; 4], Square>,
    quarters: Vec<[Square; 4]>,
}

impl Squares {
    /// Reads a file, in which odd states are alive, and returns its root.
    pub fn read(&mut self, file: &str) -> Square {
        let mut nodes = vec![DEAD];
        let mut root_level = ROOT_LEVEL;
        for line in file.lines().filter(|line| !line.starts_with(['[', '#'])) {
            let numbers: Vec<usize> = line.split(' ').map_while(|it| it.parse().ok()).collect();
            let (level, square) = match numbers[..] {
                [] => (3, self.leaf(&Vec::from_iter(line.split('$')), 8, 0, 0)),
                [1, nw, ne, sw, se] => (1, self.join([nw, ne, sw, se].map(|state| state % 2))),
                [level, nw, ne, sw, se] => (level, self.join([nw, ne, sw, se].map(|n| nodes[n]))),
                _ => panic!("this is no node: {line}"),
            };
            nodes.push(square);
            root_level = level as u32;
        }
        (root_level..ROOT_LEVEL).fold(*nodes.last().unwrap(), |root, _| self.pad(root))
    }

    /// The coordinates of the live cells under a root, from its top left corner.
    pub fn live_cells(&self, root: Square) -> HashSet<(i64, i64)> {
        let mut cells = HashSet::new();
        let mut to_visit = vec![(root, 1 << ROOT_LEVEL, 0, 0)];
        while let Some((square, side, x, y)) = to_visit.pop() {
            if square == ALIVE {
                cells.insert((x, y));
            } else if square != DEAD {
                let half = side / 2;
                for (quarter, n) in self.split(square).into_iter().zip(0..) {
                    to_visit.push((quarter, half, x + n % 2 * half, y + n / 2 * half));
                }
            }
        }
        cells
    }

    fn leaf(&mut self, rows: &[&str], side: usize, x: usize, y: usize) -> Square {
        if side == 1 {
            let mark = rows.get(y).and_then(|row| row.as_bytes().get(x));
            return if mark == Some(&b'*') { ALIVE } else { DEAD };
        }
        let half = side / 2;
        let quarters =
            [0, 1, 2, 3].map(|n| self.leaf(rows, half, x + n % 2 * half, y + n / 2 * half));
        self.join(quarters)
    }

    /// The square of twice the side that has this one in its middle.
    fn pad(&mut self, square: Square) -> Square {
        let [nw, ne, sw, se] = self.split(square);
        let quarters = [
            self.join([DEAD, DEAD, DEAD, nw]),
            self.join([DEAD, DEAD, ne, DEAD]),
            self.join([DEAD, sw, DEAD, DEAD]),
            self.join([se, DEAD, DEAD, DEAD]),
        ];
        self.join(quarters)
    }

    fn join(&mut self, quarters: [Square; 4]) -> Square {
        if quarters == [DEAD; 4] {
            return DEAD;
        }
        *self.numbers.entry(quarters).or_insert_with(|| {
            self.quarters.push(quarters);
            ALIVE + self.quarters.len()
        })
    }

    fn split(&self, square: Square) -> [Square; 4] {
        if square == DEAD { [DEAD; 4] } else { self.quarters[square - ALIVE - 1] }
    }
}

#[test]
fn only_the_cells_and_their_places_count() {
    let mut squares = Squares::default();
    let root = squares.read("[M2]\n.*$\n4 0 0 0 1\n");
    assert_eq!(root, squares.read("[M2]\n$$$$.....*$\n"));
    assert_eq!(root, squares.read("[M2]\n1 2 3 0 0\n2 0 0 0 1\n"));
    assert_ne!(root, squares.read("[M2]\n.*$\n4 0 0 1 0\n"));
    assert_eq!(squares.live_cells(root), [((1 << 61) + 1, 1 << 61)].into());
}
