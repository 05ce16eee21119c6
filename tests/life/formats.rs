//! Macrocell, gzip, LifeHistory, plaintext drawn with spaces, positions, and files that are no
//! patterns although they hold some.

#[cfg(unix)]
mod gzip;
mod macrocell;

use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::Board;
use crate::reading::{GLIDER, ways_to_save};
use crate::support::{LIFE, WHITNEY, any_pattern};

#[test]
fn the_odd_states_of_life_history_are_alive() {
    let gliders = [
        "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!\n",
        "x = 3, y = 3, rule = LifeHistory\nBCD$2DE$ACE2$9B!\n",
        "x = 3, y = 3, rule = LifeHistory\nBA\n$2\n.C$\n3E!\n",
        "x = 3, y = 3, rule = LifeHistory\nbo$2bo$3o!\n",
        "x = 3, y = 3, rule = LifeHistory\n.O.\n..O\nOOO\n",
        "x = 3, y = 3 # from history\n.O.\n..O\nOOO\n",
        "#r LifeHistory\nBA$2BA$3A!\n",
    ];
    for text in gliders {
        for messy in ways_to_save(text) {
            assert_eq!(
                LIFE.run("- --size=3x3 --print", &messy),
                GLIDER,
                "{}",
                messy.escape_ascii()
            );
        }
        assert_eq!(WHITNEY.run("- --size=3x3 --generations=0", text), GLIDER);
    }
}

#[test]
fn a_history_rule_is_the_rule_that_it_records() {
    let cases = [
        ("LifeHistory", "", "B3/S23:T80,24"),
        ("LifeHistory:T31,20", "", "B3/S23:T31,20"),
        ("B36/S23History", "", "B36/S23:T80,24"),
        ("LifeHistory", "--rule=B2/S", "B2/S:T80,24"),
    ];
    for (rule, flags, expected) in cases {
        let text = format!("x = 3, y = 1, rule = {rule}\nABC!");
        let rle = LIFE.run(&format!("- --rle {flags}"), text);
        assert!(rle.contains(&format!("rule = {expected}\n")) && rle.ends_with("obo!\n"), "{rle}");
    }
}

#[test]
fn boundary_cells_are_dead_with_one_warning() {
    let text = "x = 3, y = 2, rule = LifeHistory\n3A$\nFF\nF!";
    let (population, warnings) = LIFE.run_with_warnings("- --population", text);
    assert_eq!(population, "3\n");
    assert_eq!(warnings.lines().count(), 1);
    assert!(warnings.contains("line 3: the boundary cells"), "{warnings}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn with_no_dots_spaces_are_the_dead_cells(
        pattern in any_pattern(70, 8), mark in "[O*Xox]", indent in " {0,3}", is_ragged: bool,
    ) {
        let drawn = pattern.to_string().replace('.', " ").replace('O', &mark);
        let row = |row: &str| format!("{indent}{}\n", if is_ragged { row.trim_end() } else { row });
        let text: String = drawn.lines().map(row).collect();
        let line = format!("- --size={}x{}", pattern.width, pattern.height);
        assert_eq!(LIFE.board(&line, &text), pattern.centred(pattern.width, pattern.height), "{text}");
    }
}

#[test]
fn spaces_may_be_of_any_kind_and_come_under_a_title() {
    let gliders = [
        "!Name: Glider\n O\n  O\nOOO\n",
        "My glider\n\n *\r\n  *\r\n***",
        "\u{a0}O\n\u{a0}\u{a0}O\nOOO\n",
        "\u{feff} O\n  O\nOOO\t\n",
    ];
    for text in gliders {
        assert_eq!(LIFE.run("- --size=3x3 --print", text), GLIDER, "{text}");
    }
}

#[test]
fn a_script_is_refused_although_it_holds_a_pattern() {
    let rle = "x = 3, y = 3\nbo$2bo$3o!";
    let scripts = [
        (format!("-- A glider\n\nlocal g = golly()\nlocal glider = pattern([[\n{rle}\n]])"), 3),
        (format!("--[[ This puts down\n{rle}\n]]\nlocal g = golly()"), 1),
        (format!("glider = [==[\n{rle}\n]==]"), 1),
        (format!("return [[\n{rle}\n]]"), 1),
        (format!("# A glider\nglider = \"\"\"\n{rle}\n\"\"\""), 2),
        ("g.putcells(g.parse(\"bo$2bo$3o!\"))".into(), 1),
        ("from glife import *\npattern('''\n.*.\n..*\n***\n''').display()".into(), 1),
    ];
    for (script, line) in scripts {
        let message = LIFE.try_run("- --population", &script).expect_err(&script);
        assert!(
            message.contains(&format!("line {line}: this is a Lua or Python script")),
            "{message}"
        );
    }
}

#[test]
fn words_about_a_script_do_not_make_one() {
    let rle = "x = 3, y = 3\nbo$2bo$3o!";
    let gliders = [
        format!("#C Made with local g = golly()\n#C [[\n#C THEME Book ]]\n{rle}"),
        format!("-- A glider (from Golly) --\n{rle}"),
        format!("local favourite\n{rle}"),
        format!("{rle}\nlocal g = golly()"),
    ];
    for text in gliders {
        assert_eq!(LIFE.run("- --size=3x3 --print", &text), GLIDER, "{text}");
    }
}

#[test]
fn an_archive_is_named() {
    let archives: [(&[u8], &str); 5] = [
        (b"PK\x03\x04\x14\0", "a zip archive"),
        (b"7z\xbc\xaf\x27\x1c\0", "a 7z archive"),
        (b"BZh91AY&SY\x01", "packed by bzip2"),
        (b"\xfd7zXZ\0", "packed by xz"),
        (b"\x28\xb5\x2f\xfd\x04", "packed by zstd"),
    ];
    for (bytes, description) in archives {
        let message = LIFE.try_run("- --population", bytes).unwrap_err();
        assert!(
            message.contains(&format!("line 1: this is {description}: unpack it")),
            "{message}"
        );
    }
}

#[test]
fn the_plane_keeps_the_position_that_any_format_gives() {
    let files = [
        "#CXRLE Pos=-7,1000000000000 Gen=8\nx = 3, y = 1\n3o!",
        "#CXRLE Pos=-9,999999999999\nx = 5, y = 2\n$2b3o!",
        "#R -7 1000000000000\n3o!",
        "#Life 1.05\n#P -8 1000000000000\n.***",
        "#Life 1.06\n-7 1000000000000\n-6 1000000000000\n-5 1000000000000",
    ];
    for text in files {
        let rle = LIFE.run("- --edges=none --rle", text);
        assert!(rle.starts_with("#CXRLE Pos=-7,1000000000000"), "{text}: {rle}");
        assert!(rle.ends_with("\n3o!\n"), "{text}: {rle}");
    }
}

#[test]
fn a_position_that_is_of_no_use_loses_no_cell() {
    for comment in
        ["#CXRLE Pos=3", "#CXRLE Pos=-99999999999999999999,0", "#P 0 99999999999999999999"]
    {
        let text = format!("{comment}\nbo$2bo$3o!");
        let (board, warning) = LIFE.run_with_warnings("- --size=3x3 --print", text);
        assert_eq!(board, GLIDER);
        assert!(warning.contains("line 1: the position is ignored"), "{warning}");
    }
    assert_eq!(LIFE.run("- --size=3x3 --print", ".O\n#R 5 5\n..O\n#CXRLE Pos=9,9\nOOO"), GLIDER);
}

#[test]
fn a_dead_edged_grid_keeps_the_cells_where_its_file_puts_them() {
    let cases = [
        ("x = 5, y = 4, rule = B3/S23:P5,4\n3$3b2o!", (3, 3)),
        ("x = 4, y = 1, rule = B3/S23:P5,4\n2o!", (0, 2)),
        ("#CXRLE Pos=-2,-2\nx = 2, y = 1, rule = B3/S23:P5,4\n2o!", (0, 0)),
        ("#Life 1.06\n#R B3/S23:P5,4\n1 -1\n2 -1", (3, 1)),
        // Nothing here says where the cells lie, so they are centred.
        ("!Rule: B3/S23:P5,4\nOO", (1, 1)),
    ];
    for (text, (left, top)) in cases {
        let expected = Board::from_fn(5, 4, |x, y| y == top && (left..left + 2).contains(&x));
        assert_eq!(LIFE.board("-", text), expected, "{text}");
    }
}
