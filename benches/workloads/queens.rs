//! Backtracking: the ways to place N queens.

const N: usize = 13;

#[derive(Default)]
struct Attacked {
    column: [bool; N],
    rising: [bool; 2 * N],
    falling: [bool; 2 * N],
}

impl Attacked {
    fn set(&mut self, x: usize, y: usize, value: bool) {
        self.column[x] = value;
        self.rising[x + y] = value;
        self.falling[x + N - y] = value;
    }

    fn place(&mut self, y: usize) -> u64 {
        if y == N {
            return 1;
        }
        let mut ways = 0;
        for x in 0..N {
            if !self.column[x] && !self.rising[x + y] && !self.falling[x + N - y] {
                self.set(x, y, true);
                ways += self.place(y + 1);
                self.set(x, y, false);
            }
        }
        ways
    }
}

pub fn main() {
    println!("{}", Attacked::default().place(0));
}
