//! The IOCCC 2005 sliding puzzle in plain Rust.

/// The default generator of the GNU C library, as the sequence of all its terms.
pub struct Rand(Vec<u32>);

impl Rand {
    pub fn new(seed: u32) -> Self {
        let mut terms = vec![seed.max(1)];
        for i in 1..31 {
            let previous = i64::from(terms[i - 1].cast_signed());
            terms.push((16807 * previous).rem_euclid(i32::MAX.into()) as u32);
        }
        terms.extend_from_within(..3);
        let mut rand = Self(terms);
        while rand.0.len() < 344 {
            rand.draw();
        }
        rand
    }

    pub fn draw(&mut self) -> u32 {
        let i = self.0.len();
        self.0.push(self.0[i - 31].wrapping_add(self.0[i - 3]));
        self.0[i] >> 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The width, the length and the height.
    sizes: [usize; 3],
    pub tiles: Vec<usize>,
}

impl Board {
    /// Deals a board of two or three sizes.
    pub fn deal(sizes: &[usize], seed: u32) -> Self {
        let sizes = match *sizes {
            [width, height] => [width, 1, height],
            _ => sizes.try_into().expect("two or three sizes"),
        };
        let count = sizes.iter().product();
        let (mut rand, mut dealt, mut tiles) = (Rand::new(seed), vec![false; count], Vec::new());
        while tiles.len() < count {
            let tile = rand.draw() as usize % count;
            if !std::mem::replace(&mut dealt[tile], true) {
                tiles.push(tile);
            }
        }
        Self { sizes, tiles }
    }

    pub fn hole(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("every board has a hole")
    }

    pub fn is_solved(&self) -> bool {
        self.tiles.iter().copied().eq((1..self.tiles.len()).chain([0]))
    }

    /// Moves the hole as `key` says, and tells whether it moved.
    pub fn press(&mut self, key: u8) -> bool {
        let Some(index) = b"jlonik".iter().position(|&known| known == key) else { return false };
        let (axis, forwards) = (index / 2, index % 2 == 1);
        let (hole, stride) = (self.hole(), self.sizes[..axis].iter().product::<usize>());
        let along = hole / stride % self.sizes[axis];
        let target = match forwards {
            true if along + 1 < self.sizes[axis] => hole + stride,
            false if along > 0 => hole - stride,
            _ => return false,
        };
        self.tiles.swap(hole, target);
        true
    }

    pub fn frame(&self) -> String {
        let [width, length, _] = self.sizes;
        let field = self.tiles.len().to_string().len();
        let label = |&tile: &usize| match tile {
            0 => "#".repeat(field),
            _ => format!("{tile:field$}"),
        };
        let mut frame = String::from("\x1b[;H");
        for layer in self.tiles.chunks(width * length) {
            for (y, row) in layer.chunks(width).enumerate() {
                frame += &" ".repeat(length - y);
                frame += &row.iter().map(label).collect::<Vec<_>>().join(&" ".repeat(length + 1));
                frame += "\n";
            }
            if length > 1 {
                frame += "\n";
            }
        }
        frame
    }

    /// Plays a whole game, and returns all that it prints.
    pub fn play(&mut self, keys: &[u8]) -> String {
        let mut output = format!("\x1b[2J{}", self.frame());
        let mut keys = keys.iter();
        while !self.is_solved() {
            match keys.next() {
                None | Some(b'q') => return output + "You lose :-)\n",
                Some(&key) if self.press(key) => output += &self.frame(),
                Some(_) => {}
            }
        }
        output + "You win!\n"
    }
}
