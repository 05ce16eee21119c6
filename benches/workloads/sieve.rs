//! The sieve of Eratosthenes, over and over.

const LIMIT: usize = 100_000;
const ROUNDS: usize = 250;

fn sieve(prime: &mut [bool], limit: usize) -> u64 {
    let mut count = 0;
    prime[2..=limit].fill(true);
    for i in 2..limit + 1 {
        if prime[i] {
            count += 1;
            let mut multiple = i + i;
            while multiple <= limit {
                prime[multiple] = false;
                multiple += i;
            }
        }
    }
    count
}

pub fn main() {
    let mut prime = vec![false; LIMIT + 1];
    let total: u64 = (0..ROUNDS).map(|round| sieve(&mut prime, LIMIT - round)).sum();
    println!("{total}");
}
