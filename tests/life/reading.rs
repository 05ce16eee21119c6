//! Every format, clean and as people really save it, gives the same board.

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Board, Edges, Rule};
use crate::support::*;

pub const GLIDER: &str = ".O.\n..O\nOOO\n";

/// The same file after editors, mail and the clipboard have been at it.
pub fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let each_line = |change: &dyn Fn(&str) -> String| text.lines().map(change).collect::<String>();
    let texts = [
        marked.clone(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.to_uppercase(),
        text.to_lowercase(),
        text.trim_end().into(),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
        format!("\n \n{text}\n\t\n\n\x1a"),
        format!("My favourite pattern\n====\n\n{text}"),
        format!("```\n{text}\n```\n"),
        each_line(&|line| format!("  \t{line} \t\n")),
        each_line(&|line| format!("\x1b[1;32m{line}\x1b[0m\n")),
    ];
    let mut ways: Vec<_> = texts.map(String::into_bytes).into();
    ways.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    ways.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    ways
}

fn rle_body(board: &Board) -> String {
    let row = |row: &str| {
        let runs = row.trim_end_matches('.').as_bytes().chunk_by(|one, other| one == other);
        let run = |run: &[u8]| {
            let count = if run.len() > 1 { run.len().to_string() } else { String::new() };
            count + if run[0] == b'O' { "o" } else { "b" }
        };
        runs.map(run).collect::<String>()
    };
    board.to_string().lines().map(row).collect::<Vec<_>>().join("$") + "!"
}

fn wrapped(text: &str, width: usize) -> String {
    text.as_bytes().chunks(width).map(|line| format!("{}\n", line.escape_ascii())).collect()
}

fn in_every_format(board: &Board, line_width: usize, (left, top): (i64, i64)) -> [String; 4] {
    let drawn = board.to_string();
    let ragged: String =
        drawn.lines().map(|it| format!("{}\n", it.trim_end_matches('.'))).collect();
    let blocks = drawn.lines().zip(top..).map(|(row, y)| format!("#P {left} {y}\n{row}\n"));
    let points =
        board.live_cells().map(|(x, y)| format!("{} {}\n", x as i64 + left, y as i64 + top));
    let (width, height, body) = (board.width, board.height, wrapped(&rle_body(board), line_width));
    [
        format!("#N Test\nx = {width}, y = {height}, rule = B3/S23\n{body}"),
        format!("!Name: Test\n{ragged}"),
        format!("#Life 1.05\n#D Test\n#N\n{}", String::from_iter(blocks).replace('O', "*")),
        format!("#Life 1.06\n{}", String::from_iter(points)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn any_pattern_reads_the_same_in_every_format(
        pattern in any_pattern(140, 12), line_width in 1..80usize,
        corner in (-40_000..40_000i64, -40_000..40_000i64), margin in (0..70usize, 0..4usize),
        way: prop::sample::Index,
    ) {
        let expected = pattern.centred(pattern.width + margin.0, pattern.height + margin.1);
        let line = format!("- --size={}x{}", expected.width, expected.height);
        for text in in_every_format(&pattern, line_width, corner) {
            assert_eq!(LIFE.board(&line, &text), expected, "{text}");
            let messy = way.get(&ways_to_save(&text)).clone();
            assert_eq!(LIFE.board(&line, &messy), expected, "{}", messy.escape_ascii());
        }
    }

    #[test]
    fn what_it_writes_it_reads_back(
        width in any_side(), height in any_side(), rule in any_rule(), edges in any_edges(),
        density in 0..=100, seed: u64,
    ) {
        let line = format!(
            "--size={width}x{height} --rule={rule} --edges={edges} --density={density} --seed={seed}"
        );
        let (board, rle) = (LIFE.board(&line, ""), LIFE.run(&format!("{line} --rle"), ""));
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        let centred = board.centred(width, height);
        let from_rle = if edges == Edges::Dead { &board } else { &centred };
        assert_eq!(LIFE.board("- --generations=2", rle), from_rle.after(2, rule, edges));
        assert_eq!(LIFE.board(&format!("- {line}"), board.to_string()), centred);
    }
}

#[test]
fn every_way_of_saving_works_for_every_format() {
    let glider = Board::parse(GLIDER);
    // The survey stops at the first `$`, so only the narrow RLE has lines that are read just once.
    for text in [70, 3].into_iter().flat_map(|width| in_every_format(&glider, width, (-1, -1))) {
        for messy in ways_to_save(&text) {
            assert_eq!(LIFE.board("- --size=3x3", &messy), glider, "{}", messy.escape_ascii());
        }
    }
}

#[test]
fn headers_may_be_missing_or_wrong_and_titles_may_look_like_cells() {
    let gliders = [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "bo$bbo$ooo\n",
        "b*$2b*$3*!",
        ".A$2.A$3A!",
        ".o.$..o$ooo!",
        " b o $ 2 b o $\n\n3\no !",
        "bo$\n#C between the rows\n2bo$3o\n!\nx = 1, y = 1\no!",
        "bo$2bo$3o! and then some words\nand more",
        "5$20000bo$20001bo$19999b3o!",
        "x = 1, y = 1\nbo$2bo$3o!",
        "x = 99999999999999999999999, y = -3\nbo$2bo$3o!",
        "x = , y = three\nbo$2bo$3o!",
        "Y=3 X=3 RULE=Life\nbo$2bo$3o!",
        "x = 3, y = 3, rule = \nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23, fps = 10 # fast\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3 bo$\n2bo$3o!",
        "x = 3, y = 3 ! a remark\nbo$2bo$3o!",
        "My rule: never give up\n1/2/1970\nbo$2bo$3o!",
        "x = 3, y = 3\n.O.\n..O\nOOO",
        "#Life 1.05\nbo$2bo$3o!",
        "#Life 1.06\n.*\n..*\n***",
        "#Life 1.05\n1 0\n2 1\n0 2\n1 2\n2 2",
        "1,0\n2, 1\n\n+0\t2\n1 2 # a comment\n2 2\n2 2",
        "#P 5 5\n.*\n\n..*\n***",
        " . O .\n . . O\n O O O",
        ".X.\n ..X\nXXX",
        "!Name: Glider\n\n!By Richard Guy\n\n.O\n\n..O\n\nOOO\n",
        "Glider\nbo$2bo$3o!",
        "Box\nbo$2bo$3o!",
        "bob\nx = 3, y = 3\nbo$2bo$3o!",
        "* * *\n1970\nx = 3, y = 3\nbo$2bo$3o!",
        "For $5 only!\nx = 3, y = 3\nbo$2bo$3o!",
        "1970\n.O.\n..O\nOOO",
        "*** Glider ***\n.O.\n..O\nOOO",
        "5 cells\n1 0\n2 1\n0 2\n1 2\n2 2",
        "1 2\n#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#Rules are made to be broken\n!Rule of thumb\n#Pattern\n.O.\n..O\nOOO",
    ];
    for text in gliders {
        assert_eq!(LIFE.board("- --size=3x3", text), Board::parse(GLIDER), "{text}");
    }
}

#[test]
fn small_and_empty_patterns_are_told_apart() {
    let cases = [
        ("3o", "OOO\n"),
        ("obo!", "O.O\n"),
        ("x = 2, y = 2\nOO\nOO", "OO\nOO\n"),
        ("x = 4, y = 1\noo\noo!", "OOOO\n"),
        ("O\n\n\nO", "O\n.\n.\nO\n"),
        ("O\r\r\rO", "O\n.\n.\nO\n"),
        ("#Life 1.05\n*\n\n*", "O\nO\n"),
        ("x = 12, y = 1\n1\n2o!", "OOOOOOOOOOOO\n"),
        ("x = 0, y = 0", ""),
        ("x = 3, y = 3\n!\nThat was all.", ""),
        ("#Life 1.06\n", ""),
        ("...\n...\n", ""),
    ];
    for (text, expected) in cases {
        assert_eq!(LIFE.board("-", text).trimmed().to_string(), expected, "{text}");
    }
}

#[test]
fn lines_may_be_longer_than_the_line_buffer() {
    let comment = format!("#C {}\nbo$2bo$3o!", "o$".repeat(100_000));
    assert_eq!(LIFE.board("- --size=3x3", comment), Board::parse(GLIDER));
    let body = format!("{}$", "10ob".repeat(100)).repeat(400);
    assert_eq!(LIFE.run("- --population", body), "400000\n");
}

#[test]
fn a_rule_may_be_spelt_in_any_usual_way() {
    let high_life = Rule::new(&[3, 6], &[2, 3]);
    let spellings = [
        ("B36/S23", high_life),
        ("b63s32", high_life),
        ("S23/B36", high_life),
        ("23/36", high_life),
        ("23/B36", high_life),
        ("B36 / S23", high_life),
        ("B3,6/S2,3", high_life),
        ("B36_S23", high_life),
        ("B36\\S23", high_life),
        ("\"B36/S23\"", high_life),
        ("23/36/2", high_life),
        ("HighLife", high_life),
        ("Conway's Life", Rule::conway()),
        ("Day & Night", Rule::new(&[3, 6, 7, 8], &[3, 4, 6, 7, 8])),
        ("B2", Rule::new(&[2], &[])),
        ("/2", Rule::new(&[2], &[])),
        ("23/", Rule::new(&[], &[2, 3])),
        ("B/S", Rule::new(&[], &[])),
    ];
    for (spelling, rule) in spellings {
        let files = [
            format!("x = 1, y = 1, rule = {spelling}\no!"),
            format!("x = 1, y = 1,\nrule = {spelling}\no!"),
            format!("x = 1, y = 1, {spelling}\no!"),
            format!("width = 1, height = 1, rule = {spelling}\no!"),
            format!("#r {spelling}\nx = 1, y = 1\no!"),
            format!("#Life 1.05\n#R {spelling}\n#P\n*"),
            format!("!Rule: {spelling}\nO"),
        ];
        for file in files {
            let expected = format!("x = 1, y = 1, rule = {rule}:T1,1\no!\n");
            assert_eq!(LIFE.run("- --size=1x1 --rle", &file), expected, "{file}");
        }
    }
}

#[test]
fn the_rule_of_a_broken_header_is_not_lost() {
    for header in ["B36/S23", "x 1, y 1, rule B36/S23", "x = 1 y = 1 rule 23/36", "#Rule 23/36"] {
        let rle = LIFE.run("- --rle", format!("{header}\no!"));
        assert!(rle.contains("B36/S23"), "{header}: {rle}");
    }
}

#[test]
fn a_flag_wins_over_the_file_and_the_file_over_the_default() {
    let cases = [
        ("B36/S23", "", "B36/S23:T80,24"),
        ("B36/S23:P9,7", "", "B36/S23:P9,7"),
        ("B36/S23:t9", "", "B36/S23:T9,9"),
        ("B36/S23:T9, 7+1", "", "B36/S23:T9,7+1"),
        ("B36/S23:P9,7", "--size=5x4", "B36/S23:P5,4"),
        ("B36/S23:P9,7", "--edges=torus", "B36/S23:T9,7"),
        ("B36/S23:P9,7", "--rule=B2/S", "B2/S:P9,7"),
        ("B36/S23:P9,7", "--rule=B2/S:T6,6", "B2/S:T6,6"),
        ("B2c/S", "--rule=life", "B3/S23:T80,24"),
        ("B3/S23:K9*,7", "--edges=dead", "B3/S23:P9,7"),
        ("B3/S23:T0,7", "--size=5x4", "B3/S23:T5,4"),
    ];
    for (rule, flags, expected) in cases {
        let rle = LIFE.run(&format!("- --rle {flags}"), format!("x = 1, y = 1, rule = {rule}\no!"));
        assert!(rle.contains(&format!("rule = {expected}\n")), "{rule} {flags}: {rle}");
    }
}

#[test]
fn with_no_size_the_board_is_large_enough() {
    assert!(LIFE.run("- --rle", "300o99$o!").starts_with("x = 320, y = 120,"));
    assert!(LIFE.run("- --rle", "16384o!").starts_with("x = 16384, y = 24,"));
}
