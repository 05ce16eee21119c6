//! Runs the two programs in this process, and makes boards and rules to run them on.

use std::sync::LazyLock;

use mass::{Config, Engine, Host, Machine, MemoryHost, Outcome, Program};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Board, Edges, Rule};

pub struct Game(LazyLock<Program>);

pub static LIFE: Game = Game(LazyLock::new(|| bundled("life")));
pub static WHITNEY: Game = Game(LazyLock::new(|| bundled("life-whitney")));

fn bundled(name: &str) -> Program {
    Program::compile(name, format!("use \"{name}.mass\";")).unwrap()
}

impl Game {
    /// `line` has arguments, `--switch` and `--option=value`, with spaces between them.
    pub fn machine<H: Host>(&self, line: &str, host: H, engine: Engine) -> Machine<H> {
        let mut config = Config::default();
        config.engine = engine;
        for word in line.split_whitespace() {
            match word.strip_prefix("--").map(|flag| flag.split_once('=').unwrap_or((flag, ""))) {
                Some(("seed", seed)) => config.seed = seed.parse().unwrap(),
                Some((flag, value)) => config.options.push((flag.into(), value.into())),
                None => config.arguments.push(word.into()),
            }
        }
        Machine::new(&self.0, host, &config).unwrap()
    }

    /// The output, or the message of a refusal. Anything else, a fault above all, fails the test.
    /// So does a warning, but for the one about B0, which tests that draw any rule will meet.
    #[track_caller]
    pub fn try_run(&self, line: &str, input: impl AsRef<[u8]>) -> Result<String, String> {
        let mut machine = self.machine(line, MemoryHost::new(input.as_ref()), Engine::Auto);
        let outcome = machine.run(u64::MAX);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (output, errors) = (text(machine.host().output()), text(machine.host().errors()));
        match outcome {
            Outcome::Exited(0) if errors.lines().all(|line| line.contains("a B0 pattern")) => {
                Ok(output)
            }
            Outcome::Refused(message) if output.is_empty() => Err(message),
            _ => panic!("{line}: {outcome:?}\n{output}\n{errors}"),
        }
    }

    #[track_caller]
    pub fn run(&self, line: &str, input: impl AsRef<[u8]>) -> String {
        match self.try_run(line, &input) {
            Ok(output) => output,
            Err(message) => panic!("{message}{:?}", String::from_utf8_lossy(input.as_ref())),
        }
    }

    /// The output and the warnings of a run that must succeed.
    #[track_caller]
    pub fn run_with_warnings(&self, line: &str, input: impl AsRef<[u8]>) -> (String, String) {
        let mut machine = self.machine(line, MemoryHost::new(input.as_ref()), Engine::Auto);
        assert_eq!(machine.run(u64::MAX), Outcome::Exited(0), "{line}");
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        (text(machine.host().output()), text(machine.host().errors()))
    }

    #[track_caller]
    pub fn board(&self, line: &str, input: impl AsRef<[u8]>) -> Board {
        Board::parse(&self.run(&format!("{line} --print"), input))
    }

    /// The output, which must be the same on both engines, as must the calls and the final MASS.
    #[track_caller]
    pub fn run_on_both_engines(&self, line: &str, input: impl AsRef<[u8]>) -> String {
        let [one, other] = [Engine::Interpreter, Engine::Jit].map(|engine| {
            let mut machine = self.machine(line, MemoryHost::new(input.as_ref()), engine);
            let outcome = machine.run(u64::MAX);
            assert_eq!(String::from_utf8_lossy(machine.host().errors()), "", "{line}");
            assert_eq!(outcome, Outcome::Exited(0), "{line}");
            machine
        });
        assert!(one.host() == other.host(), "{line}: the engines differ in input or output");
        assert_eq!(one.calls(), other.calls(), "{line}");
        assert!(one.mass() == other.mass(), "{line}: the engines differ in the MASS");
        String::from_utf8(one.host().output().into()).unwrap()
    }
}

/// The flags for a board of this one's size.
pub fn world(board: &Board, rule: Rule, edges: Edges) -> String {
    format!("--size={}x{} --rule={rule} --edges={edges}", board.width, board.height)
}

/// Checks successive boards with empty lines between them, and returns the first.
#[track_caller]
pub fn assert_generations(output: &str, steps: usize, rule: Rule, edges: Edges) -> Board {
    let boards: Vec<_> = output.split("\n\n").map(|it| format!("{}\n", it.trim_end())).collect();
    assert_eq!(boards.len(), steps + 1);
    let first = Board::parse(&boards[0]);
    let mut expected = first.clone();
    for (generation, board) in boards.iter().enumerate() {
        assert_eq!(*board, expected.to_string(), "generation {generation}");
        expected = expected.step(rule, edges);
    }
    first
}

/// Mostly the lengths at which words and tiles begin and end.
pub fn any_side() -> impl Strategy<Value = usize> {
    prop_oneof![1..=4usize, 62..=67usize, 127..=130usize, 1..140usize]
}

pub fn any_edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Torus), Just(Edges::Dead), Just(Edges::Helix)]
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    let other =
        any::<([bool; 9], [bool; 9])>().prop_map(|(born, survives)| Rule { born, survives });
    prop_oneof![Just(Rule::conway()), other]
}

/// A board with at least one live cell.
pub fn any_pattern(most_width: usize, most_height: usize) -> impl Strategy<Value = Board> {
    (1..=most_width, 1..=most_height, 0.05..0.95).prop_flat_map(|(width, height, density)| {
        let count = width * height;
        (prop::collection::vec(prop::bool::weighted(density), count), 0..count).prop_map(
            move |(mut cells, one)| {
                cells[one] = true;
                Board::from_fn(width, height, |x, y| cells[y * width + x])
            },
        )
    })
}
