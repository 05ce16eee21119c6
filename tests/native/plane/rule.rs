//! Rules as tables: the next state of a cell for each of the 512 squares of 3x3 cells.

use std::fmt;

const CENTRE: usize = 1 << 4;

/// The bits of a square's eight neighbours, clockwise from the north. Its cell x, y is bit 3y + x.
const COMPASS: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];

/// Hensel's letters for up to four neighbours, each with an example in points of [`COMPASS`].
#[rustfmt::skip]
const LETTERS: [(char, &[usize]); 31] = [
    ('c', &[1]), ('e', &[0]),
    ('c', &[1, 3]), ('e', &[0, 2]), ('k', &[0, 3]), ('a', &[0, 1]), ('i', &[0, 4]), ('n', &[1, 5]),
    ('c', &[1, 3, 5]), ('e', &[0, 2, 4]), ('k', &[0, 2, 5]), ('a', &[0, 1, 2]), ('i', &[0, 1, 7]),
    ('n', &[0, 1, 3]), ('y', &[0, 3, 5]), ('q', &[0, 1, 5]), ('j', &[0, 1, 6]), ('r', &[0, 1, 4]),
    ('c', &[1, 3, 5, 7]), ('e', &[0, 2, 4, 6]), ('k', &[0, 1, 3, 6]), ('a', &[0, 1, 2, 3]),
    ('i', &[0, 1, 3, 4]), ('n', &[0, 1, 3, 7]), ('y', &[0, 1, 3, 5]), ('q', &[0, 1, 2, 5]),
    ('j', &[0, 1, 4, 6]), ('r', &[0, 1, 2, 4]), ('t', &[0, 1, 4, 7]), ('w', &[0, 1, 5, 6]),
    ('z', &[0, 1, 4, 5]),
];

/// The letter for the live neighbours in `square`. None and all eight have no letter.
fn letter_of(square: usize) -> Option<char> {
    let square = if count_of(square) > 4 { !square } else { square };
    let is_alive = |point: usize| square >> COMPASS[point % 8] & 1 == 1;
    let fits = |example: &[usize], turn: usize, way: usize| {
        (0..8).all(|point| is_alive(way * point + 2 * turn) == example.contains(&point))
    };
    // Seven points clockwise are one anticlockwise, which gives the mirror images.
    let found =
        LETTERS.iter().find(|(_, it)| (0..4).any(|turn| fits(it, turn, 1) || fits(it, turn, 7)));
    found.map(|&(letter, _)| letter)
}

fn count_of(square: usize) -> u32 {
    (square & !CENTRE).count_ones()
}

#[derive(Clone)]
pub struct Rule {
    name: String,
    table: Vec<bool>,
}

impl Rule {
    pub fn conway() -> Self {
        Self::totalistic(&[3], &[2, 3])
    }

    pub fn totalistic(births: &[u32], survivals: &[u32]) -> Self {
        let digits = |counts: &[u32]| counts.iter().map(u32::to_string).collect::<String>();
        let counts = |square| if square & CENTRE == 0 { births } else { survivals };
        Self {
            name: format!("B{}/S{}", digits(births), digits(survivals)),
            table: (0..512).map(|square| counts(square).contains(&count_of(square))).collect(),
        }
    }

    /// Asks `lives` once for each state of a cell, count of its neighbours and letter.
    pub fn isotropic(mut lives: impl FnMut() -> bool) -> Self {
        let class_of = |square| (square & CENTRE != 0, count_of(square), letter_of(square));
        let classes: Vec<_> = (0..512).map(class_of).collect();
        let mut living = classes.clone();
        living.sort();
        living.dedup();
        living.retain(|_| lives());

        let spell = |state| {
            let mut text = String::new();
            for group in living.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
                let (is_alive, count, _) = group[0];
                if is_alive == state {
                    text += &count.to_string();
                    text.extend(group.iter().filter_map(|&(_, _, letter)| letter));
                }
            }
            text
        };
        Self {
            name: format!("B{}/S{}", spell(false), spell(true)),
            table: classes.iter().map(|class| living.contains(class)).collect(),
        }
    }

    /// One of Wolfram's even rules, in which each row draws the next. It tells left from right and up
    /// from down, as no isotropic rule does.
    pub fn wolfram(number: u8) -> Self {
        let above = |square: usize| (square as u8).reverse_bits() >> 5;
        let lives = |square| square & CENTRE != 0 || number >> above(square) & 1 == 1;
        Self { name: format!("W{number}"), table: (0..512).map(lives).collect() }
    }

    /// Whether the centre of `square` is alive in the next generation.
    pub fn next(&self, square: usize) -> bool {
        self.table[square]
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
