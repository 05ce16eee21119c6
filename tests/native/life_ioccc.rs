//! The nine-line obfuscated Life in plain Rust: a ring of 2,048 cells, shown 64 to a row.

const CELLS: usize = 2048;
const WIDTH: usize = 64;

pub struct Helix {
    cells: Vec<bool>,
    /// In the original, cell 0 is not shown and is ruled by this counter.
    counter: Option<usize>,
}

impl Helix {
    pub fn new(seed: u64, original: bool) -> Self {
        let mut noise = seed as u32;
        let sow = |_| {
            noise = noise.wrapping_mul(1103515245).wrapping_add(12345);
            noise & 1024 != 0
        };
        let cells: Vec<bool> = (0..CELLS).map(sow).collect();
        Self { counter: original.then_some(if cells[0] { 32 } else { 0 }), cells }
    }

    fn neighbours(&self, i: usize) -> usize {
        let around = [1, 63, 64, 65].into_iter().flat_map(|step| [i + step, i + CELLS - step]);
        around.filter(|j| self.cells[j % CELLS]).count()
    }

    /// Steps one generation, and returns its picture.
    pub fn next_frame(&mut self) -> String {
        let around_first = self.neighbours(0);
        if let Some(counter) = &mut self.counter {
            *counter += around_first;
            if matches!(counter, 3 | 34 | 35) {
                *counter += 16;
            }
            self.cells[0] = *counter & 32 != 0;
        }
        let lives = |i| matches!((self.cells[i], self.neighbours(i)), (_, 3) | (true, 2));
        self.cells = (0..CELLS).map(lives).collect();

        let mut frame = String::new();
        for row in self.cells.chunks(WIDTH) {
            frame.extend(row.iter().map(|&alive| if alive { 'X' } else { ' ' }));
            frame.push('\n');
        }
        frame.split_off(self.counter.is_some().into())
    }
}
