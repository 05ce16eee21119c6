//! The product of two square matrices, by the definition.

const N: usize = 200;
const ROUNDS: usize = 5;

fn multiply(left: &[i64], right: &[i64], product: &mut [i64]) {
    for i in 0..N {
        let row = i * N;
        for j in 0..N {
            product[row + j] = (0..N).map(|k| left[row + k] * right[k * N + j]).sum();
        }
    }
}

pub fn main() {
    let (mut left, mut right, mut product) = (vec![0; N * N], vec![0; N * N], vec![0; N * N]);
    let (mut noise, mut sum) = (1, 0);
    for _ in 0..ROUNDS {
        for i in 0..N * N {
            noise = noise * 16807 % 2147483647;
            left[i] = noise % 100;
            right[i] = noise % 101;
        }
        multiply(&left, &right, &mut product);
        for cell in &product {
            sum = (sum * 31 + cell) % 1_000_000_007;
        }
    }
    println!("{sum}");
}
