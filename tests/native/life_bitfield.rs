//! Life on an 8 by 8 torus in plain Rust, cell by cell.

use std::array;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Torus([[bool; 8]; 8]);

impl Torus {
    /// Bit 63 of `word` is the top left.
    pub fn new(word: u64) -> Self {
        Self(word.to_be_bytes().map(|row| array::from_fn(|x| row & (0x80 >> x) != 0)))
    }

    pub fn word(self) -> u64 {
        self.0.as_flattened().iter().fold(0, |word, &alive| word << 1 | u64::from(alive))
    }

    fn neighbours(self, x: usize, y: usize) -> usize {
        let around = [(7, 7), (0, 7), (1, 7), (7, 0), (1, 0), (7, 1), (0, 1), (1, 1)];
        around.iter().filter(|(dx, dy)| self.0[(y + dy) % 8][(x + dx) % 8]).count()
    }

    pub fn step(self) -> Self {
        let lives = |x: usize, y: usize| {
            matches!((self.0[y][x], self.neighbours(x, y)), (_, 3) | (true, 2))
        };
        Self(array::from_fn(|y| array::from_fn(|x| lives(x, y))))
    }

    pub fn picture(self, debug: bool) -> String {
        let cells = grid(|x, y| if self.0[y][x] { " X " } else { " . " }.into());
        if debug {
            let counts = grid(|x, y| format!(" {} ", self.neighbours(x, y)));
            format!("{:#018x}\n{cells}\n{counts}\n\n", self.word())
        } else {
            cells + "\n\n"
        }
    }
}

fn grid(cell: impl Fn(usize, usize) -> String) -> String {
    (0..8).map(|y| (0..8).map(|x| cell(x, y)).collect::<String>() + "\n").collect()
}
