//! Macrocell files, from a writer of the test's own and typed out.

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::Board;
use crate::reading::{GLIDER, ways_to_save};
use crate::support::{LIFE, WHITNEY, any_pattern};

const GLIDER_FILE: &str =
    "[M2] (golly 4.2)\n#R B3/S23\n#C A glider\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n";

/// The two ways in which Golly ends a tree.
#[derive(Clone, Copy, Debug)]
enum Leaves {
    EightByEight,
    FourStates,
}

struct Writer<'a> {
    board: &'a Board,
    leaves: Leaves,
    lines: Vec<String>,
}

impl Writer<'_> {
    /// Writes a square unless it is empty or known, and returns the number that stands for it.
    fn square(&mut self, level: u32, left: usize, top: usize) -> usize {
        let side = 1 << level;
        if !(0..side * side).any(|n| self.board.get(left + n % side, top + n / side)) {
            return 0;
        }
        let line = match (self.leaves, level) {
            // The states 1, 3 and 5 of LifeHistory are all alive.
            (Leaves::FourStates, 0) => return 1 + 2 * (left % 3),
            (Leaves::EightByEight, 3) => (top..top + 8).map(|y| self.row(left, y) + "$").collect(),
            _ => {
                let half = side / 2;
                let quarters = [(0, 0), (half, 0), (0, half), (half, half)]
                    .map(|(x, y)| self.square(level - 1, left + x, top + y).to_string());
                format!("{level} {}", quarters.join(" "))
            }
        };
        let known = self.lines.iter().position(|it| *it == line);
        known.map(|index| index + 1).unwrap_or_else(|| {
            self.lines.push(line);
            self.lines.len()
        })
    }

    fn row(&self, left: usize, y: usize) -> String {
        let marks = (left..left + 8).map(|x| if self.board.get(x, y) { '*' } else { '.' });
        String::from_iter(marks).trim_end_matches('.').into()
    }
}

/// A file whose root has this level, and the board in its top left corner.
fn macrocell(board: &Board, level: u32, leaves: Leaves) -> String {
    let mut writer = Writer { board, leaves, lines: Vec::new() };
    writer.square(level, 0, 0);
    let rule = match leaves {
        Leaves::EightByEight => "B3/S23",
        Leaves::FourStates => "LifeHistory",
    };
    format!("[M2]\n#R {rule}\n{}\n", writer.lines.join("\n"))
}

fn any_file() -> impl Strategy<Value = (Board, u32, Leaves)> {
    let of_level = |(level, leaves): (u32, Leaves)| {
        (any_pattern(1 << level, 1 << level.min(5)), Just(level), Just(leaves))
    };
    prop_oneof![(3..8u32, Just(Leaves::EightByEight)), (1..7u32, Just(Leaves::FourStates))]
        .prop_flat_map(of_level)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn any_tree_gives_its_cells_to_a_board_and_to_the_plane((pattern, level, leaves) in any_file()) {
        let file = macrocell(&pattern, level, leaves);
        let expected = pattern.trimmed();
        let size = format!("--size={}x{}", expected.width, expected.height);
        assert_eq!(LIFE.board(&format!("- {size} --edges=dead"), &file), expected, "{file}");
        assert_eq!(LIFE.board(&format!("- {size}"), &file), expected, "{file}");

        // Golly has the top left cell of the root's south-east quarter at 0, 1.
        let (xs, ys): (Vec<_>, Vec<_>) = pattern.live_cells().unzip();
        let [left, top] = [xs, ys].map(|all| *all.iter().min().unwrap() as i64 - (1 << (level - 1)));
        let rle = LIFE.run("- --rle", &file);
        assert!(rle.starts_with(&format!("#CXRLE Pos={left},{}\n", top + 1)), "{file}{rle}");
    }
}

#[test]
fn every_way_of_saving_works() {
    for messy in ways_to_save(GLIDER_FILE) {
        assert_eq!(LIFE.run("- --size=3x3 --print", &messy), GLIDER, "{}", messy.escape_ascii());
    }
    assert_eq!(WHITNEY.run("- --size=3x3 --generations=0", GLIDER_FILE), GLIDER);
}

#[test]
fn the_file_gives_the_rule_and_the_grid() {
    for rule in ["B36/S23", "B2-a/S12", "W22", "B3/S23:T9,8"] {
        let rle = LIFE.run("- --rle", GLIDER_FILE.replace("B3/S23", rule));
        assert!(rle.contains(&format!("rule = {rule}\n")), "{rle}");
    }
}

#[test]
fn a_rule_in_an_unusual_place_is_not_lost() {
    for start in ["#R B36/S23\n[M2]", "[M2]\n#Rule B36/S23", "[M2]\n#R = 23/36"] {
        let rle = LIFE.run("- --rle", format!("{start}\n*$\n4 0 0 0 1"));
        assert!(rle.contains("rule = B36/S23\n"), "{start}: {rle}");
    }
}

#[test]
fn a_file_may_have_no_cells() {
    for file in ["[M2]", "[M2]\n#R B3/S23\n", "[M2]\n$\n4 1 0 0 1\n", "[M2]\n40 0 0 0 0\n"] {
        assert_eq!(LIFE.run("- --generations=5 --population", file), "0\n", "{file}");
    }
}

/// A square of this level that has a block in each of its leaves.
fn field_of_blocks(level: u32) -> String {
    let nodes = (4..=level).zip(1..).map(|(level, n)| format!("{level} {n} {n} {n} {n}\n"));
    format!("[M2]\n$$..**$..**$\n{}", String::from_iter(nodes))
}

#[test]
fn a_few_lines_may_hold_more_cells_than_any_memory() {
    for level in [20, 62, 63, 65] {
        let population = LIFE.run("- --generations=2 --population", field_of_blocks(level));
        assert_eq!(population, format!("{}\n", 4u128.pow(level - 2)));
        let message = LIFE.try_run("- --edges=torus --print", field_of_blocks(level)).unwrap_err();
        assert!(message.contains("larger than the largest board"), "{message}");
    }
}

#[test]
fn a_broken_tree_is_refused_with_its_line() {
    let cases = [
        ("*$\n4 0 0 0 2", 3, "node 2 has not been defined yet"),
        ("4 1 0 0 0", 2, "node 1 has not been defined yet"),
        ("*$\n5 0 0 0 1", 3, "node 1 does not have level 4"),
        ("*$\n4 0 0 1", 3, "expected a level and four nodes, not '4 0 0 1'"),
        ("*$\n4 0 0 0 1 1", 3, "expected a level and four nodes"),
        ("*$\n4 0 0 -1 1", 3, "expected a level and four nodes"),
        ("*$\n4 0 0 0 99999999999999999999", 3, "expected a level and four nodes"),
        ("#FRAMES 1 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2", 2, "a timeline"),
        ("0 0 0 0 0", 2, "a level must be from 1 to 66, not 0"),
        ("67 0 0 0 0", 2, "a level must be from 1 to 66, not 67"),
        ("........*$", 2, "larger than 8x8"),
        ("$$$$$$$$*$", 2, "larger than 8x8"),
        (".*o$", 2, "not 'o'"),
        ("*$\n4 0 0 0 1\n.*$", 4, "cut short"),
        ("1 0 1 2 0", 2, "state 2 belongs to a pattern with more than two states"),
        ("#R WireWorld\n1 0 1 2 0", 2, "the rule 'WireWorld' has more than two states"),
        ("#R LifeHistory\n1 0 1 7 0", 3, "LifeHistory has no state 7"),
    ];
    for (nodes, line, cause) in cases {
        let message = LIFE.try_run("- --population", format!("[M2]\n{nodes}")).expect_err(nodes);
        let place = format!("standard input, line {line}: ");
        assert!(message.starts_with(&place) && message.contains(cause), "{nodes:?}: {message}");
    }
}
