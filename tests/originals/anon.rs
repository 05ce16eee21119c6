//! `anon`, through pipes.

use std::collections::{HashSet, VecDeque};
use std::fs;

use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{mass, mass_with_input};
use crate::native_anon::{Board, Rand};
use crate::support::{ENGINES, Finished, assert_same_boards, corpus, run};

const HOME: &str = "\x1b[;H";

/// Plays one game in MASS and in Rust, and compares every board and the last position.
#[track_caller]
fn play(sizes: &[usize], seed: u64, keys: &[u8]) -> Finished {
    let game = run("anon", seed, &sizes.iter().map(usize::to_string).collect::<Vec<_>>(), keys);
    let mut board = Board::deal(sizes, seed as u32);
    assert_same_boards(game.output(), &board.play(keys), HOME);
    let tiles: Vec<_> = board.tiles.iter().map(|&tile| tile as i64).collect();
    assert_eq!(game.cells_from("board")[..tiles.len()], tiles);
    assert_eq!(game.cells_from("hole")[0], board.hole() as i64);
    game
}

/// The keys that win, by breadth-first search.
pub fn solution(deal: Board) -> Option<Vec<u8>> {
    let mut seen = HashSet::from([deal.clone()]);
    let mut queue = VecDeque::from([(deal, Vec::new())]);
    while let Some((board, keys)) = queue.pop_front() {
        if board.is_solved() {
            return Some(keys);
        }
        for &key in b"ijklno" {
            let mut next = board.clone();
            if next.press(key) && seen.insert(next.clone()) {
                queue.push_back((next, [&keys[..], &[key]].concat()));
            }
        }
    }
    None
}

fn keys() -> impl Strategy<Value = Vec<u8>> {
    let key = prop_oneof![
        20 => select(&b"ijklno"[..]).prop_map(|key| vec![key]),
        2 => any::<u8>().prop_map(|junk| vec![junk]),
        1 => (b'A'..=b'D').prop_map(|arrow| vec![0x1b, b'[', arrow]),
    ];
    vec(key, 0..120).prop_map(|keys| keys.concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn any_game_matches_rust(sizes in vec(1..=6usize, 2..=3), seed: u64, keys in keys()) {
        play(&sizes, seed, &keys);
    }

    #[test]
    fn a_solvable_deal_is_won_by_its_last_move(
        sizes in select(vec![vec![2, 2], vec![3, 2], vec![2, 3, 1], vec![1, 2, 3], vec![3, 1]]),
        seed: u32,
    ) {
        let keys = solution(Board::deal(&sizes, seed));
        prop_assume!(keys.is_some());
        let game = play(&sizes, seed.into(), &[keys.unwrap(), b"ijklnoq".into()].concat());
        prop_assert!(game.output().ends_with("You win!\n"));
    }
}

#[test]
fn the_generator_is_that_of_the_c_library() {
    for (seed, draws) in [
        (0, [1804289383, 846930886, 1681692777]),
        (7, [1045618677, 1863967299, 1272579899]),
        (3000000000, [2058147116, 854483408, 922419988]),
    ] {
        let mut rand = Rand::new(seed);
        assert_eq!(draws.map(|_| rand.draw()), draws);
    }
    for seed in [0, 1, (1 << 31) - 2, 1 << 31, (1 << 32) - 1, 1 << 32, u64::MAX] {
        play(&[4, 4], seed, b"");
    }
}

#[test]
fn seeds_that_zero_the_first_terms_still_deal() {
    for seed in [(1 << 31) - 1, (1 << 31) + 1] {
        play(&[4, 4], seed, b"jl");
    }
}

#[test]
fn the_field_widens_at_each_power_of_ten() {
    for sizes in [&[3, 3][..], &[5, 2], &[9, 11], &[10, 10], &[27, 37], &[10, 10, 10]] {
        play(sizes, 5, b"ijklno");
    }
}

#[test]
fn the_largest_board_is_dealt() {
    play(&[16, 16, 16], 1, b"ijo");
}

#[test]
fn the_mass_is_laid_out_as_in_the_original() {
    let game = play(&[4, 3, 2], 7, b"q");
    let (mass, deal) = (game.machine.mass(), Board::deal(&[4, 3, 2], 7));
    assert_eq!(mass[0], deal.tiles[23] as i64);
    assert_eq!(mass[1..=3], [4, 3, 2]);
    assert_eq!(mass[12..=15], [4, 3, 2, deal.hole() as i64]);
    assert_eq!([mass[18], mass[31], mass[32]], [b'q'.into(), 2, deal.tiles[0] as i64]);
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn the_recorded_games_are_repeated_byte_for_byte() {
    let paths = fs::read_dir(corpus("anon")).unwrap().map(|entry| entry.unwrap().path());
    let games: Vec<_> = paths.filter(|path| path.extension().unwrap() == "args").collect();
    assert_eq!(games.len(), 17);
    for game in games {
        let text = |extension| fs::read_to_string(game.with_extension(extension)).unwrap();
        let (numbers, expected) = (text("args"), text("out"));
        let keys = fs::read(game.with_extension("keys")).unwrap();
        for engine in ENGINES {
            let mut arguments = vec!["run", "anon", "--engine", engine, "--seed"];
            arguments.extend(numbers.split_whitespace());
            assert_same_boards(&mass_with_input(&arguments, &keys).success(), &expected, HOME);
        }
    }
}

#[test]
fn ten_million_keys_run_at_a_constant_depth() {
    // An unsolvable deal, so that no key wins. Every tenth key moves and the rest meet a wall.
    assert_eq!(solution(Board::deal(&[2, 2], 11)), None);
    let [short, long] = [20, 10_000_000].map(|count| {
        let keys = b"jjjjjjjjjjllllllllll".repeat(count / 20);
        run("anon", 11, &["2", "2"], &keys)
    });
    assert!(long.output().ends_with("You lose :-)\n"));
    assert!(long.output().matches(HOME).count() >= 1_000_000);
    assert_eq!(long.machine.max_depth(), short.machine.max_depth());
}

#[test]
fn fewer_than_two_sizes_print_the_syntax() {
    for arguments in [&["run", "anon"][..], &["run", "anon", "4"], &["run", "anon", "x"]] {
        assert_eq!(mass(arguments).success(), "Syntax: anon <x> <y> [<z>]\n");
    }
}

#[test]
fn bad_sizes_are_refused_by_name() {
    for (sizes, cause) in [
        ("2 2 2 2", "two or three sizes, not 4"),
        ("1 1 1 1 1 1 1", "two or three sizes, not 7"),
        ("0 4", "the width must be a number from 1 to 4096, not '0'"),
        ("4 -4", "the height must be a number from 1 to 4096, not '-4'"),
        ("4 four 4", "the length must be a number from 1 to 4096, not 'four'"),
        ("4 4 4x", "the height must be a number from 1 to 4096, not '4x'"),
        ("4 2.5", "not '2.5'"),
        ("4 ", "not ''"),
        ("4097 1", "not '4097'"),
        ("18446744073709551620 4", "not '18446744073709551620'"),
        ("17 241", "a board of 4097 cells is too large"),
        ("4096 4096 4096", "a board of 68719476736 cells is too large"),
    ] {
        let refused =
            mass(&["run", "anon"].into_iter().chain(sizes.split(' ')).collect::<Vec<_>>());
        assert_eq!(refused.stdout, "");
        let message = refused.failure(1);
        assert!(message.contains(cause), "{sizes}: {message}");
    }
}
