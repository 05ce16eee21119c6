//! `--replay`

use std::fs;

use pretty_assertions::assert_eq;

use crate::common::{Folder, mass, mass_with_input};

const DICE: &str = r#"cell sum, c;
do 1 { while ({ c = get(); c >= 0 }) { sum += random(c); } print("%d\n", sum); exit(sum & 1); }"#;

/// Records `mass run FLAGS` on `input`. Returns the paths of the program and of the recording.
fn record(folder: &Folder, flags: &[&str], input: &str) -> [String; 2] {
    let program = folder.file("dice.mass", DICE);
    let recording = folder.file("dice.rec", "");
    mass_with_input(&[&["run", "--record", &recording, &program], flags].concat(), input);
    [program, recording]
}

#[test]
fn a_recording_has_the_trace_and_the_profile_of_its_run() {
    for flags in [&["--seed=7"][..], &["--seed=8", "--fuel=3"]] {
        let folder = Folder::new();
        let [program, recording] = record(&folder, flags, "abc");
        for command in [&["trace"][..], &["trace", "--format=jsonl", "--operands"], &["profile"]] {
            let live = mass_with_input(&[command, flags, &[&program]].concat(), "abc");
            assert!(live.stderr.lines().count() > 9, "{live:?}");
            assert_eq!(mass_with_input(&[command, &["--replay", &recording]].concat(), "z"), live);
        }
    }
}

#[test]
fn stopping_early_is_no_mismatch() {
    let folder = Folder::new();
    let [_, recording] = record(&folder, &[], "abc");
    let trace = mass(&["trace", "--replay", &recording, "--steps", "4"]).failure(0);
    assert_eq!(trace.lines().count(), 4, "{trace}");
}

#[test]
fn a_recording_that_is_cut_short_is_counted_as_far_as_it_goes() {
    let folder = Folder::new();
    let [_, recording] = record(&folder, &[], &"abc".repeat(50_000));
    let bytes = fs::read(&recording).unwrap();
    fs::write(&recording, &bytes[..bytes.len() / 2]).unwrap();
    let said = mass(&["profile", "--replay", &recording]).failure(1);
    assert!(said.contains("is cut short") && said.contains("while in state 1"), "{said}");
}

#[test]
fn what_the_recording_fixes_cannot_be_given_and_it_is_never_overwritten() {
    let folder = Folder::new();
    let [program, recording] = record(&folder, &[], "abc");
    let bytes = fs::read(&recording).unwrap();
    for command in ["trace", "profile"] {
        for (arguments, reason) in [
            (&[][..], "PROGRAM is missing"),
            (&["--replay", &recording, &program], "from the recording"),
            (&[&program, "--replay", &recording], "from the recording"),
            (&["--replay", &recording, "--seed=1"], "from the recording"),
            (&["--replay", &program], "is not a MASS recording"),
            (&["--replay", &recording, "--output", &recording], "would overwrite"),
        ] {
            let said = mass(&[&[command], arguments].concat()).failure(2);
            assert!(said.contains(reason), "{arguments:?}: {said}");
        }
    }
    assert_eq!(fs::read(&recording).unwrap(), bytes);
}
