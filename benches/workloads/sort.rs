//! Quicksort of random numbers, with the first as the pivot.

const COUNT: usize = 100_000;
const ROUNDS: usize = 12;

/// The bounds are signed because `j` may end just below the first item.
fn sort(items: &mut [i64], low: isize, high: isize) {
    let (pivot, mut i, mut j) = (items[low as usize], low, high);
    while i <= j {
        while items[i as usize] < pivot {
            i += 1;
        }
        while items[j as usize] > pivot {
            j -= 1;
        }
        if i <= j {
            items.swap(i as usize, j as usize);
            i += 1;
            j -= 1;
        }
    }
    if low < j {
        sort(items, low, j);
    }
    if i < high {
        sort(items, i, high);
    }
}

pub fn main() {
    let (mut items, mut noise, mut sum) = (vec![0; COUNT], 1, 0);
    for _ in 0..ROUNDS {
        for item in &mut items {
            noise = noise * 16807 % 2147483647;
            *item = noise;
        }
        sort(&mut items, 0, COUNT as isize - 1);
        for item in &items {
            sum = (sum * 31 + item) % 1_000_000_007;
        }
    }
    println!("{sum}");
}
