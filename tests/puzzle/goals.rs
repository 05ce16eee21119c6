//! `--goal`: every solver and the game, against breadth-first search from that goal.

use crate::native::{self, Board, Shape};
use crate::{as_lines, printed_boards, puzzle, sample, scrambled, sizes, solve_all_to, walked};

fn hole_first(shape: Shape) -> Board {
    Board { shape, tiles: (0..shape.cells()).collect() }
}

/// A goal with the hole on `hole`, and the tiles in no order.
fn odd_goal(shape: Shape, hole: usize) -> Board {
    let mut goal = scrambled(shape, 500, hole as u64);
    let old_hole = goal.hole();
    goal.tiles.swap(old_hole, hole);
    goal
}

/// About `count` boards within `limit` moves of a goal, and their distances.
fn boards_near(goal: &Board, limit: usize, count: usize) -> (Vec<Board>, Vec<usize>) {
    let mut boards: Vec<_> = native::distances_to(goal, limit).into_iter().collect();
    boards.sort_by(|p, q| (p.1, &p.0.tiles).cmp(&(q.1, &q.0.tiles)));
    sample(boards, count).into_iter().unzip()
}

fn lengths(solutions: &[String]) -> Vec<usize> {
    solutions.iter().map(String::len).collect()
}

#[test]
fn shortest_solutions_to_a_hole_anywhere() {
    for shape in [[1, 4, 1], [3, 1, 2], [2, 2, 2]].map(Shape) {
        for goal in (0..shape.cells()).map(|hole| odd_goal(shape, hole)) {
            let (boards, distances) = boards_near(&goal, usize::MAX, 100);
            assert_eq!(lengths(&solve_all_to(&goal, &boards, "")), distances, "{goal}");
        }
    }
}

#[test]
fn the_databases_and_the_mirror_follow_the_goal() {
    // So many boards take enough positions for the databases to be built. The holes are in a
    // corner, on the diagonal and off it.
    for (shape, limit, hole) in [([3, 1, 3], 31, 4), ([4, 1, 4], 14, 0), ([4, 1, 4], 13, 6)] {
        let goal = odd_goal(Shape(shape), hole);
        let (boards, distances) = boards_near(&goal, limit, 6000);
        assert_eq!(lengths(&solve_all_to(&goal, &boards, "")), distances, "{goal}");
    }
}

#[test]
fn quick_solutions_to_a_hole_anywhere() {
    for shape in [[4, 1, 3], [1, 2, 5], [2, 2, 2], [3, 2, 3]].map(Shape) {
        for goal in (0..shape.cells()).map(|hole| odd_goal(shape, hole)) {
            let boards: Vec<_> = (0..20).map(|seed| walked(&goal, 2000, seed)).collect();
            solve_all_to(&goal, &boards, "--quick");
        }
    }
}

#[test]
fn hole_first_is_the_tiles_in_order_after_the_hole() {
    let goal = hole_first(Shape::flat(3, 3));
    let (boards, distances) = boards_near(&goal, 12, 50);
    let output = puzzle("--goal hole-first --solve --board -", as_lines(&boards)).success();
    assert_eq!(output.lines().map(str::len).collect::<Vec<_>>(), distances);
}

#[test]
fn a_position_of_korfs_is_solved_as_he_published_it() {
    let twelfth = "14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15";
    let keys = puzzle(&format!("--goal hole-first --solve --board {twelfth}"), "").success();
    let shape = Shape::flat(4, 4);
    assert_eq!(keys.trim().len(), 45);
    assert_eq!(Board::parse(shape, twelfth).after(keys.trim().chars()), Some(hole_first(shape)));

    let message = puzzle(&format!("--solve --board {twelfth}"), "").failure(1);
    assert!(message.contains("unsolvable for this goal, but solvable with --goal hole-first"));
}

#[test]
fn the_other_usual_goal_is_named_only_if_it_would_do() {
    let message = puzzle("--goal hole-first --board 1,2,0,3", "").failure(1);
    assert!(message.contains("solvable with --goal hole-last"), "{message}");
    // On a board of odd width, the two usual goals can be reached from the same boards.
    let message = puzzle("--board 2,1,3,4,5,6,7,8,0", "").failure(1);
    assert!(message.contains("unsolvable") && !message.contains("--goal"), "{message}");
}

#[test]
fn a_deal_is_played_to_the_goal() {
    for shape in [[5, 1, 1], [3, 1, 3], [5, 1, 4], [3, 3, 2]].map(Shape) {
        let goal = odd_goal(shape, 2);
        let game = puzzle(&format!("{} --goal {goal} --seed 3", sizes(shape)), "ds").success();
        assert_eq!(printed_boards(shape, &game).last(), Some(&goal));
        assert!(game.ends_with("You win!\n"));
    }
}

#[test]
fn a_goal_gives_its_shape_to_the_board() {
    let spiral = "--goal 123/8_4/765";
    assert!(puzzle(&format!("{spiral} --seed 1"), "").success().starts_with("Puzzle 3x3 "));
    assert_eq!(puzzle(&format!("{spiral} --solve --board 283/164/7_5"), "").success(), "iijkl\n");
    assert_eq!(puzzle("--goal 0,1,2/3,4,5 --solve --board 1,0,2,3,4,5", "").success(), "j\n");
}

#[test]
fn bad_goals() {
    for (arguments, cause) in [
        ("--goal spiral", "--goal must be hole-last, hole-first or a board"),
        ("--goal 1,1,2,0", "--goal: tile 1 is repeated"),
        ("3x3 --goal 1,2,3,0", "--goal: wrong count of tiles"),
        ("--goal 1,2,3,0 --board 123406758", "--goal: wrong count of tiles"),
    ] {
        let message = puzzle(arguments, "").failure(1);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
