//! What must hold for any program, in either language.

use mass::fuzzing::listings;
use mass::{CompileError, Config, Engine, Loader, Machine, MemoryHost, Outcome, Program, Source};

use crate::{Capped, assert_inert, assert_message, assert_renders, assert_same_machines, limited};

const MAX_STEPS: usize = 1000;

/// The engines of a run, which share its fuel evenly, and the calls after which a state is optimised.
const RUNS: [(&[Engine], u16); 5] = [
    (&[Engine::Tiny], 1),
    (&[Engine::Interpreter], 1),
    (&[Engine::Interpreter], 3),
    (&[Engine::Jit], 1),
    (&[Engine::Interpreter, Engine::Jit, Engine::Tiny, Engine::Jit], 3),
];

type CappedMachine = Machine<Capped<MemoryHost>>;

/// Leaves `use` and `#include` the bundled files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _: &str, _: &str) -> Result<Option<Source>, String> {
        Ok(None)
    }
}

/// A refusal has a message. A program means the same when it is stepped, run on each engine, handed
/// from one to the next, and read back from its expansion.
pub fn check(compiled: &Result<Program, CompileError>) {
    match compiled {
        Ok(program) => {
            assert_inert(&program.warnings());
            check_runs(program);
            assert_inert(str::from_utf8(&listings(program).unwrap()).unwrap());
        }
        Err(error) => {
            assert_message(&error.to_string());
            assert!(!error.message().is_empty());
            assert!(error.location().is_none_or(|at| at.line > 0 && at.column > 0));
        }
    }
}

/// A further argument would change the first state, so the file has the program's name: `open(0)`.
fn start(program: &Program, warm_calls: u16) -> CappedMachine {
    let mut config = limited(Config::default());
    config.warm_calls = warm_calls;
    let host =
        MemoryHost::new(*b"12 ab\n\x1b[A\xff").with_file(config.name.clone(), *b"a file\n\0");
    Machine::new(program, Capped::new(host), &config).unwrap()
}

/// Gives each of `engines` its share of `fuel`, until the run ends.
fn run_in_turns(machine: &mut CappedMachine, engines: &[Engine], fuel: u64) -> Outcome {
    for (&engine, turn) in engines.iter().zip(1..) {
        machine.set_engine(engine);
        match machine.run(fuel * turn / engines.len() as u64 - machine.calls()) {
            Outcome::OutOfFuel => {}
            ending => return ending,
        }
    }
    Outcome::OutOfFuel
}

fn check_runs(program: &Program) {
    let mut stepped = start(program, 1);
    let ending = (0..MAX_STEPS).find_map(|_| stepped.step().err());
    // A run can stop only at a call, so the stepped machine goes on to the next.
    let expected = ending.unwrap_or_else(|| stepped.run(0));
    assert_renders(&expected);
    // The call that finds no stack is not counted, but it needs fuel to get so far.
    let fuel = stepped.calls() + u64::from(expected != Outcome::OutOfFuel);
    let run = |program, engines, warm_calls| {
        let mut machine = start(program, warm_calls);
        let outcome = run_in_turns(&mut machine, engines, fuel);
        assert_renders(&outcome);
        assert_same_machines(&machine, &stepped);
        assert_eq!(machine.host().host, stepped.host().host);
        outcome
    };
    for (engines, warm_calls) in RUNS {
        assert_eq!(run(program, engines, warm_calls), expected, "on {engines:?}");
    }

    match program.expansion() {
        Ok(text) => {
            let read_back = Program::compile("expansion.mass", text).unwrap();
            match (run(&read_back, &[Engine::Interpreter], 1), expected) {
                (Outcome::Faulted(fault), Outcome::Faulted(expected)) => {
                    assert_same_cause(fault.message(), expected.message());
                }
                (outcome, expected) => assert_eq!(outcome, expected),
            }
        }
        Err(error) => assert!(error.message().contains("limit"), "{error}"),
    }
}

/// The expansion of C is MASS, which calls a bad pointer a bad address.
fn assert_same_cause(in_expansion: &str, in_source: &str) {
    let is_bad_pointer =
        ["null pointer", "wild pointer"].iter().any(|it| in_source.starts_with(it));
    if in_expansion != in_source {
        assert!(
            is_bad_pointer && in_expansion.starts_with("address "),
            "{in_expansion}, not {in_source}"
        );
    }
}
