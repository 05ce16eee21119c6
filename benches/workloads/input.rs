//! Input: counts the lines and the words of a text, and sums its bytes, reading one at a time.

use std::io::{self, BufReader, Read};

pub fn main() {
    let mut lines = 0;
    let mut words = 0;
    let mut sum = 0;
    let mut is_in_word = false;
    for byte in BufReader::with_capacity(1 << 16, io::stdin().lock()).bytes() {
        let byte = byte.expect("the input can be read");
        sum += i64::from(byte);
        if byte == b'\n' {
            lines += 1;
        }
        if byte <= b' ' {
            is_in_word = false;
        } else if !is_in_word {
            is_in_word = true;
            words += 1;
        }
    }
    println!("{lines} {words} {sum}");
}
