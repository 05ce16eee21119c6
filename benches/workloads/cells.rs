//! Life, cell by cell, on a square with a dead border.

const SIDE: usize = 128;
const ROW: usize = SIDE + 2;
const GENERATIONS: usize = 600;

fn step(board: &mut [i64], next: &mut [i64]) {
    for y in 1..SIDE + 1 {
        for i in y * ROW + 1..y * ROW + SIDE + 1 {
            let above = board[i - ROW - 1] + board[i - ROW] + board[i - ROW + 1];
            let below = board[i + ROW - 1] + board[i + ROW] + board[i + ROW + 1];
            let around = above + board[i - 1] + board[i + 1] + below;
            next[i] = i64::from(around == 3 || around == 2 && board[i] == 1);
        }
    }
    board.copy_from_slice(next);
}

pub fn main() {
    let (mut board, mut next) = (vec![0; ROW * ROW], vec![0; ROW * ROW]);
    let mut noise = 1;
    for y in 1..=SIDE {
        for x in 1..=SIDE {
            noise = noise * 16807 % 2147483647;
            board[y * ROW + x] = noise % 2;
        }
    }
    for _ in 0..GENERATIONS {
        step(&mut board, &mut next);
    }
    println!("{}", (0..).zip(board).map(|(i, cell)| i * cell).sum::<i64>());
}
