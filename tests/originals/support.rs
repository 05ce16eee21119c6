//! Runs a bundled program in this process, on both engines, and compares output board by board.

use std::env;
use std::path::PathBuf;

use mass::{Config, Engine, Machine, MemoryHost, Outcome, Program};
use pretty_assertions::assert_eq;

pub const ENGINES: [&str; 2] = ["interpreter", "jit"];

/// A run that has ended with status 0.
pub struct Finished {
    program: Program,
    pub machine: Machine<MemoryHost>,
}

impl Finished {
    pub fn output(&self) -> &str {
        str::from_utf8(self.machine.host().output()).expect("the output is text")
    }

    /// The MASS from the cell or array called `name` on.
    pub fn cells_from(&self, name: &str) -> &[i64] {
        &self.machine.mass()[self.program.address_of(name).expect("a cell's name").index()..]
    }
}

/// Runs `name` on each engine and checks that they agree. A word of `words` is an argument,
/// `--switch` or `--option=value`.
#[track_caller]
pub fn run(name: &str, seed: u64, words: &[impl AsRef<str>], input: &[u8]) -> Finished {
    let program = Program::compile(name, format!("use \"{name}.mass\";")).unwrap();
    let mut config = Config::default();
    config.seed = seed;
    for word in words.iter().map(AsRef::as_ref) {
        match word.strip_prefix("--") {
            Some(option) => {
                let (flag, value) = option.split_once('=').unwrap_or((option, ""));
                config.options.push((flag.into(), value.into()));
            }
            None => config.arguments.push(word.into()),
        }
    }
    let [machine, native] = [Engine::Interpreter, Engine::Jit].map(|engine| {
        config.engine = engine;
        let mut machine = Machine::new(&program, MemoryHost::new(input), &config).unwrap();
        assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
        assert_eq!(machine.host().errors(), b"");
        machine
    });
    assert!(machine.host() == native.host(), "the engines differ in input, output or time");
    assert_eq!(machine.calls(), native.calls());
    assert_eq!(machine.mass(), native.mass());
    Finished { program, machine }
}

/// Compares two outputs, showing the first board that differs. A board ends with `separator`.
#[track_caller]
pub fn assert_same_boards(actual: &str, expected: &str, separator: &str) {
    let boards = actual.split_inclusive(separator).zip(expected.split_inclusive(separator));
    for (index, (actual, expected)) in boards.enumerate() {
        assert_eq!(actual, expected, "board {index}");
    }
    assert_eq!(actual, expected);
}

pub fn corpus(folder: &str) -> PathBuf {
    PathBuf::from(env::var_os("MASS_CORPUS").expect("MASS_CORPUS is set")).join(folder)
}
