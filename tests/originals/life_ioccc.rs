//! `life-ioccc`.

use std::fs;

use mass::{Host, Question};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::common::mass;
use crate::native_life_ioccc::Helix;
use crate::support::{ENGINES, corpus, run};

#[track_caller]
fn assert_matches_rust(seed: u64, frames: usize, original: bool) {
    let mut words = vec![format!("--frames={frames}")];
    words.extend(original.then(|| "--original".into()));
    let life = run("life-ioccc", seed, &words, b"");
    let (mut helix, mut rest) = (Helix::new(seed, original), life.output());
    for index in 0..frames {
        let (expected, actual) = (helix.next_frame(), rest);
        let (actual, later) = actual.split_at(expected.len().min(actual.len()));
        assert_eq!(actual, expected, "frame {index}");
        rest = later;
    }
    assert_eq!(rest, "");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn any_run_matches_rust(seed: u64, frames in 0..12usize, original: bool) {
        assert_matches_rust(seed, frames, original);
    }
}

#[test]
fn the_count_in_cell_0_spills_over_a_long_run_as_in_the_original() {
    assert_matches_rust(1, 150, true);
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn original_repeats_the_recorded_frames() {
    for seed in ["1", "42", "2013"] {
        let recorded = fs::read_to_string(corpus("life-ioccc").join(format!("seed-{seed}.out")));
        let recorded = recorded.unwrap();
        for engine in ENGINES {
            let flags = ["--seed", seed, "--engine", engine, "--no-sleep"];
            let program = ["run", "life-ioccc", "--original", "--frames", "5"];
            assert_eq!(mass(&[program, flags].concat()).success(), recorded);
        }
    }
}

#[test]
fn a_frame_lasts_102_milliseconds() {
    let mut host = run("life-ioccc", 1, &["--frames=3"], b"").machine.into_host();
    assert_eq!(host.ask(Question::Time).ok(), Some(3 * 102));
}

#[test]
fn without_a_count_it_runs_until_it_is_stopped() {
    let life = mass(&["run", "life-ioccc", "--no-sleep", "--fuel", "1000000"]);
    assert!(life.stdout.lines().count() > 32 * 50);
    assert!(life.failure(3).contains("out of fuel"));
}

#[test]
fn arguments_and_bad_counts_are_refused() {
    assert!(mass(&["run", "life-ioccc", "5"]).failure(1).contains("no arguments, but got '5'"));
    for count in ["-1", "many"] {
        assert!(mass(&["run", "life-ioccc", "--frames", count]).failure(2).contains("--frames"));
    }
}
