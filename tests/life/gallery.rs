//! Each built-in pattern does what `--list` says of it.

use pretty_assertions::assert_eq;

use crate::native::{Board, Edges, Rule};
use crate::support::LIFE;

fn population(name: &str, generation: usize) -> usize {
    let line = format!("{name} --size=9000x9000 --generations={generation} --population");
    LIFE.run(&line, "").trim().parse().unwrap()
}

/// When the shape first comes back, and whether it is then in the same place.
fn recurrence(name: &str) -> (usize, bool) {
    let first = LIFE.board(&format!("{name} --size=32x24"), "");
    let mut board = first.clone();
    let period = (1..=30).find(|_| {
        board = board.step(Rule::conway(), Edges::Dead);
        board.trimmed() == first.trimmed()
    });
    (period.expect(name), board == first)
}

#[test]
fn each_pattern_is_as_described() {
    let list = LIFE.run("--list", "");
    assert!(list.lines().count() >= 15);
    for line in list.lines() {
        let (name, description) = line.split_once(' ').unwrap();
        let number = || description.rsplit(' ').next().unwrap().parse::<usize>().unwrap();
        match description.trim().split([' ', ',']).next().unwrap() {
            "still" => assert_eq!(recurrence(name), (1, true), "{line}"),
            "oscillator" => assert_eq!(recurrence(name), (number(), true), "{line}"),
            "spaceship" => assert_eq!(recurrence(name), (number(), false), "{line}"),
            "glider" => {
                let [early, late] = [2, 5].map(|periods| population(name, periods * number()));
                assert_eq!(late - early, 3 * 5, "{line}");
            }
            "vanishes" => {
                assert_ne!(population(name, number() - 1), 0, "{line}");
                assert_eq!(population(name, number()), 0, "{line}");
            }
            "settles" => {
                let [before, at, after] = [0, 6, 12].map(|n| population(name, number() - 6 + n));
                assert!(before != at && at == after, "{line}: {before}, {at}, {after}");
            }
            "copies" => assert_eq!(population(name, 12), 2 * population(name, 0), "{line}"),
            _ => panic!("no check for {line}"),
        }
    }
}

#[test]
fn names_ignore_case_and_hyphens() {
    let gun: Board = LIFE.board("gosper-gun", "");
    for name in ["gosper", "Gosper_Glider_Gun", "gosperglidergun", "GUN"] {
        assert_eq!(LIFE.board(name, ""), gun);
    }
    assert!(LIFE.try_run("./glider --print", "").is_err());
}
