//! Checks the expander, which the literal evaluator must take on trust: a random tree is run
//! directly, with real stack frames, and its text must do the same on the machine.

mod evaluate;
mod generate;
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
    let failure = |module: &Module| check(module, &compile(&module.to_string()).ok()?).err();
    let small = shrink::shrink(module, |module| failure(module).is_some());
    let difference = failure(&small).unwrap_or(difference);
    Err(format!("against the tree: {difference}\nwith fuel {FUEL}:\n\n{small}"))
}

fn check(module: &Module, program: &Program) -> Verdict {
    let expected = evaluate::run(module, FUEL);
    let mut config = Config::default();
    config.engine = Engine::Interpreter;
    let mut machine = Machine::new(program, MemoryHost::default(), &config).unwrap();
    let outcome = machine.run(FUEL);
    same_text("the output", machine.host().output(), expected.output.as_bytes())?;
    same_ending(&outcome, &expected.ending)?;
    same("the count of calls", machine.calls(), expected.calls)?;
    same_cells(&machine.mass()[..tree::MEMORY], &expected.memory)
}
