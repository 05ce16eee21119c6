//! `--solve --quick`: every solution is replayed.

use crate::native::Shape;
use crate::{boards_within, sample, scrambled, solve_all};

fn solves_random_boards(shapes: impl IntoIterator<Item = [usize; 3]>, count: u64) {
    for shape in shapes.into_iter().map(Shape) {
        let steps = 4 * shape.cells().pow(2).min(100_000);
        let boards: Vec<_> = (0..count).map(|seed| scrambled(shape, steps, seed)).collect();
        solve_all(&boards, "--quick");
    }
}

#[test]
fn every_board_of_the_smallest_shapes() {
    for shape in [[1, 1, 1], [1, 10, 1], [2, 2, 1], [3, 1, 2], [1, 2, 3], [2, 2, 2]] {
        let boards = boards_within(Shape(shape), usize::MAX).into_iter().map(|(board, _)| board);
        solve_all(&boards.collect::<Vec<_>>(), "--quick");
    }
}

#[test]
fn boards_that_are_nearly_solved() {
    for shape in [[4, 1, 4], [3, 3, 3]] {
        let boards = boards_within(Shape(shape), 6).into_iter().map(|(board, _)| board);
        solve_all(&sample(boards.collect(), 500), "--quick");
    }
}

#[test]
fn narrow_boards() {
    let flat = [[2, 1, 10], [10, 1, 2], [1, 2, 7], [1, 7, 2], [2, 5, 1], [5, 2, 1]];
    solves_random_boards(flat.into_iter().chain([[2, 2, 10], [2, 7, 2], [5, 2, 2]]), 40);
}

#[test]
fn boards_of_unequal_sides() {
    let solid = [[2, 3, 4], [2, 4, 3], [3, 2, 4], [3, 4, 2], [4, 2, 3], [4, 3, 2], [10, 2, 9]];
    solves_random_boards(solid.into_iter().chain([[1, 3, 8], [1, 9, 4], [7, 1, 5]]), 10);
}

#[test]
fn the_largest_boards() {
    solves_random_boards([[10, 1, 10], [10, 10, 10]], 2);
}
