//! Computed calls: a list of steps, each the index of one of four small functions, is run again and
//! again.

use std::hint::black_box;

const STEPS: usize = 64;
const ROUNDS: i64 = 400_000;

const OPERATIONS: [fn(&mut i64); 4] = [
    |value| *value += 12_345,
    |value| *value *= 3,
    |value| *value %= 1_000_003,
    |value| *value = 2_000_000 + *value % 1024,
];

pub fn main() {
    let mut noise = 1;
    // Without this, the compiler could work out the list and make no computed call.
    let steps = black_box([(); STEPS].map(|()| {
        noise = noise * 16807 % 2147483647;
        noise % 4
    }));
    let mut value = 1;
    let mut sum = 0;
    for round in 0..ROUNDS {
        value += round;
        for step in steps {
            OPERATIONS[step](&mut value);
        }
        sum += value;
    }
    println!("{sum}");
}
