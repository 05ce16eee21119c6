//! Recursive calls: a Fibonacci number the slow way.

fn fib(n: i64) -> i64 {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

pub fn main() {
    println!("{}", fib(36));
}
