//! Real pattern files, with answers from an independent model.

use std::path::PathBuf;
use std::{env, fs};

use pretty_assertions::assert_eq;
use sha2::{Digest, Sha256};

use crate::common::mass;
use crate::support::{LIFE, WHITNEY};

fn folder() -> PathBuf {
    PathBuf::from(env::var_os("MASS_CORPUS").expect("MASS_CORPUS is set")).join("patterns")
}

/// Calls `check` with the flags, the file's bytes, the population and the hash of each row.
fn for_each_answer(check: impl Fn(&str, &[u8], &str, &str)) {
    let table = fs::read_to_string(folder().join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 1 + 2 * 33);
    for row in table.lines().skip(1) {
        let [file, size, edges, generations, population, hash] =
            row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let line = format!("- --size={size} --edges={edges} --generations={generations}");
        println!("{file} {line}");
        check(&line, &fs::read(folder().join(file)).unwrap(), population, hash);
    }
}

fn hash_of(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn life_gives_every_answer() {
    for_each_answer(|line, file, population, hash| {
        let output = LIFE.run_on_both_engines(&format!("{line} --print --population"), file);
        let (board, count) = output.split_at(output.rfind(['O', '.']).unwrap() + 2);
        assert_eq!((hash_of(board).as_str(), count.trim_end()), (hash, population));
    });
}

/// Checks the rows that take more than a million cell steps, or else the others.
fn check_whitney(long_runs: bool) {
    for_each_answer(|line, file, _, hash| {
        let numbers = line.split(['=', 'x', ' ']).filter_map(|word| word.parse::<u64>().ok());
        if (numbers.product::<u64>() > 1_000_000) == long_runs {
            assert_eq!(hash_of(&WHITNEY.run(&format!("{line} --print"), file)), hash);
        }
    });
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn whitney_gives_the_answers_of_short_runs() {
    check_whitney(false);
}

#[test]
#[cfg_attr(not(all(has_corpus, feature = "jit")), ignore = "set MASS_CORPUS, and build with jit")]
fn whitney_gives_the_answers_of_long_runs() {
    check_whitney(true);
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn every_file_survives_another_way_of_saving_it() {
    for_each_answer(|line, file, _, hash| {
        if !line.ends_with("=0") {
            return;
        }
        let text = String::from_utf8_lossy(file).replace("\r\n", "\n");
        for messy in crate::reading::ways_to_save(&text) {
            assert_eq!(hash_of(&LIFE.run(&format!("{line} --print"), &messy)), hash);
        }
    });
}

#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn what_cannot_be_honoured_is_refused() {
    let refusals = [
        ("life", "briansbrainp3.rle", ", line 4: the rule '/2/3' has more than two states"),
        ("life-whitney", "briansbrainp3.rle", ", line 4: the rule '/2/3' has more than two states"),
        ("life-whitney", "pole2rotor.rle", ": the rule 'B2c/S' is non-totalistic"),
    ];
    for (program, file, cause) in refusals {
        let path = folder().join("refuse").join(file);
        let message = mass(&["run", program, path.to_str().unwrap(), "--print"]).failure(1);
        assert!(message.contains(&format!("{file}{cause}")), "{message}");
    }
}

/// The populations are those that `bgolly` gives, counting the odd states of LifeHistory.
#[test]
#[cfg_attr(not(has_corpus), ignore = "set MASS_CORPUS")]
fn life_history_hensels_letters_and_macrocell_are_read() {
    let answers = [
        ("lifehistoryexample.rle", "26\n"),
        ("pole2rotor.rle", "2\n"),
        ("nick-gotts-1.mc", "232\n"),
    ];
    for (file, population) in answers {
        let text = fs::read(folder().join("refuse").join(file)).unwrap();
        assert_eq!(LIFE.run("- --edges=none --generations=100 --population", text), population);
    }
}
