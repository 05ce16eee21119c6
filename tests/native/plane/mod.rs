//! The endless plane in plain Rust: HashLife as the textbooks have it.
//!
//! It shares no shortcut with the MASS program. Its leaves are single cells, it never collects, and
//! under a rule with B0 it steps the true cells on a living background.

mod files;
mod rule;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub use files::{read_rle, write_rle};
pub use rule::Rule;

/// The x and y of each live cell.
pub type Cells = BTreeSet<(i64, i64)>;

/// A square of cells. Two squares of one [`Plane`] have the same cells if they are equal.
///
/// A whole pattern is the smallest square around the origin that holds it. As in Golly, its
/// south-east quadrant starts at (0, 1), and its live cells are those unlike the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The side is 2^level.
    level: u32,
    index: u32,
}

const DEAD: Square = Square { level: 0, index: 0 };
const ALIVE: Square = Square { level: 0, index: 1 };

/// North-west, north-east, south-west and south-east.
type Quadrants = [Square; 4];

/// All the squares that have come up under one rule.
pub struct Plane {
    rule: Rule,
    quadrants: Vec<Quadrants>,
    squares: FxHashMap<Quadrants, Square>,
    /// By square and exponent, as for [`Plane::middle_after`].
    results: FxHashMap<(Square, u32), Square>,
    inverses: FxHashMap<Square, Square>,
}

impl Plane {
    pub fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            quadrants: Vec::new(),
            squares: FxHashMap::default(),
            results: FxHashMap::default(),
            inverses: FxHashMap::from_iter([(DEAD, ALIVE), (ALIVE, DEAD)]),
        }
    }

    /// The pattern that has these cells.
    pub fn pattern(&mut self, cells: &Cells) -> Square {
        const LEVEL: u32 = 65;
        let half = 1 << (LEVEL - 1);
        let mut root = self.filled(DEAD, LEVEL);
        for &(x, y) in cells {
            root = self.with_cell(root, i128::from(x) + half, i128::from(y) - 1 + half);
        }
        self.trimmed(root)
    }

    /// What a pattern of generation 0 has become after so many generations.
    pub fn after(&mut self, pattern: Square, generations: u64) -> Square {
        let starts_alive = self.rule.next(0) && self.rule.next(0b111_111_111);
        let mut background = if starts_alive { ALIVE } else { DEAD };
        let mut root = self.against(background, pattern);
        for exponent in (0..u64::BITS).rev().filter(|bit| generations >> bit & 1 == 1) {
            let level = root.level.max(exponent + 1) + 2;
            while root.level < level {
                root = self.padded(root, background);
            }
            root = self.middle_after(root, exponent);

            let space = self.filled(background, level);
            let space = self.middle_after(space, exponent);
            background = if space == self.filled(DEAD, level - 1) { DEAD } else { ALIVE };
        }
        let unlike_background = self.against(background, root);
        self.trimmed(unlike_background)
    }

    pub fn population(&self, square: Square) -> u128 {
        self.count(square, &mut FxHashMap::from_iter([(DEAD, 0), (ALIVE, 1)]))
    }

    fn count(&self, square: Square, known: &mut FxHashMap<Square, u128>) -> u128 {
        if let Some(&count) = known.get(&square) {
            return count;
        }
        let count = self.split(square).iter().map(|&part| self.count(part, known)).sum();
        known.insert(square, count);
        count
    }

    fn split(&self, square: Square) -> Quadrants {
        self.quadrants[square.index as usize]
    }

    fn join(&mut self, quadrants: Quadrants) -> Square {
        *self.squares.entry(quadrants).or_insert_with(|| {
            let index = self.quadrants.len() as u32;
            self.quadrants.push(quadrants);
            Square { level: quadrants[0].level + 1, index }
        })
    }

    fn filled(&mut self, cell: Square, level: u32) -> Square {
        (0..level).fold(cell, |square, _| self.join([square; 4]))
    }

    /// `square` with one more live cell, counted from its top left corner.
    fn with_cell(&mut self, square: Square, x: i128, y: i128) -> Square {
        if square.level == 0 {
            return ALIVE;
        }
        let half = 1 << (square.level - 1);
        let mut quadrants = self.split(square);
        let quadrant = &mut quadrants[usize::from(x >= half) + 2 * usize::from(y >= half)];
        *quadrant = self.with_cell(*quadrant, x % half, y % half);
        self.join(quadrants)
    }

    /// The cells of `square` that are unlike `background`.
    fn against(&mut self, background: Square, square: Square) -> Square {
        if background == DEAD {
            return square;
        }
        if let Some(&inverse) = self.inverses.get(&square) {
            return inverse;
        }
        let quadrants = self.split(square).map(|part| self.against(ALIVE, part));
        let inverse = self.join(quadrants);
        self.inverses.insert(square, inverse);
        inverse
    }

    /// A square of twice the side, with this one in its middle.
    fn padded(&mut self, square: Square, background: Square) -> Square {
        let space = self.filled(background, square.level - 1);
        let parts = self.split(square);
        let quadrants = [0, 1, 2, 3].map(|n| {
            let mut quadrant = [space; 4];
            quadrant[3 - n] = parts[n];
            self.join(quadrant)
        });
        self.join(quadrants)
    }

    fn middle(&mut self, square: Square) -> Square {
        let quadrants = self.split(square);
        self.join([0, 1, 2, 3].map(|n| self.split(quadrants[n])[3 - n]))
    }

    fn trimmed(&mut self, mut square: Square) -> Square {
        while square.level > 1 {
            let middle = self.middle(square);
            if self.padded(middle, DEAD) != square {
                break;
            }
            square = middle;
        }
        square
    }

    /// The sixteen quadrants of the quadrants, by row and column.
    fn sixteenths(&self, square: Square) -> [[Square; 4]; 4] {
        let parts = self.split(square).map(|quadrant| self.split(quadrant));
        [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]))
    }

    fn join_at<const N: usize>(&mut self, grid: &[[Square; N]; N], x: usize, y: usize) -> Square {
        self.join([grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]])
    }

    /// The middle of `square` after 2^exponent generations, which is at most a quarter of its side.
    fn middle_after(&mut self, square: Square, exponent: u32) -> Square {
        if let Some(&result) = self.results.get(&(square, exponent)) {
            return result;
        }
        let grid = self.sixteenths(square);
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let quadrants = if square.level == 2 {
            corners.map(|(x, y)| {
                let bits = (0..9).map(|n| usize::from(grid[y + n / 3][x + n % 3] == ALIVE) << n);
                if self.rule.next(bits.sum()) { ALIVE } else { DEAD }
            })
        } else {
            let needs_two_steps = exponent == square.level - 2;
            let exponent = exponent - u32::from(needs_two_steps);
            let nine = [0, 1, 2].map(|y| {
                [0, 1, 2].map(|x| {
                    let part = self.join_at(&grid, x, y);
                    if needs_two_steps {
                        self.middle_after(part, exponent)
                    } else {
                        self.middle(part)
                    }
                })
            });
            corners.map(|(x, y)| {
                let part = self.join_at(&nine, x, y);
                self.middle_after(part, exponent)
            })
        };
        let result = self.join(quadrants);
        self.results.insert((square, exponent), result);
        result
    }
}
