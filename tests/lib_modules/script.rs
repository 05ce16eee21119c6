//! Scripts for the programs in `drivers/`, with the answers that Rust gives to the same commands.

use std::fmt::{Display, Write};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::{Folder, Run, mass_with_input};

pub type Random = Xoshiro256PlusPlus;

pub fn random() -> Random {
    Random::seed_from_u64(1)
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// A number that is often small, and often near an end of the range.
pub fn any_number(random: &mut Random) -> i64 {
    match random.random_range(0..8) {
        0 => i64::MIN + random.random_range(0..3),
        1 => i64::MAX - random.random_range(0..3),
        2 => random.random(),
        _ => random.random_range(-5..5),
    }
}

/// The path of a file beside this one.
pub fn path(name: &str) -> String {
    format!("{}/tests/lib_modules/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Runs a program that is given as text.
pub fn run_source(source: &str, input: impl AsRef<[u8]>) -> Run {
    let folder = Folder::new();
    mass_with_input(&["run", &folder.file("program.mass", source)], input)
}

#[derive(Default)]
pub struct Script {
    input: String,
    /// The lines that the driver must print, each with the length of `input` at that time.
    answers: Vec<(String, usize)>,
}

impl Script {
    pub fn command(&mut self, letter: char, numbers: &[i64]) -> &mut Self {
        self.input.push('\n');
        self.numbers(&[letter as i64]).numbers(numbers)
    }

    pub fn numbers(&mut self, numbers: &[i64]) -> &mut Self {
        for number in numbers {
            write!(self.input, "{number} ").unwrap();
        }
        self
    }

    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let bytes: Vec<_> = bytes.as_ref().iter().map(|&byte| i64::from(byte)).collect();
        self.numbers(&[bytes.len() as i64]).numbers(&bytes)
    }

    pub fn expect(&mut self, answer: impl Display) -> &mut Self {
        self.answers.push((answer.to_string(), self.input.len()));
        self
    }

    /// The arguments of `mass` that run a driver.
    pub fn arguments(driver: &str) -> [String; 3] {
        ["run".into(), path(&format!("drivers/{driver}.mass")), "--no-sleep".into()]
    }

    pub fn input(&self) -> &str {
        &self.input
    }

    /// What the driver prints.
    #[track_caller]
    pub fn run(&self, driver: &str) -> String {
        mass_with_input(&Self::arguments(driver), &self.input).success()
    }

    /// Checks that the driver prints the expected answers.
    #[track_caller]
    pub fn check(&self, driver: &str) {
        let output = self.run(driver);
        for (line, (answer, position)) in output.lines().zip(&self.answers) {
            let command = self.input[..*position].rsplit('\n').next().unwrap();
            assert_eq!(line, answer, "after the command {command}");
        }
        assert_eq!(output.lines().count(), self.answers.len());
    }
}
