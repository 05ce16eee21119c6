//! Any bytes as a pattern for `life`: it is refused with its line, or it gives a board that reads
//! back from `--rle` as itself. A fault is a finding, and so is running out of fuel.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use mass::fuzzing::watch;
use mass::{Config, Event, Machine, MemoryHost, Outcome, Program};
use mass_fuzz::{assert_message, feedback, limited};

/// Thousands of calls for each byte of an input.
const FUEL: u64 = 20_000_000;
/// A few bytes can ask for a board that takes seconds to fill. Such a pattern is only read.
const MOST_CELLS: i64 = 1 << 19;

static LIFE: LazyLock<Program> =
    LazyLock::new(|| Program::compile("fuzz.mass", r#"use "life.mass";"#).unwrap());

fuzz_target!(|pattern: &[u8]| {
    let [width, height, strips] =
        ["world.width", "world.height", "tiles.strips"].map(|name| LIFE.address_of(name).unwrap());
    let mut machine = start(pattern);
    let mut previous = 0;
    // The board is divided into strips once the pattern has been read.
    let outcome = watch(&mut machine, FUEL, |event, instruction| {
        feedback::count_edge(previous, instruction);
        previous = instruction;
        !matches!(event, Event::Write { address, .. } if address == strips)
    });
    match outcome {
        Some(Outcome::Refused(message)) => {
            assert_message(&message);
            assert!(message.starts_with("standard input, line "), "{message}");
            assert_eq!(machine.host().output(), b"");
        }
        Some(outcome) => panic!("{outcome:?}"),
        None if machine.mass()[width.index()] * machine.mass()[height.index()] > MOST_CELLS => {}
        None => {
            let rle = output(machine);
            assert_eq!(output(start(rle.as_bytes())), rle);
        }
    }
});

fn start(pattern: &[u8]) -> Machine<MemoryHost> {
    let mut config = limited(Config::default());
    config.arguments.push("-".into());
    config.options.push(("rle".into(), Vec::new()));
    Machine::new(&LIFE, MemoryHost::new(pattern), &config).unwrap()
}

fn output(mut machine: Machine<MemoryHost>) -> String {
    assert_eq!(machine.run(FUEL), Outcome::Exited(0));
    String::from_utf8(machine.host().output().into()).unwrap()
}
