//! Life in plain Rust, cell by cell: any size, any B/S rule, three kinds of edges.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Torus,
    Dead,
    Helix,
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// By the number of live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub born: [bool; 9],
    pub survives: [bool; 9],
}

impl Rule {
    pub fn new(born: &[usize], survives: &[usize]) -> Self {
        let set = |counts: &[usize]| std::array::from_fn(|n| counts.contains(&n));
        Self { born: set(born), survives: set(survives) }
    }

    pub fn conway() -> Self {
        Self::new(&[3], &[2, 3])
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |set: [bool; 9]| ('0'..).zip(set).filter(|it| it.1).map(|it| it.0);
        let [born, survives] = [self.born, self.survives].map(|set| String::from_iter(digits(set)));
        write!(f, "B{born}/S{survives}")
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    cells: Vec<bool>,
}

impl Board {
    pub fn from_fn(width: usize, height: usize, alive: impl Fn(usize, usize) -> bool) -> Self {
        let cells = (0..width * height).map(|i| alive(i % width, i / width)).collect();
        Self { width, height, cells }
    }

    /// Reads lines of equal length, in which `O` is alive and `.` is dead.
    pub fn parse(text: &str) -> Self {
        let rows: Vec<_> = text.lines().map(str::as_bytes).collect();
        let board = Self::from_fn(rows[0].len(), rows.len(), |x, y| rows[y][x] == b'O');
        assert_eq!(board.to_string(), text, "not a printed board");
        board
    }

    pub fn get(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && self.cells[y * self.width + x]
    }

    pub fn flip(&mut self, x: usize, y: usize) {
        self.cells[y * self.width + x] ^= true;
    }

    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.cells.len()).filter(|&i| self.cells[i]).map(|i| (i % self.width, i / self.width))
    }

    pub fn population(&self) -> usize {
        self.live_cells().count()
    }

    /// The box round the live cells.
    pub fn trimmed(&self) -> Self {
        let (xs, ys): (Vec<_>, Vec<_>) = self.live_cells().unzip();
        let span = |all: &[usize]| match (all.iter().min(), all.iter().max()) {
            (Some(&low), Some(&high)) => (low, high - low + 1),
            _ => (0, 0),
        };
        let ((left, width), (top, height)) = (span(&xs), span(&ys));
        Self::from_fn(width, height, |x, y| self.get(left + x, top + y))
    }

    /// The live cells, in the middle of a board of this size.
    pub fn centred(&self, width: usize, height: usize) -> Self {
        let pattern = self.trimmed();
        let (left, top) = ((width - pattern.width) / 2, (height - pattern.height) / 2);
        Self::from_fn(width, height, |x, y| x >= left && y >= top && pattern.get(x - left, y - top))
    }

    fn is_alive_at(&self, x: isize, y: isize, edges: Edges) -> bool {
        let (width, height) = (self.width as isize, self.height as isize);
        let index = match edges {
            _ if (0..width).contains(&x) && (0..height).contains(&y) => y * width + x,
            Edges::Dead => return false,
            Edges::Torus => y.rem_euclid(height) * width + x.rem_euclid(width),
            Edges::Helix => (y * width + x).rem_euclid(width * height),
        };
        self.cells[index as usize]
    }

    pub fn step(&self, rule: Rule, edges: Edges) -> Self {
        const AROUND: [(isize, isize); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        Self::from_fn(self.width, self.height, |x, y| {
            let mut count = 0;
            for (dx, dy) in AROUND {
                count += usize::from(self.is_alive_at(x as isize + dx, y as isize + dy, edges));
            }
            if self.get(x, y) { rule.survives[count] } else { rule.born[count] }
        })
    }

    pub fn after(&self, generations: usize, rule: Rule, edges: Edges) -> Self {
        (0..generations).fold(self.clone(), |board, _| board.step(rule, edges))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in self.cells.chunks(self.width.max(1)) {
            let text: String = row.iter().map(|&alive| if alive { 'O' } else { '.' }).collect();
            writeln!(f, "{text}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}\n{self}", self.width, self.height)
    }
}
