//! Non-totalistic rules, against a model that knows Hensel's letters by the points of the compass.

use std::collections::HashSet;

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::Board;
use crate::support::{LIFE, WHITNEY, any_pattern};

/// The neighbours of a cell, clockwise. A set of them is a byte, with a bit for each.
const COMPASS: [(&str, isize, isize); 8] = [
    ("N", 0, -1),
    ("NE", 1, -1),
    ("E", 1, 0),
    ("SE", 1, 1),
    ("S", 0, 1),
    ("SW", -1, 1),
    ("W", -1, 0),
    ("NW", -1, -1),
];

/// Each letter for one to four neighbours, with one of its arrangements.
const LETTERS: &str = "c NE, e N, \
    a N NE, c NE SE, e N E, i N S, k N SE, n NE SW, \
    a N NE E, c NE SE SW, e N E S, i NW N NE, j N NE W, k N E SW, n N NE SE, q N NE SW, r N NE S, \
    y N SE SW, \
    a N NE E SE, c NE SE SW NW, e N E S W, i N NE SE S, j N NE S W, k N NE SE W, n N NE SE NW, \
    q N NE E SW, r N NE E S, t N NE S NW, w N NE SW W, y N NE SE SW, z N NE S SW";

/// Arrangements that differ only by turning and mirroring.
#[derive(Clone, Debug)]
pub struct Class {
    /// As in a rule: `0`, `2a`.
    pub name: String,
    pub example: u8,
}

impl Class {
    /// All 51, in the order of their counts.
    pub fn all() -> Vec<Self> {
        let mut classes = vec![Self::new("", 0), Self::new("", 0xff)];
        for entry in LETTERS.split(", ") {
            let (letter, points) = entry.split_once(' ').unwrap();
            let bit = |point| 1 << COMPASS.iter().position(|it| it.0 == point).unwrap();
            let example: u8 = points.split(' ').map(bit).sum();
            classes.push(Self::new(letter, example));
            if example.count_ones() < 4 {
                classes.push(Self::new(letter, !example));
            }
        }
        classes.sort_by(|one, other| one.name.cmp(&other.name));
        classes
    }

    fn new(letter: &str, example: u8) -> Self {
        Self { name: format!("{}{letter}", example.count_ones()), example }
    }

    fn members(&self) -> impl Iterator<Item = u8> {
        let mirrored = self.example.reverse_bits().rotate_left(1);
        [self.example, mirrored]
            .into_iter()
            .flat_map(|it| [0, 2, 4, 6].map(|by| it.rotate_left(by)))
    }
}

/// The half of a rule that has these classes, such as `2ac3j`.
fn spell(classes: &[Class]) -> String {
    let counts = classes.chunk_by(|one, other| one.name[..1] == other.name[..1]);
    let count = |same: &[Class]| {
        same[0].name[..1].to_owned() + &String::from_iter(same.iter().map(|it| &it.name[1..]))
    };
    counts.map(count).collect()
}

/// The next generation between dead edges.
fn step(board: &Board, born: &[Class], survives: &[Class]) -> Board {
    let [born, survives] =
        [born, survives].map(|it| HashSet::<u8>::from_iter(it.iter().flat_map(Class::members)));
    Board::from_fn(board.width, board.height, |x, y| {
        let neighbours = COMPASS.iter().rfold(0, |high, &(_, dx, dy)| {
            2 * high + u8::from(board.get(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
        });
        if board.get(x, y) { survives.contains(&neighbours) } else { born.contains(&neighbours) }
    })
}

/// Each of the 512 squares of 3x3, with dead cells between them.
pub fn every_square() -> Board {
    Board::from_fn(4 * 32, 4 * 16, |x, y| {
        let square = x / 4 + y / 4 * 32;
        x % 4 < 3 && y % 4 < 3 && square >> (x % 4 + y % 4 * 3) & 1 == 1
    })
}

#[test]
fn every_letter_means_its_own_arrangements() {
    let classes = Class::all();
    assert_eq!(HashSet::<u8>::from_iter(classes.iter().flat_map(Class::members)).len(), 256);
    let board = every_square().centred(130, 66);
    for class in &classes[1..] {
        let name = &class.name;
        let line = format!("- --size=130x66 --edges=dead --generations=1 --rule=B{name}/S{name}");
        let only = std::slice::from_ref(class);
        assert_eq!(LIFE.board(&line, board.to_string()), step(&board, only, only), "{name}");
    }
}

/// Births and survivals. There is no B0, under which the plane would hold complements.
fn any_rule() -> impl Strategy<Value = (Vec<Class>, Vec<Class>)> {
    use prop::sample::subsequence;
    (subsequence(Class::all().split_off(1), 0..=50), subsequence(Class::all(), 0..=51))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn any_rule_steps_as_the_model_does_and_is_written_so_that_it_reads_back(
        (born, survives) in any_rule(), pattern in any_pattern(70, 20),
    ) {
        let first = pattern.centred(90, 40);
        let expected = (0..9).fold(first.clone(), |board, _| step(&board, &born, &survives));
        let file = format!("!Rule: B{}/S{}\n{first}", spell(&born), spell(&survives));
        for edges in ["dead", "none"] {
            let line = format!("- --size=90x40 --edges={edges}");
            assert_eq!(LIFE.board(&format!("{line} --generations=9"), &file), expected, "{edges}");
            let rle = LIFE.run(&format!("{line} --rle"), &file);
            assert_eq!(LIFE.board(&format!("{line} --generations=9"), &rle), expected, "{rle}");
        }
    }
}

#[test]
fn every_spelling_is_written_as_the_shortest() {
    let spellings = [
        ("B2-a/S12", "B2-a/S12"),
        ("b2ceikn/s1ce2", "B2-a/S12"),
        ("B2-A/S12", "B2-a/S12"),
        ("S12/B2-a", "B2-a/S12"),
        ("12/2-a", "B2-a/S12"),
        ("b2-as12", "B2-a/S12"),
        ("B2-a_S12", "B2-a/S12"),
        ("B2-a-S12", "B2-a/S12"),
        ("B3i2kec / S1, 2cei", "B2cek3i/S12cei"),
        ("B2-aceikn3/S2aceikn3", "B3/S23"),
        ("w110", "W110"),
    ];
    for (spelling, shortest) in spellings {
        let rle = LIFE.run("- --size=1x1 --rle", format!("x = 1, y = 1, rule = {spelling}\no!"));
        assert_eq!(rle, format!("x = 1, y = 1, rule = {shortest}:T1,1\no!\n"), "{spelling}");
    }
}

#[test]
fn the_longest_spelling_keeps_all_of_its_grid() {
    let all = spell(&Class::all());
    let file = format!("x = 1, y = 1, rule = B{}/S{all}History:T1000,1000\no!", &all[1..]);
    let rle = LIFE.run("- --rle", file);
    assert!(rle.contains("rule = B12345678/S012345678:T1000,1000\n"), "{rle}");
}

#[test]
fn whitney_refuses_a_rule_that_sums_cannot_decide() {
    let message = WHITNEY.try_run("-", "x = 3, y = 1, rule = B2c/S\nobo!").unwrap_err();
    assert!(message.contains("the rule 'B2c/S' is non-totalistic"), "{message}");
}
