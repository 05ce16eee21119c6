//! Arithmetic and unpredictable branches: the lengths of Collatz sequences.

const LIMIT: i64 = 350_000;

fn length(mut n: i64) -> i64 {
    let mut steps = 0;
    while n != 1 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        steps += 1;
    }
    steps
}

pub fn main() {
    println!("{}", (1..LIMIT).map(length).sum::<i64>());
}
