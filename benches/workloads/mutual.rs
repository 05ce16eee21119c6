//! Two functions that call each other: Hofstadter's female and male sequences, the slow way.

const LIMIT: i64 = 90;

fn female(n: i64) -> i64 {
    if n == 0 { 1 } else { n - male(female(n - 1)) }
}

fn male(n: i64) -> i64 {
    if n == 0 { 0 } else { n - female(male(n - 1)) }
}

pub fn main() {
    println!("{}", (0..LIMIT).map(female).sum::<i64>());
}
