//! Output: lines of letters, written a byte at a time, and of numbers, written with a format.

use std::io::{self, BufWriter, Write};

const LINES: i64 = 150_000;

fn write_lines(out: &mut impl Write) -> io::Result<()> {
    let mut noise: i64 = 1;
    for line in 0..LINES {
        for i in 0..40 {
            out.write_all(&[b'a' + ((line + i) % 26) as u8])?;
        }
        for _ in 0..8 {
            noise = noise * 16807 % 2147483647;
            write!(out, "{} ", noise % 100_000)?;
        }
        out.write_all(b"\n")?;
    }
    out.flush()
}

pub fn main() {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write_lines(&mut out).expect("the output can be written");
}
