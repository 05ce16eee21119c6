//! Checks the expander, which the literal evaluator must take on trust: a random tree is run
//! directly, with real stack frames, and its text must do the same on the machine.

mod build;
mod evaluate;
mod generate;
mod names;
mod plan;
mod print;
mod scope;
mod shrink;
mod tree;

use mass::{Config, Engine, Machine, MemoryHost, Program};

use crate::compare::compile;
use crate::dice::Dice;
use crate::reference::{Verdict, same, same_cells, same_ending, same_text};
use tree::Module;

const FUEL: u64 = 3000;

/// The text of a random program that means what its tree does.
pub fn checked_program(dice: &mut Dice) -> Verdict<String> {
    let module = generate::module(dice);
    let source = module.to_string();
    let Err(difference) = check(&module, &compile(&source)?) else { return Ok(source) };
    let small = shrink::shrink(module, |module| difference_in(module).is_some());
    let difference = difference_in(&small).unwrap_or(difference);
    Err(format!("against the tree: {difference}\nwith fuel {FUEL}:\n\n{small}"))
}

/// How the machine differs from the tree. A tree whose text does not compile shows nothing.
fn difference_in(module: &Module) -> Option<String> {
    let program = compile(&module.to_string()).ok()?;
    check(module, &program).err()
}

/// Compares the two runs, as far as the language says what the tree must do.
fn check(module: &Module, program: &Program) -> Verdict {
    let expected = evaluate::run(module, FUEL);
    let mut config = Config::default();
    config.engine = Engine::Interpreter;
    let mut machine = Machine::new(program, MemoryHost::default(), &config).unwrap();
    let outcome = machine.run(expected.fuel);
    same_text("the output", machine.host().output(), expected.output.as_bytes())?;
    same_ending(&outcome, &expected.ending)?;
    same("the count of calls", machine.calls(), expected.calls)?;
    same_cells(&machine.mass()[..tree::MEMORY], &expected.memory)
}

/// A run that soon does something unspecified would agree whatever the expander did.
#[test]
fn few_runs_are_cut_short_by_something_unspecified() {
    const CASES: u64 = 300;
    let is_cut_short = |&seed: &u64| {
        let module = generate::module(&mut Dice(Dice(seed).bits()));
        evaluate::run(&module, FUEL).fuel < FUEL
    };
    // The evaluator nests every call.
    let thread = std::thread::Builder::new().stack_size(256 << 20);
    let counting = thread.spawn(move || (0..CASES).filter(is_cut_short).count() as u64);
    let cut_short = counting.unwrap().join().unwrap();
    assert!(cut_short < CASES / 5, "{cut_short} of {CASES} runs are cut short");
}
