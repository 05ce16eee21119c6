//! Checks the expander, which the literal evaluator must take on trust: a random tree is run
//! directly, with real stack frames, and its text must do the same on the machine.

mod build;
mod evaluate;
mod evaluate_data;
mod generate;
mod generate_control;
mod generate_data;
mod names;
mod plan;
mod print;
mod records;
mod scope;
mod shrink;
mod split;
mod tree;

use mass::{Config, Engine, Machine, MemoryHost, Outcome, Program};

use crate::compare::compile;
use crate::dice::Dice;
use crate::kernel::Ending;
use crate::reference::{Verdict, same, same_cells, same_ending, same_text};
use split::Files;
use tree::Module;

const FUEL: u64 = 3000;
/// `format` makes calls of its own, but fewer than this for each call that the tree makes.
const FUEL_FOR_FORMAT: u64 = 10_000 * FUEL;

/// The text of a random program that means what its tree does. Some are checked as two modules.
pub fn checked_program(dice: &mut Dice) -> Verdict<String> {
    let module = generate::module(dice);
    let moved = dice.percent(25).then(|| dice.bits());
    let build = |module: &Module| match moved {
        Some(moved) => Files::of(module, moved).compile(),
        None => compile(&module.to_string()),
    };
    let Err(difference) = check(&module, &build(&module)?, moved.is_some()) else {
        return Ok(module.to_string());
    };

    // A tree whose text does not compile shows nothing.
    let difference_in =
        |module: &Module| check(module, &build(module).ok()?, moved.is_some()).err();
    let small = shrink::shrink(module, |module| difference_in(module).is_some());
    let difference = difference_in(&small).unwrap_or(difference);
    let text =
        moved.map_or_else(|| small.to_string(), |moved| Files::of(&small, moved).0.join("\n"));
    Err(format!("against the tree: {difference}\nwith fuel {FUEL}:\n\n{text}"))
}

/// Compares the two runs, as far as the language says what the tree must do.
fn check(module: &Module, program: &Program, is_split: bool) -> Verdict {
    let expected = evaluate::run(module, FUEL);
    // The machine would run out of fuel at another point.
    if expected.has_formatted && matches!(expected.ending, Ending::OutOfFuel) {
        return Ok(());
    }
    let mut config = Config::default();
    config.engine = Engine::Interpreter;
    let mut machine = Machine::new(program, MemoryHost::default(), &config).unwrap();
    let outcome = machine.run(if expected.has_formatted { FUEL_FOR_FORMAT } else { expected.fuel });
    same_text("the output", machine.host().output(), expected.output.as_bytes())?;
    match (&outcome, &expected.ending) {
        // A state has another name in a module.
        (Outcome::Faulted(fault), Ending::Trapped(text)) if is_split => {
            let complaint = |text: &str| text.split_once(' ').map(|(_, rest)| rest.to_string());
            same(
                "the fault",
                complaint(fault.message()),
                complaint(&String::from_utf8_lossy(text)),
            )?;
        }
        _ => same_ending(&outcome, &expected.ending)?,
    }
    same_cells(&machine.mass()[..tree::MEMORY], &expected.memory)?;
    if expected.has_formatted {
        return Ok(());
    }
    // The machine makes more tail calls than the tree knows of, and must make no fewer.
    same("the frames beyond the tree's", machine.max_depth().saturating_sub(expected.depth), 0)?;
    same("the count of calls", machine.calls(), expected.calls)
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
