//! The game on a pipe.

use crate::native::{Board, Shape};
use crate::{HARDEST_EIGHT, on_both_engines, printed_boards, puzzle, scrambled, sizes};

/// The last board and the move count after `keys`, in a game that they do not win.
fn play(board: &Board, keys: &str) -> (Board, usize) {
    let output = puzzle(&format!("{} --board {board}", sizes(board.shape)), keys).success();
    let (_, count) = output.strip_suffix("\nYou gave up.\n").unwrap().rsplit_once(' ').unwrap();
    (printed_boards(board.shape, &output).pop().unwrap(), count.parse().unwrap())
}

fn eight() -> Board {
    Board::parse(Shape::flat(3, 3), HARDEST_EIGHT)
}

fn eight_after(keys: &str) -> (Board, usize) {
    (eight().after(keys.chars()).unwrap(), keys.len())
}

#[test]
fn a_whole_game_in_plain_text() {
    let expected = "Puzzle 3x2\n\n1 2 3\n. 4 5\n\nNothing to undo.\n1 2 3\n4 . 5\n\n\
        Hint: l (right) slides tile 5.\n1 2 3\n4 5 .\n\nMoves 2\nYou win!\n";
    assert_eq!(on_both_engines("3 2 --board 1,2,3,0,4,5", "ul\n\nhlj"), expected);
}

#[test]
fn keys_move_the_hole_as_in_the_native_game() {
    let keys = "lllkkknnnX?ojiijjoo0lnkkJiolnjkl".repeat(3);
    for shape in [[3, 1, 4], [3, 4, 1], [1, 3, 4], [2, 3, 4]].map(Shape) {
        let start = scrambled(shape, 1000, 1);
        let expected = keys.chars().fold((start.clone(), 0), |(board, moves), key| {
            board.after([key]).map_or((board, moves), |next| (next, moves + 1))
        });
        assert_eq!(play(&start, &keys), expected);
    }
}

#[test]
fn arrows_move_within_the_layer_that_is_shown() {
    for (shape, keys) in
        [([3, 1, 3], "ijkl"), ([3, 3, 1], "ojnl"), ([1, 3, 3], "oink"), ([2, 2, 2], "ojnl")]
    {
        let start = Board::goal(Shape(shape)).after(keys.chars()).unwrap();
        let expected = (start.after(keys.chars()).unwrap(), 4);
        assert_eq!(play(&start, "\x1b[A\x1b[D\x1b[B\x1b[C"), expected);
    }
}

#[test]
fn undo_redo_and_restart() {
    assert_eq!(play(&eight(), "iijuu"), eight_after("i"));
    assert_eq!(play(&eight(), "iijuuuuurr"), eight_after("ii"));
    assert_eq!(play(&eight(), "iijuurrrr"), eight_after("iij"));
    assert_eq!(play(&eight(), "iijuulr"), eight_after("il"));
    assert_eq!(play(&eight(), "iijbu"), eight_after(""));
    assert_eq!(play(&eight(), "iijbrr"), eight_after("ii"));
    assert_eq!(play(&eight(), "iqij"), eight_after("i"));
    assert_eq!(play(&eight(), "iijdur").1, 0);
}

#[test]
fn undoing_stops_where_the_history_does() {
    const HISTORY: usize = 1 << 20;
    let there_and_back = "jl".repeat(HISTORY / 2);
    let keys = format!("ii{there_and_back}uul{}", "u".repeat(HISTORY + 9));
    assert_eq!(play(&eight(), &keys), eight_after("iij"));
}

#[test]
fn the_board_may_be_the_first_line_of_the_keys() {
    assert!(puzzle("--board -", "1 2 0 3\nl").success().ends_with("Moves 1\nYou win!\n"));
}

/// The keys of the hints in a game's output.
fn hints(output: &str) -> String {
    output.lines().filter_map(|line| line.strip_prefix("Hint: ")?.chars().next()).collect()
}

#[test]
fn following_hints_finishes() {
    for shape in [[1, 1, 9], [2, 1, 2], [4, 1, 4], [2, 9, 1], [2, 2, 2], [3, 4, 5], [10, 10, 10]] {
        let (shape, keys) = (Shape(shape), "h".repeat(100_000));
        let output = puzzle(&format!("{} --seed 2", sizes(shape)), keys).success();
        let start = &printed_boards(shape, &output)[0];
        assert!(start.after(hints(&output).chars()).unwrap().is_solved(), "{shape:?}");
        assert!(output.ends_with("You win!\n"));
    }
}

#[test]
fn a_hint_moves_nothing_and_its_key_keeps_to_the_plan() {
    let all = hints(&puzzle("5 5 --seed 3", "h".repeat(10_000)).success());
    let keys: String = all.chars().flat_map(|key| ['h', key]).collect();
    let output = puzzle("5 5 --seed 3", keys).success();
    assert_eq!(hints(&output), all);
    assert!(output.ends_with(&format!("Moves {}\nYou win!\n", all.len())));
}

#[test]
fn hints_recover_from_whatever_the_player_does() {
    for detour in ["jiol", "uuu", "uur", "b", "d"] {
        let keys = format!("{0}{detour}{0}{detour}{1}", "h".repeat(20), "h".repeat(5000));
        assert!(puzzle("3 3 3 --seed 4", keys).success().ends_with("You win!\n"), "{detour}");
    }
}

#[test]
fn near_the_goal_hints_take_the_shortest_way() {
    let board = Board::goal(Shape::flat(6, 6)).after("iiiiijjjjjkl".chars()).unwrap();
    let output = puzzle(&format!("--board {board}"), "h".repeat(1000)).success();
    assert_eq!(hints(&output), "jilllllkkkkk");
}

#[test]
fn the_puzzle_solves_itself_from_where_it_is() {
    let output = puzzle(&format!("--board {HARDEST_EIGHT}"), "ils").success();
    let keys = output.lines().find_map(|line| line.strip_prefix("Solution: ")).unwrap();
    assert!(eight_after("il").0.after(keys.chars()).unwrap().is_solved());
    assert!(output.ends_with("You win!\n"));
}
