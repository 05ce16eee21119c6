//! The four Lifes, where their boards agree.

use pretty_assertions::assert_eq;

use crate::common::mass;
use crate::native::Board;
use crate::support::{LIFE, WHITNEY};

#[test]
fn whitney_and_life_share_soups_and_patterns() {
    for start in ["--seed=5 --density=30", "r-pentomino", "gosper-gun", "replicator"] {
        for edges in ["dead", "torus"] {
            let line = format!("{start} --size=70x20 --edges={edges} --generations=40");
            assert_eq!(WHITNEY.run(&line, ""), LIFE.run(&line, ""), "{line}");
        }
    }
}

#[test]
fn the_bitfield_is_life_on_a_torus_of_8_by_8() {
    for seed in ["1", "2", "3"] {
        let output =
            mass(&["run", "life-bitfield", "--seed", seed, "--generations", "13"]).success();
        let plain = output.replace(' ', "").replace('X', "O");
        let boards: Vec<_> = plain.split_terminator("\n\n\n").map(|it| format!("{it}\n")).collect();
        let first = Board::parse(&boards[0]);
        assert_eq!(first.trimmed(), first, "a soup that reaches all four edges stays in place");
        for game in [&LIFE, &WHITNEY] {
            let output = game.run("- --size=8x8 --edges=torus --generations=12", &boards[0]);
            assert_eq!(output, boards.join("\n"));
        }
    }
}

#[test]
fn the_obfuscated_life_is_life_on_a_helix_of_64_by_32() {
    for seed in ["1", "42"] {
        let words = ["run", "life-ioccc", "--seed", seed, "--frames", "30", "--no-sleep"];
        let plain = mass(&words).success().replace(' ', ".").replace('X', "O");
        let rows: Vec<_> = plain.split_inclusive('\n').collect();
        let frames: Vec<_> = rows.chunks(32).map(<[_]>::concat).collect();
        let output = LIFE.run("- --size=64x32 --edges=helix --generations=29", &frames[0]);
        assert_eq!(output, frames.join("\n"));
    }
}
