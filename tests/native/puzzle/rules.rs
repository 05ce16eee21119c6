//! Boards and moves.

use std::fmt;

/// The keys, in the order of the cells that they take the hole to.
pub const KEYS: [char; 6] = ['i', 'o', 'j', 'l', 'n', 'k'];

/// The sizes along x, y and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(pub [usize; 3]);

impl Shape {
    /// The shape that two sizes on a command line mean.
    pub const fn flat(width: usize, height: usize) -> Self {
        Self([width, 1, height])
    }

    pub fn cells(self) -> usize {
        self.0.iter().product()
    }

    pub fn coordinates(self, cell: usize) -> [usize; 3] {
        let [width, length, _] = self.0;
        [cell % width, cell / width % length, cell / (width * length)]
    }

    pub fn cell(self, [x, y, z]: [usize; 3]) -> usize {
        x + self.0[0] * (y + self.0[1] * z)
    }

    /// Where `key` takes the hole from `cell`, unless it is no move or meets a wall.
    pub fn step(self, cell: usize, key: char) -> Option<usize> {
        let (axis, change) = match key {
            'j' => (0, -1),
            'l' => (0, 1),
            'o' => (1, -1),
            'n' => (1, 1),
            'i' => (2, -1),
            'k' => (2, 1),
            _ => return None,
        };
        let mut place = self.coordinates(cell);
        place[axis] = place[axis].checked_add_signed(change).filter(|&at| at < self.0[axis])?;
        Some(self.cell(place))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub shape: Shape,
    /// The tile on each cell; 0 is the hole.
    pub tiles: Vec<usize>,
}

impl Board {
    pub fn goal(shape: Shape) -> Self {
        Self { shape, tiles: (1..shape.cells()).chain([0]).collect() }
    }

    /// Reads tiles between commas or spaces, with `.` or 0 for the hole. Panics on anything else.
    pub fn parse(shape: Shape, text: &str) -> Self {
        let text = text.replace(',', " ").replace('.', "0");
        let tiles: Vec<_> = text.split_whitespace().map(|tile| tile.parse().unwrap()).collect();
        let mut sorted = tiles.clone();
        sorted.sort_unstable();
        assert!(sorted.into_iter().eq(0..shape.cells()), "no board of {shape:?}: {text}");
        Self { shape, tiles }
    }

    pub fn hole(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("a board has a hole")
    }

    pub fn is_solved(&self) -> bool {
        *self == Self::goal(self.shape)
    }

    /// The board after `keys`, if every one of them is a move.
    pub fn after(&self, keys: impl IntoIterator<Item = char>) -> Option<Self> {
        let (mut board, mut hole) = (self.clone(), self.hole());
        for key in keys {
            let next = self.shape.step(hole, key)?;
            board.tiles.swap(hole, next);
            hole = next;
        }
        Some(board)
    }
}

/// As `--board` takes it.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles: Vec<_> = self.tiles.iter().map(usize::to_string).collect();
        f.write_str(&tiles.join(","))
    }
}
